"""Invariants of a log entry."""

from typing import assert_never

from tankards.model.basics.emblems import is_photo_id
from tankards.model.invariants import dice
from tankards.model.invariants.values import Problems, address, each, holds, moment, part, total
from tankards.model.rolls import results
from tankards.model.rolls.log import LogEntry


def entry_problems(entry: LogEntry) -> Problems:
    yield from address("id", entry.id)
    yield from moment("at", entry.at)
    yield from part("result", entry.result, result_problems)
    if entry.emblem and entry.emblem.photo_id:
        yield from holds("emblem, photo_id", is_photo_id(entry.emblem.photo_id), "is not an id")


def result_problems(result: results.Result) -> Problems:
    match result:
        case results.Rolled():
            yield from part("roll", result.roll, dice.roll_problems)
            yield from total("break_point", result.break_point)
        case results.Opposed():
            yield from part("roll", result.roll, dice.roll_problems)
            yield from part("resisting", result.resisting, dice.roll_problems)
        case results.Announced():
            yield from total("total", result.total)
            yield from total("break_point", result.break_point)
        case results.Chanced():
            yield from part("chance", result.chance, dice.chance_problems)
        case results.Summed():
            yield from part("sum", result.sum, dice.sum_problems)
            yield from total("target", result.target)
        case results.Tried():
            yield from _tried(result)
        case results.Checked():
            yield from part("check", result.check, dice.check_problems)
            yield from total("target", result.target)
        case results.Struck():
            yield from part("check", result.check, dice.check_problems)
            yield from part("defence", result.defence, dice.defence_problems)
        case results.PartyChecked():
            yield from part("made", result.made, result_problems)
            yield from each("defenders", result.defenders, _defender)
        case results.Noted() | results.Withheld() | results.Undone():
            pass
        case _:
            assert_never(result)


def _defender(defender: results.Defender) -> Problems:
    yield from part("defence", defender.defence, dice.defence_problems)
    yield from part("roll", defender.roll, dice.roll_problems)


def _tried(tried: results.Tried) -> Problems:
    times = [remark.times for remark in tried.bought]
    affordable = all(one > 0 for one in times) and sum(times) <= tried.attempt.upgrades
    defences = {bonus.against for bonus in tried.effect.bonuses} if tried.effect else set()
    yield from part("attempt", tried.attempt, dice.attempt_problems)
    yield from holds("bought", affordable, "does not fit the dice that were left")
    yield from holds("skill_names", defences <= {"", *tried.skill_names}, "lacks a defence's name")

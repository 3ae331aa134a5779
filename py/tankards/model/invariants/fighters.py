"""Invariants of someone in play, on a sheet or in the tracker."""

from typing import assert_never

from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.moves import Move, Phase, Target
from tankards.mechanics.spending import Spending
from tankards.mechanics.turns import Turn
from tankards.model.basics.limits import MAX_COUNTER
from tankards.model.invariants.content import condition_problems, profile_problems, trick_problems
from tankards.model.invariants.dice import (
    attempt_problems,
    check_problems,
    defence_problems,
    modifiers_problems,
)
from tankards.model.invariants.values import Problems, each, entries, holds, part, total
from tankards.model.turn.fighter import Fighter
from tankards.model.turn.vitals import MAX_CONDITIONS, Vitals
from tankards.model.validation.fields import within


def fighter_problems(fighter: Fighter) -> Problems:
    yield from part("profile", fighter.profile, profile_problems)
    yield from part("vitals", fighter.vitals, vitals_problems)
    yield from part("turn", fighter.turn, _turn)


def vitals_problems(vitals: Vitals) -> Problems:
    yield from within("wounds", vitals.wounds, -2 * MAX_COUNTER, 2 * MAX_COUNTER)
    keys = {held.key for held in vitals.conditions}
    yield from holds("conditions", len(keys) == len(vitals.conditions), "has one twice")
    yield from holds("conditions", len(keys) <= MAX_CONDITIONS, f"are over {MAX_CONDITIONS}")
    yield from each("conditions", vitals.conditions, lambda one: condition_problems(one.condition))


def lasting_problems(effect: LastingEffect) -> Problems:
    yield from each("conditions", effect.conditions, condition_problems)
    yield from total("healing", effect.healing, 0)
    yield from total("count", effect.count, 0)


def _turn(turn: Turn) -> Problems:
    yield from total("count", turn.count)
    yield from total("buildup", turn.buildup, 0)
    yield from part("defense", turn.defense, defence_problems)
    yield from part("move", turn.move, _move)
    yield from each("follow_ups", turn.follow_ups, lambda one: total("modifier", one.modifier))
    yield from total("follow_up_modifier", turn.follow_up_modifier)
    yield from each("unassigned", turn.unassigned, lasting_problems)


def _move(move: Move) -> Problems:
    yield from _phase(move)
    yield from modifiers_problems(move.modifiers)
    yield from part("spending", move.spending, _spending)
    yield from each("checks", move.checks, check_problems)
    yield from total("modifier", move.modifier)
    yield from total("to_meet", move.to_meet)
    yield from entries("targets", move.targets, _target)


def _phase(move: Move) -> Problems:
    match move.phase:
        case Phase.SPENDING:
            yield from holds("spending", move.spending, "is missing")
        case Phase.AIMING:
            pass
        case Phase.DECIDING:
            yield from holds("checks", move.checks, "cannot be empty once a check is made")
        case _:
            assert_never(move.phase)


def _spending(spending: Spending) -> Problems:
    upgrades = {upgrade.id for upgrade in spending.trick.upgrades}
    yield from part("trick", spending.trick, trick_problems)
    yield from part("attempt", spending.attempt, attempt_problems)
    yield from holds("bought", upgrades.issuperset(spending.bought), "must be the Trick's upgrades")
    yield from holds("bought", spending.left >= 0, "is more than the dice that were left")


def _target(target: Target) -> Problems:
    yield from total("distance", target.distance, 0)
    yield from part("defence", target.defence, defence_problems)

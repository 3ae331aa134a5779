"""Checks that are done in one step: Buildup, Defense, initiative, follow-ups and free checks."""

from typing import assert_never

from tankards.mechanics import turns
from tankards.mechanics.actions import Payment, paid_between
from tankards.mechanics.errors import refuse
from tankards.mechanics.modifiers import Modifier, unless_zero
from tankards.mechanics.moves import MODIFIER
from tankards.mechanics.turns import Turn
from tankards.model import steps
from tankards.model.content.games import Game
from tankards.model.rolls.results import Checked, Purpose
from tankards.model.rolls.roller import Roller
from tankards.model.turn import trick_rolls


def make(roller: Roller, turn: Turn, step: steps.SimpleCheck) -> Turn:
    """Pay for the check, roll it, log it, and hold what it gives."""
    sheet = roller.sheet

    def cost(paid: Turn) -> tuple[Payment, ...]:
        return paid_between(turn.actions, paid.actions)

    match step:
        case steps.RollFollowUp():
            return _follow_up(roller, turn, step)
        case steps.FreeCheck(skill, modifier, announced, to_meet):
            what, modifiers = sheet.skill_name(skill), _with(modifier, sheet.value(skill))
            roller.record(
                what,
                Checked(roller.check(what, skill, modifiers, announced), target=to_meet, step=step),
            )
            return turn
        case steps.BuildUp(skill, modifier, announced):
            paid = turns.spend(turn, turns.BUILDUP_COST)
            modifiers = _with(modifier, sheet.value(skill))
            total = _total(
                roller, "Buildup", skill, modifiers, Purpose.BUILDUP, announced, cost(paid)
            )
            after = turns.hold_buildup(paid, total)
        case steps.Defend(skill, modifier, announced, borrow):
            paid = turns.spend(turn, turns.DEFENSE_COST, borrow=borrow)
            modifiers = _with(modifier, *sheet.defence_modifiers(skill))
            total = _total(
                roller, "Defense check", skill, modifiers, Purpose.DEFENSE, announced, cost(paid)
            )
            counted = sheet.conditions_on_roll(skill, defending=True) if announced is None else ()
            after = turns.hold_defense(paid, skill, total, counted)
        case steps.RollInitiative(modifier, announced, borrow):
            paid = turns.spend(turn, turns.initiative_cost(sheet.settings), borrow=borrow)
            after = turns.take_count(paid, initiative(roller, modifier, announced, cost(paid)))
        case _:
            assert_never(step)
    roller.note_lost_move(turn)
    return after


def initiative(
    roller: Roller, modifier: int, announced: int | None, paid: tuple[Payment, ...] = ()
) -> int:
    """C7: roll an initiative check, log it, and return the count."""
    modifiers = _with(modifier, *unless_zero("initiative", roller.sheet.profile.initiative))
    return _total(roller, "Initiative", "", modifiers, Purpose.INITIATIVE, announced, paid)


def _follow_up(roller: Roller, turn: Turn, step: steps.RollFollowUp) -> Turn:
    refuse(turns.why_not_follow_up(turn))
    check, *waiting = turn.follow_ups
    what = check.name[:1].upper() + check.name[1:]
    match game := roller.sheet.campaign.game:
        case Game.TANKARDS:
            trick_rolls.follow_up(roller, turn, step, what)
        case Game.AVATAR:
            own = roller.sheet.value(check.skill), *unless_zero("penalty", check.modifier)
            modifiers = _with(turn.follow_up_modifier, *own)
            _total(roller, what, check.skill, modifiers, Purpose.CHECK, step.announced)
        case _:
            assert_never(game)
    return turns.with_follow_ups(turn, tuple(waiting), turn.follow_up_modifier)


def _with(modifier: int, *own: Modifier) -> tuple[Modifier, ...]:
    return (*own, *unless_zero(MODIFIER, modifier))


def _total(
    roller: Roller,
    what: str,
    skill: str,
    modifiers: tuple[Modifier, ...],
    purpose: Purpose,
    announced: int | None,
    paid: tuple[Payment, ...] = (),
) -> int:
    check = roller.check(what, skill, modifiers, announced, defending=purpose is Purpose.DEFENSE)
    roller.record(what, Checked(check, purpose, paid=paid))
    return check.total

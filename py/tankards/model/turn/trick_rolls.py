"""S7: the checks that follow a Trick in Tankards and Broadswords, which are Standard Rolls."""

from dataclasses import replace

from tankards.mechanics.checks import Check
from tankards.mechanics.modifiers import Modifier, unless_zero
from tankards.mechanics.moves import FROM_UPGRADES, Move, with_check
from tankards.mechanics.requests import PairRequest
from tankards.mechanics.rolls import SIDES, Roll
from tankards.mechanics.rounds import Movement, movement_modifiers
from tankards.mechanics.turns import Turn
from tankards.model.content.profile import DEFENSE
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.results import Announced, Opposed, Rolled
from tankards.model.rolls.roller import Roller
from tankards.model.rolls.rolling import with_modifiers
from tankards.model.steps import AttemptTrick, RollCheck, RollFollowUp, StandardRoll
from tankards.model.turn import standard_rolls


def check_request(sheet: Sheet, turn: Turn, move: Move, standard: StandardRoll) -> PairRequest:
    """Return the dice and modifiers of an attacking Trick's check, its upgrades included."""
    effect = move.effect
    added = (
        *unless_zero(FROM_UPGRADES, effect.bonus_against("")),
        *unless_zero("against Defense", effect.bonus_against(DEFENSE)),
        *movement_modifiers(turn.movement, defending=False),  # whatever its skill, it is an attack
    )
    roll = _of_skill(standard, move.skill, move.modifier, move.to_meet)
    return with_modifiers(standard_rolls.request_for(Movement.WALK, sheet, roll), added)


def follow_up_request(sheet: Sheet, turn: Turn, standard: StandardRoll) -> PairRequest:
    """Return the dice and modifiers of the first follow-up check that waits."""
    check = turn.follow_ups[0]
    roll = _of_skill(standard, check.skill, turn.follow_up_modifier)
    request = standard_rolls.request_for(turn.movement, sheet, roll)
    return with_modifiers(request, unless_zero("penalty", check.modifier))


def check(roller: Roller, turn: Turn, move: Move, step: RollCheck) -> Roll | Announced:
    """Make an attacking Trick's check, without logging it yet."""
    roll = replace(_of_skill(step.standard, move.skill), announced=step.announced)
    request = check_request(roller.sheet, turn, move, step.standard)
    return standard_rolls.make(roller, turn.movement, roll, request)


def check_at_nobody(
    roller: Roller, turn: Turn, move: Move, step: RollCheck, attempt: AttemptTrick | None
) -> Rolled | Announced | Opposed:
    """Make and log the check of an attack whose target is not on this device."""
    roll = _of_skill(step.standard, move.skill, to_meet=move.to_meet)
    result = standard_rolls.against_break_point(roller, check(roller, turn, move, step), roll)
    result = result if isinstance(result, Announced) else replace(result, trick=attempt)
    roller.record(move.name, replace(result, effect=move.on_hit))
    return result


def follow_up(roller: Roller, turn: Turn, step: RollFollowUp, name: str) -> None:
    """Make and log the first follow-up check that waits."""
    roll = replace(_of_skill(step.standard, turn.follow_ups[0].skill), announced=step.announced)
    request = follow_up_request(roller.sheet, turn, step.standard)
    made = standard_rolls.make(roller, turn.movement, roll, request)
    # In a fight, a roll that is on no move's card is a skill roll, which takes a late Break Point.
    logger = replace(roller, move="") if turn.fighting else roller
    logger.record(name, standard_rolls.against_break_point(roller, made, roll))


def known_to_tracker(sheet: Sheet, turn: Turn, move: Move) -> tuple[Modifier, ...]:
    """List the modifiers of an attacking Trick's check that come from the fight."""
    return *sheet.known_to_tracker(move), *movement_modifiers(turn.movement, defending=False)


def with_roll(move: Move, made: Roll | Announced) -> Move:
    """Return the move with its check. An announced total is the same in either game."""
    if isinstance(made, Roll):
        return replace(move, roll=made)
    return with_check(move, Check(SIDES, None, (Modifier("announced", made.total),)))


def roll_of(move: Move) -> Roll | Announced:
    """Return the check that `with_roll` stored."""
    return move.roll or Announced(move.best.total)


def _of_skill(
    standard: StandardRoll, skill: str, modifier: int = 0, to_meet: int | None = None
) -> StandardRoll:
    """Make the roll of a skill from the player's options, and the numbers that the move holds."""
    options = replace(standard.options, modifier=standard.options.modifier + modifier)
    options = options if to_meet is None else options.against(to_meet)
    return replace(standard, value=skill, attack="", options=options)

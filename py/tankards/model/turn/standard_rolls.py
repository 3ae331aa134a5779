"""T1, T2, T7 and T9: a fighter's Standard Roll, on a sheet or in the tracker."""

from dataclasses import replace

from tankards.mechanics.conditions import Use
from tankards.mechanics.errors import refuse
from tankards.mechanics.lasting import LastingEffect, counted_by_target, lasting_effects
from tankards.mechanics.modifiers import Modifier, unless_zero
from tankards.mechanics.moves import MODIFIER
from tankards.mechanics.requests import PairRequest
from tankards.mechanics.rolls import Roll, roll_pair
from tankards.mechanics.rounds import Movement, movement_modifiers, why_not_roll
from tankards.mechanics.tricks import GiveCondition
from tankards.mechanics.turns import Turn
from tankards.model.content.profile import DEFENSE, PERILS
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.results import Announced, Opposed, Rolled
from tankards.model.rolls.roller import Roller
from tankards.model.rolls.rolling import (
    OTHER_SIDE,
    attack_request,
    throw,
    value_request,
    with_modifiers,
)
from tankards.model.steps import PLAIN, Resisting, StandardRoll


def make(
    roller: Roller, movement: Movement, step: StandardRoll, request: PairRequest | None = None
) -> Roll | Announced:
    """Throw the dice or take the announced total, without logging it yet.

    A `request` stands in for the step's own dice and modifiers.
    """
    sheet = roller.sheet
    refuse(why_not_standard_roll(movement, sheet, step))
    roller.uses.append(use_of(sheet, _skill_of(sheet, step)))
    if step.announced is not None:
        return Announced(step.announced)
    request = request or request_for(movement, sheet, step)
    return roll_pair(roller.dice, request.modifiers, sheet.settings, weighted=request.weighted)


def make_and_log(roller: Roller, turn: Turn, step: StandardRoll) -> Turn:
    """Make a roll that has no target. An ability's condition then waits for its recipient."""
    sheet, made = roller.sheet, make(roller, turn.movement, step)
    result = against_break_point(roller, made, step, replace(step, token=False))
    roller.record(name_of_roll(sheet, step), result)
    ability = sheet.ability(step.value)
    if ability is None or has_failed(result):
        return turn
    roller.count_use(ability.limited)
    given = counted_by_target(on_targets(sheet, ability.name, ability.condition), ability.limited)
    return replace(turn, unassigned=(*turn.unassigned, *given))


def against_break_point(
    roller: Roller, made: Roll | Announced, step: StandardRoll, again: StandardRoll | None = None
) -> Rolled | Announced | Opposed:
    """Set a roll against the step's Break Point, or else roll for its other side (T2)."""
    if step.resisting and isinstance(made, Roll):
        request = resisting_request(step.resisting)
        other = throw(request, OTHER_SIDE, roller.sheet.settings, roller.recorder)
        return Opposed(made, other, step=again)
    return result_of(made, step.options.break_point, again)


def has_failed(result: Rolled | Announced | Opposed) -> bool:
    """Say whether a roll is known to have missed its Break Point."""
    made = result if isinstance(result, Announced) else result.roll
    break_point = result.resisting.total if isinstance(result, Opposed) else result.break_point
    return break_point is not None and not made.against(break_point).success


def on_targets(sheet: Sheet, name: str, condition_id: str) -> tuple[LastingEffect, ...]:
    """The condition that a weapon or special ability gives, if it names one."""
    if not condition_id:
        return ()
    return lasting_effects(name, [GiveCondition(condition_id)], {}, sheet.find_condition)


def result_of(
    made: Roll | Announced, break_point: int | None = None, again: StandardRoll | None = None
) -> Rolled | Announced:
    """The result that the log keeps of a roll or an announced total."""
    if isinstance(made, Roll):
        return Rolled(made, break_point, again)
    return replace(made, break_point=break_point)


def why_not_standard_roll(movement: Movement, sheet: Sheet, step: StandardRoll) -> str | None:
    if step.token and not sheet.profile.tokens:
        return "No Character Token is left."
    used_up = sheet.why_used_up(sheet.ability(step.value))
    return used_up or why_not_roll(movement, defending=is_defending(sheet, step.value))


def request_for(movement: Movement, sheet: Sheet, step: StandardRoll) -> PairRequest:
    """The dice and modifiers of a roll, with what this round's movement takes off."""
    options = replace(step.options, weighted=True) if step.token else step.options
    if step.attack:
        request = attack_request(sheet, step.attack, options)
    else:
        request = value_request(sheet, step.value, options)
    penalty = movement_modifiers(movement, defending=is_defending(sheet, step.value))
    return with_modifiers(request, penalty)


def known_to_tracker(movement: Movement, sheet: Sheet, step: StandardRoll) -> tuple[Modifier, ...]:
    """The modifiers of a roll that come from the fight: conditions, movement and the GM's own."""
    conditions = sheet.conditions_on_roll(_skill_of(sheet, step), defending=step.value == DEFENSE)
    moving = movement_modifiers(movement, defending=is_defending(sheet, step.value))
    return *conditions, *moving, *unless_zero(MODIFIER, step.options.modifier)


def resisting_request(resisting: Resisting) -> PairRequest:
    return PairRequest(unless_zero("", resisting.bonus), resisting.weighted)


def name_of_roll(sheet: Sheet, step: StandardRoll) -> str:
    if step.is_attack:
        return sheet.attack(step.attack).name if step.attack else "Attack"
    return value_request(sheet, step.value, PLAIN).modifiers[0].name


def is_defending(sheet: Sheet, value: str) -> bool:
    """Whether this is Defense or a Peril, which movement never hinders (T9)."""
    skill = sheet.skills.get(value)
    return value == DEFENSE or (skill is not None and skill.group == PERILS)


def use_of(sheet: Sheet, value: str) -> Use:
    """Describe the roll of a value, so that conditions can tell whether they count."""
    return sheet.roll_use(value, defending=value == DEFENSE)


def _skill_of(sheet: Sheet, step: StandardRoll) -> str:
    return sheet.attack(step.attack).skill if step.attack else step.value

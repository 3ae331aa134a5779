"""T1, T2 and T9: a fighter's Standard Roll, on a sheet or in the tracker."""

from tankards.mechanics.conditions import Use
from tankards.mechanics.modifiers import unless_zero
from tankards.mechanics.requests import PairRequest
from tankards.mechanics.rounds import Movement, movement_modifiers, why_not_roll
from tankards.model.content.profile import DEFENSE, PERILS
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.roll_options import Options, Resisting, SheetRoll
from tankards.model.rolls.rolling import attack_request, value_request, with_modifiers


def is_defending(sheet: Sheet, value: str) -> bool:
    """Whether this is Defense or a Peril, which movement never hinders (T9)."""
    return value == DEFENSE or sheet.skill(value).group == PERILS


def use_of(sheet: Sheet, value: str) -> Use:
    """Describe the roll of a value, so that conditions can tell whether they count."""
    return sheet.roll_use(value, defending=value == DEFENSE)


def moving_value(movement: Movement, sheet: Sheet, value: str, options: Options) -> PairRequest:
    """The roll of a value, with what this round's movement takes off."""
    penalty = movement_modifiers(movement, defending=is_defending(sheet, value))
    return with_modifiers(value_request(sheet, value, options), penalty)


def moving_attack(movement: Movement, sheet: Sheet, attack: str, options: Options) -> PairRequest:
    """The roll of an attack, with what this round's movement takes off."""
    request = attack_request(sheet, attack, options) if attack else PairRequest()
    return with_modifiers(request, movement_modifiers(movement, defending=False))


def request_for(movement: Movement, sheet: Sheet, roll: SheetRoll) -> PairRequest:
    options = roll.options_with_token
    if roll.attack:
        return moving_attack(movement, sheet, roll.attack, options)
    return moving_value(movement, sheet, roll.value, options)


def name_of_roll(sheet: Sheet, roll: SheetRoll) -> str:
    if roll.attack:
        return sheet.attack(roll.attack).name
    return value_request(sheet, roll.value, roll.options).modifiers[0].name


def resisting_request(resisting: Resisting) -> PairRequest:
    return PairRequest(unless_zero("", resisting.bonus), resisting.weighted)


def why_not_sheet_roll(movement: Movement, sheet: Sheet, roll: SheetRoll) -> str | None:
    if roll.token and not sheet.profile.tokens:
        return "No Character Token is left."
    return why_not_roll(movement, defending=not roll.attack and is_defending(sheet, roll.value))

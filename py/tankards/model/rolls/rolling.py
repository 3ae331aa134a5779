"""Rolls that change no document: a request goes in, and a result for the log comes out."""

from dataclasses import dataclass, replace
from typing import assert_never

from tankards.mechanics.checks import make_check
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.feats import letters_of
from tankards.mechanics.modifiers import Modifier, unless_zero
from tankards.mechanics.moves import MODIFIER
from tankards.mechanics.requests import (
    ChanceRequest,
    OpposedRequest,
    PairRequest,
    Request,
    SumRequest,
)
from tankards.mechanics.rolls import Roll, chance_roll, roll_pair
from tankards.mechanics.settings import Settings
from tankards.mechanics.sums import roll_sum
from tankards.mechanics.trick_dice import attempt_trick
from tankards.model.content.profile import DEFENSE, Attack
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.recorder import Recorder
from tankards.model.rolls.results import (
    Announced,
    Chanced,
    Checked,
    Noted,
    Opposed,
    PartyChecked,
    Purpose,
    Result,
    Rolled,
    Struck,
    Summed,
    Tried,
    Undone,
    Withheld,
)
from tankards.model.steps import Options

OTHER_SIDE = "The other side"


@dataclass(frozen=True)
class CheckRequest:
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    purpose: Purpose = Purpose.CHECK


@dataclass(frozen=True)
class PoolRequest:
    """Trick Dice with no Trick attached."""

    dc: int
    pool: int


FreeRoll = Request | CheckRequest | PoolRequest


def value_request(sheet: Sheet, value_id: str, options: Options) -> PairRequest:
    """T1 and T7: the roll of one skill, Peril, Status or special ability."""
    modifiers = (sheet.value(value_id),)
    weighted = options.weighted
    for ability in sheet.profile.abilities:
        if ability.id == value_id:
            modifiers = (Modifier(ability.name, ability.value),)
            weighted = weighted or ability.weighted
    focus = sheet.profile.focuses.get(value_id, "").strip()
    focused = unless_zero(focus, sheet.settings.focus_bonus) if options.focus and focus else ()
    extra = (*focused, *unless_zero(MODIFIER, options.modifier))
    conditions = sheet.conditions_on_roll(value_id, defending=value_id == DEFENSE)
    return PairRequest((*modifiers, *extra, *conditions), weighted, options.break_point)


def attack_request(sheet: Sheet, attack_id: str, options: Options) -> PairRequest:
    """T7: the roll of an attack's skill, with the Focus only if it fits that attack."""
    attack = sheet.attack(attack_id)
    if options.focus and not attack_focus(sheet, attack):
        options = replace(options, focus=False)
    request = value_request(sheet, attack.skill, options)
    return with_modifiers(request, unless_zero(attack.name, attack.modifier))


def attack_focus(sheet: Sheet, attack: Attack) -> str:
    """T7: give the Focus of an attack's skill if the attack's name has it in it, or else "".

    Letter case, spaces, punctuation and a plural's "s" do not count: Axes fits "Thrown axe".
    """
    focus = sheet.profile.focuses.get(attack.skill, "").strip()
    fits = focus and letters_of(focus).removesuffix("s") in letters_of(attack.name)
    return focus if fits else ""


def with_modifiers(request: PairRequest, modifiers: tuple[Modifier, ...]) -> PairRequest:
    return replace(request, modifiers=(*request.modifiers, *modifiers)) if modifiers else request


def throw(request: PairRequest, who: str, settings: Settings, recorder: Recorder) -> Roll:
    return roll_pair(recorder.dice(who), request.modifiers, settings, weighted=request.weighted)


def roll(request: FreeRoll, who: str, settings: Settings, recorder: Recorder) -> Result:
    dice = recorder.dice(who)
    match request:
        case PairRequest(break_point=break_point):
            return Rolled(throw(request, who, settings, recorder), break_point)
        case OpposedRequest(rolling, resisting):
            own = throw(rolling, who, settings, recorder)
            return Opposed(own, throw(resisting, OTHER_SIDE, settings, recorder))
        case ChanceRequest(target):
            return Chanced(chance_roll(dice, target))
        case SumRequest(handfuls, modifiers, target):
            return Summed(roll_sum(dice, handfuls, modifiers), target, by_itself=True)
        case CheckRequest(modifiers, target, purpose):
            return Checked(make_check(dice, modifiers, settings), purpose, target)
        case PoolRequest(dc, pool):
            return Tried(attempt_trick(dice, dc, min(pool, settings.pool_cap), settings.trick_die))
        case _:
            assert_never(request)


def request_behind(result: Result) -> FreeRoll | None:
    """What to roll to repeat a result, if it can be repeated."""
    match result:
        case Rolled(own, break_point):
            return PairRequest(own.modifiers, own.weighted, break_point)
        case Opposed(own, other):
            rolling = PairRequest(own.modifiers, own.weighted)
            return OpposedRequest(rolling, PairRequest(other.modifiers, other.weighted))
        case Chanced(chance):
            return ChanceRequest(chance.target)
        case Summed(sum_, target) if sum_.thrown:
            return SumRequest(tuple(each.handful for each in sum_.thrown), sum_.modifiers, target)
        case Tried(attempt):
            return PoolRequest(attempt.dc, attempt.pool)
        case Checked(check, purpose, target):
            return CheckRequest(check.modifiers, target, purpose)
        case Summed() | Announced() | Struck() | PartyChecked() | Noted() | Withheld() | Undone():
            return None
        case _:
            assert_never(result)


def lacks_target(result: Result) -> bool:
    """Whether the number to meet can still be entered: GMs often keep it back."""
    match result:
        case Rolled() | Announced():
            return result.break_point is None
        case Summed():
            return result.target is None
        case Checked():
            return result.target is None and result.purpose in (Purpose.CHECK, Purpose.ATTACK)
        case (
            Opposed()
            | Chanced()
            | Tried()
            | Struck()
            | PartyChecked()
            | Noted()
            | Withheld()
            | Undone()
        ):
            return False
        case _:
            assert_never(result)


def judged(result: Result, number: int) -> Result:
    """The same faces, set against a number that was told after the roll."""
    match result:
        case Rolled() | Announced():
            return replace(result, break_point=number)
        case Summed() | Checked():
            return replace(result, target=number)
        case (
            Opposed()
            | Chanced()
            | Tried()
            | Struck()
            | PartyChecked()
            | Noted()
            | Withheld()
            | Undone()
        ):
            raise IllegalMove("That roll has no number to meet.")
        case _:
            assert_never(result)

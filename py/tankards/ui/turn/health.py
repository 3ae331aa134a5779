"""The dialog for entering a hit, other damage or healing, on a sheet or in the tracker."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import then_close
from tankards.app.taps import Tap, call
from tankards.model.content.sheet import Sheet
from tankards.model.turn.fighter import Fighter
from tankards.model.turn.vitals_commands import Heal, TakeDamage, TakeHit, VitalsCommand
from tankards.ui.screen import Dialog
from tankards.ui.turn.handle import CombatantHandle
from tankards.ui.widgets.buttons import button, opens, segmented, toggle
from tankards.ui.widgets.layout import hint
from tankards.ui.widgets.number_pad import number_pad
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.conditions import armor_text
from tankards.ui.wording.words import health_text


class _Kind(Enum):
    HIT = "A hit"
    DAMAGE = "Other damage"
    HEALING = "Healing"


@dataclass(frozen=True)
class HitDetails:
    """What can be said of a hit besides its damage."""

    same_square: bool = False
    solid: bool = False
    defeats: bool = True


@dataclass(frozen=True)
class _Chosen:
    kind: _Kind = _Kind.HIT


def opener(handle: CombatantHandle) -> Tap:
    return opens(call(_dialog, handle), _Chosen(), HitDetails())


def hit_toggles(details: HitDetails, sheet: Sheet, *, holds_buildup: bool) -> h.Node:
    """Draw the switches for a solid hit and the same square, if the settings use them."""
    settings = sheet.settings
    return [
        holds_buildup
        and settings.close_hit_disrupts
        and toggle(
            "From the same square: Buildup is lost",
            details.same_square,
            lambda on: sets(replace(details, same_square=on)),
        ),
        sheet.shifts_counts
        and toggle(
            f"Solid hit: it beat the defence by {settings.solid_hit} or more",
            details.solid,
            lambda on: sets(replace(details, solid=on)),
        ),
    ]


def defeat_toggle(details: HitDetails) -> h.Node:
    return toggle(
        "Defeated at 0 Health", details.defeats, lambda on: sets(replace(details, defeats=on))
    )


def _dialog(app: App, handle: CombatantHandle) -> Dialog:
    fighter, (sheet, turn) = handle.fighter(app), handle.read(app)
    kind, details = app.draft(_Chosen).kind, app.draft(HitDetails)
    defeats = details.defeats or kind is _Kind.HEALING

    def enter(number: int) -> Tap:
        return call(then_close, handle.change(_command(kind, details, number), defeats=defeats))

    can_fall = handle.in_tracker and kind is not _Kind.HEALING and not fighter.vitals.fights_on
    kinds = [(each, each.value) for each in _Kind]
    harmless = kind is _Kind.HIT and turn.fighting and button("A hit for no damage", enter(0))
    health = "" if sheet.redacted else f": {health_text(fighter)} Health"
    return Dialog(
        f"{fighter.name}{health}",
        [
            segmented("What happened", kinds, kind, lambda new: sets(_Chosen(new))),
            hint(_explanation(kind, fighter, sheet)),
            kind is _Kind.HIT and hit_toggles(details, sheet, holds_buildup=bool(turn.buildup)),
            can_fall and defeat_toggle(details),
            number_pad(app, kind.value, enter),  # which closes the dialog, so switches come first
            harmless,
        ],
    )


def _command(kind: _Kind, details: HitDetails, number: int) -> VitalsCommand:
    match kind:
        case _Kind.HIT:
            return TakeHit(number, details.same_square, details.solid)
        case _Kind.DAMAGE:
            return TakeDamage(number)
        case _Kind.HEALING:
            return Heal(number)
        case _:
            assert_never(kind)


def _explanation(kind: _Kind, fighter: Fighter, sheet: Sheet) -> str:
    match kind:
        case _Kind.HIT:
            armor = "Armor" if sheet.redacted else armor_text(fighter.vitals.armor(fighter.profile))
            return f"Tap the damage dealt. {armor} comes off it."
        case _Kind.DAMAGE:
            return "Tap the Health lost, as to a fall or poison. Armor stops none of it."
        case _Kind.HEALING:
            return "Tap the Health regained. It stops at full."
        case _:
            assert_never(kind)

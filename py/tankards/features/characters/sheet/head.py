"""The top of a sheet in either game: the name with its menu, and Health."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.controls import ask_platform, then_close
from tankards.app.history import Change
from tankards.app.platform_requests import Print
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.backups.reminders import keep_awake
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.model.character.commands import FightOn, SetHealth
from tankards.model.character.state import Character
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Dialog
from tankards.ui.turn import health
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.widgets.buttons import button, icon_button, link, opens
from tankards.ui.widgets.emblems import element_class, health_bar, profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import heading, warning
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.words import date, health_text


def head(character: Character, sheet: Sheet, *facts: str) -> h.Node:
    character_id, dated = character.id, f"Copy of {date(character.sent_at)}" * character.is_copy
    title = heading(
        sheet.name,
        " · ".join(filter(None, (dated, *facts, sheet.profile.concept))),
        link(icon("pencil"), to("characters", character_id, "edit"), "bare", "Edit"),
        icon_button("ellipsis", "More", opens(call(_menu, character_id))),
    )
    banner = h.div(class_=["banner", element_class(sheet.main_element)])
    return banner[profile_emblem(character.profile, character.is_foe_or_monster), title]


def health_stepper(character: Character) -> h.Node:
    """Draw Health in a stepper. The number itself opens the grid for damage and healing."""
    bar = health_bar(character.health, character.profile.health)
    return stepper(
        "Health",
        character.health,
        lambda value: call(characters.command, character.id, SetHealth(value)),
        -MAX_COUNTER,
        character.profile.health,
        control=button(
            [h.small["Health"], " ", health_text(character), bar],
            health.opener(SheetHandle(character.id)),
            "stacked opens-grid",
            label=f"Health {health_text(character)}: damage or heal",
        ),
    )


def out_notice(character: Character, *, is_live: bool) -> h.Node:
    """S1: say that a character is out. At the live table it is the GM who lets them fight on."""
    fight_on = call(characters.command, character.id, FightOn())
    return (
        character.is_out
        and h.div(class_="stack screen-only")[
            warning(f"{character.name} is out of the fight until healed above 0 Health."),
            not is_live and button("The GM lets me fight on", fight_on, "quiet"),
        ]
    )


def _menu(app: App, character_id: str) -> Dialog:
    character = characters.required(app, character_id)
    sheet = characters.sheet_of(app, character)
    return Dialog(
        sheet.name,
        [
            link([icon("users"), "All characters"], to("characters")),
            button([icon("share-2"), "Share, or send to the GM"], call(_share, character_id)),
            character.is_copy
            and button([icon("user"), "This character is mine"], call(_make_own, character_id)),
            button([icon("printer"), "Print"], call(then_close, call(ask_platform, Print()))),
            button([icon("copy"), "Duplicate"], call(characters.duplicate, character_id)),
            button(
                [icon("trash"), "Delete"],
                call(characters.delete, character_id),
                "danger",
                disabled_reason=characters.why_not_delete(app, character_id),
            ),
            keep_awake(app),
        ],
    )


def _share(app: App, character_id: str) -> None:
    from tankards.features.sharing.sending.dialog import share_character  # a start never needs it

    share_character(app, character_id)


def _make_own(app: App, character_id: str) -> None:
    before = characters.required(app, character_id)
    change = Change(app.store.characters, before.id, before, replace(before, is_copy=False))
    app.commit(f"Make {before.name} my own", change)
    app.view.dialog = None

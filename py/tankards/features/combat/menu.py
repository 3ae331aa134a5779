"""What can be done to an encounter as a whole."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls, preferences
from tankards.app.handlers.controls import then_close
from tankards.app.platform_requests import Copy
from tankards.app.route import to
from tankards.app.taps import call, with_input
from tankards.features.backups.reminders import keep_awake
from tankards.features.combat import encounters
from tankards.features.combat.acting import live, unasked
from tankards.features.combat.fight import Fight, fight_of
from tankards.mechanics.field_types import MAX_COUNTER, MAX_TEXT
from tankards.model.basics.participants import GM, ONLOOKER
from tankards.model.content.games import Game
from tankards.model.content.loot import EXAMPLE_LOOT
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.ui.chat import chat_copy
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, icon_button, link, opens, toggle
from tankards.ui.widgets.fields import text_area, text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, hint, row
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.conditions import chip_text
from tankards.ui.wording.words import health_text

_SHARED_SCREEN = (
    "This device hides foes' numbers, hidden combatants, what is under fog, your notes and the "
    "fairness check."
)


def opener(encounter_id: str) -> h.Node:
    return icon_button("ellipsis", "Encounter menu", opens(call(_dialog, encounter_id)))


def options(app: App, fight: Fight) -> h.Node:
    encounter = fight.encounter
    match encounter.game:
        case Game.AVATAR:
            game = None
        case Game.TANKARDS:
            game = toggle(
                "One Reflexes roll for like foes",
                encounter.group_roll,
                lambda on: fight.does(commands.SetOption("group_roll", on)),
            )
        case _:
            assert_never(encounter.game)
    return [
        toggle("Map", encounter.mapped, lambda on: fight.does(commands.SetOption("mapped", on))),
        game,
        unasked.foes_toggle(app, fight),
        live.options(fight),
        toggle(
            "Players can see this screen",
            app.store.preferences.shared_screen,
            lambda on: call(preferences.share_screen, on),
        ),
        app.viewer is not GM and hint(_SHARED_SCREEN),
    ]


def notes(app: App, fight: Fight) -> h.Node:
    """The GM's notes and the encounter's loot, which stay off a screen that players can see."""
    if app.viewer is not GM:
        return None
    write = with_input(encounters.write_notes, fight.encounter.id)
    loot = text_field(
        "Loot",
        fight.encounter.loot,
        with_input(encounters.write_loot, fight.encounter.id),
        most=MAX_TEXT,
        hint=EXAMPLE_LOOT,
    )
    return [text_area("Private notes", fight.encounter.notes, write, 3), loot]


def copy_button(encounter_id: str) -> h.Node:
    return icon_button(
        "copy",
        "Copy the order for a chat",
        call(controls.ask_platform_for, call(_order_for_chat, encounter_id)),
    )


def _order_for_chat(app: App, encounter_id: str) -> Copy:
    """The order as lines for a chat. It holds only what players may see."""
    fight = fight_of(app, encounter_id, ONLOOKER)
    encounter = fight.encounter

    def line(who: Combatant) -> str:
        count = (
            "defeated" if who.defeated else "must roll" if who.turn.must_roll else who.turn.count
        )
        health = "" if who.foe else f"{health_text(who)} Health"
        facts = ", ".join(
            filter(None, (health, *(chip_text(each.condition) for each in who.vitals.conditions)))
        )
        mark = "▶" if who is encounter.acting else "•"
        return f"{mark} {who.name} ({count}){f': {facts}' * bool(facts)}"

    title = f"Round {encounter.round.number}"
    return chat_copy("\n".join([title, *map(line, fight.order)]))


def _dialog(app: App, encounter_id: str) -> Dialog:
    fight = fight_of(app, encounter_id)
    encounter = fight.encounter
    number = stepper(
        "Round", encounter.round.number, lambda n: fight.does(commands.SetRound(n)), 1, MAX_COUNTER
    )
    waiting = ", ".join(dict.fromkeys(encounter.get(hit.target).name for hit in encounter.hits))
    drops = waiting and f"Drops the damage that is not yet applied to {waiting}."
    under_way = [
        chips(options(app, fight), keep_awake(app)),
        row("Round", number),
        choice("End the fight", drops, fight.finishes(commands.EndFight())),
    ]
    delete = call(then_close, call(encounters.delete, encounter_id))
    return Dialog(
        encounter.name or "Encounter",
        [
            encounter.started and under_way,
            (encounter.started or encounter.over) and notes(app, fight),
            button(
                [icon("copy"), "Duplicate, as prepared"], call(encounters.duplicate, encounter_id)
            ),
            link([icon("swords"), "All encounters"], to("combat")),
            button([icon("trash"), "Delete this encounter"], delete, "danger"),
        ],
    )

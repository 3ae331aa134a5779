"""The dialog that adds combatants, before a fight or in the middle of one."""

import htpy as h

from tankards.app import characters, encounters
from tankards.app.controls import type_into
from tankards.app.encounters import Entrance
from tankards.app.loop import App
from tankards.app.taps import Tap, call, with_input
from tankards.table.encounter.recruits import Sketch
from tankards.table.limits import MAX_COUNTER, MAX_ITEMS
from tankards.table.profile import Profile, named
from tankards.ui.campaign.standing import gm_switch
from tankards.ui.combat.fight import Fight, fight_of
from tankards.ui.screen import Dialog
from tankards.ui.turn.dialogs import announced_row
from tankards.ui.widgets.buttons import button, choice, opens, toggle
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, row
from tankards.ui.widgets.steppers import sets, stepper


def opener(fight: Fight) -> Tap:
    return opens(call(_dialog, fight.encounter.id), Entrance())


def _dialog(app: App, encounter_id: str) -> Dialog:
    fight, entrance, folds = fight_of(app, encounter_id), app.draft(Entrance), app.view.folds
    campaign, game = fight.campaign, fight.encounter.game
    count = stepper("How many", entrance.count, sets(entrance, "count"), 1, MAX_ITEMS)
    surprised = fight.avatar and toggle(
        "Surprised", entrance.surprised, sets(entrance, "surprised")
    )
    saved = [
        _option(each.profile, call(encounters.add_character, encounter_id, each.id), fight)
        for each in characters.own(app, game)
    ]

    def ready(profiles: tuple[Profile, ...], foe: bool) -> h.Node:
        return [
            _option(p, call(encounters.add_ready, encounter_id, p.id, foe), fight) for p in profiles
        ]

    def foes() -> h.Node:
        return ready(campaign.foes, True) if app.store.preferences.gm else gm_switch(app)

    return Dialog(
        "Add combatants",
        [
            row("How many", count),
            surprised,
            fight.encounter.started
            and not entrance.surprised
            and announced_row("Announced count", entrance.announced, sets(entrance, "announced")),
            bool(saved)
            and fold("add-saved", "Saved characters", folds, lambda: saved, starts_open=True),
            fold("add-foes", "Foes", folds, foes, starts_open=True),
            fold("add-ready", "Ready characters", folds, lambda: ready(campaign.characters, False)),
            fold("add-sketch", "Just a name and a few values", folds, lambda: _sketch(app, fight)),
        ],
    )


def _option(profile: Profile, add: Tap, fight: Fight) -> h.Node:
    return choice([icon("plus"), named(profile.name)], not fight.veiled and profile.concept, add)


def _sketch(app: App, fight: Fight) -> h.Node:
    sketch = app.draft(Sketch)

    def value(label: str, field: str, *bounds: int) -> h.Node:
        return row(label, stepper(label, getattr(sketch, field), sets(sketch, field), *bounds))

    return [
        text_field("Name", sketch.name, with_input(type_into, Sketch, "name")),
        toggle("A player, on their own device", sketch.player, sets(sketch, "player")),
        value("Attack", "attack"),
        value("Defence skill" if fight.avatar else "Defense", "defence"),
        value("Initiative" if fight.avatar else "Reflexes", "speed"),
        value("Health", "health", 1, MAX_COUNTER),
        value("Damage", "damage", 0),
        value("Armor", "armor", 0),
        button([icon("plus"), "Add"], call(encounters.add_sketch, fight.encounter.id), "main"),
    ]

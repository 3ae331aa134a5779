"""The dialog that adds combatants, before a fight or in the middle of one."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.controls import type_into
from tankards.app.handlers.other_campaigns import is_other_campaign
from tankards.app.taps import Tap, call, with_input
from tankards.features.campaign.status import gm_switch
from tankards.features.characters.foe_details import foe_dialog
from tankards.features.combat import combatants
from tankards.features.combat.acting import live
from tankards.features.combat.combatants import JoinOptions
from tankards.features.combat.fight import Fight, fight_of
from tankards.mechanics.field_types import MAX_COUNTER, MAX_ITEMS
from tankards.model.character.state import Character
from tankards.model.content.profile import Profile, named
from tankards.model.encounter.new_combatants import (
    QuickCombatant,
    from_character,
    from_profile,
    is_in,
)
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog
from tankards.ui.turn.dialogs import announced_row
from tankards.ui.widgets.buttons import button, choice, icon_button, opens, toggle
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, columns, fold, row
from tankards.ui.widgets.steppers import sets, stepper
from tankards.ui.wording.words import sentence


def opener(encounter_id: str) -> Tap:
    return opens(call(_dialog, encounter_id), JoinOptions())


def _dialog(app: App, encounter_id: str) -> Dialog:
    fight, joining, folds = fight_of(app, encounter_id), app.draft(JoinOptions), app.view.folds
    campaign, game = fight.campaign, fight.encounter.game
    count = stepper(
        "How many", joining.count, lambda new: sets(replace(joining, count=new)), 1, MAX_ITEMS
    )
    surprised = fight.has_actions and toggle(
        "Surprised", joining.surprised, lambda new: sets(replace(joining, surprised=new))
    )
    own, party = characters.own(app, game), characters.characters_of(app, campaign)
    here = [it for it in own if it in party or not is_other_campaign(app, it.campaign)]
    elsewhere = [it for it in own if it not in here]

    def saved(listed: list[Character]) -> h.Node:
        return _list(
            _option(
                app,
                fight,
                from_character(each),
                call(combatants.add_character, encounter_id, each.id),
            )
            for each in listed
        )

    def ready(profile: Profile, foe: bool) -> h.Node:
        add = call(combatants.add_ready, encounter_id, profile.id, foe)
        return _option(app, fight, from_profile(profile, foe=foe), add)

    def look_up(foe: Profile) -> h.Node:
        return not app.store.preferences.shared_screen and icon_button(
            "book-open", f"Look up {named(foe.name)}", opens(call(_foe, encounter_id, foe.id))
        )

    def foes() -> h.Node:
        if not app.store.preferences.gm:
            return gm_switch(app)
        return _list(
            h.div(class_="with-look-up")[ready(each, True), look_up(each)] for each in campaign.foes
        )

    return Dialog(
        "Add combatants",
        [
            columns(
                row("How many", count),
                chips(
                    surprised,
                    toggle("Hidden", joining.hidden, lambda on: sets(replace(joining, hidden=on))),
                ),
            ),
            fight.encounter.started
            and not joining.surprised
            and announced_row(
                "Announced count",
                joining.announced,
                lambda new: sets(replace(joining, announced=new)),
            ),
            live.add_players(app, fight),
            bool(here)
            and fold("add-saved", "Saved characters", folds, lambda: saved(here), starts_open=True),
            fold("add-foes", "Foes", folds, foes, starts_open=True),
            fold(
                "add-ready",
                "Ready characters",
                folds,
                lambda: _list(ready(each, False) for each in campaign.characters),
            ),
            fold(
                "add-sketch",
                "Just a name and a few values",
                folds,
                lambda: _quick_combatant(app, fight),
            ),
            bool(elsewhere)
            and fold("add-others", "Other campaigns", folds, lambda: saved(elsewhere)),
        ],
    )


def _list(options: Iterable[h.Node]) -> h.Node:
    return h.div(class_="menu-group")[list(options)]


def _foe(app: App, encounter_id: str, profile_id: str) -> Dialog:
    back = button([icon("chevron-left"), "Back to the list"], opens(call(_dialog, encounter_id)))
    return foe_dialog(app, fight_of(app, encounter_id).campaign.id, profile_id, back)


def _option(app: App, fight: Fight, newcomer: Combatant, add: Tap) -> h.Node:
    profile, there = newcomer.profile, is_in(fight.encounter, newcomer)
    concept = not app.store.preferences.shared_screen and profile.concept
    return choice(
        [icon("plus"), named(profile.name)],
        [icon("triangle-alert"), " Already in this fight"] if there else concept,
        add,
        picture=profile_emblem(profile, newcomer.foe),
    )


def _quick_combatant(app: App, fight: Fight) -> h.Node:
    quick = app.draft(QuickCombatant)

    def value(
        label: str, number: int, changed: Callable[[int], QuickCombatant], *bounds: int
    ) -> h.Node:
        return row(label, stepper(label, number, lambda new: sets(changed(new)), *bounds))

    return [
        text_field("Name", quick.name, with_input(type_into, quick.named)),
        toggle(
            "A player, on their own device",
            quick.player,
            lambda new: sets(replace(quick, player=new)),
        ),
        value("Attack", quick.attack, lambda n: replace(quick, attack=n)),
        value(
            fight.words.defence_value,
            quick.defence,
            lambda n: replace(quick, defence=n),
        ),
        value(
            sentence(fight.words.order_roll),
            quick.speed,
            lambda n: replace(quick, speed=n),
        ),
        value("Health", quick.health, lambda n: replace(quick, health=n), 1, MAX_COUNTER),
        not quick.player and value("Damage", quick.damage, lambda n: replace(quick, damage=n), 0),
        value("Armor", quick.armor, lambda n: replace(quick, armor=n), 0),
        button(
            [icon("plus"), "Add"], call(combatants.add_quick_combatant, fight.encounter.id), "main"
        ),
    ]

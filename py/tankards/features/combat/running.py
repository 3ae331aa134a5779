"""A fight under way: the order at a glance, and the acting combatant's choices under the thumb."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import preferences
from tankards.app.taps import Tap, call
from tankards.features.combat import adding, fight_log, menu, preparing
from tankards.features.combat.acting import choices, damage, foe_turn, live
from tankards.features.combat.acting.open_choices import after_roll, as_fighting, open_choice
from tankards.features.combat.fight import Fight
from tankards.features.combat.map.pane import with_map
from tankards.features.combat.order import rows
from tankards.features.combat.order.acting_card import acting_card
from tankards.model.basics.participants import GM
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.ui import undoing
from tankards.ui.markup import to_html
from tankards.ui.screen import Screen
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button, icon_button
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import empty, heading
from tankards.ui.wording.undo_names import name_of


def screen(app: App, fight: Fight) -> Screen:
    return with_map(app, fight, as_fighting(open_choice(app, fight) or _overview(app, fight)))


def _overview(app: App, fight: Fight) -> Screen:
    encounter, actor = fight.encounter, fight.encounter.acting
    title = f"Round {encounter.round.number}"
    buttons = str(to_html(foe_turn.move_buttons(fight, actor) or "")) if actor else ""
    on_row = "" if app.device.wide else buttons
    body: h.Node = [
        heading(title, encounter.name if app.viewer is GM else None, _tools(encounter.id)),
        not (encounter.standing or fight.seen.hidden_acts)
        and empty("skull", "Nobody is left standing. Add someone, or end the fight."),
        not (actor or fight.seen.hidden_acts) and preparing.called_totals(fight),
        h.div(class_="fight")[
            acting_card(actor, fight.sheet(actor), buttons) if actor and app.device.wide else None,
            h.div(id="fight-order", class_="stack")[rows.order(fight, app.view.folds, on_row)],
        ],
    ]
    first = _first_row(fight, actor) if actor else None
    waits = encounter.hits or fight.seen.defenders or (actor and not fight.runs(actor))
    bar = h.div(class_=["stack fight-bar", bool(first or waits) and "full"])[
        _status(app, fight), first, _choices(fight, actor, leads=not first)
    ]
    return Screen(title, body, bar, roomy=True, follow=f"combatant-{actor.id}" if actor else "")


@cached_by_value
def _tools(encounter_id: str) -> h.Node:
    return [
        icon_button("plus", "Add combatants", adding.opener(encounter_id)),
        fight_log.opener(encounter_id),
        menu.copy_button(encounter_id),
        menu.opener(encounter_id),
    ]


def _status(app: App, fight: Fight) -> h.Node:
    actor, following = fight.encounter.acting, fight.encounter.find(fight.seen.next_up)
    now = (
        h.b[f"{actor.name} acts"]
        if actor
        else h.b["The GM acts" if fight.seen.hidden_acts else "Nobody acts"]
    )
    then = h.span(class_="line")[f" Next: {following.name if following else 'Reflexes rolls'}"]
    step = name_of(app, app.next_undo())
    undo = step and button(
        [icon("undo-2"), h.span(class_="two-lines")[f"Undo: {step}"]],
        call(undoing.undo),
        "quiet",
    )
    return h.div(class_="status")[
        profile_emblem(actor.profile, actor.foe) if actor else None,
        h.p(role="status")[now, then if actor else None],
        undo,
    ]


def _first_row(fight: Fight, actor: Combatant) -> h.Node:
    """What stands above the usual buttons: a roll's choice, a fall, or the suggested turn."""
    if fight.encounter.hits or fight.seen.defenders or not fight.runs(actor):
        return None
    fall = fight.does(commands.Mark(actor.id, "defeated", True))
    down = actor.id in fight.seen.down and button(
        [icon("skull"), "No Health left: mark defeated"], fall, "danger"
    )
    return after_roll(fight, actor) or down or foe_turn.suggested_turn(fight, actor)


def _choices(fight: Fight, actor: Combatant | None, *, leads: bool) -> h.Node:
    encounter = fight.encounter
    if encounter.hits:
        return damage.damage_bar(fight, encounter.hits[0])
    if fight.seen.hidden_acts:
        show = button("Only I see this screen", call(preferences.share_screen, False))
        return h.div(class_="cluster fill")[
            show, _next_turn(fight.does(commands.NextTurn()), "main")
        ]
    if actor is None:
        if encounter.standing:
            return preparing.start_button(fight, f"Start round {encounter.round.number + 1}")
        return button("End the fight", fight.does(commands.EndFight()), "wide")
    if on_phones := [each for each in map(encounter.get, fight.seen.defenders) if each.is_live]:
        return live.waiting_for(fight, on_phones[0], "is defending")
    if not fight.runs(actor):
        doing = f"is using {actor.turn.move.name}" if actor.turn.move else "is choosing"
        skip = _next_turn(fight.does(commands.NextTurn()), "")
        return live.waiting_for(fight, actor, doing, not actor.turn.mid_action and skip)
    end = _next_turn(fight.does(commands.NextTurn()), "main" * leads)
    actions = fight.actions(actor)
    attack = choices.attack_button(fight, actor, actions)
    other = choices.other_button(fight, actor, actions, "Other")
    return h.div(class_="cluster fill")[attack, other, end]


@cached_by_value
def _next_turn(tap: Tap, css_class: str) -> h.Node:
    return button(["Next turn", icon("chevron-right")], tap, css_class)

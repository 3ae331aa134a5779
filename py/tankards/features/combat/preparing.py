"""An encounter before its first round, and the totals that players call out to open one."""

from collections.abc import Callable

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call, with_input
from tankards.features.combat import adding, encounters, menu
from tankards.features.combat.acting import live
from tankards.features.combat.acting.live import CAPTIONS
from tankards.features.combat.fairness.button import fairness_button
from tankards.features.combat.fight import Fight, TrackerHandle, fight_of
from tankards.features.combat.map.pane import with_map
from tankards.features.combat.numbers import health_button
from tankards.features.combat.order import combatant
from tankards.model.encounter import commands
from tankards.model.encounter.play.flow import callers, order_rules, uncalled, why_not_start
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Dialog, Screen
from tankards.ui.turn.called_totals import total_pad
from tankards.ui.widgets.buttons import button, choice, icon_button, opens, toggle
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chips, empty, heading, hint, row
from tankards.ui.wording.conditions import chip_text
from tankards.ui.wording.words import sentence


def screen(app: App, fight: Fight) -> Screen:
    encounter = fight.encounter
    members = [
        _member(fight, encounters.as_it_will_start(app, encounter, each))
        for each in encounter.combatants
    ]
    name = text_field("Encounter name", encounter.name, with_input(encounters.rename, encounter.id))
    body: h.Node = [
        heading("Prepare", fight.campaign.name, menu.opener(fight.encounter.id)),
        card(None, name, chips(menu.options(app, fight))),
        card(
            "Combatants",
            members or empty("users", "Nobody here yet. Add players and foes."),
            button(
                [icon("plus"), "Add combatants"],
                adding.opener(fight.encounter.id),
                "" if members else "main",
            ),
            fairness_button(app, fight),
        ),
        live.add_players(app, fight),
        called_totals(fight),
        card(None, menu.notes(app, fight)),
    ]
    bar = live.start_bar(app, fight, start_button(fight, "Start now"))
    bar = bar or start_button(fight, "Start the fight")
    return with_map(app, fight, Screen(encounter.name, body, bar, stage="preparing"))


def called_totals(fight: Fight) -> h.Node:
    """The card in which the GM enters the totals that players call out to start a round."""

    def line(who: Combatant) -> h.Node:
        total, ask = who.called_total, opens(call(_total_dialog, fight.handle(who)))
        return choice(
            who.name,
            total is None and ("not called yet" if fight.runs(who) else "asked on their phone"),
            ask,
            aside=total is not None and str(total),
        )

    players = callers(fight.encounter)
    return bool(players) and card(
        sentence(fight.words.order_roll),
        hint("Tap a player to enter the total they call out. The tracker rolls for the foes."),
        h.div(class_="values")[[line(each) for each in players]],
    )


def start_button(fight: Fight, text: str) -> h.Node:
    """The button that starts a round, which first asks for any player's total that is missing."""
    asks = opens(call(_missing_total, fight.encounter.id))
    start = asks if uncalled(fight.encounter) else fight.does(commands.StartRound())
    return button(
        [icon("play"), text], start, "main wide", disabled_reason=why_not_start(fight.encounter)
    )


def _missing_total(app: App, encounter_id: str) -> Dialog:
    """Ask for one player's total at a time. The last one starts the round."""
    fight = fight_of(app, encounter_id)
    waiting, start = uncalled(fight.encounter), fight.finishes(commands.StartRound())
    if not waiting:
        return Dialog("Every total is in", button("Start", start, "main"))
    who, names = waiting[0], ", ".join(each.name for each in waiting)

    def enter(total: int) -> Tap:
        called = commands.CallTotal(who.id, total)
        return fight.does(called) if waiting[1:] else fight.finishes(called, commands.StartRound())

    return Dialog(
        f"{who.name}'s {fight.words.order_roll}",
        [
            hint(f"Not called yet: {names}."),
            _total_pad(app, fight, who, "Total", enter),
            button("Roll for them here", start, "wide"),
        ],
    )


def _total_dialog(app: App, handle: TrackerHandle) -> Dialog:
    fight, who = handle.find(app)

    def enter(total: int | None) -> Tap:
        return fight.finishes(commands.CallTotal(who.id, total))

    clear = who.called_total is not None and button("Not known yet", enter(None), "wide")
    return Dialog(who.name, [_total_pad(app, fight, who, who.name, enter), clear])


def _total_pad(
    app: App, fight: Fight, who: Combatant, name: str, enter: Callable[[int], Tap]
) -> h.Node:
    known = fight.sheet(who).conditions_on_roll(order_rules(fight.encounter.game).SKILL)
    return total_pad(app, name, who, known, enter)


def _member(fight: Fight, who: Combatant) -> h.Node:
    surprised = toggle(
        "Surprised", who.surprised, lambda on: fight.does(commands.Mark(who.id, "surprised", on))
    )
    facts = [
        "hidden" if who.hidden else "",
        *(chip_text(each.condition) for each in who.vitals.conditions),
        CAPTIONS[who.turn.mode],
        "defeated" if who.defeated else "",
    ]
    health = health_button(fight.handle(who), who, fight.sheet(who))
    details = icon_button("ellipsis", f"Details of {who.name}", combatant.opener(fight.handle(who)))
    return h.div(id=f"member-{who.id}", role="group", aria_label=who.name)[
        row(
            h.b[who.name],
            h.div(class_="cluster")[health, fight.has_actions and surprised, details],
            " · ".join(filter(None, facts)),
            profile_emblem(who.profile, who.foe),
        )
    ]

"""The summary of a fight that is over, and the two ways on from it."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.taps import call
from tankards.features.combat import encounters, fight_log, menu
from tankards.features.combat.fight import Fight
from tankards.features.combat.numbers import health_button
from tankards.features.giving import giving
from tankards.model.basics.participants import GM
from tankards.model.content.loot import read_loot
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Screen
from tankards.ui.turn.conditions import condition_chips
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.layout import card, heading, hint, pair, row
from tankards.ui.wording.words import counted


def screen(app: App, fight: Fight) -> Screen:
    encounter = fight.encounter
    fallen = [each for each in encounter.combatants if each.defeated]
    players = [each for each in encounter.combatants if not each.foe]
    foes_left = [each for each in encounter.standing if each.foe]
    saved = ", ".join(each.name for each in encounter.combatants if each.foe and each.character)
    rounds = counted(encounter.rounds_fought, "round")
    body = [
        heading(
            "The fight is over",
            f"{encounter.name} · {rounds}",
            fight_log.opener(fight.encounter.id),
            menu.opener(fight.encounter.id),
        ),
        card(
            "Who fell", h.p[", ".join(each.name for each in fallen)] if fallen else hint("Nobody.")
        ),
        bool(players) and card("The characters", [_line(fight, each) for each in players]),
        bool(foes_left) and card("Foes still standing", [_line(fight, each) for each in foes_left]),
        _rewards(app, fight),
    ]
    ways_on = pair(
        choice(
            "Run again",
            "As prepared, with the foes at full Health"
            + (saved and f". Saved sheets stay as they are: {saved}"),
            fight.does(commands.RunAgain()),
            css_class="main",
        ),
        choice(
            "Carry on",
            "A new encounter, with the survivors",
            call(encounters.carry_on, encounter.id),
            disabled_reason=None if encounter.standing else "Nobody is left standing.",
        ),
    )
    return Screen("The fight is over", body, ways_on, stage="over")


def _rewards(app: App, fight: Fight) -> h.Node:
    """Draw the loot, unless players can see the screen, and the way to give more."""
    encounter = fight.encounter
    campaign = campaigns.find(app, encounter.campaign)
    if campaign is None:
        return None
    loot = read_loot(encounter.loot if app.viewer is GM else "")
    return card(
        "Rewards",
        giving.loot_card(app, campaign.id, loot, f"encounter/{encounter.id}"),
        giving.give_button(campaign),
    )


def _line(fight: Fight, who: Combatant) -> h.Node:
    health = health_button(fight.handle(who), who, fight.sheet(who))
    marks = condition_chips(who.vitals.conditions) or None
    return row(h.b[who.name], health, marks, profile_emblem(who.profile, who.foe))

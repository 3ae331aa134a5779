"""The view for a device with no character: the order, the map and the latest roll, large."""

from itertools import islice

import htpy as h

from tankards.app.app import App
from tankards.features.combat.fight import fight_of
from tankards.features.combat.map.card import battle_map
from tankards.features.live.devices.player import PlayerDevice
from tankards.features.live.views import roll_calls
from tankards.features.live.views.fight import who_acts
from tankards.features.live.views.order import order
from tankards.features.live.views.status import who_is_here
from tankards.features.showing.views import now_shown
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.log import cards
from tankards.model.rolls.results import Noted
from tankards.ui import results
from tankards.ui.screen import Screen
from tankards.ui.tracks import shown_tracks
from tankards.ui.widgets.layout import empty, heading

_SEARCHED = 20  # of the log's newest cards, for one that holds a roll


def screen(app: App, player: PlayerDevice, campaign: Campaign, rest: h.Node) -> Screen:
    prediction, state = player.prediction, player.state
    fight = fight_of(app, prediction.seen.encounter.id) if prediction else None
    members = state.members if state else ()
    called = roll_calls.players_card(player)
    acting = fight.encounter.round.acting if fight else None
    shown = now_shown(app)
    body = h.div(class_="television")[
        heading(who_acts(fight) if fight else campaign.name),
        h.div(class_="latest stack")[
            _latest(app), called, shown_tracks(state.tracks if state else ())
        ],
        order(fight) if fight else who_is_here(members, player.gm_is_here),
        battle_map(app, fight) if fight else None,
    ]
    follow = f"combatant-{acting}" if acting and app.device.wide and not shown else ""
    return Screen(
        "Live table",
        [shown and h.div(class_="television-shown")[shown], body, rest],
        stage="watching a handout" if shown else "watching",
        draws_result=True,
        follow=follow,
        css_class="watching",
    )


def _latest(app: App) -> h.Node:
    for lines in islice(cards(app.store.log.newest_first()), _SEARCHED):
        entries = tuple(line.entry for line in lines if not line.undone)
        if any(not isinstance(each.result, Noted) for each in entries):
            return results.large(app, entries)
    return empty("dices", "The table's rolls appear here.")

"""`#/table` on a device that only watches, which makes it a television."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call
from tankards.features.live.devices import handlers
from tankards.features.live.devices.player import PlayerDevice
from tankards.features.showing.handlers import now_up
from tankards.features.television import screen as television
from tankards.features.television.moments import Moments
from tankards.features.television.state import TelevisionState, ready_photos
from tankards.ui.answers import call_title
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon


def screen(app: App, player: PlayerDevice, trouble: h.Node) -> Screen:
    player.moments = player.moments or Moments()
    leave = button([icon("x"), "Stop watching"], call(handlers.watch, False))
    state = _state(app, player)
    if not (state or str(h.fragment[trouble])):
        trouble = "Connecting to the table…"
    return television.screen(app, state, player.moments, trouble, leave)


def _state(app: App, player: PlayerDevice) -> TelevisionState | None:
    state, campaign = player.state, player.campaign
    if not (state and campaign):
        return None
    return TelevisionState(
        campaign.id,
        campaign.name,
        campaign.game,
        now_up(app),
        state.tracks,
        state.party,
        state.people,
        state.call,
        call_title(state.call, campaign) if state.call else "",
        state.fight,
        state.log,
        ready_photos(campaign),
    )

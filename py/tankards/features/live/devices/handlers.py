"""Connecting a tab to its table, and a player's taps: joining, seats and answering a call."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.navigation import lead_to
from tankards.app.live_table import LiveTable
from tankards.app.route import to
from tankards.app.taps import Tap
from tankards.features.characters.sheet import character_campaign
from tankards.features.live.devices import player_fight, player_saves
from tankards.features.live.devices.connection import Connection
from tankards.features.live.devices.player import PlayerDevice
from tankards.features.live.devices.player_joining import with_invitation
from tankards.live.saves import GmTable, PlayerTable, Saved
from tankards.mechanics.errors import IllegalMove
from tankards.model.asking.rolls import skill_roll
from tankards.storage.exchange.invitation import Invitation, new_key
from tankards.storage.saves.store import LIVE_TAB


def rejoin(app: App) -> None:
    """Connect this tab to the table that the device is at, in place of any other tab."""
    if isinstance(app.live, Connection):
        app.live.transport.close(erase=False)
    app.live = LiveTable()
    own, joined = Saved(app.store, GmTable).read(), Saved(app.store, PlayerTable).read()
    if app.brokers and own and own.is_open:
        from tankards.features.live.devices.gm import GmDevice

        GmDevice(app, app.brokers, own)
    elif app.brokers and joined and joined.joined:
        PlayerDevice(app, app.brokers, joined)
    elif app.brokers:
        app.store.backend.remove(LIVE_TAB)


def join(app: App, invitation: Invitation) -> None:
    """Join a table, leaving any other. At the same GM's, the device keeps its seat."""
    own, last = Saved(app.store, GmTable).read(), Saved(app.store, PlayerTable).read()
    if own and own.is_open:
        raise IllegalMove("This device runs a table of its own. Close that one first.")
    if last and last.gm_key == invitation.gm_key:
        is_playing = isinstance(app.live, PlayerDevice) and app.live.is_playing
        is_outdated = is_playing and invitation.secret != last.secret
        table = replace(last if is_outdated else with_invitation(last, invitation), joined=True)
    else:
        if isinstance(app.live, PlayerDevice):
            app.live.leave()
        table = PlayerTable(
            invitation.secret, invitation.gm_key, new_key(), own_broker=invitation.broker
        )
    Saved(app.store, PlayerTable).write(table)
    rejoin(app)
    lead_to(app, to("table"))


def leave(app: App) -> None:
    player_of(app).leave()
    app.say("You have left the table. Your character stays on this device.")


def play_as(app: App, character_id: str) -> None:
    """Play a character, which moves into the table's campaign. With no id, play none."""
    player = player_of(app)
    character = characters.required(app, character_id) if character_id else None
    if character and player.state and character.campaign != player.state.campaign:
        character_campaign.move(app, character.id, player.state.campaign)
    player_saves.store_turn(player, None)
    player.table = replace(player.table, character=character_id, watching=False)
    lead_to(app, to("characters", character_id) if character else to("table"))


def pick(app: App, leads_to_a_character: Tap) -> None:
    """Run a tap that takes or makes a character, which this device then plays."""
    player = player_of(app)
    leads_to_a_character(app)
    opened = app.view.route.part(1)
    player.not_picked = {each.id for each in characters.own(app)} - {opened}


def ask_for(app: App, character_id: str) -> None:
    """Ask the GM for a character that this device has lost. With no id, stop asking."""
    player = player_of(app)
    player.table = replace(player.table, asks_for=character_id)


def watch(app: App, on: bool) -> None:
    player = player_of(app)
    player.table = replace(player.table, watching=on)
    player.moments = None


def roll_for_gm(app: App, on: bool) -> None:
    player = player_of(app)
    player.table = replace(player.table, rolls_for_gm=on)


def play_from_sheet(app: App) -> None:
    """Put the fight aside while the GM's device cannot be reached, and call totals out."""
    player = player_of(app)
    player_saves.store_turn(player, player.prediction.seen if player.prediction else None)
    player.on_its_own = True
    lead_to(app, to("characters", player.table.character))


def answer_call(app: App, call_id: str, focus: bool = False) -> None:
    player = player_of(app)
    call, character = player.call, player.character
    if not (call and character and call.id == call_id):
        raise IllegalMove("The GM is no longer waiting for that roll.")
    options = replace(call.options_of(character.id), focus=focus)
    roll = skill_roll(character.game, call.skill_of(character.id), options)
    if not player_fight.from_sheet(player, [roll], call.id):
        characters.command(app, character.id, roll)
        player.send_log(call.id)
    player.table = replace(player.table, answered=call.id)


def player_of(app: App) -> PlayerDevice:
    if not (isinstance(app.live, PlayerDevice) and app.live.is_current):
        raise IllegalMove("This tab is not at the table.")
    return app.live

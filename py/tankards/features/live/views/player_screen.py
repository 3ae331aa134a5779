"""`#/table` on a player's device: picking a character, the fight, and who is here."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.route import to
from tankards.app.taps import Tap, call
from tankards.features.backups.reminders import keep_awake
from tankards.features.characters import roster
from tankards.features.combat.fight import fight_of
from tankards.features.live.devices import handlers
from tankards.features.live.devices.player import PlayerDevice
from tankards.features.live.views import brokers, fight, roll_calls
from tankards.features.live.views.order import order
from tankards.features.live.views.status import (
    WHAT_THE_GM_SEES,
    member_name,
    player_trouble,
    rolls_toggle,
    who_is_here,
)
from tankards.features.showing import views as showing
from tankards.model.content.campaign import Campaign
from tankards.ui.screen import Screen
from tankards.ui.tracks import shown_tracks
from tankards.ui.update_button import update_button
from tankards.ui.widgets.buttons import button, choice, choice_link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chips, fold, heading, hint, pair, stack, warning
from tankards.ui.wording.acting import who_acts

TITLE = "Live table"


def screen(app: App, player: PlayerDevice) -> Screen:
    if player.table.watching and player.character is None:
        from tankards.features.live.views import watching  # few devices are televisions

        return watching.screen(app, player, _trouble(app, player))
    campaign = player.campaign
    rest = fold(
        "table-rest", "Who is here, and leaving", app.view.folds, lambda: _table(app, player)
    )
    if player.character is None and campaign and player.table.is_open:
        body = [heading(campaign.name, "Pick a character, or make one."), _trouble(app, player)]
        body += [_picker(app, player, campaign), _fight_so_far(app, player), _table(app, player)]
        return Screen(TITLE, body, with_log=True)
    tracks = shown_tracks(player.state.tracks if player.state else ())
    if player.prediction:
        drawn = fight.screen(app, player, player.prediction)
        cut_off = not player.gm_is_here and _on_my_own()
        return replace(drawn, body=[drawn.body, cut_off, None if drawn.stage else [tracks, rest]])
    character = player.character
    body = [
        heading(TITLE, campaign.name if campaign else None),
        _trouble(app, player),
        roll_calls.players_card(player),
        tracks,
        character is not None
        and choice_link(character.name, "Your sheet", to("characters", character.id)),
        showing.list_link(app),
        _table(app, player),
    ]
    return Screen(TITLE, body, with_log=True)


def _fight_so_far(app: App, player: PlayerDevice) -> h.Node:
    if (prediction := player.prediction) is None:
        return None
    seen = prediction.seen
    return card(who_acts(seen), order(fight_of(app, seen.encounter.id)))


def _trouble(app: App, player: PlayerDevice) -> h.Node:
    state, member = player.state, player.member
    stopped = player.problem or player.is_vacant
    trouble = player_trouble(player)
    if not trouble and (progress := player.campaign_progress):
        known = {"value": progress[0], "max": progress[1]} if progress[1] else {}
        return card(
            "The campaign is arriving", h.progress(known, class_="room", aria_label="The campaign")
        )
    if not trouble and state and not player.campaign:
        trouble = "The GM's campaign has not arrived yet."
    elif not trouble and member and member.asks_for_seat and player.table.asks_for:
        trouble = f"The GM is asked to give {member.name} to this device, {member_name(member)}."
    elif not trouble and member and member.asks_for_seat:
        request = f"Ask the GM to hand it to {member_name(member)}."
        trouble = f"Another device has {member.name}, or has written on that sheet. {request}"
    return [
        trouble and warning(trouble),
        player.newer and update_button(app, "Update the app"),
        bool(stopped) and button("Try again", call(handlers.rejoin)),
    ]


def _on_my_own() -> h.Node:
    about = "Until the GM's device is back, play from your sheet and say your totals."
    return choice("Call it out instead", about, call(handlers.play_from_sheet))


def _picking(tap: Tap) -> Tap:
    return call(handlers.pick, tap)


def _picker(app: App, player: PlayerDevice, campaign: Campaign) -> h.Node:
    own = [
        choice(
            each.name,
            each.campaign != campaign.id and f"Moves here from {campaigns.of(app, each).name}",
            call(handlers.play_as, each.id),
        )
        for each in characters.own(app, campaign.game)
        if not each.foe
    ]
    about = "For a television: what the GM shows, the fight and the rolls, large"
    return [
        hint(WHAT_THE_GM_SEES),
        own and card("Yours", own),
        _lost_characters(app, player),
        card(None, roster.ways_to_join(app, campaign, _picking)),
        choice([icon("tv"), "Just watch"], about, call(handlers.watch, True)),
    ]


def _lost_characters(app: App, player: PlayerDevice) -> h.Node:
    """Offer to ask for a character whose device is away, as when a browser has erased its saves."""
    if player.table.asks_for and player.member and player.member.asks_for_seat:
        return button("Stop asking", call(handlers.ask_for, ""))
    lost = [
        choice(f"Ask for {each.name}", None, call(handlers.ask_for, each.character))
        for each in (player.state.members if player.state else ())
        if each.character and not each.here and not app.store.characters.get(each.character)
    ]
    return lost and card("Played here before?", hint("The GM's device has a copy."), lost)


def _table(app: App, player: PlayerDevice) -> h.Node:
    state, member, character = player.state, player.member, player.character
    members = state.members if state and player.table.is_open else ()
    known = tuple(each if player.gm_is_here else replace(each, here=False) for each in members)
    change = button("Play another character", call(handlers.play_as, ""))
    return card(
        "Who is here",
        who_is_here(known, player.gm_is_here),
        member is not None
        and not member.character
        and hint(f"This device is {member_name(member)}."),
        chips(rolls_toggle(app), keep_awake(app)),
        brokers.opener(player),
        stack(
            pair(
                character is not None and change,
                button("Leave the table", call(handlers.leave), "danger"),
            )
        ),
    )

"""The line above the tabs: how the table is doing, and what it needs from this player."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.controls import then_close
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.live.devices import handlers
from tankards.features.live.devices.connection import Connection
from tankards.features.live.devices.player import PlayerDevice
from tankards.features.live.devices.player_fight import Need, waits_for
from tankards.features.live.views import brokers, roll_calls
from tankards.features.live.views.fight import total_button
from tankards.live.messages import MAX_DEVICES, Member, TableStatus
from tankards.live.transport import BrokerState
from tankards.model.character.state import Character
from tankards.ui import shown_rolls
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, link, opens, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, chips, hint
from tankards.ui.wording.words import counted

UPDATE = "Another device has a newer version of the app. Update this one to play with it."
WHAT_THE_GM_SEES = (
    "The GM sees the whole sheet that you pick, with its notes, journal and photo. "
    "The other players see its name, numbers and rolls."
)
NO_BROKER = "No broker can be reached, so the table is cut off. It keeps trying."
VACANT = (
    "The table is closed, or has a new invitation. If the others are playing, ask the GM for the "
    "new link."
)


def status(app: App) -> h.Node:
    live = app.live
    if isinstance(live, PlayerDevice):
        if absent := _absent_in_view(app, live):
            line = f"{absent.name} is not at the table, so this sheet's rolls stay on this device."
            offer = _prompt(app, live) or _offer_to_play(app, live, absent)
            return [status_line(player_trouble(live), line), offer]
        return [status_line(player_trouble(live), _player_line(live)), _prompt(app, live)]
    here = button("Use this tab", call(handlers.rejoin), "fixed")
    return h.div(class_="cluster fill")[status_line("The table is open in another tab.", ""), here]


def player_trouble(player: PlayerDevice) -> str:
    table_status = player.state.status if player.state else None
    if table_status is TableStatus.CLOSED:
        return "The GM has closed the table."
    if player.brokers == 0:
        return player.problem or cut_off(player) + " Your sheet still works." * bool(
            player.character
        )
    if player.is_vacant:
        return VACANT
    if player.newer:
        return UPDATE
    if player.gm_is_older:
        return "The GM's app is an older version, and is told to update."
    if table_status is TableStatus.REPLACED:
        return "This invitation no longer works. Ask the GM for the new one."
    if table_status is TableStatus.FULL and not player.member:
        return f"The table is full: it takes {MAX_DEVICES} devices besides the GM's."
    if player.brokers and not player.gm_is_here:
        waiting = len(player.table.taps)
        return "The GM's device is away." + f" {counted(waiting, 'tap')} to send." * bool(waiting)
    return player.unsent


def rolls_toggle(app: App) -> h.Node:
    """The switch for who sees this device's rolls."""
    live = app.live
    if live.shared:
        return shown_rolls.rolls_switch(app)
    return isinstance(live, PlayerDevice) and toggle(
        "Roll for the GM's eyes only",
        live.table.rolls_for_gm,
        lambda on: call(handlers.roll_for_gm, on),
    )


def member_name(member: Member) -> str:
    """Name a device by its character, or by the start of its key, which its screen shows too."""
    return member.name if member.character else f"Guest {member.device[:3]}"


def who_is_here(members: tuple[Member, ...], gm_is_here: bool) -> h.Node:
    def mark(name: str, here: bool) -> h.Node:
        return chip(
            icon("check" if here else "moon"),
            f"{name}: {'here' if here else 'away'}",
            css_class="" if here else "faint",
        )

    return chips(mark("The GM", gm_is_here), [mark(member_name(it), it.here) for it in members])


def status_line(trouble: str, usual: str) -> h.Node:
    sign = icon("triangle-alert" if trouble else "radio")
    return h.p(class_=["live-status", bool(trouble) and "trouble"])[sign, h.span[trouble or usual]]


def cut_off(live: Connection) -> str:
    """Say that no broker is up, with the cause if one of them did answer."""
    if all(state is BrokerState.UNREACHABLE for _, state in live.report.brokers):
        return NO_BROKER
    return f"The table is cut off: {brokers.states_in_words(live.report)}. It keeps trying."


def connecting(live: Connection) -> str:
    return "Connecting to the table…" if live.brokers is None else ""


def _player_line(player: PlayerDevice) -> str:
    if progress := player.campaign_progress:
        come, count = progress
        return f"The campaign is arriving: {100 * come // (count or 1)}%"
    if player.member is None or player.state is None:
        return connecting(player) or "Waiting for the GM's device…"
    here = 1 + sum(each.here for each in player.state.members)
    sent = "sending…" if player.table.taps else "your taps have arrived"
    if player.member.asks_for_seat:
        sent = f"the GM has yet to hand you {player.member.name}"
    secret = " · rolling for the GM only" + ", except the fight's moves" * bool(player.combatant)
    return f"Live · {here} here · {sent}{secret * player.table.rolls_for_gm}"


def _absent_in_view(app: App, player: PlayerDevice) -> Character | None:
    """Return the character that the screen rolls for, if this device does not play it here."""
    match app.view.route.path:
        case ("characters", character_id, *_):
            shown = app.store.characters.get(character_id)
        case ("tricks",):
            shown = characters.last_used(app, with_tricks=True)
        case _:
            return None
    return shown if shown and shown.id != player.table.character else None


def _offer_to_play(app: App, player: PlayerDevice, character: Character) -> h.Node:
    campaign = player.campaign
    if not (campaign and player.table.is_open) or character.game != campaign.game or character.foe:
        return None
    return button(f"Play {character.name} here…", opens(call(_switch, character.id)), "wide")


def _switch(app: App, character_id: str) -> Dialog:
    player, character = handlers.player_of(app), characters.required(app, character_id)
    now, campaign = player.character, player.campaign
    play = call(then_close, call(handlers.play_as, character_id))
    return Dialog(
        f"Play {character.name} at this table",
        [
            h.p[WHAT_THE_GM_SEES],
            now is not None and hint(f"{now.name} then leaves the table."),
            campaign is not None
            and campaign.id != character.campaign
            and hint(f"{character.name} moves into {campaign.name}."),
            button(f"Play {character.name}", play, "main big"),
        ],
    )


def _prompt(app: App, player: PlayerDevice) -> h.Node:
    """The one button that the table is waiting for, on whichever screen the player is."""
    need, away = waits_for(player), app.view.route.path != ("table",)
    match need:
        case Need.CALLED_ROLL:
            return roll_calls.answer_button(app, player)
        case Need.TOTAL:
            return total_button(app, player)
        case Need.DEFENCE:
            return away and _to_the_fight("shield", "You are attacked: defend")
        case Need.TURN:
            return away and _to_the_fight("swords", "Your turn: go to the fight")
        case None:
            return None
        case _:
            assert_never(need)


def _to_the_fight(sign: str, text: str) -> h.Node:
    return link([icon(sign), text], to("table"), "main wide")

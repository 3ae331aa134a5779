"""The GM's line above the tabs: how the table is doing, and who asks for a character."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call
from tankards.features.live.devices import gm_handlers
from tankards.features.live.devices.gm import GmDevice
from tankards.features.live.views.status import (
    UPDATE,
    connecting,
    cut_off,
    member_name,
    status_line,
)
from tankards.ui import shown_rolls
from tankards.ui.widgets.buttons import button
from tankards.ui.wording.words import counted


def status(app: App) -> h.Node:
    gm = app.live
    assert isinstance(gm, GmDevice)
    return [
        status_line(gm_trouble(gm), _gm_line(gm)),
        _request(gm) or shown_rolls.offer_to_show(app),
    ]


def gm_trouble(gm: GmDevice) -> str:
    """Say what keeps the GM's device from playing with everyone, if anything does."""
    if gm.brokers == 0:
        return gm.problem or f"{cut_off(gm)} You can switch anyone to called-out play."
    if flooding := gm.report.ignored:
        names = {each.device: member_name(each) for each in gm.members}
        who = names.get(min(flooding), "A device")
        advice = (
            "Remove it under Who is here" if min(flooding) in names else "Make a new invitation"
        )
        return f"{who} is flooding the table, and is ignored for a minute. {advice} if it goes on."
    return UPDATE if gm.newer else gm.campaign_sender.problem or next(iter(gm.unsent.values()), "")


def _gm_line(gm: GmDevice) -> str:
    members = gm.members
    here = f"{sum(each.here for each in members)} of {counted(len(members), 'device')} here"
    asking = " · someone asks for a seat" * any(each.asks_for_seat for each in members)
    rolls = shown_rolls.rolls_text(gm.app)
    return connecting(gm) or f"Live · {here if members else 'nobody yet'}{asking or f' · {rolls}'}"


def _request(gm: GmDevice) -> h.Node:
    """Offer to grant the first request for a character, in one tap."""
    for seat, member in zip(gm.seats, gm.members, strict=True):
        wanted = gm.wanted_by(seat)
        if wanted and (seat.device, wanted.id) not in gm.declined:
            grant = call(gm_handlers.hand_over, seat.device, wanted.id)
            return h.div(class_="cluster fill")[
                button(f"Give {wanted.name} to {member_name(member)}", grant, "main"),
                button("Not now", call(gm_handlers.decline, seat.device, wanted.id), "fixed"),
            ]
    return None

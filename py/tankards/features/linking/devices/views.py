"""The linked devices, as `#/saves` shows them."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import ask_platform
from tankards.app.platform_requests import Copy
from tankards.app.route import is_loopback, to
from tankards.app.taps import call
from tankards.features.linking.devices import handlers, tables
from tankards.features.linking.devices.linked import LinkedDevice
from tankards.features.linking.devices.saves import OFFER_MINUTES, Offer, Peer
from tankards.features.sharing.sending.qr import qr_code
from tankards.storage.exchange.invitation import Invitation
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, pair, row, warning
from tankards.ui.wording.words import date

_ONCE = f"It works once, for {OFFER_MINUTES} minutes."


def devices(app: App) -> h.Node:
    device = app.linking
    assert isinstance(device, LinkedDevice)
    link = device.link
    cut_off = device.channels.is_cut_off and warning(
        "No broker can be reached. Changes wait on this device until one can."
    )
    if link.is_waiting:
        return [
            cut_off,
            h.p["Waiting for the other device. Open the app on it, and then come back here."],
            next(map(warning, device.troubles.values()), None),
            hint(f"If nothing happens, make a new link there. {_ONCE}"),
            button("Cancel", call(handlers.cancel)),
        ]
    return [
        cut_off,
        [_peer(device, each) for each in link.peers],
        bool(link.peers)
        and hint("A broker is no backup: only what another device has confirmed is safe there."),
        _offer(app, link.offer, link.key)
        if link.offer
        else button([icon("link"), "Link another device"], call(handlers.offer)),
    ]


def _peer(device: LinkedDevice, peer: Peer) -> h.Node:
    when = f"Last in step: {date(peer.in_step_at)}." if peer.in_step_at else "Not yet in step."
    is_behind = peer.key in device.manifests and not device.is_in_step(peer.key)
    waiting = " Changes are waiting: open the app on both." * is_behind
    unlink = button(
        "Unlink", opens(call(_unlinking, peer.key, peer.name)), label=f"Unlink {peer.name}"
    )
    trouble = device.troubles.get(peer.key)
    return [row(peer.name, unlink, when + waiting), trouble and warning(trouble)]


def _offer(app: App, offer: Offer, key: str) -> h.Node:
    cancel = button("Cancel", call(handlers.cancel))
    if not key:
        return [hint("Making the link…"), cancel]
    address = f"{app.address}{to('link', str(Invitation(offer.secret, key)))}"
    copy = button([icon("copy"), "Copy link"], call(ask_platform, Copy(address)), "main")
    return [
        h.p["Scan this on your other device. In an installed app, paste it under Open a link."],
        qr_code(address),
        warning(f"It gives all that is on this device, so show it to nobody else. {_ONCE}"),
        is_loopback(address) and hint("This address opens only on this computer."),
        pair(copy, cancel),
    ]


def _unlinking(app: App, key: str, name: str) -> Dialog:
    return Dialog(
        f"Unlink {name}",
        [
            h.p["It keeps what it has, and reads nothing new."],
            bool(tables.saved(app, tables.GM))
            and warning("It has your table's keys. The table closes, and gets a new invitation."),
            bool(tables.saved(app, tables.PLAYER))
            and warning(
                "It has your seat's keys, so you leave the table and join it again. It still has "
                "the invitation: if it is lost, ask the GM to remove it."
            ),
            button("Unlink it", call(handlers.unlink, key), "danger"),
        ],
    )

"""`#/link/DATA`, which is a link to another device, and the card of `#/saves` that makes one."""

import htpy as h

from tankards.app.app import App
from tankards.app.live_table import Brokers
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.linking import loading
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.invitation import read_invitation
from tankards.storage.exchange.own_broker import host_of
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, empty, heading, hint, warning

TITLE = "Link this device"


def screen(app: App) -> Screen:
    if app.brokers is None:
        body: h.Node = empty("link", "This site names no message broker, so it links no devices.")
    else:
        body = _offered(app, app.brokers)
    return Screen(TITLE, [heading(TITLE), body])


def devices_card(app: App) -> h.Node:
    """Draw the linked devices, or the offer to link one."""
    if app.brokers is None or not app.saving:
        return None
    if app.linking.is_on:
        from tankards.features.linking.devices.views import devices

        content = devices(app)
    elif app.store.is_linked:
        content = [
            hint("This device is linked, but the code for that has not downloaded."),
            button("Try again", call(loading.resume)),
        ]
    else:
        content = [
            h.p["Keep all that a backup holds in step on your own phone, tablet and computer."],
            button([icon("link"), "Link another device"], call(loading.offer)),
        ]
    return card("Your devices", content, _through(app.brokers))


def _offered(app: App, brokers: Brokers) -> h.Node:
    try:
        invitation = read_invitation(app.view.route.part(1))
    except Unreadable:
        damaged = "This link is incomplete or damaged. Copy all of it, or scan it."
        return [warning(damaged), link("Paste it instead", to("open"))]
    return card(
        None,
        h.p[
            "Both devices get every character, campaign, encounter, private note and roll that "
            "either has, and stay in step from then on. What you delete on one goes from both."
        ],
        warning("Link only a device of your own. If someone else sent you this, do not go on."),
        button([icon("link"), "Link this device"], call(loading.accept, invitation), "main big"),
        _through(brokers),
    )


def _through(brokers: Brokers) -> h.Node:
    hosts = " and ".join(dict.fromkeys(map(host_of, brokers.addresses)))
    return hint(f"Between linked devices, saves pass, encrypted, through {hosts}.")

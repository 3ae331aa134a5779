"""`#/table`, and `#/table/DATA`, which is an invitation. Looking downloads no live code."""

from contextlib import suppress
from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.controls import ask_platform
from tankards.app.live_table import Brokers
from tankards.app.platform_requests import Copy
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.live import loading
from tankards.storage.converter import from_data
from tankards.storage.errors import TooNew, Unreadable
from tankards.storage.exchange.invitation import Invitation, read_invitation
from tankards.storage.exchange.own_broker import OwnBroker, brokers_in_use, host_of
from tankards.storage.saves.envelope import decode
from tankards.ui.screen import Screen
from tankards.ui.update_button import update_button
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, empty, heading, hint, pair, warning

TITLE = "Live table"
_ABOUT = "Everyone's phone joins the same game: one log, one fight, and nothing entered twice."


def screen(app: App) -> Screen:
    if app.brokers is None:
        none = "This site names no message broker, so it has no live table."
        return Screen(TITLE, [heading(TITLE), empty("radio", none)])
    if text := app.view.route.part(1):
        return Screen(TITLE, [heading(TITLE), _invited(app, app.brokers, text)])
    if app.live.is_on:
        from tankards.features.live.views import screen as at_table

        if drawn := at_table.screen(app):
            return drawn
    elsewhere = app.store.live_tab is not None
    return Screen(TITLE, [heading(TITLE), _elsewhere() if elsewhere else _start(app, app.brokers)])


@dataclass(frozen=True)
class GmCards:
    """The live table's part of the GM's home: what stands `first` there, and what `last`.

    `follow` is the id of an element to bring into view.
    """

    first: h.Node = None
    last: h.Node = None
    follow: str = ""


def gm_cards(app: App) -> GmCards:
    if app.brokers is None or app.live.is_a_players:
        return GmCards()
    if app.live.is_on:
        from tankards.features.live.devices.gm import GmDevice
        from tankards.features.live.views import gm_cards as cards

        if isinstance(gm := app.live, GmDevice):
            return GmCards(cards.first(app, gm), cards.last(app, gm), cards.to_follow(app, gm))
    if app.store.live_tab is not None:
        return GmCards(_elsewhere())
    opening = _opening(app, app.brokers)
    first = [_on_other_devices(app), opening and card(None, opening)]
    paste = link([icon("clipboard-paste"), "Paste an invitation"], to("open"))
    return GmCards(first, card("The live table", hint(_ABOUT), _broker_buttons(), paste))


def _start(app: App, brokers: Brokers) -> h.Node:
    running = [h.p[_ABOUT], _opening(app, brokers), _broker_buttons()]
    return [_on_other_devices(app), _joining(), card(f"Run {campaigns.active(app).name}", running)]


def _on_other_devices(app: App) -> h.Node:
    return [
        card(None, h.p[where], button(label, tap, "main big"))
        for where, label, tap in app.linking.tables_elsewhere()
    ]


def _opening(app: App, brokers: Brokers) -> h.Node:
    if app.linking.runs_table_elsewhere:  # taking that over also brings its campaign and fight
        return None
    return [
        button([icon("radio"), "Open the table"], call(loading.open_table), "main big"),
        _through(brokers.addresses, _own_broker(app)),
    ]


def _broker_buttons() -> h.Node:
    return pair(
        button("Check the connection", call(loading.show_connection, True)),
        button("Use your own broker", call(loading.show_connection, False)),
    )


def _joining() -> h.Node:
    return card(
        "Play at someone's table",
        hint("Scan your GM's QR code, or open the invitation that they sent."),
        link([icon("clipboard-paste"), "Paste an invitation"], to("open")),
    )


def _invited(app: App, brokers: Brokers, text: str) -> h.Node:
    try:
        invitation = read_invitation(text)
    except Unreadable as cause:
        update = isinstance(cause, TooNew) and update_button(app, "Update the app")
        return [warning(str(cause)), update, link("Paste it instead", to("open"))]
    other = False
    if app.live.is_on:
        from tankards.features.live.views import screen as at_table

        if at_table.is_own(app, invitation):
            own = "This device runs a table. The invitation is for the players' devices."
            return card(None, h.p[own], link("Back to the table", to("table"), "main"))
        other = at_table.is_to_another_table(app, invitation)
    joining = card(
        "You are invited",
        h.p[
            "You share one log and one fight. Only the character that you then pick goes to the GM."
        ],
        other and warning("Joining leaves the table that this device is at now."),
        button([icon("radio"), "Join the table"], call(loading.join, invitation), "main big"),
        _through(brokers.addresses, invitation.broker),
    )
    if not app.device.erases_saves:
        return joining
    elsewhere = _for_the_installed_app(app, invitation)
    return [joining, elsewhere] if app.store.characters.all() else [elsewhere, joining]


def _for_the_installed_app(app: App, invitation: Invitation) -> h.Node:
    """On an iPhone a link opens in Safari, whose saves are not those of the installed app."""
    address = f"{app.address}{to('table', str(invitation))}"
    return card(
        "Is the app on your Home Screen?",
        h.p[
            "Then your characters are there, and not in this browser. Copy the invitation, open "
            "the app, and paste it under Table."
        ],
        button([icon("copy"), "Copy it for the app"], call(ask_platform, Copy(address))),
        link([icon("link"), "Or link this browser with the app"], to("saves")),
    )


def _elsewhere() -> h.Node:
    return card(
        None,
        h.p["The table is open in another tab. Only one tab of a device can be at it."],
        button("Use this tab", call(loading.rejoin), "main"),
    )


def _own_broker(app: App) -> OwnBroker | None:
    """Read the GM's own broker from the saved table, without the live table's code."""
    with suppress(Unreadable):
        match decode("table", app.store.backend.read("table/gm") or "")[0]:
            case {"own_broker": saved}:
                return from_data(saved, OwnBroker)
    return None


def _through(sites: tuple[str, ...], own: OwnBroker | None) -> h.Node:
    hosts = dict.fromkeys(
        host_of(url) + " (the GM's own broker)" * bool(own and url == own.url)
        for url in brokers_in_use(sites, own)
    )
    return hint(f"Messages pass, encrypted, through {' and '.join(hosts)}.")

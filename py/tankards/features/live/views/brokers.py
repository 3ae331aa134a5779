"""The Connection dialog: how each broker is doing, the check, and a GM's own broker."""

from dataclasses import astuple, replace
from typing import Any

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls
from tankards.app.taps import Tap, call, with_input
from tankards.features.live.devices import broker_setup
from tankards.features.live.devices.broker_setup import BrokerForm, Findings
from tankards.features.live.devices.connection import Connection
from tankards.live.transport import BrokerState, ConnectionStatus
from tankards.storage.exchange.own_broker import MAX_BYTES, OwnBroker, brokers_in_use, host_of
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, toggle
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, hint, pair, row, warning
from tankards.ui.widgets.steppers import sets

# What each state is called, and what to do about it.
WORDS = {
    BrokerState.CONNECTING: ("is being tried…", ""),
    BrokerState.UP: ("works", ""),
    BrokerState.UNREACHABLE: (
        "cannot be reached",
        (
            "It is down, its address is wrong, or this network blocks it. Try mobile data. On an "
            "iPhone, try without iCloud Private Relay."
        ),
    ),
    BrokerState.LOGIN_REFUSED: (
        "refuses the login",
        "The user name or the password is wrong, or the account has lapsed.",
    ),
    BrokerState.NO_ECHO: (
        "passes no messages on",
        (
            "It lets this device in, but its login must be allowed to publish and subscribe on "
            "every topic. A free plan may be used up."
        ),
    ),
    BrokerState.NOT_RETAINING: (
        "keeps no messages",
        "A phone that joins or wakes would get nothing. Switch on its retained messages.",
    ),
    BrokerState.TOO_SMALL: (
        "does not carry large messages",
        "Raise its limit to 64 KB a message, or try a faster network.",
    ),
}


def show(app: App, checking: bool = False) -> None:
    """Open the dialog, and start the check if asked."""
    own = broker_setup.saved_broker(app)
    form = BrokerForm(*astuple(own)) if own else BrokerForm()
    controls.open_dialog(app, call(_dialog, checking), form, Findings())
    if checking:
        broker_setup.check(app)


def opener(live: Connection) -> h.Node:
    """Draw the way to the dialog from a table, with how each broker is doing."""
    return choice("Connection", states_in_words(live.report), call(show))


def states_in_words(report: ConnectionStatus) -> str:
    return " · ".join(f"{host_of(url)} {WORDS[state][0]}" for url, state in report.brokers)


def _dialog(app: App, checking: bool) -> Dialog:
    findings, own = app.draft(Findings), broker_setup.saved_broker(app)
    in_use = brokers_in_use(app.brokers.addresses if app.brokers else (), own)
    live = app.live.report if isinstance(app.live, Connection) else ConnectionStatus()
    states = dict((findings.report if findings.of else live).brokers)
    body = [
        hint("A broker passes the table's encrypted messages on. One that works is enough."),
        h.div(class_="stack", role="status")[
            [_broker(url, states.get(url)) for url in in_use],
            findings.problem and warning(findings.problem),
            _verdict(findings.report, own),
        ],
        button("Check the connection", call(broker_setup.check), "wide"),
        hint("The GM can enter a broker of their own, while the table is closed.")
        if app.live.is_on
        else fold(
            f"own-broker-{checking}",
            "A broker of your own",
            app.view.folds,
            lambda: _form(app, own),
            starts_open=not checking,
        ),
    ]
    return Dialog("Connection", body)


def _broker(url: str, state: BrokerState | None) -> h.Node:
    if state is None:
        return row(host_of(url), None, "Not checked yet")
    name, advice = WORDS[state]
    sign = "triangle-alert" if advice else "check" if state is BrokerState.UP else "hourglass"
    return row(f"{host_of(url)} {name}", icon(sign), advice)


def _verdict(report: ConnectionStatus, own: OwnBroker | None) -> h.Node:
    states = [state for _, state in report.brokers]
    if not states or BrokerState.CONNECTING in states:
        return None
    if BrokerState.UP in states:
        return h.p[h.b["A table will work from this device, on this network."]]
    advice = "Put one of them right" if own else "Try again later, or use a broker of your own"
    return warning(f"No broker works from here. {advice}. Calling totals out needs none.")


def _form(app: App, own: OwnBroker | None) -> h.Node:
    form = app.draft(BrokerForm)

    def field(label: str, name: str, example: str | None = None) -> h.Node:
        tap: Tap = with_input(_type, name)
        return text_field(label, getattr(form, name), tap, most=MAX_BYTES, hint=example, exact=True)

    return [
        hint(
            "Any MQTT broker with secure WebSockets will do, such as a free EMQX Serverless. Its "
            "login goes to your players in the invitation, so make one just for this."
        ),
        field("Address", "address", "wss://broker.example:8084/mqtt"),
        field("User name", "username"),
        field("Password", "password"),
        toggle("Use only this broker", form.alone, lambda on: sets(replace(form, alone=on))),
        pair(
            own is not None and button("Remove it", call(broker_setup.forget)),
            button("Save and check", call(_save), "main"),
        ),
    ]


def _save(app: App) -> None:
    broker_setup.use_entered(app)
    app.view.dialog = call(_dialog, True)  # with the form folded, the findings are in view


def _type(app: App, name: str, text: str) -> None:
    changes: dict[str, Any] = {name: text}
    app.set_draft(replace(app.draft(BrokerForm), **changes))

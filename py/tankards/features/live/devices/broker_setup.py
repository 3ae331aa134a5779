"""The taps that set a GM's own broker, and that check the connection."""

from dataclasses import dataclass, field, replace

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.features.live.devices.player import PlayerDevice
from tankards.live.saves import GmTable, Saved
from tankards.live.transport import ConnectionStatus
from tankards.mechanics.errors import IllegalMove
from tankards.storage.exchange.invitation import new_key
from tankards.storage.exchange.own_broker import OwnBroker, own_broker


@dataclass(frozen=True)
class BrokerForm:
    """A broker as it is being typed."""

    address: str = ""
    username: str = ""
    password: str = ""
    alone: bool = False


@dataclass(frozen=True)
class Findings:
    """What the latest check has found so far. `of` tells it from a check before it."""

    of: object = None
    report: ConnectionStatus = field(default_factory=ConnectionStatus)
    problem: str = ""


def saved_broker(app: App) -> OwnBroker | None:
    """Return the GM's own broker: that of the table that this device is at, or else would open."""
    if isinstance(app.live, PlayerDevice):
        return app.live.table.own_broker
    table = Saved(app.store, GmTable).read()
    return table.own_broker if table else None


def use_entered(app: App) -> None:
    """Save the broker in the form, and check it."""
    form = app.draft(BrokerForm)
    _save(app, own_broker(form.address, form.username, form.password, form.alone))
    check(app)
    app.say("Saved. It is part of the invitation, so send your players that again.")


def forget(app: App) -> None:
    _save(app, None)
    app.clear_draft(BrokerForm)
    app.clear_draft(Findings)
    app.say("Your broker is removed. Send your players the invitation again.")


def check(app: App) -> None:
    """Try each broker, on a connection of its own that leaves any table alone."""
    if app.brokers:
        listener = _CheckListener(app)
        app.set_draft(Findings(listener))
        app.brokers.connect(listener).check(saved_broker(app))


def _save(app: App, broker: OwnBroker | None) -> None:
    if app.store.live_tab is not None:
        raise IllegalMove("The broker can be changed only while this device is at no table.")
    saved = Saved(app.store, GmTable)
    table = saved.read() or GmTable(new_key(), new_key(), campaigns.active(app).id, is_open=False)
    saved.write(replace(table, own_broker=broker))


class _CheckListener:
    def __init__(self, app: App) -> None:
        self._app = app

    def reported(self, report: ConnectionStatus) -> None:
        self._show(Findings(self, report))

    def failed(self, reason: str) -> None:
        self._show(Findings(self, problem=reason))

    def _show(self, findings: Findings) -> None:
        if self._app.draft(Findings).of is self:
            self._app.set_draft(findings)

    def opened(self, public_key: str) -> None: ...
    def connected(self, brokers: int) -> None: ...

    def caught_up(self, is_caught_up: bool) -> None: ...
    def received(self, sender: str, name: str, payload: bytes, private: bool) -> None: ...
    def presence(self, sender: str, here: bool) -> None: ...

"""The live table's transport in a browser, where `static/js/live.js` does the work."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js
from pyscript import document, window

from tankards.live.transport import (
    FLOOD_MESSAGES,
    FLOOD_SECONDS,
    IGNORED_SECONDS,
    MAX_NAME,
    MAX_PAYLOAD,
    BrokerState,
    ConnectionStatus,
    Listener,
)
from tankards.storage.exchange.own_broker import OwnBroker, brokers_in_use

NAME = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_NAME}}}")
KEY = re.compile(r"[A-Za-z0-9_-]{43}")


class BrokerTransport:
    """A `Transport` through MQTT brokers. The first `open` downloads its JavaScript."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._on_event = create_proxy(self._tell)
        self._site = window.JSON.parse(document.getElementById("downloads").textContent).live
        self._table: Any = None
        self._waiting: list[Callable[[], None]] | None = None  # a list while the script loads
        self._attempt: object = None  # stands for the latest `open`, until it is closed

    def open(
        self,
        secret: str,
        private_key: str,
        gm_key: str,
        own: OwnBroker | None = None,
        *,
        only_listens: bool = False,
        limits_floods: bool = False,
    ) -> None:
        """Load the code and connect to every broker, leaving any table that was open."""
        flood = {"messages": FLOOD_MESSAGES, "seconds": FLOOD_SECONDS, "ignored": IGNORED_SECONDS}
        options = _plain({"onlyListens": only_listens, "flood": limits_floods and flood})
        self._start("Table", own, secret, private_key, gm_key, self._on_event, options)

    def check(self, own: OwnBroker | None = None) -> None:
        """Load the code and try each broker once."""
        self._start("Check", own, MAX_NAME, self._on_event)

    def write(self, name: str, payload: bytes, to: str = "") -> None:
        """Set this device's topic `name`. With `to`, only the device with that key can read it."""
        _check(name, to)
        if len(payload) > MAX_PAYLOAD:
            raise ValueError(f"{name} has {len(payload)} bytes, and the limit is {MAX_PAYLOAD}")
        self._when_loaded(lambda: self._table and self._table.write(name, to_js(payload), to))

    def erase(self, name: str, owner: str = "") -> None:
        """Clear a topic of this device, or of the device `owner`."""
        _check(name, owner)
        self._when_loaded(lambda: self._table and self._table.erase(name, owner))

    def pause(self) -> None:
        """Keep this device's topics off the brokers until `resume`."""
        self._when_loaded(lambda: self._table and self._table.pause())

    def resume(self) -> None:
        """Send the topics as they now are."""
        self._when_loaded(lambda: self._table and self._table.resume())

    def catch_up(self) -> None:
        """Connect to every broker afresh, and read what it holds."""
        self._when_loaded(lambda: self._table and self._table.catchUp())

    def close(self, *, erase: bool, keep: str = "") -> None:
        """Send what was queued, and disconnect. The listener hears nothing more."""
        self._attempt = None

        def disconnect() -> None:
            if self._table:
                self._table.close(erase, keep)
                self._table = None

        self._when_loaded(disconnect)

    def _start(self, kind: str, own: OwnBroker | None, *arguments: object) -> None:
        """Make the script's `Table` or `Check`, in place of the last one."""
        self.close(erase=False)
        attempt = self._attempt = object()

        def connect() -> None:
            try:
                made = getattr(window.tankardsLive, kind)
                self._table = made.new(self._addresses(own), *arguments)
            except JsException as error:
                self._fail(attempt, error.message)

        if not self._site:
            self._fail(attempt, "This site has no brokers.")
            return
        if self._waiting is None and not hasattr(window, "tankardsLive"):
            self._load()
        self._when_loaded(connect)

    def _addresses(self, own: OwnBroker | None) -> Any:
        logins = {each["url"]: each for each in self._site.brokers.to_py()}
        in_use = brokers_in_use(logins, own)
        if own:
            logins[own.url] = asdict(own)
        return _plain([logins[url] for url in in_use])

    def _when_loaded(self, action: Callable[[], None]) -> None:
        if self._waiting is None:
            action()
        else:
            self._waiting.append(action)

    def _load(self) -> None:
        # Not a module: a browser remembers a failed import, and would never try again.
        script = document.createElement("script")
        self._waiting = []

        def finish(_event: Any) -> None:
            waiting, self._waiting = self._waiting or [], None
            script.remove()
            if hasattr(window, "tankardsLive"):
                for action in waiting:
                    action()
            elif self._attempt:
                self._fail(self._attempt, "The code for the live table did not download.")

        script.onload = script.onerror = create_once_callable(finish)
        script.src = self._site.script
        document.head.append(script)

    def _fail(self, attempt: object, reason: str) -> None:
        """Tell the listener in a later task, unless the table was closed or reopened by then."""

        def tell() -> None:
            if attempt is self._attempt:
                self._listener.failed(reason)

        window.setTimeout(create_once_callable(tell))

    def _tell(self, event: str, *values: Any) -> None:
        if event == "received":
            sender, name, payload, private = values
            self._listener.received(sender, name, payload.to_bytes(), private)
        elif event == "reported":
            found = json.loads(values[0])
            brokers = tuple((url, BrokerState(state)) for url, state in found["brokers"])
            self._listener.reported(
                ConnectionStatus(brokers, frozenset(found["ignored"]), found["isVacant"])
            )
        else:
            getattr(self._listener, event)(*values)


def _plain(data: object) -> Any:
    return window.JSON.parse(json.dumps(data))


def _check(name: str, key: str) -> None:
    if not NAME.fullmatch(name):
        raise ValueError(f"{name!r} is not a topic's name")
    if key and not KEY.fullmatch(key):
        raise ValueError(f"{key!r} is not a public key")

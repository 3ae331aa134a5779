"""Draws the welcome at build time, for a first visit to show while Python downloads."""

from typing import Any, NoReturn

from tankards.app.app import App
from tankards.app.device import Device
from tankards.app.live_table import Brokers
from tankards.app.route import to
from tankards.shell.preview import preview
from tankards.storage.exchange.hosted import unbundle
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import Store


def welcomes(campaigns_json: str, brokers: tuple[str, ...]) -> list[dict[str, Any]]:
    """The previews of a device with no saves: one for a phone, and one for a wide screen."""
    app = App(Store(MemoryBackend()), unbundle(campaigns_json))
    app.brokers = Brokers(brokers, _refuse_to_connect) if brokers else None  # for the Table tab
    app.go(to("welcome"))
    previews = []
    for wide in (False, True):
        app.device = Device(wide=wide)
        previews.append(preview(app, "welcome"))
    return previews


def _refuse_to_connect(_listener: object) -> NoReturn:
    raise RuntimeError("The build is at no live table.")

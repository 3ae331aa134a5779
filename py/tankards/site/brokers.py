"""The addresses of the MQTT brokers that a site's live table uses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from tankards.site.errors import SiteError
from tankards.storage.exchange.own_broker import ADDRESS

FORM = "wss://HOST, wss://HOST:PORT/PATH or wss://NAME:PASSWORD@HOST"


@dataclass(frozen=True)
class Broker:
    """A broker's WebSocket address and login. With no `origin` it is on the page's own host."""

    origin: str
    path: str = ""
    username: str = ""
    password: str = ""

    @property
    def url(self) -> str:
        """The address without the login."""
        return self.origin + self.path


EMBEDDED = Broker("", "/broker")
"""The broker inside `tankards serve`."""


def parse_broker(text: str) -> Broker:
    """The broker at a `ws://` or `wss://` address. Raises SiteError for any other text."""
    found = ADDRESS.fullmatch(text)
    if not found:
        raise SiteError(f"{text!r} is not a broker's WebSocket address. Write {FORM}.")
    origin = f"{found['scheme']}://{found['host']}".lower()
    if found["port"]:
        if not 0 < int(found["port"]) < 65536:
            raise SiteError(f"The port in {text!r} is not a number from 1 to 65535.")
        origin += f":{int(found['port'])}"
    username, password = (unquote(found[part] or "") for part in ("username", "password"))
    return Broker(origin, found["path"] or "", username, password)


def read_brokers(file: Path) -> tuple[Broker, ...]:
    """The brokers in a file that has an address on each line, and comments that begin with #."""
    try:
        lines = file.read_text("utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise SiteError(f"{file.name} is not UTF-8 text. Save it again as UTF-8.") from error
    brokers, problems = [], []
    for number, line in enumerate(lines, 1):
        if text := re.sub(r"(^|\s)#.*", "", line).strip():
            try:
                brokers.append(parse_broker(text))
            except SiteError as error:
                problems.append(f"- Line {number}: {error}")
    if problems:
        raise SiteError("\n".join([f"{file.name} cannot be used:", *problems]))
    return distinct(brokers)


def distinct(brokers: Iterable[Broker]) -> tuple[Broker, ...]:
    """The brokers in order, each address once."""
    return tuple({broker.url.rstrip("/"): broker for broker in brokers}.values())

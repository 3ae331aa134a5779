"""A GM's own MQTT broker, which is entered in the app and travels in the invitation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from tankards.storage.errors import Unreadable

# Stricter than a URL in general, since a site's are written into the page and its content policy.
ADDRESS = re.compile(
    r"(?P<scheme>wss?)://(?:(?P<username>[^\s:@/]+)(?::(?P<password>[^\s@/]*))?@)?"
    r"(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::(?P<port>[0-9]{1,5}))?(?P<path>/[\w./~%-]*)?",
    re.ASCII | re.IGNORECASE,
)
MAX_BYTES = 400  # of the address and the login together, so that the QR code can still be scanned


@dataclass(frozen=True)
class OwnBroker:
    """A broker's address and login. If it is used `alone`, the site's brokers are not contacted."""

    url: str
    username: str = ""
    password: str = ""
    alone: bool = False


def own_broker(
    address: str, username: str = "", password: str = "", alone: bool = False
) -> OwnBroker:
    """Check what was entered, or raise `Unreadable`. The address may hold the login."""
    address = address.strip()
    found = ADDRESS.fullmatch(address if "://" in address else f"wss://{address}")
    if not found or found["scheme"].lower() != "wss":
        raise Unreadable(
            "That is not a broker's secure WebSocket address. "
            "It looks like wss://broker.example:8084/mqtt."
        )
    if found["port"] and not 0 < int(found["port"]) < 65536:
        raise Unreadable("The port is not a number from 1 to 65535.")
    port = f":{int(found['port'])}" if found["port"] else ""
    url = f"wss://{found['host'].lower()}{port}{found['path'] or ''}"
    username = username.strip() or unquote(found["username"] or "")
    password = password or unquote(found["password"] or "")
    if not (username + password).isprintable():
        raise Unreadable("The login holds a character that cannot be typed.")
    if password and not username:
        raise Unreadable("A password needs a user name.")
    if len((url + username + password).encode()) > MAX_BYTES:
        raise Unreadable(f"The address and the login can be at most {MAX_BYTES} bytes together.")
    return OwnBroker(url, username, password, alone)


def brokers_in_use(sites: Iterable[str], own: OwnBroker | None) -> list[str]:
    """List the addresses that a table connects to, given those of the site's brokers."""
    if own is None:
        return list(sites)
    return [own.url, *(each for each in sites if not own.alone and each != own.url)]


def host_of(address: str) -> str:
    """Name a broker for people to read."""
    return urlsplit(address).netloc or "the computer that serves this app"

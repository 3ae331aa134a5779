"""The part of the address after `#`."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit


@dataclass(frozen=True)
class Route:
    """An address within the app: `#/odds?view=find` has the path `("odds",)` and one query pair."""

    path: tuple[str, ...] = ()
    query: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, fragment: str) -> "Route":
        path, _, query = fragment.removeprefix("#").partition("?")
        parts = tuple(unquote(part) for part in path.split("/") if part)
        return cls(parts, tuple(parse_qsl(query)))

    def part(self, index: int) -> str:
        """Return one part of the path, or "" past its end."""
        return self.path[index] if index < len(self.path) else ""

    def __str__(self) -> str:
        path = "/".join(quote(part, safe="") for part in self.path)
        return f"#/{path}?{urlencode(self.query)}" if self.query else f"#/{path}"


# The paths at which a GM's device draws the GM's home.
HOME = (("table",), ("party",))


def to(*path: str) -> Route:
    """Make the route with this path and no query."""
    return Route(path)


def screen_to_reopen(route: Route) -> tuple[str, ...]:
    """Return the path to reopen on the next visit, if the app is closed at this address.

    It is empty for a screen that is only passed through, such as the rules or an opened link.
    """
    match route.part(0):
        case "characters" if route.part(1) == "new":
            return route.path[:3]
        case "characters" | "combat" | "join" | "notebook":
            return route.path[:2]
        case "roll" | "tricks" | "party" | "odds" | "campaign" | "table":
            return route.path[:1]
    return ()


def is_loopback(address: str) -> bool:
    """Say whether a site's address works only on the computer that serves it."""
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "0.0.0.0", "::1")

"""The part of the address after `#`."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, unquote, urlencode


@dataclass(frozen=True)
class Route:
    path: tuple[str, ...] = ()
    query: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, fragment: str) -> "Route":
        path, _, query = fragment.removeprefix("#").partition("?")
        parts = tuple(unquote(part) for part in path.split("/") if part)
        return cls(parts, tuple(parse_qsl(query)))

    def part(self, index: int) -> str:
        return self.path[index] if index < len(self.path) else ""

    def __str__(self) -> str:
        path = "/".join(quote(part, safe="") for part in self.path)
        return f"#/{path}?{urlencode(self.query)}" if self.query else f"#/{path}"


def to(*path: str) -> Route:
    return Route(path)

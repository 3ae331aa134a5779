"""A base: one released version of a starter, which a short link names in place of its content."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tankards.model.content.campaign import Campaign
from tankards.storage.converter import to_data
from tankards.storage.errors import Unreadable
from tankards.storage.formats import FORMAT

NAME = re.compile(r"[a-z]{1,20}-[0-9a-f]{12}")
FOLDER = "bases"


@dataclass(frozen=True, eq=False)
class Base:
    """A starter as the plain data of the format that it was released in.

    A link reads that data as it stands, so no later dataclass, default or migration bears on it.
    """

    format: int
    data: dict[str, Any]

    @cached_property
    def name(self) -> str:
        """The starter's id and a digest of the data, as in `avatar-0123456789ab`."""
        from hashlib import sha256

        return f"{self.data['id']}-{sha256(compact(self.data)).hexdigest()[:12]}"

    @property
    def file_text(self) -> str:
        return compact({"format": self.format, "data": self.data}).decode() + "\n"


def base_of(starter: Campaign) -> Base:
    """Make a base from today's version of a starter."""
    return Base(FORMAT, plain_data(starter))


def read_base(name: str, file: bytes) -> Base:
    """Read a base's file, or raise `Unreadable` if it does not match the digest in its name."""
    try:
        match json.loads(file):
            case {"format": int(version), "data": {"id": str()} as data}:
                if (base := Base(version, data)).name == name:
                    return base
    except (ValueError, RecursionError):
        pass
    raise Unreadable(f"It is not the base {name}.")


def path_of(name: str) -> str:
    """Where a site has a base's file."""
    return f"{FOLDER}/{name}.json"


def starter_of(name: str) -> str:
    return name.partition("-")[0]


def plain_data(document: object) -> dict[str, Any]:
    """Convert a document to the data that parsing its JSON would give, with lists for tuples."""
    data: dict[str, Any] = json.loads(compact(to_data(document)))
    return data


def compact(data: object) -> bytes:
    """Write plain data as JSON. Names of bases and short links depend on every byte."""
    return json.dumps(data, separators=(",", ":")).encode()

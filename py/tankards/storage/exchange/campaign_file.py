"""A campaign or a pack as the TOML file that a GM writes."""

import json
import re
import tomllib
import unicodedata
import zlib
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, TypeVar

from tankards.model.basics.ids import slug
from tankards.model.content.campaign import Campaign, exported
from tankards.model.content.games import game_name
from tankards.model.content.pack import Pack, borrowed
from tankards.model.validation import campaign_problems
from tankards.storage.conversion_problems import first_of
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.fixed_words import respelled
from tankards.storage.formats import FORMAT, upgraded

MAX_BYTES = 2_000_000
MAX_NESTING = 32

# The parser takes minutes over a key of very many dotted parts.
_KEY_PART = rb"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rb"(?:\.%s){%d}" % (_KEY_PART, MAX_NESTING))
_TOO_LARGE = f"A campaign file can be at most {MAX_BYTES:,} bytes."
_TOO_DEEP = f"Lists and tables can be nested at most {MAX_NESTING} deep."

CampaignOrPack = TypeVar("CampaignOrPack", bound=Campaign | Pack)


class _Kind(Enum):
    CAMPAIGN = "campaign"
    PACK = "pack"


@dataclass(frozen=True)
class _Header:
    format: int = 1
    kind: _Kind = _Kind.CAMPAIGN


def read_file(data: bytes) -> Campaign | Pack:
    """Read and check a campaign or pack file, or raise `Unreadable`."""
    table = _parsed(data)
    header = from_data({key: table.pop(key) for key in ("format", "kind") if key in table}, _Header)
    table = upgraded(header.kind.value, table, header.format)
    if header.kind is _Kind.PACK:
        return checked(respelled(from_data(table, Pack)))
    return checked(respelled(_as_in_a_file(from_data(table, Campaign))))


def checked(content: CampaignOrPack) -> CampaignOrPack:
    """Give the campaign or pack back if it has no problem, or raise `Unreadable`."""
    if problems := campaign_problems(content):
        raise Unreadable(*first_of([str(each) for each in problems]))
    return content


def write_file(content: Campaign | Pack) -> str:
    """Write a campaign or pack as TOML, or raise `Unreadable` if it is too large to read back."""
    import tomli_w

    data = to_data(_as_in_a_file(content) if isinstance(content, Campaign) else content)
    head: dict[str, Any] = {"format": FORMAT}
    head |= {"kind": "pack"} if isinstance(content, Pack) else {}
    head |= {"id": content.id, "name": content.name, "game": content.game.value}
    head |= {"revision": content.revision} if isinstance(content, Campaign) else {}
    # Text written over several lines reads better, but would lose its carriage returns.
    text = tomli_w.dumps(head | data, multiline_strings="\\r" not in json.dumps(data))
    if len(text.encode()) > MAX_BYTES:  # it could never be read back
        raise Unreadable(_TOO_LARGE)
    return text


def file_name(content: Campaign | Pack) -> str:
    """Name the file after the id, so that each revision replaces the last one in a folder."""
    stem = slug(content.id)
    if stem != content.id:  # unlike ids may share a slug
        stem += f"-{zlib.crc32(ascii(content.id).encode()):08x}"
    return f"{stem.lstrip('-')}{'.pack' if isinstance(content, Pack) else ''}.toml"


def summary(content: Campaign | Pack) -> str:
    """Say in a line what a campaign or pack is and holds."""
    counts = {
        "skills": content.skills,
        "feats": content.feats,
        "Tricks": content.tricks,
        "conditions": content.conditions,
    }
    holds = ", ".join(f"{name}: {len(entries)}" for name, entries in counts.items())
    if isinstance(content, Pack):
        needs = ", ".join(borrowed(content))
        told = (
            f"{content.name} ({content.id}, a pack for {game_name(content.game)}). Holds {holds}."
        )
        return f"{told} Needs a campaign with {needs}." if needs else told
    return (
        f"{content.name} ({content.id}, revision {content.revision}). "
        f"Holds {holds}, characters: {len(content.characters)}, foes: {len(content.foes)}."
    )


def _as_in_a_file(campaign: Campaign) -> Campaign:
    return replace(exported(campaign), history=campaign.history)


def _parsed(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise Unreadable(_TOO_LARGE)
    if _DEEP_KEY.search(data):
        raise Unreadable(_TOO_DEEP)
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Unreadable("The file is not UTF-8 text. Save it again as UTF-8.") from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError as error:
        problem = f"The file is not valid TOML: {error}.{_likely_cause(data, str(error))}"
        raise Unreadable(problem) from None


def _likely_cause(data: bytes, error: str) -> str:
    """Name the cause of a TOML error, where an editor, a web page or a chat is to blame.

    Most often it is a character that only resembles a plain quote or space.
    """
    place = re.search(r"line (\d+), column (\d+)", error)
    if place is None:
        return ""
    line = data.decode("utf-8-sig").split("\n")[int(place[1]) - 1]
    found = line[int(place[2]) - 1 :][:1]
    if found == "\r":
        return " Its lines end in a carriage return alone; save it with LF or CRLF line ends."
    if line.startswith("```"):
        return " That line is a chat's code fence; delete it, and the one that pairs with it."
    if found.isascii() or found.isalnum():
        return ""
    return f" There is a {unicodedata.name(found, 'special character').lower()} there; retype it."

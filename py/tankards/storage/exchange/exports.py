"""What travels between devices, and its JSON: a character, a campaign, a pack or a backup."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated, Any, assert_never

from tankards.mechanics.field_types import ById, DocumentId, SavedText, Time
from tankards.mechanics.marks import Between
from tankards.model.basics.pictures import Picture
from tankards.model.basics.problems import Problem
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.pack import Pack
from tankards.model.encounter.state import Encounter
from tankards.model.invariants import broken_invariants
from tankards.model.preferences import Preferences
from tankards.model.rolls.log import LogEntry
from tankards.model.scenes.evening import Evening
from tankards.model.scenes.handout import Handout
from tankards.model.scenes.page import Page
from tankards.model.scenes.scene import Scene
from tankards.model.validation import content_problems, profile_bounds_problems
from tankards.storage.conversion_problems import MAX_PROBLEMS, first_of
from tankards.storage.converter import MAX_LISTED, from_data, to_data
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_file import checked
from tankards.storage.formats import FORMAT, MAX_BYTES, readable_format, upgraded
from tankards.storage.merging.dots import Dots
from tankards.storage.merging.replica import checked_replica

MAX_NESTING = 40

_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS_OR_QUOTES = bytes(set(range(256)) - set(b'[]{}"'))


@dataclass(frozen=True)
class SentCharacter:
    """A character as a link, a file or the live table carries it.

    `hosted` names the site's campaigns and packs whose content was left out of it, and `left_out`
    its own sections that were. It has no `dots` if they would not fit, or in an earlier format.
    """

    character: Character
    hosted: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    at: Time = 0
    dots: Dots | None = None
    adds_skills: bool = False  # its outline lists only those that its hosted base lacks


@dataclass(frozen=True)
class SentCampaign:
    """A campaign as a link or the live table carries it. A file holds a plain `Campaign`."""

    campaign: Campaign
    dots: Dots | None = None


@dataclass(frozen=True)
class PackedFight:
    """An archived fight in a backup: what its stub says, and its text from `packed_saves`."""

    id: DocumentId
    name: SavedText
    campaign: SavedText
    game: Game
    at: Time
    version: SavedText
    packed: str


@dataclass(frozen=True)
class PackedLog:
    """A volume of the log in a backup."""

    entries: Annotated[int, Between(0, MAX_LISTED)]
    packed: str


@dataclass(frozen=True)
class DamagedPart:
    """Something in a backup that cannot be opened: what it is called, why, and all its text."""

    name: SavedText
    problem: SavedText
    text: str


@dataclass(frozen=True)
class Backup:
    """Everything that one device keeps. `made` is in seconds since 1970."""

    made: Time
    characters: ById[Character] = ()
    encounters: ById[Encounter] = ()
    campaigns: ById[Campaign] = ()
    log: tuple[LogEntry, ...] = ()
    preferences: Preferences = field(default_factory=Preferences)
    pages: ById[Page] = ()
    scenes: ById[Scene] = ()
    handouts: ById[Handout] = ()
    evenings: ById[Evening] = ()
    dots: Mapping[str, Dots] = field(default_factory=dict)  # by each document's storage key
    finished: ById[PackedFight] = ()
    older_log: tuple[PackedLog, ...] = ()  # before `log`, the oldest first
    damaged: tuple[DamagedPart, ...] = ()
    pictures: ById[Picture] = ()

    @property
    def log_length(self) -> int:
        return len(self.log) + sum(each.entries for each in self.older_log)


Export = SentCharacter | SentCampaign | Campaign | Pack | Backup


@dataclass(frozen=True)
class ParsedJson:
    """The JSON of a link or file, for `from_envelope` to make an export of."""

    envelope: object


_KINDS: dict[str, type[Export]] = {
    "sent-character": SentCharacter,
    "sent-campaign": SentCampaign,
    "campaign": Campaign,
    "pack": Pack,
    "backup": Backup,
}


def to_json(export: Export) -> str:
    """Write an export as JSON that states its format and kind."""
    kind = next(name for name, each in _KINDS.items() if isinstance(export, each))
    envelope = {"format": FORMAT, "kind": kind, "data": to_data(export)}
    return json.dumps(envelope, separators=(",", ":"))


def from_envelope(envelope: object) -> Export:
    """Make a valid export of parsed JSON in any format up to today's, or raise `Unreadable`."""
    match envelope:
        case {"format": version, "kind": str(kind), "data": content} if kind in _KINDS:
            return validate(from_data(upgraded(kind, content, version), _KINDS[kind]))
        case {"format": version}:
            readable_format(version)  # a newer format may have other kinds
    raise Unreadable("That is not a character, campaign, pack or backup of this app.")


def parse_json(data: bytes) -> Any:
    """Parse untrusted JSON of a bounded size and depth, or raise `Unreadable`."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"A file can be at most {MAX_BYTES:,} bytes.")
    if _is_too_deep(data):
        raise Unreadable(f"Data can be nested at most {MAX_NESTING} deep.")
    try:
        return json.loads(data.decode("utf-8-sig"))
    except ValueError:
        raise Unreadable("It is damaged or cut short. Ask for it again.") from None


def _is_too_deep(data: bytes) -> bool:
    """Say whether JSON nests deeper than `MAX_NESTING`, without parsing it.

    It removes the innermost brackets once for each level allowed. A few that stay open mean a text
    that was cut short, which the parser reports.
    """
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_AS_SQUARE, _NOT_BRACKETS_OR_QUOTES).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])  # those outside strings
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    return b"[]" in brackets or brackets.count(b"[") > MAX_NESTING


def validate(export: Export) -> Export:
    """Return an export unchanged if it is valid, or raise `Unreadable`.

    A backup's campaigns need not be finished: they may be half edited, and must come back so.
    """
    match export:
        case Campaign() | Pack():
            checked(export)
        case SentCampaign(campaign, dots):
            checked(campaign)
            if dots:
                checked_replica(campaign, dots)
        case SentCharacter(character):
            require(_unfinished(character))
            require(broken_invariants(character))
            require(broken_invariants(Backup(export.at)))  # for its time
            if export.dots:
                checked_replica(character, export.dots)
        case Backup():
            require(broken_invariants(export))
        case _:
            assert_never(export)
    return export


def _unfinished(character: Character) -> Iterator[Problem]:
    yield from profile_bounds_problems(character.profile)
    yield from content_problems(character.cached_content)
    yield from content_problems(character.outline) if character.outline else ()


def require(problems: Iterable[Problem]) -> None:
    """Raise `Unreadable` with the first of these problems, if there are any."""
    if found := list(islice(problems, MAX_PROBLEMS + 1)):
        raise Unreadable(*first_of(list(dict.fromkeys(map(str, found)))))

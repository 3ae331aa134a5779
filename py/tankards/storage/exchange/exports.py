"""What travels between devices, and its JSON: a character, a campaign, a pack or a backup."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import assert_never

from tankards.mechanics.field_types import Time
from tankards.model.basics.problems import Problem
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.model.invariants import broken_invariants
from tankards.model.validation import content_problems, profile_bounds_problems
from tankards.storage.conversion_problems import MAX_PROBLEMS, first_of
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.backup import Backup
from tankards.storage.exchange.campaign_file import checked
from tankards.storage.formats import FORMAT, readable_format, upgraded
from tankards.storage.merging.dots import Dots
from tankards.storage.merging.replica import checked_replica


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

"""An evening's events as a short story, in passages that the players do or do not get."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import assert_never

from tankards.features.sessions.fight_story import FightEvent, fight_story
from tankards.features.sessions.gift_story import GiftEvent, gift_story
from tankards.model.rolls.evenings import event_of
from tankards.model.rolls.events import (
    Defeated,
    FightBegan,
    FightEnded,
    Given,
    GotUp,
    LevelGiven,
    LostAllHealth,
    RestGiven,
    Shown,
)
from tankards.model.rolls.log import LogEntry
from tankards.model.scenes.handout import UNTITLED_PICTURE
from tankards.ui.wording.words import listed

WasSeen = Callable[[LogEntry], bool]


@dataclass(frozen=True)
class Passage:
    """One paragraph of a story, with the ids of its log entries.

    `for_players` lacks what was hidden or secret, and may so be empty.
    """

    entries: tuple[str, ...]
    whole: str
    for_players: str
    is_told: bool  # to the players
    has_secrets: bool  # other than an encounter's name


def passages(
    oldest_first: Sequence[LogEntry], was_seen: WasSeen, chosen: Mapping[str, bool]
) -> tuple[Passage, ...]:
    """Tell entries that have events. What happened during a fight follows that fight.

    The players are told what they saw, unless the GM has `chosen` otherwise for an entry.
    """

    def group_key(entry: LogEntry) -> object:
        event = event_of(entry)
        kind = Given if isinstance(event, GiftEvent) else type(event)
        return kind, was_seen(entry), chosen.get(entry.id)

    def passage(entries: list[LogEntry]) -> Passage:
        public = [each for each in entries if not (each.hidden or each.secret)]
        choices = (chosen[each.id] for each in entries if each.id in chosen)
        return Passage(
            tuple(each.id for each in entries),
            _told(entries, for_players=False),
            _told(public, for_players=True),
            bool(public) and next(choices, any(map(was_seen, public))),
            public != entries or any(map(_has_hidden_combatants, entries)),
        )

    return tuple(map(passage, _grouped(oldest_first, group_key)))


def _has_hidden_combatants(entry: LogEntry) -> bool:
    event = event_of(entry)
    return isinstance(event, FightEnded) and any(each.hidden for each in event.combatants)


def _grouped(
    oldest_first: Sequence[LogEntry], key: Callable[[LogEntry], object]
) -> list[list[LogEntry]]:
    """Group the events of each fight, and any others with one `key` that follow each other."""
    groups: list[list[LogEntry]] = []
    fights: dict[str, list[LogEntry]] = {}  # those under way, by encounter
    for entry in _without_double_falls(oldest_first):
        event = event_of(entry)
        if isinstance(event, FightEvent):
            if isinstance(event, FightBegan) or entry.encounter not in fights:
                groups.append([])
                fights[entry.encounter] = groups[-1]
            fights[entry.encounter].append(entry)
            if isinstance(event, FightEnded):
                del fights[entry.encounter]
        elif groups and key(groups[-1][0]) == key(entry):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def _without_double_falls(oldest_first: Sequence[LogEntry]) -> Iterator[LogEntry]:
    """Leave out the loss of someone's Health where a fight tells what came of it."""
    defeats = {(it.who, it.at) for it in oldest_first if isinstance(event_of(it), Defeated)}
    for entry in oldest_first:
        in_a_fight = entry.encounter or (entry.who, entry.at) in defeats
        if not (in_a_fight and isinstance(event_of(entry), LostAllHealth)):
            yield entry


def _told(entries: Sequence[LogEntry], *, for_players: bool) -> str:
    """Tell one group of entries."""
    event = event_of(entries[0]) if entries else None
    match event:
        case None:
            return ""
        case FightBegan() | FightEnded() | Defeated() | GotUp():
            events = [(it.who, e) for it in entries if isinstance(e := event_of(it), FightEvent)]
            return fight_story(events, for_players=for_players)
        case LostAllHealth():
            fallen = listed(dict.fromkeys(each.who for each in entries))
            return f"{fallen} fell, with no Health left."
        case Shown():
            seen = _handouts([e for it in entries if isinstance(e := event_of(it), Shown)])
            return f"The party saw {seen}{'' if seen[-2] in '.!?…' else '.'}"
        case Given() | RestGiven() | LevelGiven():
            return gift_story(
                [(it.who, e) for it in entries if isinstance(e := event_of(it), GiftEvent)]
            )
        case _:
            assert_never(event)


def _handouts(shown: Sequence[Shown]) -> str:
    """List what was shown, each thing once. Pictures have no names, and are counted."""
    names = dict.fromkeys(_quoted(each.name) for each in shown if each.name != UNTITLED_PICTURE)
    count = len({each.handout for each in shown if each.name == UNTITLED_PICTURE})
    pictures = "a picture" if count == 1 else f"{count} pictures"
    return listed([*names, pictures] if count else names)


def _quoted(name: str) -> str:
    """Quote a handout's name, unless it is a quotation already."""
    return name if name.startswith("“") else f"“{name}”"

"""One fight of an evening, told in a few sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tankards.model.rolls.events import Defeated, FightBegan, FightEnded, Fought, GotUp
from tankards.ui.wording.words import listed, sentence

FightEvent = FightBegan | FightEnded | Defeated | GotUp

_NUMBERED = re.compile(r" \d+$")  # as the tracker tells namesakes apart
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass
class _Fight:
    """What the events of one fight add up to."""

    name: str = ""
    began: bool = False
    ended: FightEnded | None = None
    combatants: dict[str, Fought] = field(default_factory=dict)  # by name, as last known
    falls: Counter[str] = field(default_factory=Counter)
    down: dict[str, Defeated] = field(default_factory=dict)  # those who did not get up


def fight_story(events: Sequence[tuple[str, FightEvent]], *, for_players: bool) -> str:
    """Tell a fight from its events, each with whom it is about. It may span several evenings.

    The players' story has neither the encounter's name nor anyone who stayed hidden.
    """
    fight = _added_up(events, for_players)
    sentences = (_opening(fight), *_falls(fight), _ending(fight))
    return " ".join(filter(None, sentences))


def _added_up(events: Sequence[tuple[str, FightEvent]], for_players: bool) -> _Fight:
    fight = _Fight()
    for who, event in events:
        match event:
            case FightBegan() | FightEnded():
                fight.name = "" if for_players else event.name
                known = (each for each in event.combatants if not (for_players and each.hidden))
                # One that was hidden may have got another number when it came out.
                seen = (each for each in fight.combatants.values() if not each.hidden)
                fight.combatants = {each.name: each for each in (*seen, *known)}
                if isinstance(event, FightEnded):
                    fight.ended = event
                else:
                    fight.began = True
            case Defeated(foe):
                fight.combatants.setdefault(who, Fought(who, foe))
                fight.falls[who] += 1
                fight.down[who] = event
            case GotUp():
                fight.down.pop(who, None)
    if fight.ended:
        fight.falls = Counter({it: n for it, n in fight.falls.items() if it in fight.combatants})
        standing = {each.name for each in fight.ended.combatants if not each.defeated}
        fight.down = {who: each for who, each in fight.down.items() if who not in standing}
    return fight


def _opening(fight: _Fight) -> str:
    party = _group(each for each in fight.combatants.values() if not each.foe)
    foes = _group(each for each in fight.combatants.values() if each.foe)
    name = fight.name and f" ({fight.name})"
    if not fight.began:
        return f"The fight{foes and f' with {foes}'} went on{name}."
    if party and foes:
        return sentence(f"{party} fought {foes}{name}.")
    return f"A fight broke out{foes and f' with {foes}'}{party and f' around {party}'}{name}."


def _falls(fight: _Fight) -> list[str]:
    """Tell who of the party fell. The foes' fate is part of the ending."""
    fates: dict[str, list[str]] = {}
    for who, times in fight.falls.items():
        if not fight.combatants[who].foe:
            fates.setdefault(_fate(times, fight.down.get(who)), []).append(who)
    return [f"{listed(names)} {fate}." for fate, names in fates.items()]


def _fate(times: int, last: Defeated | None) -> str:
    fell = {1: "fell", 2: "fell twice"}.get(times) or f"fell {_number(times)} times"
    if last is None:
        return f"{fell}, but got back up"
    return fell if last.fell else "dropped out of the fight"


def _ending(fight: _Fight) -> str:
    if fight.ended is None:
        down = _group(fight.combatants[who] for who, it in fight.down.items() if it.foe)
        return sentence(f"{down and f'with {down} down, '}the fight was not over yet.")
    last = [it for it in fight.ended.combatants if fight.combatants.get(it.name) == it]
    party, foes = [it for it in last if not it.foe], [it for it in last if it.foe]
    beaten, left = [it for it in foes if it.defeated], [it for it in foes if not it.defeated]
    rounds = fight.ended.rounds
    after = f"After {_number(rounds)} round{'s' * (rounds != 1)}"
    if party and all(each.defeated for each in party):
        return f"{after} {'the party was beaten' if left else 'nobody was left standing'}."
    if beaten and not left:
        return f"{after} {'the last foe' if beaten[1:] else beaten[0].name} went down."
    if beaten:
        return f"{after} it ended, with {_group(beaten)} down and {_group(left)} still standing."
    return f"{after} it ended{', with no foe down' if left else ''}."


def _group(combatants: Iterable[Fought]) -> str:
    """List combatants, with numbered namesakes as one: "three Bandits and Rusk"."""
    namesakes: dict[str, list[str]] = {}
    for each in combatants:
        namesakes.setdefault(_NUMBERED.sub("", each.name), []).append(each.name)
    return listed(
        _several(name, len(names)) if names[1:] else names[0] for name, names in namesakes.items()
    )


def _several(name: str, count: int) -> str:
    """Count namesakes. A name whose plural is not simply an added s keeps its singular."""
    is_regular = re.fullmatch(r"[A-Za-z' -]*[a-z]", name) and not re.search(
        r"(s|x|z|ch|sh|[^aeiou]y|f|fe|man|o|folk|child|mouse|goose)$| (of|in|with|the) |^The ", name
    )
    return f"{_number(count)} {name}s" if is_regular else f"{name} ({_number(count)} of them)"


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)

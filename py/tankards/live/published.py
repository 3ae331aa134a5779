"""A fight and its log as they leave the GM's device.

`seen_by` keeps what the GM needs to run foes on a shared screen. This goes further, since a player
can read every byte: it builds each foe anew from the few things that the table can see of it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tankards.mechanics.moves import Move, Phase
from tankards.mechanics.turns import Turn
from tankards.model.basics.participants import ONLOOKER
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile, without_photo
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.visibility import SeenFight, seen_by
from tankards.model.rolls.log import LogEntry, entries_seen_by
from tankards.model.rolls.results import Withheld

_NO_CONTENT = Content()


def published_fight(encounter: Encounter) -> SeenFight:
    """The fight as every player gets it. Skills and Tricks stay behind: the campaign has them."""
    seen = seen_by(ONLOOKER, encounter, with_numbers=encounter.shows_numbers)
    combatants = tuple(
        _outward(each) if each.id in seen.hurt else _without_writing(each)
        for each in seen.encounter.combatants
    )
    attack = seen.encounter.open_attack
    bare = replace(
        seen.encounter,
        combatants=combatants,
        hits=(),
        left_after_turn=(),
        cached_content=_NO_CONTENT,
        open_attack=attack and replace(attack, damage="", damage_roll=None, lasting=()),
    )
    verdicts = () if bare.round.acting in seen.hurt else seen.would_succeed
    return replace(seen, encounter=bare, would_fall=False, would_succeed=verdicts)


def published_entries(entries: Iterable[LogEntry], *, with_numbers: bool) -> Iterator[LogEntry]:
    """Yield entries as players get them. A secret one leaves only a verdict, if it has one."""
    opened = (replace(each, secret=False) if with_numbers else each for each in entries)
    for entry in entries_seen_by(ONLOOKER, opened):
        if entry.result != Withheld():
            yield replace(entry, character="", secret=False)


def _without_writing(who: Combatant) -> Combatant:
    profile = replace(without_photo(who.profile), concept="", gear="", notes="")
    character = "" if who.foe else who.character
    return replace(who, profile=profile, cached_content=None, character=character)


def _outward(foe: Combatant) -> Combatant:
    """A redacted foe with only its name, emblem, place, conditions and what it is seen to do."""
    profile, turn = without_photo(foe.profile), foe.turn
    return Combatant(
        foe.id,
        Profile("", profile.name, health=0, emblem=profile.emblem, photo=profile.photo),
        vitals=foe.vitals,
        turn=Turn(
            turn.fighting,
            acting=turn.acting,
            count=turn.count,
            must_roll=turn.must_roll,
            buildup=turn.buildup,
            move=turn.move and _aimed(turn.move),
        ),
        defeated=foe.defeated,
        square=foe.square,
    )


def _aimed(move: Move) -> Move | None:
    """A foe's move while its targets choose their defences."""
    if move.phase is not Phase.AIMING:
        return None
    return Move(move.name, "", move.phase, attack=move.attack, targets=move.targets, id=move.id)

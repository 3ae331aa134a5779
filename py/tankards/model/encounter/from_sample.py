"""Preparing an encounter from one of a campaign's samples."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from tankards.mechanics.dice import ScriptedDice
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.position import Square
from tankards.mechanics.turns import PlayMode, Turn
from tankards.model.basics.participants import GM, Issued
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import Profile
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.encounter import commands, reducer
from tankards.model.encounter.new_combatants import from_character, from_profile
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.recorder import Recorder


def prepared(
    campaign: Campaign,
    sample: SampleEncounter,
    encounter_id: str,
    characters: Sequence[Character] = (),
) -> Encounter:
    """Make an encounter that only has to be started.

    The party is `characters`, or else the ready characters that the sample is meant for.
    """
    # Players get the ids, so those must not count the foes. The same sample gives the same ones.
    ids = Random(zlib.crc32(repr(sample).encode()))
    party = [from_character(each) for each in characters] or [
        _ready(campaign, each) for each in sample.party
    ]
    # One `Join` numbers all who come in it, as in Bandit 1 and Bandit 2.
    groups: list[tuple[Combatant, ...]] = [
        (each,) for each in _placed(party, sample.party_squares, ids)
    ]
    for group in sample.foes:
        foe = from_profile(_listed(campaign.foes, group.id), foe=True)
        groups.append(_placed([foe] * group.count, group.squares, ids))
    encounter = Encounter(
        encounter_id,
        sample.name,
        campaign.id,
        campaign.game,
        mapped=sample.mapped,
        map=sample.map,
        notes=sample.notes,
        loot=sample.loot,
    )
    saved = {each.id: each for each in characters}
    context = EncounterContext(campaign, Recorder(ScriptedDice(())), saved.get)
    for newcomers in groups:
        encounter = reducer.apply(encounter, Issued(GM, commands.Join(newcomers)), context)
    return encounter


def _ready(campaign: Campaign, profile_id: str) -> Combatant:
    """Make a combatant of a ready character. No other device has it, so it is played here."""
    combatant = from_profile(_listed(campaign.characters, profile_id), foe=False)
    return replace(combatant, turn=Turn(mode=PlayMode.HERE))


def _listed(profiles: Iterable[Profile], profile_id: str) -> Profile:
    profile = next((each for each in profiles if each.id == profile_id), None)
    if profile is None:
        raise IllegalMove(f"This encounter needs “{profile_id}”, who is not in the campaign.")
    return profile


def _placed(
    combatants: Sequence[Combatant], squares: Sequence[Square], ids: Random
) -> tuple[Combatant, ...]:
    """Give each an id and a square. If the squares run out, they are used again from the first."""
    return tuple(
        replace(
            each,
            id=f"{ids.getrandbits(48):012x}",
            square=squares[place % len(squares)] if squares else None,
        )
        for place, each in enumerate(combatants)
    )

"""One Health: a combatant and its saved character share their wounds and conditions.

The character holds them. The encounter's copy matters only once the character is gone.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tankards.mechanics.conditions import ActiveCondition
from tankards.model.basics.memo import memo
from tankards.model.basics.names import number_among
from tankards.model.character.state import Character
from tankards.model.content.lookup import Content
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.turn.fighter import Fighter
from tankards.model.turn.vitals import Vitals

FindCharacter = Callable[[str], Character | None]

_without = memo(Content.without)


def with_characters(encounter: Encounter, find: FindCharacter) -> Encounter:
    """The encounter with each saved character as it now is. If none differs, the same object."""
    for each in encounter.combatants:
        saved = find(each.character) if each.character else None
        if saved:
            fresh = _as_saved(each, saved, encounter.cached_content)
            fresh = _left_standing(fresh, encounter) if each.left_standing else fresh
            encounter = encounter.updated(fresh) if fresh != each else encounter
    return encounter


def changed_characters(encounter: Encounter, find: FindCharacter) -> Iterator[Character]:
    """Yield the saved characters to whom the encounter has done something, as they then are."""
    for each in encounter.combatants:
        saved = find(each.character) if each.character else None
        if saved and _shared(saved) != _shared(each):
            profile = replace(saved.profile, health=each.profile.health, tokens=each.profile.tokens)
            yield replace(saved, vitals=each.vitals, profile=profile)


def departed_characters(
    before: Encounter, after: Encounter, find: FindCharacter
) -> Iterator[Character]:
    """S3: yield the saved characters who have left a running fight, less what ends with it."""
    for each in before.combatants if before.started else ():
        if each.character and not after.find(each.id) and (saved := find(each.character)):
            kept = tuple(held for held in saved.vitals.conditions if not held.ends_with(before.id))
            vitals = replace(saved.vitals.out_of_fight(), conditions=kept)
            if vitals != saved.vitals:
                yield replace(saved, vitals=vitals)


def with_conditions_claimed(
    encounter: Encounter, claims: Callable[[Combatant, ActiveCondition], bool]
) -> Encounter:
    """S3: let a running fight time those of its saved characters' conditions that it `claims`.

    A claim is a write, which would bring back a condition that its player has removed out of
    contact. So a fight claims no more than it must.
    """
    for each in encounter.combatants if encounter.started else ():
        if each.character and each.vitals.conditions:
            conditions = tuple(
                replace(held, fight=encounter.id)
                if held.fight != encounter.id and held.ends.with_the_fight and claims(each, held)
                else held
                for held in each.vitals.conditions
            )
            if conditions != each.vitals.conditions:
                encounter = encounter.updated(
                    replace(each, vitals=replace(each.vitals, conditions=conditions))
                )
    return encounter


def is_fighting(character_id: str, encounter: Encounter) -> bool:
    return encounter.started and any(
        each.character == character_id for each in encounter.combatants
    )


def _as_saved(combatant: Combatant, saved: Character, shared: Content) -> Combatant:
    """Take the character's Health and conditions, and its whole sheet unless that is overruled."""
    own = _without(saved.cached_content, shared)
    held = (combatant.vitals, combatant.profile, combatant.cached_content)
    if held == (saved.vitals, saved.profile, own):
        return combatant  # as it nearly always is, and copying it is slow
    if not combatant.follows_sheet:
        profile = replace(
            combatant.profile, health=saved.profile.health, tokens=saved.profile.tokens
        )
        return replace(combatant, profile=profile, vitals=saved.vitals)
    # A row keeps the number that sets it apart from a namesake, until the character is renamed.
    named = combatant if number_among(combatant.name, saved.name) else saved
    profile = replace(saved.profile, name=named.profile.name)
    return replace(combatant, profile=profile, cached_content=own, vitals=saved.vitals)


def _left_standing(who: Combatant, encounter: Encounter) -> Combatant:
    """Let one whom format 2 left standing fight on, until its saved character says so itself."""
    if encounter.started and who.is_out and not who.defeated:
        return replace(who, vitals=replace(who.vitals, fights_on=True))
    return replace(who, left_standing=False)


def _shared(fighter: Fighter) -> tuple[Vitals, int, int]:
    """What a fight can change of a saved character."""
    return fighter.vitals, fighter.profile.health, fighter.profile.tokens

"""C7 and C10: what follows when a combatant falls or leaves."""

from dataclasses import replace

from tankards.mechanics import turns
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.turn_changes import finish_turn
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.targeting import with_targets
from tankards.model.rolls.events import Defeated, Event


def defeat(
    encounter: Encounter, who: Combatant, context: EncounterContext, move: str = ""
) -> Encounter:
    """Mark a combatant defeated. The log says so on the card of `move`, if one did it."""
    defeated = Defeated(who.foe, fell=who.health <= 0)
    encounter = withdraw(encounter, who, "Is defeated.", context, move, defeated)
    who = encounter.get(who.id)
    vitals = replace(who.vitals, fights_on=False) if who.vitals.fights_on else who.vitals
    return encounter.updated(replace(who, defeated=True, fell=defeated.fell, vitals=vitals))


def defeat_if_out(
    encounter: Encounter, combatant_id: str, context: EncounterContext, move: str = ""
) -> Encounter:
    """S1: mark the combatant defeated if it has no Health left, unless it fights on."""
    who = encounter.get(combatant_id)
    return defeat(encounter, who, context, move) if who.is_out and not who.defeated else encounter


def fighting_on(who: Combatant) -> Combatant:
    """S1: the combatant as the GM lets it fight on, if it has no Health left."""
    return replace(who, vitals=who.vitals.fighting_on(who.profile))


def withdraw(
    encounter: Encounter,
    who: Combatant,
    note: str,
    context: EncounterContext,
    move: str = "",
    event: Event | None = None,
) -> Encounter:
    """C7, C10: end their turn, and drop what they held and any move aimed only at them."""
    if not encounter.started:
        return encounter
    context.runner(encounter, who).in_move(move).roller.note(note, event)
    encounter = encounter.updated(replace(who, turn=turns.fall(who.turn)))
    if attack := encounter.open_attack:
        encounter = replace(encounter, open_attack=attack.without(who.id))
    for each in encounter.combatants:
        others = tuple(target for target in each.targets if target.id != who.id)
        if others:
            encounter = encounter.updated(with_targets(each, others))
        elif each.targets:
            context.roller(encounter, each).note_lost_move(each.turn)
            encounter = encounter.updated(replace(each, turn=turns.lose_move(each.turn)))
    return finish_turn(encounter, who, context)

"""C7, C8 and S3: turns starting and ending in the tracker, and the conditions that count them."""

from collections.abc import Callable
from dataclasses import replace

from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.initiative import close_turn, open_turn
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.roller import Roller
from tankards.model.turn import vitals_events
from tankards.model.turn.vitals import Vitals

_Event = Callable[[Roller, Vitals, vitals_events.ConditionFilter], Vitals]


def start_turn(encounter: Encounter, combatant_id: str, context: EncounterContext) -> Encounter:
    """Start this combatant's turn. Whoever was acting is interrupted, and will resume."""
    if interrupted := encounter.acting:
        encounter = set_acting(encounter, interrupted, False)
    started = context.runner(encounter, encounter.get(combatant_id)).start_turn()
    encounter = replace(
        encounter,
        combatants=encounter.combatants_with(started),
        round=open_turn(encounter.round, combatant_id),
    )
    return _for_conditions(
        encounter, vitals_events.turn_started, lambda each: each == started.identity, context
    )


def set_acting(encounter: Encounter, who: Combatant, acting: bool) -> Encounter:
    """Interrupt or resume a turn, which neither ends nor starts it."""
    return encounter.updated(replace(who, turn=replace(who.turn, acting=acting)))


def finish_turn(encounter: Encounter, who: Combatant, context: EncounterContext) -> Encounter:
    """Close the combatant's turn if it is open, because it ended or they fell or left."""
    if who.id not in encounter.round.open_turns:
        return encounter
    encounter = replace(encounter, round=close_turn(encounter.round, who.id))
    return _for_conditions(
        encounter, vitals_events.turn_ended, lambda each: each == who.identity, context
    )


def finish_round(encounter: Encounter, context: EncounterContext) -> Encounter:
    """S3: end a round, which counts as a turn for anyone fallen or gone who had none in it."""
    had_turn = (each for each in encounter.combatants if each.id in encounter.round.had_turn)
    present = {each.identity for each in (*encounter.standing, *had_turn)} | {
        *encounter.left_after_turn
    }

    def is_absent(identity: str) -> bool:
        return identity not in present

    for event in (vitals_events.turn_started, vitals_events.turn_ended):
        encounter = _for_conditions(encounter, event, is_absent, context)
    return replace(encounter, left_after_turn=())


def _for_conditions(
    encounter: Encounter, event: _Event, whose: Callable[[str], bool], context: EncounterContext
) -> Encounter:
    """Pass an event to all conditions that count the turns of someone for whom `whose` holds."""
    encounter_id = encounter.id
    for bearer in encounter.combatants:
        conditions = bearer.vitals.conditions
        if conditions and any(each.ends.is_timed for each in conditions):

            def counts(held: ActiveCondition, own: str = bearer.identity) -> bool:
                return whose(held.counted or own) and held.belongs_to(encounter_id)

            vitals = event(context.roller(encounter, bearer), bearer.vitals, counts)
            if vitals is not bearer.vitals:
                encounter = encounter.updated(replace(bearer, vitals=vitals))
    return encounter

"""Health and conditions that are entered by hand in the tracker, or given to whoever is picked."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.lasting import after_giving
from tankards.mechanics.tricks import Recipient
from tankards.model.encounter import commands
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.withdrawal import fighting_on
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.targeting import revealed
from tankards.model.turn.runner import having_given


def apply(
    encounter: Encounter, command: commands.EffectCommand, context: EncounterContext
) -> Encounter:
    who = encounter.get(command.who)
    match command:
        case commands.ChangeVitals(_, change, defeats):
            who = context.runner(encounter, who).change(change)
            return encounter.updated(who if defeats or who.defeated else fighting_on(who))
        case commands.Assign(_, recipient):
            return _assign(encounter, who, recipient, context)
        case _:
            assert_never(command)


def _assign(
    encounter: Encounter, source: Combatant, recipient_id: str, context: EncounterContext
) -> Encounter:
    if not source.turn.unassigned:
        raise IllegalMove("Nothing is waiting to be given.")
    effect = source.turn.unassigned[0]
    if recipient_id in effect.given_to:
        raise IllegalMove(f"{encounter.get(recipient_id).name} has it already.")
    if recipient_id:
        recipient = encounter.get(recipient_id)
        refuse(source.why_used_up_on(effect.limited, recipient))
        source = having_given(source, effect, recipient, named=not recipient.hidden)
    waiting = after_giving(source.turn.unassigned, effect, recipient_id)
    encounter = encounter.updated(replace(source, turn=replace(source.turn, unassigned=waiting)))
    if not recipient_id:
        return encounter
    if effect.to is Recipient.TARGETS or not encounter.get(recipient_id).hidden:
        encounter = revealed(encounter, source.id)  # what the recipient gains names its giver
    runner = context.runner(encounter, encounter.get(recipient_id))
    return encounter.updated(runner.receive(effect, encounter.get(source.id)))

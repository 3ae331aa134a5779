"""Health and conditions that are entered by hand in the tracker, or given to whoever is picked."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.tricks import Recipient
from tankards.mechanics.turns import Cost
from tankards.model.encounter import commands
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.targeting import aim, revealed, why_not_act
from tankards.model.encounter.play.withdrawal import defeat_if_down
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.results import Noted
from tankards.model.turn.typed_conditions import require_valid_condition


def apply(
    encounter: Encounter, command: commands.EffectCommand, context: EncounterContext
) -> Encounter:
    who = encounter.get(command.who)
    match command:
        case commands.ChangeVitals(_, change, defeats):
            encounter = encounter.updated(context.runner(encounter, who).change(change))
            return defeat_if_down(encounter, who.id, context) if defeats else encounter
        case commands.Assign(_, recipient):
            return _assign(encounter, who, recipient, context)
        case commands.CallHit():
            refuse(why_not_call(encounter, who))
            return _call_hit(encounter, command, context)
        case commands.CallTrick(_, name, effects):
            refuse(why_not_call(encounter, who))
            runner = context.runner(encounter, who).in_move(context.recorder.new_move_id)
            runner.roller.note(f"Uses {name}.")
            turn = replace(who.turn, unassigned=(*who.turn.unassigned, *effects))
            return encounter.updated(runner.then(replace(who, turn=turn)).take_own_effects())
        case _:
            assert_never(command)


def why_not_call(encounter: Encounter, who: Combatant) -> str | None:
    """Why a whole move cannot be entered for this combatant in one step."""
    if who.turn.counts_actions:
        return f"{who.name}'s actions are kept here, so the move is rolled here too."
    return why_not_act(encounter, who) or turns.why_not_spend(who.turn, Cost(Action.PRIMARY))


def _assign(
    encounter: Encounter, source: Combatant, recipient_id: str, context: EncounterContext
) -> Encounter:
    if not source.turn.unassigned:
        raise IllegalMove("Nothing is waiting to be given.")
    effect, *later = source.turn.unassigned
    if recipient_id in effect.given_to:
        raise IllegalMove(f"{encounter.get(recipient_id).name} has it already.")
    given = replace(effect, given_to=(*effect.given_to, recipient_id))
    waiting = (given, *later) if recipient_id and len(given.given_to) < effect.count else later
    encounter = encounter.updated(
        replace(source, turn=replace(source.turn, unassigned=tuple(waiting)))
    )
    if not recipient_id:
        return encounter
    if effect.to is Recipient.TARGETS or not encounter.get(recipient_id).hidden:
        encounter = revealed(encounter, source.id)  # what the recipient gains names its giver
    runner = context.runner(encounter, encounter.get(recipient_id))
    return encounter.updated(runner.receive(effect, encounter.get(source.id)))


def _call_hit(encounter: Encounter, call: commands.CallHit, context: EncounterContext) -> Encounter:
    targets = [
        aim(encounter, encounter.get(call.who), each).id for each in dict.fromkeys(call.targets)
    ]
    if not targets:
        raise IllegalMove("An attack needs a target.")
    for each in call.conditions:
        require_valid_condition(each)
    encounter, move = revealed(encounter, call.who, *targets), context.recorder.new_move_id
    attacker = encounter.get(call.who)
    names = ", ".join(encounter.get(each).name for each in targets)
    runner = context.runner(encounter, attacker).in_move(move)
    runner.roller.record(call.attack, Noted(f"Hits {names}."))
    rolled = runner.rolled(runner.roller.sheet.roll_use(call.skill))
    # A Buildup from before the combatant was called out went into this attack.
    encounter = encounter.updated(replace(rolled, turn=replace(rolled.turn, buildup=0)))
    for target in targets:
        runner = context.runner(encounter, encounter.get(target)).in_move(move)
        runner = runner.then(runner.change(call.hit, attacker.name))
        effect = LastingEffect(call.attack, Recipient.TARGETS, call.conditions)
        encounter = encounter.updated(runner.receive(effect, attacker))
    for target in targets if call.defeats else ():
        encounter = defeat_if_down(encounter, target, context, move)
    return encounter

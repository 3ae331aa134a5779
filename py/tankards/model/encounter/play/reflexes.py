"""T8: the Reflexes rolls that open each Tankards and Broadswords round."""

from collections.abc import Hashable
from dataclasses import replace

from tankards.mechanics.rounds import Movement, Reflexes, acting_order
from tankards.mechanics.turns import give_up
from tankards.model.content.profile import REFLEXES, emblem_of
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Announced, Rolled
from tankards.model.rolls.roller import UNSEEN
from tankards.model.rolls.rolling import throw, value_request
from tankards.model.steps import PLAIN
from tankards.model.turn.standard_rolls import use_of

ROLLED_EACH_ROUND = True
SKILL = REFLEXES


def is_asked(who: Combatant) -> bool:
    return True


def roll_for_round(encounter: Encounter, context: EncounterContext) -> Encounter:
    """Roll everyone's Reflexes. The order of the list keeps the coin tosses for ties."""
    rolls = [_roll(encounter, group, context) for group in _groups(encounter, context)]
    in_order = acting_order(rolls, context.recorder.dice())
    totals = {each: roll.total for roll in in_order for each in roll.ids}
    ordered = [*map(encounter.get, totals), *(c for c in encounter.combatants if c.defeated)]
    fresh = (_at_round_start(encounter, each, totals.get(each.id, 0), context) for each in ordered)
    return replace(encounter, combatants=tuple(fresh))


def roll_for_latecomers(
    encounter: Encounter, ids: list[str], context: EncounterContext
) -> Encounter:
    """Roll for those who join in mid-round. A coin puts each before or after those it ties with."""
    if not encounter.acting and any(each.id not in ids for each in encounter.standing):
        # The round is over and waits for the players' Reflexes: they roll with everyone else.
        had_turn = tuple(dict.fromkeys((*encounter.round.had_turn, *ids)))
        return replace(encounter, round=replace(encounter.round, had_turn=had_turn))
    late = replace(encounter, combatants=tuple(map(encounter.get, ids)))
    placed = [each for each in encounter.combatants if each.id not in ids or each.defeated]
    for group in _groups(late, context):
        roll = _roll(encounter, group, context)
        tied = [
            UNSEEN if each.hidden else each.name
            for each in placed
            if not each.defeated and (each.turn.count, _value(each)) == (roll.total, roll.value)
        ]
        rivals = [replace(roll, name=", ".join(tied), ids=())] if tied else []
        first = tied and acting_order([*rivals, roll], context.recorder.dice())[0] is roll
        rolled = [_at_round_start(encounter, each, roll.total, context) for each in group]
        placed = [*rolled, *placed] if first else [*placed, *rolled]
    return replace(encounter, combatants=tuple(placed))


def roll_alone(encounter: Encounter, who: Combatant, context: EncounterContext) -> int:
    """Roll and log one combatant's Reflexes ahead of the round, and give the total."""
    return _roll(encounter, [who], context).total


def _groups(encounter: Encounter, context: EncounterContext) -> list[list[Combatant]]:
    """Group the combatants by Reflexes roll. With a group roll, like foes share one."""
    groups: dict[Hashable, list[Combatant]] = {}
    for each in encounter.standing:
        key: Hashable = each.id
        if encounter.group_roll and each.foe and each.called_total is None:
            conditions = context.sheet(encounter, each).conditions_on_roll(REFLEXES)
            key = _value(each), conditions, each.hidden
        groups.setdefault(key, []).append(each)
    return list(groups.values())


def _roll(encounter: Encounter, group: list[Combatant], context: EncounterContext) -> Reflexes:
    first, name = group[0], ", ".join(each.name for each in group)
    asked = UNSEEN if first.hidden else name
    result: Announced | Rolled
    if first.called_total is None:
        request = value_request(context.sheet(encounter, first), REFLEXES, PLAIN)
        roll = throw(request, asked, context.settings, context.recorder)
        total, result = roll.total, Rolled(roll)
    else:
        total, result = first.called_total, Announced(first.called_total)
    if not first.rolled_total:
        card, emblem = context.recorder.new_move_id, emblem_of(first.profile)
        record = Record(name, "Reflexes", result, first.foe, first.hidden, card, emblem=emblem)
        context.recorder.records.append(record)
    return Reflexes(asked, tuple(each.id for each in group), total, _value(first))


def _value(combatant: Combatant) -> int:
    return combatant.profile.ranks.get(REFLEXES, 0)


def _at_round_start(
    encounter: Encounter, combatant: Combatant, total: int, context: EncounterContext
) -> Combatant:
    """Set the round's count. The defeated have not rolled, and will if they come back."""
    if combatant.vitals.conditions and not combatant.defeated:
        runner = context.runner(encounter, combatant)
        combatant = runner.rolled(use_of(runner.roller.sheet, REFLEXES))
    turn = give_up(combatant.turn)  # a Trick's follow-up checks belong to its round
    return replace(
        combatant.for_new_round(),
        turn=replace(turn, fighting=not combatant.defeated, count=total, movement=Movement.WALK),
    )

"""C7: the initiative checks with which combatants enter an Avatar fight. Their counts last."""

from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.turn import simple_checks

ROLLED_EACH_ROUND = False
SKILL = ""


def is_asked(who: Combatant) -> bool:
    return not who.surprised


def roll_alone(encounter: Encounter, who: Combatant, context: EncounterContext) -> int:
    return simple_checks.initiative(context.roller(encounter, who), 0, None)


def roll_for_round(encounter: Encounter, context: EncounterContext) -> Encounter:
    everyone = [each.id for each in encounter.combatants]
    return roll_for_latecomers(encounter, everyone, context)


def roll_for_latecomers(
    encounter: Encounter, ids: list[str], context: EncounterContext
) -> Encounter:
    for each in map(encounter.get, ids):
        entered = context.runner(encounter, each).enter_fight(
            surprised=each.surprised or each.defeated,
            announced=each.called_total,
            logged=each.rolled_total,
        )
        encounter = encounter.updated(entered.without_total())
    return encounter

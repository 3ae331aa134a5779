"""How a simulated Tankards and Broadswords fighter spends its turn."""

from functools import lru_cache

from tankards.mechanics import odds
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.settings import Settings
from tankards.model import steps
from tankards.model.content.profile import DEFENSE, Attack
from tankards.model.encounter import commands
from tankards.model.rolls.rolling import attack_request, value_request
from tankards.model.simulation import worth
from tankards.model.simulation.playout import Playout
from tankards.model.steps import PLAIN, Options
from tankards.model.turn.move_steps import on_targets
from tankards.model.turn.vitals_commands import RemoveCondition

_WITH_FOCUS = Options(focus=True)  # which counts only where it fits the attack (T7)


def take_turn(playout: Playout, who: str) -> None:
    """Shake off the worst condition that can be, and attack with the weapon that is worth most."""
    for each in playout.to_shake_off(playout.get(who))[:1]:
        playout.give(commands.ChangeVitals(who, RemoveCondition(*each.key, by_action=True)))
    actor = playout.get(who)
    weapons = [each.source for each in playout.open_actions(who) if isinstance(each.source, Attack)]
    target = playout.opponents(actor)[0]

    def worth_of(weapon: Attack) -> float:
        sheet, (assessment,) = playout.sheet(actor), playout.assess([target])
        hit = worth.of_hit(worth.mean_damage(weapon.damage), assessment)
        if weapon.condition:
            lasting = on_targets(sheet, weapon.name, weapon.condition)
            hit -= sum(worth.of_effect(each, assessment) for each in lasting)
        attack = attack_request(sheet, weapon.id, _WITH_FOCUS)
        defence = value_request(playout.sheet(target), DEFENSE, PLAIN)
        lead = total_of(attack.modifiers) - total_of(defence.modifiers)
        return hit * _hit_chance(lead, attack.weighted, sheet.settings)

    if weapons:
        weapon = max(weapons, key=worth_of) if len(weapons) > 1 else weapons[0]
        roll = steps.StandardRoll(attack=weapon.id, options=_WITH_FOCUS)
        playout.give(commands.RollAttack(who, target.id, roll, commands.DEFENSE_ROLL))
        playout.apply_hits()


@lru_cache(maxsize=256)
def _hit_chance(lead: int, weighted: bool, settings: Settings) -> float:
    return float(odds.opposed(lead, 0, weighted, settings=settings))

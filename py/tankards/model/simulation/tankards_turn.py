"""How a simulated Tankards and Broadswords fighter spends its turn."""

from functools import lru_cache

from tankards.mechanics import odds
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.settings import Settings
from tankards.model import steps
from tankards.model.content.profile import Attack
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.model.simulation import worth
from tankards.model.simulation.playout import Playout
from tankards.model.turn.vitals_commands import RemoveCondition


def take_turn(playout: Playout, who: str) -> None:
    """Shake off the worst condition that can be, and attack with the weapon that is worth most."""
    for each in playout.to_shake_off(playout.get(who))[:1]:
        playout.give(commands.ChangeVitals(who, RemoveCondition(*each.key, by_action=True)))
    actor = playout.get(who)
    weapons = [each.source for each in playout.open_actions(who) if isinstance(each.source, Attack)]
    target = playout.opponents(actor)[0]
    if weapons:
        weapon = _best(playout, actor, weapons, target) if len(weapons) > 1 else weapons[0]
        roll = steps.StandardRoll(attack=weapon.id, options=worth.WITH_FOCUS)
        playout.give(commands.RollAttack(who, target.id, roll, commands.DEFENSE_ROLL))
        playout.apply_hits()


def _best(playout: Playout, actor: Combatant, weapons: list[Attack], target: Combatant) -> Attack:
    sheet, (assessment,) = playout.sheet(actor), playout.assess(actor, [target])
    defence = playout.figures(target).defense_roll

    def worth_of(weapon: Attack) -> float:
        attack = playout.figures(actor).attack_rolls[weapon.id]
        chance = _hit_chance(total_of(attack.modifiers) - defence, attack.weighted, sheet.settings)
        return worth.of_weapon_hit(sheet, weapon, assessment) * chance

    return max(weapons, key=worth_of)


@lru_cache(maxsize=256)
def _hit_chance(lead: int, weighted: bool, settings: Settings) -> float:
    return float(odds.opposed(lead, 0, weighted, settings=settings))

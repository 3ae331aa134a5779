"""How a simulated Tankards and Broadswords fighter spends its turn."""

from functools import lru_cache

from tankards.mechanics import odds
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.settings import Settings
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.content.profile import Attack
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.model.simulation import worth
from tankards.model.simulation.choosing import Choice, Option, weapon_reach
from tankards.model.simulation.playout import Playout
from tankards.model.turn.vitals_commands import RemoveCondition


def take_turn(playout: Playout, who: str) -> None:
    """Get ready, and attack with the weapon that is worth most."""
    get_ready(playout, who)
    for choice in look_ahead(playout, who)[1]:
        begin(playout, who, choice.option, choice.target)
        finish(playout, who, chooses=True)


def get_ready(playout: Playout, who: str) -> None:
    """Shake off the worst condition that can be."""
    for each in playout.to_shake_off(playout.get(who))[:1]:
        playout.give(commands.ChangeVitals(who, RemoveCondition(*each.key, by_action=True)))


def look_ahead(playout: Playout, who: str) -> tuple[list[Choice], list[Choice]]:
    """Weigh each weapon against the first opponent at each distance that it reaches."""
    actor, sheet = playout.get(who), playout.sheet(playout.get(who))
    weapons = [each.source for each in playout.open_actions(who) if isinstance(each.source, Attack)]
    approaches = playout.approaches(actor, playout.opponents(actor))
    weighed = []
    for weapon in weapons:
        near = (
            it for it in approaches if not it.distance or it.distance <= weapon_reach(sheet, weapon)
        )
        choices = [_weigh(playout, actor, weapon, each.opponents[0]) for each in near]
        weighed += _best(choices)
    return weighed, _best(weighed)


def begin(playout: Playout, who: str, option: Option, target: str) -> None:
    """Attack. The Defense roll comes with it, unless the target's dice are elsewhere."""
    roll = steps.StandardRoll(attack=option.id, options=worth.WITH_FOCUS)
    is_here = playout.get(target).turn.mode is PlayMode.HERE
    playout.give(commands.RollAttack(who, target, roll, commands.DEFENSE_ROLL if is_here else None))


def finish(playout: Playout, who: str, *, chooses: bool) -> None:
    """Apply any hit. An attack leaves nothing else to do."""
    playout.apply_hits()


def _best(choices: list[Choice]) -> list[Choice]:
    """List the choice that is worth most, if there is any. Of equals, it is the first."""
    return [max(choices, key=lambda each: each.worth)] if choices else []


def _weigh(playout: Playout, actor: Combatant, weapon: Attack, target: Combatant) -> Choice:
    sheet, (assessment,) = playout.sheet(actor), playout.assess(actor, [target])
    attack = playout.figures(actor).attack_rolls[weapon.id]
    lead = total_of(attack.modifiers) - playout.figures(target).defense_roll
    chance = _hit_chance(lead, attack.weighted, sheet.settings)
    return Choice(worth.of_weapon_hit(sheet, weapon, assessment) * chance, weapon, target.id)


@lru_cache(maxsize=256)
def _hit_chance(lead: int, weighted: bool, settings: Settings) -> float:
    return float(odds.opposed(lead, 0, weighted, settings=settings))

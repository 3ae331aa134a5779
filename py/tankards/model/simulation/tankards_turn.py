"""How a simulated Tankards and Broadswords fighter spends its turn."""

from tankards.mechanics.moves import Phase
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.play.moves import room_for_targets
from tankards.model.simulation import moves, worth
from tankards.model.simulation.choosing import Choice, Option
from tankards.model.simulation.playout import Playout
from tankards.model.turn.vitals_commands import RemoveCondition


def take_turn(playout: Playout, who: str) -> None:
    """Get ready, and use the weapon or Trick that is worth most."""
    get_ready(playout, who)
    for choice in look_ahead(playout, who)[1]:
        begin(playout, who, choice.option, choice.target)
        finish(playout, who, chooses=True)


def get_ready(playout: Playout, who: str) -> None:
    """Shake off the worst condition that can be."""
    for each in playout.to_shake_off(playout.get(who))[:1]:
        playout.give(commands.ChangeVitals(who, RemoveCondition(*each.key, by_action=True)))


def look_ahead(playout: Playout, who: str) -> tuple[list[Choice], list[Choice]]:
    """Weigh each weapon and Trick against the target that suits it best, and pick one (S7)."""
    actor = playout.get(who)
    options = playout.weigher(actor).options(playout.open_actions(who), None)
    weighed = moves.weigh(playout, actor, options, playout.opponents(actor))
    best = moves.best_of(each for each in weighed if each.worth > 0)
    return weighed, [best] if best else []


def begin(playout: Playout, who: str, option: Option, target: str) -> None:
    """Attempt a Trick, or attack. The Defense roll comes with an attack if its dice are here."""
    if isinstance(option, Trick):
        playout.give(commands.Begin(who, steps.AttemptTrick(option.id), target))
        return
    roll = steps.StandardRoll(attack=option.id, options=worth.WITH_FOCUS)
    defense = commands.DEFENSE_ROLL if _is_here(playout, target) else None
    playout.give(commands.RollAttack(who, target, roll, defense))


def finish(playout: Playout, who: str, *, chooses: bool) -> None:
    """Play any Trick on from wherever it stands, and apply the hits."""
    if chooses and playout.get(who).turn.move:
        opponents = playout.opponents(playout.get(who))
        moves.buy_upgrades(playout, who, opponents)
        moves.add_targets(playout, who, opponents)
    if chooses or room_for_targets(playout.get(who)) <= 0:
        _check(playout, who)
    while (
        (attack := playout.encounter.open_attack)
        and attack.effect
        and _is_here(playout, attack.target)
    ):
        playout.give(commands.RollDefense(attack.target))
    playout.apply_hits()
    if chooses and not (playout.encounter.open_attack or playout.encounter.hits):
        moves.give_effects(playout, who)


def _check(playout: Playout, who: str) -> None:
    actor = playout.get(who)
    if (move := actor.turn.move) and move.phase is Phase.AIMING and not move.announced:
        options = steps.Options(focus=worth.focus_bonus_in(playout.sheet(actor), move.skill) > 0)
        playout.give(
            commands.Act(who, steps.RollCheck(standard=steps.StandardRoll(options=options)))
        )


def _is_here(playout: Playout, who: str) -> bool:
    return playout.get(who).turn.mode is PlayMode.HERE

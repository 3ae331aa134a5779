"""How a simulated Avatar fighter spends its turn, and how its targets defend."""

from tankards.mechanics.actions import Action
from tankards.mechanics.checks import meets
from tankards.mechanics.effects import TrickEffect
from tankards.mechanics.moves import Move, Phase
from tankards.mechanics.tricks import Trick
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.actions import action_for
from tankards.model.encounter.automatic import is_ready_to_check
from tankards.model.encounter.play.moves import room_for_targets
from tankards.model.encounter.state import Combatant
from tankards.model.simulation import moves, worth
from tankards.model.simulation.choosing import Choice, Option
from tankards.model.simulation.playout import Playout
from tankards.model.simulation.weighing import best_defence
from tankards.model.turn.vitals_commands import RemoveCondition


def take_turn(playout: Playout, who: str) -> None:
    """Get ready, and then use each action, the Primary last."""
    get_ready(playout, who)
    actions = playout.open_actions(who)
    for action in reversed(Action):
        actor = playout.get(who)
        if not (actor.turn.acting and _holds(actor, action)) or playout.decided:
            continue
        if options := playout.weigher(actor).options(actions, action):
            opponents = playout.opponents(actor)
            weighed = moves.weigh(playout, actor, options, opponents)
            if choice := _worth_taking(playout, actor, action, weighed):
                begin(playout, who, choice.option, choice.target)
                _finish(playout, who, opponents)


def get_ready(playout: Playout, who: str) -> None:
    """Roll initiative if need be, and shake off what harms."""
    must_roll = playout.get(who).turn.must_roll
    if must_roll and action_for(playout.open_actions(who), steps.RollInitiative()):
        playout.give(commands.Act(who, steps.RollInitiative()))
    for each in playout.to_shake_off(playout.get(who)):
        if _holds(playout.get(who), each.ends.action):
            playout.give(commands.ChangeVitals(who, RemoveCondition(*each.key, by_action=True)))


def look_ahead(playout: Playout, who: str) -> tuple[list[Choice], list[Choice]]:
    """Weigh every option, and pick one for each action as things stand now."""
    actor, actions = playout.get(who), playout.open_actions(who)
    opponents, weighed, chosen = playout.opponents(actor), [], []
    for action in reversed(Action):
        choices = moves.weigh(
            playout, actor, playout.weigher(actor).options(actions, action), opponents
        )
        weighed += choices
        if _holds(actor, action) and (best := _worth_taking(playout, actor, action, choices)):
            chosen.append(best)
    return weighed, chosen


def begin(playout: Playout, who: str, option: Option, target: str) -> None:
    """Start a move, after any Buildup for it."""
    if target and _builds_up(playout, playout.get(who), option):
        playout.give(commands.Act(who, steps.BuildUp(option.skill)))
    opening = (steps.AttemptTrick if isinstance(option, Trick) else steps.DeclareAttack)(option.id)
    playout.give(commands.Begin(who, opening, target))


def finish(playout: Playout, who: str, *, chooses: bool) -> None:
    """Play the open move on from wherever it stands."""
    if chooses:
        _finish(playout, who, playout.opponents(playout.get(who)))
    else:
        _check(playout, who)


def _holds(fighter: Combatant, action: Action) -> bool:
    """Say whether that very action is left. Nobody here trades one down or borrows one."""
    return action in fighter.turn.actions.held and not fighter.turn.must_roll


def _worth_taking(
    playout: Playout, actor: Combatant, action: Action, choices: list[Choice]
) -> Choice | None:
    """Pick the best choice, unless the action is worth more unspent. Of equals, it is the first."""
    best, least = moves.best_of(choices), 0.0
    if best and action is Action.SECONDARY:
        least = worth.of_secondary(playout.assess(actor, [actor])[0])
    return best if best and best.worth > least else None


def _builds_up(playout: Playout, actor: Combatant, option: Option) -> bool:
    """Say whether the Secondary goes on Buildup. Else it is kept, for a retry or for Defense."""
    return (
        (not isinstance(option, Trick) or option.action is Action.PRIMARY)
        and _holds(actor, Action.SECONDARY)
        and actor.vitals.wounds <= 0
        and not playout.sheet(actor).allows_retries(option.skill)
    )


def _finish(playout: Playout, who: str, opponents: list[Combatant]) -> None:
    moves.buy_upgrades(playout, who, opponents)
    moves.add_targets(playout, who, opponents)
    actor = playout.get(who)
    waits = any(not playout.chooses_for(playout.get(each.id)) for each in actor.targets)
    if waits and room_for_targets(actor) > 0:
        playout.give(commands.CloseTargets(who))
    _check(playout, who)
    if not (playout.get(who).turn.move or playout.encounter.hits):
        moves.give_effects(playout, who)


def _check(playout: Playout, who: str) -> None:
    """Roll once every target has a defence, retry a miss, accept, and apply the hits."""
    if (move := playout.get(who).turn.move) and move.phase is Phase.AIMING:
        for defender in (playout.get(each.id) for each in move.targets if not each.defence):
            if playout.chooses_for(defender):
                _defend(playout, who, defender, move.effect)
    if (move := playout.get(who).turn.move) and is_ready_to_check(move):
        playout.give(commands.Act(who, steps.RollCheck()))
    actor = playout.get(who)
    if (move := actor.turn.move) and move.phase is Phase.DECIDING:
        if _holds(actor, Action.SECONDARY) and _misses_all(move):
            playout.give(commands.Act(who, steps.Retry()))
        playout.give(commands.Act(who, steps.Accept()))
    playout.apply_hits()


def _defend(playout: Playout, who: str, defender: Combatant, effect: TrickEffect) -> None:
    _, skill = best_defence(playout.figures(defender), effect)
    if _holds(defender, Action.SECONDARY):
        playout.give(commands.Act(defender.id, steps.Defend(skill)))
    playout.give(commands.ChooseDefence(who, defender.id, skill))


def _misses_all(move: Move) -> bool:
    defences = (target.defence for target in move.targets if target.defence)
    return not any(meets(move.best_against(each.skill).total, each.total) for each in defences)

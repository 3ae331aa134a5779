"""How a simulated Avatar fighter spends its turn, and how its targets defend."""

from tankards.mechanics.actions import Action
from tankards.mechanics.checks import meets
from tankards.mechanics.moves import Move, Phase
from tankards.mechanics.tricks import Recipient, Trick
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.actions import action_for
from tankards.model.encounter.play.avatar_actions import room_for_targets
from tankards.model.encounter.state import Combatant
from tankards.model.simulation import worth
from tankards.model.simulation.avatar_choices import Option, Situation, best_defence
from tankards.model.simulation.playout import Playout
from tankards.model.turn.vitals_commands import RemoveCondition


def take_turn(playout: Playout, who: str) -> None:
    """Roll initiative if need be, shake off what harms, then use each action, the Primary last."""
    if playout.get(who).turn.must_roll:
        if not action_for(playout.open_actions(who), steps.RollInitiative()):
            return
        playout.give(commands.Act(who, steps.RollInitiative()))
    for each in playout.to_shake_off(playout.get(who)):
        if _holds(playout.get(who), each.ends.action):
            playout.give(commands.ChangeVitals(who, RemoveCondition(*each.key, by_action=True)))
    actions = playout.open_actions(who)
    for action in reversed(Action):
        actor = playout.get(who)
        if actor.turn.acting and _holds(actor, action):
            _use(playout, actor, action, playout.weigher(actor).options(actions, action))


def _holds(fighter: Combatant, action: Action) -> bool:
    """Say whether that very action is left. Nobody here trades one down or borrows one."""
    return action in fighter.turn.actions.held and not fighter.turn.must_roll


def _use(playout: Playout, actor: Combatant, action: Action, options: list[Option]) -> None:
    if not options or playout.decided:
        return
    weigher, opponents = playout.weigher(actor), playout.opponents(actor)
    situation = Situation(
        playout.assess(actor, playout.allies(actor)), playout.assess(actor, opponents)
    )
    value, option = weigher.best(options, situation)
    if value <= situation.least_worth(action):
        return
    who, attacks = actor.id, not isinstance(option, Trick) or option.attack is not None
    if isinstance(option, Trick):
        opponents = [it for it in opponents if not actor.why_used_up_on(option.limited, it)]
    if attacks and not opponents:
        return
    if attacks and _builds_up(playout, actor, option, action):
        playout.give(commands.Act(who, steps.BuildUp(option.skill)))
    opening = (steps.AttemptTrick if isinstance(option, Trick) else steps.DeclareAttack)(option.id)
    playout.give(commands.Begin(who, opening, opponents[0].id if attacks else ""))
    move = playout.get(who).turn.move
    if move and move.spending and move.phase is Phase.SPENDING:
        _, plan = weigher.purchases(move.spending.trick, situation, move.spending.left)[-1]
        form = [steps.ChooseForm(plan.spending.form_id)] if plan.spending.form_id else []
        purchases: list[steps.Step] = [*form, *map(steps.Buy, plan.spending.bought)]
        for step in (*purchases, steps.Confirm()):
            playout.give(commands.Act(who, step))
    if playout.get(who).turn.move:
        _attack(playout, who, opponents)
    _give_effects(playout, who)


def _builds_up(playout: Playout, actor: Combatant, option: Option, action: Action) -> bool:
    """Say whether the Secondary goes on Buildup. Else it is kept, for a retry or for Defense."""
    return (
        action is Action.PRIMARY
        and _holds(actor, Action.SECONDARY)
        and actor.vitals.wounds <= 0
        and not playout.sheet(actor).allows_retries(option.skill)
    )


def _attack(playout: Playout, who: str, opponents: list[Combatant]) -> None:
    for each in opponents[1 : 1 + room_for_targets(playout.get(who))]:
        playout.give(commands.AddTarget(who, each.id))
    move = playout.get(who).turn.move
    assert move is not None
    effect = move.effect
    for target in move.targets:
        defender = playout.get(target.id)
        _, skill = best_defence(playout.figures(defender), effect)
        if _holds(defender, Action.SECONDARY):
            playout.give(commands.Act(target.id, steps.Defend(skill)))
        playout.give(commands.ChooseDefence(who, target.id, skill))
    playout.give(commands.Act(who, steps.RollCheck()))
    actor = playout.get(who)
    if actor.turn.move:
        if _holds(actor, Action.SECONDARY) and _misses_all(actor.turn.move):
            playout.give(commands.Act(who, steps.Retry()))
        playout.give(commands.Act(who, steps.Accept()))
    playout.apply_hits()


def _misses_all(move: Move) -> bool:
    defences = (target.defence for target in move.targets if target.defence)
    return not any(meets(move.best_against(each.skill).total, each.total) for each in defences)


def _give_effects(playout: Playout, who: str) -> None:
    """Give each waiting effect to those whom it helps most, or to the opponents it harms most."""
    while waiting := (actor := playout.get(who)).turn.unassigned:
        effect, hostile = waiting[0], waiting[0].to is Recipient.TARGETS
        side = playout.opponents(actor) if hostile else playout.allies(actor)
        unsure = hostile and actor.turn.follow_ups  # it hangs on a check that is not played
        fresh = (each for each in side if each.id not in effect.given_to)
        among = [it for it in fresh if not (unsure or actor.why_used_up_on(effect.limited, it))]
        best = worth.best_recipients(effect, playout.assess(actor, among), hostile=hostile)
        playout.give(commands.Assign(who, among[best[0][1]].id if best else ""))

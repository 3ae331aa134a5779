"""The parts of a simulated turn that both games share: weighing moves, and playing Tricks."""

from collections.abc import Iterable
from dataclasses import replace

from tankards.mechanics.moves import Phase
from tankards.mechanics.spending import Spending
from tankards.mechanics.tricks import Recipient, Trick
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.play.moves import room_for_targets, why_not_add
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.targeting import aim
from tankards.model.simulation import worth
from tankards.model.simulation.choosing import Approach, Choice, Option
from tankards.model.simulation.playout import Playout
from tankards.model.simulation.weighing import Situation


def weigh(
    playout: Playout, actor: Combatant, options: list[Option], opponents: list[Combatant]
) -> list[Choice]:
    """Return each option's worth against the target that suits it best. Of equals, the nearest."""
    approaches = playout.approaches(actor, opponents) if options else []
    situations = [(each, _situation(playout, actor, each)) for each in approaches]
    weigher = playout.weigher(actor)

    def weighed(option: Option, approach: Approach, situation: Situation) -> Choice:
        if isinstance(option, Trick) and not option.attack:
            return Choice(weigher.worth_of(option, situation), option)
        limited = option.limited if isinstance(option, Trick) else None
        open_to = (it for it in approach.opponents if not actor.why_used_up_on(limited, it))
        target = next(open_to, None)
        if target is None:
            return Choice(0, option)
        return Choice(weigher.worth_of(option, situation), option, target.id)

    return [
        max((weighed(option, *each) for each in situations), key=_worth)
        for option in options
        if situations
    ]


def best_of(choices: Iterable[Choice]) -> Choice | None:
    """Pick the choice that is worth most. Of equals, it is the first."""
    return max(choices, key=_worth, default=None)


def best_spending(
    playout: Playout, actor: Combatant, spending: Spending, opponents: list[Combatant] | None = None
) -> Spending:
    """Spend all of a landed Trick's spare dice afresh, for the target that it has."""
    opponents = playout.opponents(actor) if opponents is None else opponents
    approach = Approach(tuple(opponents))
    for target in actor.targets[:1]:
        approach = playout.approach(actor, opponents, playout.get(target.id), target.distance)
    situation, dice = _situation(playout, actor, approach), spending.attempt.upgrades
    _, best = playout.weigher(actor).purchases(spending.trick, situation, dice)[-1]
    return replace(spending, form_id=best.spending.form_id, bought=best.spending.bought)


def buy_upgrades(playout: Playout, who: str, opponents: list[Combatant]) -> None:
    """Spend the spare dice of a Trick that has landed, if one has, and confirm."""
    actor = playout.get(who)
    if (move := actor.turn.move) and move.spending and move.phase is Phase.SPENDING:
        best = best_spending(playout, actor, move.spending, opponents)
        form = [steps.ChooseForm(best.form_id)] if best.form_id else []
        purchases: list[steps.Step] = [*form, *map(steps.Buy, best.bought)]
        for step in (*purchases, steps.Confirm()):
            playout.give(commands.Act(who, step))


def add_targets(playout: Playout, who: str, opponents: list[Combatant]) -> None:
    """Give a Trick as many more targets as it has room for and reaches."""
    for each in opponents:
        actor = playout.get(who)
        if room_for_targets(actor) <= 0:
            return
        if not why_not_add(playout.encounter, actor, aim(playout.encounter, actor, each.id)):
            playout.give(commands.AddTarget(who, each.id))


def give_effects(playout: Playout, who: str) -> None:
    """Give each waiting effect to those whom it helps most, or to the opponents it harms most."""
    while waiting := (actor := playout.get(who)).turn.unassigned:
        effect, hostile = waiting[0], waiting[0].to is Recipient.TARGETS
        side = playout.opponents(actor) if hostile else playout.allies(actor)
        unsure = hostile and actor.turn.follow_ups  # it hangs on a check that is not played
        fresh = (each for each in side if each.id not in effect.given_to)
        among = [it for it in fresh if not (unsure or actor.why_used_up_on(effect.limited, it))]
        best = worth.best_recipients(effect, playout.assess(actor, among), hostile=hostile)
        playout.give(commands.Assign(who, among[best[0][1]].id if best else ""))


def _situation(playout: Playout, actor: Combatant, approach: Approach) -> Situation:
    allies = playout.assess(actor, playout.allies(actor))
    return Situation(allies, playout.assess(actor, approach.opponents), approach.distance)


def _worth(choice: Choice) -> float:
    return choice.worth

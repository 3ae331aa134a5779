"""The simulator's choices in a real fight: suggesting a foe's turn, and playing it when taken."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.limited_uses import UseCounts
from tankards.mechanics.spending import Spending
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import PlayMode
from tankards.model.basics.memo import memo
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile, named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant, Encounter, PlannedMove, TurnPlan
from tankards.model.simulation.choosing import Choice, Option
from tankards.model.simulation.moves import best_spending
from tankards.model.simulation.playout import CachedSheet, Playout, SimulationContext, new_context
from tankards.model.simulation.tactics import tactics_of
from tankards.model.simulation.weighing import Forms, has_numbers
from tankards.model.turn.vitals import Vitals, armor_total

Give = Callable[[commands.EncounterCommand], Encounter]


@dataclass(frozen=True)
class Advice:
    """What the simulator makes of the acting foe's turn.

    `ranked` has its open weapons and Tricks, the best first. The `plan`, if it has a move worth
    making, is told by `line`.
    """

    ranked: tuple[Option, ...] = ()
    plan: TurnPlan | None = None
    line: str = ""


@memo
def advice_for(encounter: Encounter, campaign: Campaign) -> Advice:
    """Work out the acting foe's turn on a copy of the fight. No die of the table's is rolled."""
    actor = encounter.acting
    if actor is None or not is_advised(actor) or actor.turn.mid_action:
        return Advice()
    playout, tactics = _AtTable(encounter, campaign), tactics_of(encounter.game)
    is_free = not (actor.turn.move or actor.has_rolled or encounter.hits or encounter.open_attack)
    if is_free:
        tactics.get_ready(playout, actor.id)
    weighed, chosen = tactics.look_ahead(playout, actor.id)
    ranked = tuple(each.option for each in sorted(weighed, key=lambda each: -each.worth))
    if not (is_free and chosen):
        return Advice(ranked)
    moves = (PlannedMove(it.option.id, isinstance(it.option, Trick), it.target) for it in chosen)
    plan = TurnPlan(actor.id, encounter.round.number, whole_turn=True, moves=tuple(moves))
    words = [*_readying(actor, playout.get(actor.id)), *_move_words(encounter, chosen)]
    return Advice(ranked, plan, ", then ".join(words))


def is_advised(who: Combatant) -> bool:
    """Whether a combatant is a foe that the GM plays on this device."""
    return who.foe and who.turn.mode is PlayMode.HERE


def best_purchase(encounter: Encounter, campaign: Campaign) -> Spending | None:
    """Return what the simulator would buy for the acting foe's landed Trick, if it can weigh it."""
    actor = encounter.acting
    spending = actor.turn.move.spending if actor and actor.turn.move else None
    if not (actor and spending and is_advised(actor)):
        return None
    playout = _AtTable(encounter, campaign)
    if not has_numbers(spending.trick, playout.sheet(actor).find_condition):
        return None
    return best_spending(playout, actor, spending)


def get_ready(encounter: Encounter, campaign: Campaign, plan: TurnPlan, give: Give) -> None:
    """Give the commands that come before a plan's moves."""
    tactics_of(encounter.game).get_ready(_AtTable(encounter, campaign, give), plan.who)


def play_on(
    encounter: Encounter, campaign: Campaign, plan: TurnPlan, give: Give
) -> TurnPlan | None:
    """Give a plan's next commands, and return what is left of it.

    That is the same plan while it waits for somebody. It is None once the plan is done, or when
    its next move can no longer be made, which leaves the rest of the turn to the GM.
    """
    playout, tactics = _AtTable(encounter, campaign, give), tactics_of(encounter.game)
    tactics.finish(playout, plan.who, chooses=plan.whole_turn)
    now = playout.encounter
    actor = now.get(plan.who)
    if actor.turn.move or now.open_attack or now.hits:
        return plan
    if not plan.moves:
        if plan.whole_turn and now.round.acting == plan.who and not playout.decided:
            playout.give(commands.NextTurn())
        return None
    move, *later = plan.moves
    options = (each.source for each in playout.open_actions(plan.who))
    option = next((it for it in options if isinstance(it, Option) and _is(move, it)), None)
    targets = (each.id for each in playout.opponents(actor))
    if option is None or (move.target and move.target not in targets):
        return None
    tactics.begin(playout, plan.who, option, move.target)
    return replace(plan, moves=tuple(later))


def _is(move: PlannedMove, option: Option) -> bool:
    return (option.id, isinstance(option, Trick)) == (move.source, move.is_trick)


def _readying(before: Combatant, ready: Combatant) -> list[str]:
    left = {each.key for each in ready.vitals.conditions}
    ended = (each for each in before.vitals.conditions if each.key not in left)
    rolls = before.turn.must_roll and not ready.turn.must_roll
    return ["Roll initiative"] * rolls + [
        it.ends.action_name for it in ended if it.ends.action_name
    ]


def _move_words(encounter: Encounter, chosen: list[Choice]) -> list[str]:
    """Name each move, with its target unless the next move has the same."""
    next_targets = [*(each.target for each in chosen[1:]), ""]
    return [
        named(each.option.name)
        + (f" at {encounter.get(each.target).name}" if each.target not in ("", following) else "")
        for each, following in zip(chosen, next_targets, strict=True)
    ]


@memo
def _forms_of(profile: Profile, content: Content, campaign: Campaign) -> Forms:
    """Return the store of a sheet's weighed purchases, which its conditions do not change."""
    return {}


@memo
def _worked_out(
    profile: Profile,
    content: Content,
    campaign: Campaign,
    conditions: tuple[ActiveCondition, ...],
    use_counts: UseCounts,
) -> CachedSheet:
    armor = armor_total(Vitals(conditions=conditions).armor(profile))
    return CachedSheet(
        Sheet(profile, content, campaign, conditions, use_counts),
        armor,
        _forms_of(profile, content, campaign),
    )


class _KeepingContext(SimulationContext):
    """A context that keeps each sheet's figures from one tap to the next, until it changes."""

    def worked_out(self, encounter: Encounter, combatant: Combatant) -> CachedSheet:
        vitals, content = combatant.vitals, encounter.content_of(combatant)
        return _worked_out(
            combatant.profile, content, self.campaign, vitals.conditions, vitals.use_counts
        )


class _AtTable(Playout):
    """A real fight, in which the GM makes only the foes' choices.

    Its commands go to `give`, or else to a copy. Its ties fall the same way all through a turn.
    """

    def __init__(self, encounter: Encounter, campaign: Campaign, give: Give | None = None) -> None:
        super().__init__(encounter, new_context(campaign, _KeepingContext), number=0)
        self._give = give

    def give(self, command: commands.EncounterCommand) -> None:
        if self._give:
            self.encounter = self._give(command)
        else:
            super().give(command)

    def chooses_for(self, who: Combatant) -> bool:
        return False

    def opponents(self, actor: Combatant) -> list[Combatant]:
        place = [each.id for each in self.encounter.combatants].index(actor.id)
        self.context.random.seed(f"{self.encounter.round.number} {place}")
        return [each for each in super().opponents(actor) if not each.hidden]

    def allies(self, actor: Combatant) -> list[Combatant]:
        return [each for each in super().allies(actor) if each.id == actor.id or not each.hidden]

    def apply_hits(self) -> None:
        """Apply each hit, unless the GM has asked to adjust them first."""
        if not self.encounter.confirms_hits:
            super().apply_hits()

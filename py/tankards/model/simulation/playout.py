"""A simulated fight in progress, and the queries that both games' turns make of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.dice import FairDice
from tankards.mechanics.limited_uses import UseCounts
from tankards.model.content.campaign import Campaign
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands, reducer
from tankards.model.encounter.actions import FightAction, actions_of
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.recorder import Record, Recorder
from tankards.model.simulation.choosing import Approach
from tankards.model.simulation.targeting import targeting_in
from tankards.model.simulation.weighing import Forms, OptionWeigher
from tankards.model.simulation.worth import Assessment, Figures, assessment, is_shaken_off

MOST_CACHED = 500  # sheets, since conditions can combine in very many ways

_State = tuple[tuple[ActiveCondition, ...], UseCounts]


class _NoLog(list[Record]):
    """Drops the records that nobody will read."""

    def append(self, record: Record) -> None:
        pass


@dataclass(frozen=True)
class CachedSheet:
    """A combatant's sheet, with the figures that are cached for it."""

    sheet: Sheet
    armor: int
    forms: Forms

    @cached_property
    def weigher(self) -> OptionWeigher:
        return OptionWeigher(self.sheet, self.forms)

    @cached_property
    def figures(self) -> Figures:
        return Figures(self.sheet, self.armor)


@dataclass(frozen=True)
class SimulationContext(EncounterContext):
    """The reducer's context for the fights of one encounter, which keeps what it has worked out.

    No profile changes in a simulation, so a combatant's id, conditions and uses make its sheet.
    """

    random: Random = field(default_factory=Random)
    _known: dict[tuple[str, _State], CachedSheet] = field(default_factory=dict)
    _latest: dict[str, tuple[_State, CachedSheet]] = field(default_factory=dict)
    _forms: Forms = field(default_factory=dict)

    def sheet(self, encounter: Encounter, combatant: Combatant) -> Sheet:
        return self.worked_out(encounter, combatant).sheet

    def worked_out(self, encounter: Encounter, combatant: Combatant) -> CachedSheet:
        state = combatant.vitals.conditions, combatant.vitals.use_counts
        latest = self._latest.get(combatant.id)
        if latest and latest[0] == state:  # which spares hashing it
            return latest[1]
        known = self._known.get((combatant.id, state))
        if known is None:
            if len(self._known) >= MOST_CACHED:
                self._known.clear()
                self._forms.clear()
            known = CachedSheet(super().sheet(encounter, combatant), combatant.armor, self._forms)
            self._known[combatant.id, state] = known
        self._latest[combatant.id] = state, known
        return known


def new_context(
    campaign: Campaign, kind: type[SimulationContext] = SimulationContext
) -> SimulationContext:
    """Make a context with its own dice, no log, and no way to reach a saved character."""
    random = Random(0)
    recorder = Recorder(FairDice(random))
    recorder.records = _NoLog()
    return kind(campaign, recorder, random=random)


class Playout:
    """A fight that is being played by the GM's commands. Its `number` sets the sides' tactics."""

    def __init__(self, encounter: Encounter, context: SimulationContext, number: int) -> None:
        self.encounter = encounter
        self.context = context
        self.fallen: set[str] = set()  # at any time, even if they were healed and got up
        self._targeting = {foes: targeting_in(number, foes=foes) for foes in (False, True)}

    def give(self, command: commands.EncounterCommand) -> None:
        self.encounter = reducer.apply_rules(self.encounter, command, self.context)
        self.fallen.update([each.id for each in self.encounter.combatants if each.defeated])

    def chooses_for(self, who: Combatant) -> bool:
        """Say whether a target's defence is chosen here too. If not, the attack waits for it."""
        return True

    def get(self, who: str) -> Combatant:
        return self.encounter.get(who)

    def sheet(self, combatant: Combatant) -> Sheet:
        return self.context.sheet(self.encounter, combatant)

    def open_actions(self, who: str) -> list[FightAction]:
        actor = self.get(who)
        listed = actions_of(self.sheet(actor), actor.turn, self.encounter, who)
        return [each for each in listed if not each.why_closed]

    def figures(self, combatant: Combatant) -> Figures:
        return self.context.worked_out(self.encounter, combatant).figures

    def weigher(self, combatant: Combatant) -> OptionWeigher:
        return self.context.worked_out(self.encounter, combatant).weigher

    def assess(self, actor: Combatant, side: Sequence[Combatant]) -> tuple[Assessment, ...]:
        """Assess some fighters of one side for the actor, given how many of each are standing."""
        friendly = [each.foe == side[0].foe for each in self.encounter.standing] if side else [True]
        ratio = friendly.count(False) / max(1, friendly.count(True))
        return tuple(
            assessment(
                self.figures(it), it.health, it.vitals.wounds, ratio, self.used_up(actor, it)
            )
            for it in side
        )

    def used_up(self, actor: Combatant, target: Combatant) -> frozenset[str]:
        """S5: collect the ids of the actor's Tricks that work on this target no more."""
        tricks = self.sheet(actor).tricks if actor.vitals.use_counts else ()
        return frozenset(each.id for each in tricks if actor.why_used_up_on(each.limited, target))

    @property
    def decided(self) -> bool:
        """Whether one side has nobody left standing."""
        return len({each.foe for each in self.encounter.combatants if not each.defeated}) < 2

    def opponents(self, actor: Combatant) -> list[Combatant]:
        """List the other side in the order in which the actor would attack. Equals go at random."""
        draw = self.context.random.random
        targeting = self._targeting[actor.foe]
        others = (each for each in self.encounter.standing if each.foe != actor.foe)
        return sorted(others, key=lambda each: (targeting.rank(each, self.figures(each)), draw()))

    def approaches(self, actor: Combatant, opponents: Sequence[Combatant]) -> list[Approach]:
        """List one approach for each distance at which an opponent stands, the nearest first."""
        if not self.encounter.mapped:
            return [Approach(tuple(opponents))] if opponents else []
        firsts = {self._distance(actor, each): each for each in reversed(opponents)}
        return [self.approach(actor, opponents, firsts[each], each) for each in sorted(firsts)]

    def approach(
        self, actor: Combatant, opponents: Sequence[Combatant], first: Combatant, distance: int
    ) -> Approach:
        """Make the approach to one opponent, who is so far away."""
        others = (each for each in opponents if each.id != first.id)
        near = (each for each in others if self._distance(actor, each) <= distance)
        return Approach((first, *near), distance)

    def _distance(self, actor: Combatant, other: Combatant) -> int:
        return self.encounter.distance(actor, other) or 0

    def allies(self, actor: Combatant) -> list[Combatant]:
        """List the actor, and then the rest of its side: the fallen too, who can be healed."""
        side = (each for each in self.encounter.combatants if each.foe == actor.foe)
        return [actor, *(each for each in side if each.id != actor.id)]

    def apply_hits(self) -> None:
        while self.encounter.hits:
            self.give(commands.ApplyDamage())

    def to_shake_off(self, actor: Combatant) -> list[ActiveCondition]:
        """List the harmful conditions that an action would end, the worst first."""
        held = [each for each in actor.vitals.conditions if is_shaken_off(each.ends)]
        weighed = [(self.figures(actor).of_having(each.condition), each) for each in held]
        return [each for value, each in sorted(weighed, key=lambda it: it[0]) if value < 0]

"""A simulated fight in progress, and the queries that both games' turns make of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.dice import FairDice
from tankards.model.content.campaign import Campaign
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands, reducer
from tankards.model.encounter.actions import FightAction, actions_of
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.recorder import Record, Recorder
from tankards.model.simulation.avatar_choices import Forms, OptionWeigher
from tankards.model.simulation.worth import Assessment, Figures, assessment, is_shaken_off

MOST_CACHED = 500  # sheets, since conditions can combine in very many ways

_Conditions = tuple[ActiveCondition, ...]


class _NoLog(list[Record]):
    """Drops the records that nobody will read."""

    def append(self, record: Record) -> None:
        pass


@dataclass(frozen=True)
class _WorkedOut:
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

    No profile changes in a simulation, so a combatant's id and conditions say all about its sheet.
    """

    random: Random = field(default_factory=Random)
    _known: dict[tuple[str, _Conditions], _WorkedOut] = field(default_factory=dict)
    _latest: dict[str, tuple[_Conditions, _WorkedOut]] = field(default_factory=dict)
    _forms: Forms = field(default_factory=dict)

    def sheet(self, encounter: Encounter, combatant: Combatant) -> Sheet:
        return self.worked_out(encounter, combatant).sheet

    def worked_out(self, encounter: Encounter, combatant: Combatant) -> _WorkedOut:
        conditions, latest = combatant.vitals.conditions, self._latest.get(combatant.id)
        if latest and latest[0] is conditions:  # which spares hashing them
            return latest[1]
        known = self._known.get((combatant.id, conditions))
        if known is None:
            if len(self._known) >= MOST_CACHED:
                self._known.clear()
                self._forms.clear()
            known = _WorkedOut(super().sheet(encounter, combatant), combatant.armor, self._forms)
            self._known[combatant.id, conditions] = known
        self._latest[combatant.id] = conditions, known
        return known


def new_context(campaign: Campaign) -> SimulationContext:
    """Make a context with its own dice, no log, and no way to reach a saved character."""
    random = Random(0)
    recorder = Recorder(FairDice(random))
    recorder.records = _NoLog()
    return SimulationContext(campaign, recorder, random=random)


class Playout:
    """A fight that is being played by the GM's commands."""

    def __init__(self, encounter: Encounter, context: SimulationContext) -> None:
        self.encounter = encounter
        self.context = context

    def give(self, command: commands.EncounterCommand) -> None:
        self.encounter = reducer.apply_rules(self.encounter, command, self.context)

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

    def assess(self, side: Sequence[Combatant]) -> tuple[Assessment, ...]:
        """Assess some fighters of one side, given how many of each side are standing."""
        friendly = [each.foe == side[0].foe for each in self.encounter.standing] if side else [True]
        ratio = friendly.count(False) / friendly.count(True)
        return tuple(assessment(self.figures(c), c.health, c.vitals.wounds, ratio) for c in side)

    @property
    def decided(self) -> bool:
        """Whether one side has nobody left standing."""
        return len({each.foe for each in self.encounter.combatants if not each.defeated}) < 2

    def opponents(self, actor: Combatant) -> list[Combatant]:
        """List the other side with the most wounded first, and equals in a random order."""
        draw = self.context.random.random
        others = (each for each in self.encounter.standing if each.foe != actor.foe)
        return sorted(others, key=lambda each: (-each.vitals.wounds, draw()))

    def allies(self, actor: Combatant) -> list[Combatant]:
        """List the actor, and then the rest of its side."""
        side = (each for each in self.encounter.standing if each.foe == actor.foe)
        return [actor, *(each for each in side if each.id != actor.id)]

    def apply_hits(self) -> None:
        while self.encounter.hits:
            self.give(commands.ApplyDamage())

    def to_shake_off(self, actor: Combatant) -> list[ActiveCondition]:
        """List the harmful conditions that an action would end, the worst first."""
        held = [each for each in actor.vitals.conditions if is_shaken_off(each.ends)]
        weighed = [(self.figures(actor).of_having(each.condition), each) for each in held]
        return [each for value, each in sorted(weighed, key=lambda it: it[0]) if value < 0]

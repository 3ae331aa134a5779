"""S1 and S2: wounds, conditions and Armor, by the same rules on a sheet and in the tracker."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Annotated

from tankards.mechanics.conditions import ARMOR, ActiveCondition, modifiers_of
from tankards.mechanics.errors import RulesError, require_whole
from tankards.mechanics.field_types import MAX_COUNTER, PartyOnly, PartyOrScreen, Public, Quiet
from tankards.mechanics.limited_uses import UseCounts, after_fight
from tankards.mechanics.marks import Between, Size, Strictness
from tankards.mechanics.modifiers import Modifier, total_of, unless_zero
from tankards.model.content.profile import Profile

MAX_CONDITIONS = 30  # on one fighter
OWN_ARMOR = "Armor"  # the name of the profile's, beside what conditions add

Conditions = Annotated[tuple[ActiveCondition, ...], Size(MAX_CONDITIONS, Strictness.SAVED)]


@dataclass(frozen=True)
class Vitals:
    """A fighter's wounds and conditions, and the limited uses that it has spent.

    Health is kept as `wounds`, so that it follows a change of the profile's full Health.
    `fights_on` is the GM's word that it stays in the fight with no Health left. That lasts until
    it is healed above 0 or the fight ends.
    """

    wounds: PartyOnly[Annotated[int, Between(-2 * MAX_COUNTER, 2 * MAX_COUNTER)]] = 0
    conditions: Public[Conditions] = ()
    fights_on: PartyOrScreen[Quiet[bool]] = False
    use_counts: PartyOrScreen[Quiet[UseCounts]] = ()

    def health(self, profile: Profile) -> int:
        return profile.health - self.wounds

    def is_out(self, profile: Profile) -> bool:
        """S1: whether it has no Health left, and the GM has not let it fight on."""
        return self.wounds >= profile.health and not self.fights_on

    def armor(self, profile: Profile) -> tuple[Modifier, ...]:
        """The profile's Armor, then what each condition adds to it."""
        return (*unless_zero(OWN_ARMOR, profile.armor), *modifiers_of(self.conditions, ARMOR))

    def wounded(self, profile: Profile, damage: int) -> "Vitals":
        """Take damage from which Armor is already subtracted. Health stops at -`MAX_COUNTER`."""
        require_whole("Damage", damage, 0, MAX_COUNTER)
        return self._at(profile, self.health(profile) - damage)

    def healed(self, profile: Profile, amount: int) -> "Vitals":
        """Regain Health, which stops at full."""
        require_whole("Healing", amount, 0, MAX_COUNTER)
        return self._at(profile, self.health(profile) + amount)

    def at_health(self, profile: Profile, health: int) -> "Vitals":
        """Set Health, which never passes full Health."""
        require_whole("Health", health, -MAX_COUNTER, MAX_COUNTER)
        return self._at(profile, health)

    def _at(self, profile: Profile, health: int) -> "Vitals":
        health = min(max(health, -MAX_COUNTER), profile.health)
        fights_on = self.fights_on and max(health, self.health(profile)) <= 0
        return replace(self, wounds=profile.health - health, fights_on=fights_on)

    def fighting_on(self, profile: Profile) -> "Vitals":
        """Take the GM's word that it fights on, which matters only with no Health left."""
        return replace(self, fights_on=self.health(profile) <= 0)

    def counting(self, use_counts: UseCounts) -> "Vitals":
        """The vitals with these counts of uses. If they are no change, the same object."""
        return self if use_counts == self.use_counts else replace(self, use_counts=use_counts)

    def for_new_fight(self) -> "Vitals":
        """S5: get back the uses that are counted by the fight, as one starts or ends."""
        return self.counting(after_fight(self.use_counts))

    def out_of_fight(self) -> "Vitals":
        """Drop the GM's word to fight on, and get back the uses that are counted by the fight."""
        return (replace(self, fights_on=False) if self.fights_on else self).for_new_fight()

    def with_condition(self, new: ActiveCondition) -> "Vitals":
        """Gain a condition. The same one from the same source replaces the old; others add up."""
        held = {each.key: each for each in (*self.conditions, new)}
        if len(held) > MAX_CONDITIONS:
            raise RulesError(f"Nobody can have more than {MAX_CONDITIONS} conditions.")
        return replace(self, conditions=tuple(held.values()))


def without_givers(conditions: Conditions, but: Container[str] = ()) -> Conditions:
    """Take off conditions all trace of who gave them, unless that identity is in `but`."""
    unsigned = (it if it.source in but else ActiveCondition(it.condition) for it in conditions)
    return tuple({each.key: each for each in unsigned}.values())


def armor_total(armor: tuple[Modifier, ...]) -> int:
    """Add Armor up. Conditions can take it away, but not below 0."""
    return max(0, total_of(armor))


def less_armor(damage: int, armor: tuple[Modifier, ...], adjustment: int = 0) -> int:
    """S1: a hit's damage less Armor and at least 0, with the GM's adjustment."""
    past_armor = max(0, damage - armor_total(armor))
    return min(max(0, past_armor + adjustment), MAX_COUNTER)

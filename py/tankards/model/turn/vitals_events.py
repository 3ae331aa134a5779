"""S1-S3: damage, healing, and conditions that come, tick and end, each with a line in the log."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tankards.mechanics.conditions import ActiveCondition, Use, When, damage_each_turn, is_used_up
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.mechanics.limited_uses import UseCount, with_use_returned
from tankards.mechanics.modifiers import Modifier
from tankards.model.rolls.events import LostAllHealth
from tankards.model.rolls.results import Noted
from tankards.model.rolls.roller import Roller
from tankards.model.turn.vitals import Vitals, less_armor

ConditionFilter = Callable[[ActiveCondition], bool]


def hit_for(
    roller: Roller,
    vitals: Vitals,
    dealt: int,
    armor: tuple[Modifier, ...],
    source: str = "",
    adjustment: int = 0,
) -> Vitals:
    """S1: take a hit's damage less Armor, and log the arithmetic."""
    terms = [*((each.name, -each.value) for each in armor), ("by the GM", adjustment)]
    working = "".join(
        f" {'-' if value < 0 else '+'} {abs(value)} {name}" for name, value in terms if value
    )
    return wounded(
        roller,
        vitals,
        less_armor(dealt, armor, adjustment),
        source,
        working and f"{dealt}{working}",
    )


def wounded(
    roller: Roller, vitals: Vitals, damage: int, source: str = "", working: str = ""
) -> Vitals:
    """Take damage that is past Armor."""
    after = vitals.wounded(roller.sheet.profile, damage)
    dealer = source and f" from {source}"
    said = f"Takes {damage or 'no'} damage{dealer}{working and f' ({working})'}."
    had_health, has_health = (each.health(roller.sheet.profile) > 0 for each in (vitals, after))
    event = LostAllHealth() if had_health and not has_health else None
    # Beside the damage roll, what a foe takes would give its Armor away.
    public = f"Takes {'' if damage else 'no '}damage{dealer}."
    roller.record("", Noted(said, public, event, roller.fighter if damage else ""))
    return after


def healed(roller: Roller, vitals: Vitals, amount: int, source: str = "") -> Vitals:
    after = vitals.healed(roller.sheet.profile, amount)
    said = f"Regains {max(0, vitals.wounds - after.wounds)} Health{source and f' from {source}'}."
    roller.record("", Noted(said, public="Regains Health."))
    return after


def gained(roller: Roller, vitals: Vitals, new: ActiveCondition) -> Vitals:
    after = vitals.with_condition(new)
    source = new.source_name if new.source_name != roller.sheet.name else ""
    roller.note(f"Gains {new.condition.name}{source and f' from {source}'}.")
    return after


def ended(roller: Roller, vitals: Vitals, ends: ConditionFilter) -> Vitals:
    """End each condition for which `ends` holds."""
    over = [each for each in vitals.conditions if ends(each)]
    if not over:
        return vitals
    for each in over:
        roller.note(f"{each.condition.name} ends.")
    rest = tuple(each for each in vitals.conditions if each not in over)
    return replace(vitals, conditions=rest)


def used(roller: Roller, vitals: Vitals, uses: Iterable[Use]) -> Vitals:
    """S3: end each one-use condition whose modifier counted in one of these uses."""
    if not vitals.conditions:
        return vitals
    spent = [each for use in uses for each in vitals.conditions if is_used_up(each.condition, use)]
    return ended(roller, vitals, lambda each: each in spent)


def use_returned(roller: Roller, vitals: Vitals, count: UseCount) -> Vitals:
    """S5: get one use back, since the GM allows it."""
    if all(each.key != count.key for each in vitals.use_counts):
        raise IllegalMove("That use has come back already.")
    roller.note(f"May use {roller.sheet.name_of_use(count)} again, as the GM allows.")
    return vitals.counting(with_use_returned(vitals.use_counts, count))


def own_turn_started(roller: Roller, vitals: Vitals) -> Vitals:
    """S2: take the damage that conditions deal at the start of each of the bearer's turns."""
    hurting = [each for each in vitals.conditions if damage_each_turn(each.condition) > 0]
    for each in hurting:
        damage = min(damage_each_turn(each.condition), MAX_COUNTER)
        vitals = wounded(roller, vitals, damage, each.condition.name)
    return ended(roller, vitals, lambda each: each in hurting and each.ends.when is When.USE)


def turn_started(roller: Roller, vitals: Vitals, counts: ConditionFilter) -> Vitals:
    """S3: count a turn as it starts, and end what lasts until then."""
    if not any(each.ends.is_timed and counts(each) for each in vitals.conditions):
        return vitals
    return ended(
        roller,
        replace(
            vitals, conditions=tuple(_counted(roller, each, counts) for each in vitals.conditions)
        ),
        lambda each: each.ends.when is When.TURN_START and not each.ends.turns and counts(each),
    )


def turn_ended(roller: Roller, vitals: Vitals, counts: ConditionFilter) -> Vitals:
    """S3: end what lasts until the end of this turn."""
    return ended(
        roller, vitals, lambda each: each.ends.is_timed and not each.ends.turns and counts(each)
    )


def fight_ended(roller: Roller, vitals: Vitals, fight: str) -> Vitals:
    """S3: the end of a fight ends every timed condition, and those that last for the fight."""
    return ended(roller, vitals.out_of_fight(), lambda each: each.ends_with(fight))


def _counted(roller: Roller, held: ActiveCondition, counts: ConditionFilter) -> ActiveCondition:
    if not (held.ends.is_timed and counts(held)):
        return held
    after = held.one_turn_on()
    if left := after.ends.turns:
        roller.note(f"{held.condition.name}: {left} turn{'s' * (left > 1)} left.")
    return after

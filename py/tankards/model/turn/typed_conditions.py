"""Conditions that someone types in, and the limits on any that is added by hand."""

from tankards.mechanics.conditions import Condition, Ending, StatChange
from tankards.mechanics.errors import RulesError, require_whole
from tankards.mechanics.field_types import MAX_COUNTER, MAX_NAME, MAX_VALUE
from tankards.model.basics.limits import require_length

UNTIL_REMOVED = Ending()


def typed_condition(
    name: str, changes: tuple[StatChange, ...] = (), ends: Ending = UNTIL_REMOVED
) -> Condition:
    """Make a condition from its name. The same name, however it is typed, is the same condition."""
    name = " ".join(name.split())
    return Condition(name.casefold()[:MAX_NAME], name, changes=changes, ends=ends)


def require_valid_condition(condition: Condition) -> None:
    """Raise `RulesError` unless a condition has a name, and its numbers are within the limits."""
    if not condition.name.strip():
        raise RulesError("Type the condition's name first.")
    require_length("A condition's name", condition.name, MAX_NAME)
    require_whole("A condition's turns", condition.ends.turns, 1, MAX_VALUE)
    for each in condition.changes:
        require_whole("A condition's amount", each.amount, -MAX_COUNTER, MAX_COUNTER)

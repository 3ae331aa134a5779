"""The kinds of named part that a Trick lists."""

from enum import Enum, auto
from typing import assert_never

from tankards.mechanics.tricks import Form, Quantity, SharedLimit, Trick, Upgrade

TrickPart = Quantity | Form | SharedLimit | Upgrade


class PartKind(Enum):
    """One of a Trick's lists of parts."""

    QUANTITIES = auto()
    FORMS = auto()
    SHARED_LIMITS = auto()
    UPGRADES = auto()


def parts_of(trick: Trick, kind: PartKind) -> tuple[TrickPart, ...]:
    """Return the Trick's list of that kind."""
    match kind:
        case PartKind.QUANTITIES:
            return trick.quantities
        case PartKind.FORMS:
            return trick.forms
        case PartKind.SHARED_LIMITS:
            return trick.shared_limits
        case PartKind.UPGRADES:
            return trick.upgrades
        case _:
            assert_never(kind)

"""Exact chances, as Fractions, for the rolls of both games. Nothing is sampled or cut off.

The names in `__all__` are public. The modules beneath are internal.
"""

from tankards.mechanics.odds.checks import attack
from tankards.mechanics.odds.rolls import break_point, chance, opposed
from tankards.mechanics.odds.tricks import trick

__all__ = ["attack", "break_point", "chance", "opposed", "trick"]

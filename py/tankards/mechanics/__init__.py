"""The dice of Tankards and Broadswords and of d20 Rethought's Tricks.

The names in `__all__` are public and stay working from release to release. So are those in
`odds.__all__`. The modules beneath are internal.
"""

from tankards.mechanics import odds
from tankards.mechanics.dice import Dice, FairDice, ScriptedDice
from tankards.mechanics.errors import OutOfFaces, RulesError
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.rolls import (
    Chance,
    Outcome,
    Roll,
    chance_roll,
    standard_roll,
    weighted_roll,
)
from tankards.mechanics.settings import Settings
from tankards.mechanics.trick_dice import Attempt, attempt_trick

__all__ = [
    "Attempt",
    "Chance",
    "Dice",
    "FairDice",
    "Modifier",
    "OutOfFaces",
    "Outcome",
    "Roll",
    "RulesError",
    "ScriptedDice",
    "Settings",
    "attempt_trick",
    "chance_roll",
    "odds",
    "standard_roll",
    "weighted_roll",
]

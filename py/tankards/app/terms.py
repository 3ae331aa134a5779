"""The rule words that a screen can be asked to explain."""

from enum import Enum


class Term(Enum):
    """A word of `features/rules/glossary.toml`. Its value is the ways in which screens spell it."""

    BREAK_POINT = ("Break Point",)
    BALANCE = ("Balance",)
    WEIGHTED = ("Weighted Roll", "Weighted")
    STANDARD_ROLL = ("Standard Roll",)
    CHANCE_ROLL = ("Chance Roll",)
    FUMBLE = ("Fumble", "fumble")
    FOCUS = ("Focus",)
    DC = ("DC",)
    TRICK_DICE = ("Trick Dice", "Trick Die")
    UPGRADES = ("upgrades", "upgrade")
    MARGIN = ("margin",)
    PASSIVE = ("passive defence", "passive")
    PRIMARY = ("Primary action", "Primary")
    SECONDARY = ("Secondary action", "Secondary")
    SIDE = ("Side action", "Side")
    IMMEDIATE = ("Immediate action", "Immediate")
    BUILDUP = ("Buildup",)
    DEFENSE_CHECK = ("Defense check", "Defense roll")
    INITIATIVE = ("Initiative", "initiative")

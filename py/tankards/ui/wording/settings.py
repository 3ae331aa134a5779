"""Every Setting of the rules: its words, and how to read and change it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import assert_never

from tankards.mechanics.settings import RANGES, Settings
from tankards.model.content.games import Game


@dataclass(frozen=True)
class Switch:
    """A Setting that is on or off: its words, and how to read and change it."""

    name: str
    rule: str
    about: str
    read: Callable[[Settings], bool]
    changed: Callable[[Settings, bool], Settings]


@dataclass(frozen=True)
class Number:
    """A Setting that is a number: its words, how to read and change it, and its range."""

    name: str
    rule: str
    about: str
    read: Callable[[Settings], int]
    changed: Callable[[Settings, int], Settings]
    bounds: tuple[int, int]


def settings_of(game: Game) -> tuple[Switch | Number, ...]:
    """List the Settings that a game has."""
    match game:
        case Game.TANKARDS:
            return _TANKARDS
        case Game.AVATAR:
            return _AVATAR
        case _:
            assert_never(game)


_TANKARDS = (
    Switch(
        "Open-ended",
        "T6",
        "Each 6 is rolled again and added.",
        lambda settings: settings.open_ended,
        lambda settings, on: replace(settings, open_ended=on),
    ),
    Switch(
        "Snake-eyes",
        "T6",
        "Two 1s fail, whatever the total.",
        lambda settings: settings.snake_eyes,
        lambda settings, on: replace(settings, snake_eyes=on),
    ),
    Number(
        "Focus bonus",
        "T7",
        "When the player switches it on.",
        lambda settings: settings.focus_bonus,
        lambda settings, value: replace(settings, focus_bonus=value),
        RANGES["focus_bonus"],
    ),
)
_AVATAR = (
    Number(
        "Trick Die",
        "K3",
        "How many sides it has.",
        lambda settings: settings.trick_die,
        lambda settings, value: replace(settings, trick_die=value),
        RANGES["trick_die"],
    ),
    Number(
        "Largest pool",
        "K2",
        "However many feats there are.",
        lambda settings: settings.pool_cap,
        lambda settings, value: replace(settings, pool_cap=value),
        RANGES["pool_cap"],
    ),
    Number(
        "Check die",
        "C1",
        "How many sides it has.",
        lambda settings: settings.check_die,
        lambda settings, value: replace(settings, check_die=value),
        RANGES["check_die"],
    ),
    Number(
        "Passive base",
        "C1",
        "Added to a skill for a passive defence.",
        lambda settings: settings.passive_base,
        lambda settings, value: replace(settings, passive_base=value),
        RANGES["passive_base"],
    ),
    Switch(
        "Immediate initiative",
        "C8",
        "A new initiative roll can interrupt a turn.",
        lambda settings: settings.immediate_initiative,
        lambda settings, on: replace(settings, immediate_initiative=on),
    ),
    Switch(
        "Shifting counts",
        "C8",
        "Tricks and solid hits change initiative.",
        lambda settings: settings.shifting_counts,
        lambda settings, on: replace(settings, shifting_counts=on),
    ),
    Number(
        "Solid hit",
        "C8",
        "How far it must beat the defence.",
        lambda settings: settings.solid_hit,
        lambda settings, value: replace(settings, solid_hit=value),
        RANGES["solid_hit"],
    ),
    Switch(
        "Close hits cancel Buildup",
        "C9",
        "From the same square.",
        lambda settings: settings.close_hit_disrupts,
        lambda settings, on: replace(settings, close_hit_disrupts=on),
    ),
)

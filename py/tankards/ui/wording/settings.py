"""Every Setting of the rules: its name, its rule and a line about it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

from tankards.mechanics.settings import Settings
from tankards.model.basics.field_paths import field_name
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game


@dataclass(frozen=True)
class Setting:
    """The words for the field of `Settings` that `read` picks."""

    name: str
    rule: str
    about: str
    read: Callable[[Settings], int]

    @property
    def field(self) -> str:
        return field_name(self.read)


def settings_of(campaign: Campaign) -> tuple[Setting, ...]:
    """List the Settings that a campaign has."""
    of_tricks = _TRICKS if campaign.has_tricks else ()
    match campaign.game:
        case Game.TANKARDS:
            return *_TANKARDS, *of_tricks
        case Game.AVATAR:
            return *of_tricks, *_AVATAR
        case _:
            assert_never(campaign.game)


_TANKARDS = (
    Setting("Open-ended", "T6", "Each 6 is rolled again and added.", lambda it: it.open_ended),
    Setting("Snake-eyes", "T6", "Two 1s fail, whatever the total.", lambda it: it.snake_eyes),
    Setting("Focus bonus", "T7", "When the player switches it on.", lambda it: it.focus_bonus),
)
_TRICKS = (
    Setting("Trick Die", "K3", "How many sides it has.", lambda it: it.trick_die),
    Setting("Largest pool", "K2", "However many feats there are.", lambda it: it.pool_cap),
)
_AVATAR = (
    Setting("Check die", "C1", "How many sides it has.", lambda it: it.check_die),
    Setting(
        "Passive base", "C1", "Added to a skill for a passive defence.", lambda it: it.passive_base
    ),
    Setting(
        "Immediate initiative",
        "C8",
        "A new initiative roll can interrupt a turn.",
        lambda it: it.immediate_initiative,
    ),
    Setting(
        "Shifting counts",
        "C8",
        "Tricks and solid hits change initiative.",
        lambda it: it.shifting_counts,
    ),
    Setting("Solid hit", "C8", "How far it must beat the defence.", lambda it: it.solid_hit),
    Setting(
        "Close hits cancel Buildup", "C9", "From the same square.", lambda it: it.close_hit_disrupts
    ),
)
EVERY_SETTING = (*_TANKARDS, *_TRICKS, *_AVATAR)

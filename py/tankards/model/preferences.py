"""What one device remembers about how it is used."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from tankards.mechanics.field_types import ById, SavedText, Time, Total
from tankards.mechanics.marks import StoredAs

RECENT = 20
USUAL_FOE_BONUS = 3


@dataclass(frozen=True)
class ReservedId:
    """The id that a starter's copy will get at its first edit."""

    id: str
    starter: str


@dataclass(frozen=True)
class Purchase:
    """The form and the upgrades that were last bought for the Trick with this id."""

    id: str
    form: str = ""
    bought: tuple[str, ...] = ()


@dataclass(frozen=True)
class Preferences:
    """One device's switches, and what it used last. Its lists hold ids, the latest first."""

    campaigns: tuple[str, ...] = ()
    characters: tuple[str, ...] = ()
    reserved_ids: ById[ReservedId] = ()
    # by the id of a starter's copy, when this device turned to it from the starter
    left_starters: Mapping[str, Time] = field(default_factory=dict)
    encounter: SavedText = ""
    last_screen: tuple[SavedText, ...] = ()  # the path that the bare address reopens
    own_dice: bool = False
    gm: bool = False  # shows foes and the campaign editor: a courtesy, not a lock
    foes_defend_unasked: bool = False  # in the fights that this device runs
    rolls_defense_unasked: bool = False  # for its player, at a live table
    purchases: ById[Purchase] = ()
    keep_awake: bool = False
    backed_up: Time = 0  # this and the next in seconds since 1970
    remind_at: Time = 0
    knows_of_erasure: bool = False
    shared_screen: Annotated[bool, StoredAs("hide_foes")] = False  # players can see it
    showing: SavedText = ""  # the id of a handout that fills this device's screen
    # The foe that a sheet weighs Buildup against Defend with. As bonuses, these fit any settings.
    foe_attack: Total = USUAL_FOE_BONUS
    foe_defence_bonus: Total = USUAL_FOE_BONUS


def used(recent: tuple[str, ...], latest: str) -> tuple[str, ...]:
    """Move an id to the front of a list of recently used ones."""
    return tuple(dict.fromkeys((latest, *recent)))[:RECENT]


def restored(backed_up: Preferences, own: Preferences) -> Preferences:
    """Take a backup's preferences, except those that are about the device itself.

    The reminder is one of them, since setting it is what asks for lasting storage.
    """
    return replace(backed_up, remind_at=own.remind_at, shared_screen=own.shared_screen)

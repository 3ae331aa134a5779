"""What a fighter sees when it picks a target, and the choice that it makes, in either game."""

from dataclasses import dataclass
from typing import NamedTuple

from tankards.mechanics.tricks import Trick
from tankards.model.content.profile import Attack
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatant

Option = Attack | Trick


@dataclass(frozen=True)
class Approach:
    """The opponents within `distance` squares, in the order of attack. The first is that far."""

    opponents: tuple[Combatant, ...]
    distance: int = 0


class Choice(NamedTuple):
    """A weapon or Trick with its worth, and the id of its target if it attacks."""

    worth: float
    option: Option
    target: str = ""


def weapon_reach(sheet: Sheet, weapon: Attack) -> int:
    """Guess the squares that a weapon reaches, which the rules leave to the GM (C9).

    It reaches as far as its skill's easiest attacking Trick. With none, it is for close combat.
    """
    tricks = (each for each in sheet.campaign.tricks if each.skill == weapon.skill and each.attack)
    easiest = min(tricks, key=lambda each: each.dc, default=None)
    return easiest.attack.reach if easiest and easiest.attack else 0

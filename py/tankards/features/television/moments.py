"""What has happened while a television was looking: a roll, a hit, a fall or a victory."""

from dataclasses import dataclass

from tankards.app.app import new_id
from tankards.features.television import figures
from tankards.features.television.roll import latest_roll
from tankards.features.television.state import TelevisionState
from tankards.model.encounter.visibility import SeenFight
from tankards.model.rolls.results import Noted, Undone


@dataclass(frozen=True)
class Wound:
    """A hit that someone has just taken. The `damage` is 0 if their numbers are not shown."""

    moment: str
    during: str  # the id of whoever was acting
    damage: int = 0


class Moments:
    """The wounds, falls and victory to animate, found by comparing each state with the last.

    Each moment has an id, by which `television.js` plays its motion once. Wounds and falls stay
    until the next roll, round or handout.
    """

    def __init__(self) -> None:
        self.wounds: dict[str, Wound] = {}  # by the figure's id
        self.falls: dict[str, str] = {}  # likewise, the moment's id
        self.victory = ""
        self.old_entries: set[str] = set()  # the ids of those in the first state
        self._last: TelevisionState | None = None

    def follow(self, state: TelevisionState) -> None:
        last, self._last = self._last, state
        if last is None:
            self.old_entries = {each.amends or each.id for each in state.log}
        elif last != state:
            if _occasion(last) != _occasion(state):
                self.wounds, self.falls = {}, {}
            self._compare(last, state)
            if not is_won(state.fight):
                self.victory = ""
            elif last.fight and not is_won(last.fight):
                self.victory = new_id()

    def _compare(self, last: TelevisionState, state: TelevisionState) -> None:
        before = {each.id: each for each in figures.on_screen(last)}
        known = {each.id for each in last.log}
        new = [it.result for it in state.log if it.id not in known]
        struck = {it.wounded for it in new if isinstance(it, Noted)}
        is_undone = any(isinstance(it, Undone) for it in new)
        moment, acting = new_id(), last.fight.encounter.round.acting if last.fight else ""
        for now in figures.on_screen(state):
            if (was := before.get(now.id)) is None:
                continue
            lost = was.health[0] - now.health[0] if was.health and now.health else 0
            if now.id in struck:
                self.wounds[now.id] = Wound(f"{moment} {now.id}", acting or "", max(lost, 0))
            elif lost or was.hurt != now.hurt or is_undone:
                self.wounds.pop(now.id, None)
            if not now.is_down:
                self.falls.pop(now.id, None)
            elif not was.is_down:
                self.falls[now.id] = moment


def is_won(seen: SeenFight | None) -> bool:
    """Whether every foe in sight is defeated, and someone is left to have done it."""
    if seen is None or seen.hidden_acts:
        return False
    standing = seen.encounter.standing
    has_foes = any(each.foe for each in seen.encounter.combatants)
    return has_foes and bool(standing) and not any(each.foe for each in standing)


def _occasion(state: TelevisionState) -> object:
    roll = latest_roll(state)
    number = state.fight.encounter.round.number if state.fight else None
    return roll and roll.card, number, state.handout

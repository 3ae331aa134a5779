"""Changing several saved characters in one step, whether or not they are in a running fight."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.history import Change
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.saved_characters import changed_characters, with_characters
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.roller import Roller
from tankards.model.turn.runner import TurnRunner

Standing = Character | Combatant


@dataclass(frozen=True)
class InPlay:
    """A character as it stands now. In a running `fight`, `fighter` is its combatant there."""

    fighter: Standing
    sheet: Sheet
    fight: Encounter | None = None


def in_play(app: App, character: Character) -> InPlay:
    fight = characters.running_fight(app, character.id)
    if fight is None:
        return InPlay(character, characters.sheet_of(app, character))
    fight = with_characters(fight, app.store.characters.get)
    who = next(each for each in fight.combatants if each.character == character.id)
    content, campaign = fight.content_of(who), campaigns.of(app, fight)
    sheet = characters.read_sheet(
        who.profile, content, campaign, who.vitals.conditions, who.vitals.use_counts
    )
    return InPlay(who, sheet, fight)


def party(app: App, campaign: Campaign) -> list[InPlay]:
    return [in_play(app, each) for each in characters.characters_of(app, campaign)]


class Fighters:
    """The characters that one step changes. Nothing is saved until its `changes` are committed.

    One that is not saved, such as a sample, can take part, and is forgotten afterwards.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._changed: dict[str, InPlay] = {}

    def runner(self, character: Character, move: str = "") -> TurnRunner[Standing]:
        """Get the runner for a character's next event. What it logs of the GM's own is secret."""
        now = self._now(character)
        hidden = isinstance(now.fighter, Combatant) and now.fighter.hidden
        secret = character.is_foe_or_monster
        roller = Roller(now.sheet, self._app.recorder, now.fighter.id, secret, hidden, move)
        return TurnRunner(now.fighter, roller).then(now.fighter)

    def keep(self, character: Character, after: Standing) -> None:
        """Note a character as an event has left it."""
        self._changed[character.id] = replace(self._now(character), fighter=after)

    @contextmanager
    def about(self, character: Character, *, secret: bool = False) -> Iterator[None]:
        """Mark what is logged meanwhile as this character's, and as `secret` if it is."""
        records = self._app.recorder.records
        first = len(records)
        yield
        records[first:] = [
            replace(each, character=character.id, secret=secret or each.secret)
            for each in records[first:]
        ]

    def changes(self) -> list[Change]:
        """Make the changes that save them, with what follows in their fights."""
        saved, encounters = self._app.store.characters, self._app.store.encounters
        sheets: list[Character] = []
        fights: dict[str, Encounter] = {}
        for each in self._changed.values():
            if each.fight and isinstance(each.fighter, Combatant):
                fights[each.fight.id] = fights.get(each.fight.id, each.fight).updated(each.fighter)
            elif isinstance(each.fighter, Character) and saved.get(each.fighter.id):
                sheets.append(each.fighter)
        for fight in fights.values():
            sheets += changed_characters(fight, saved.get)
        changes = [
            *(Change(saved, it.id, saved.get(it.id), it) for it in sheets),
            *(Change(encounters, it.id, encounters.get(it.id), it) for it in fights.values()),
        ]
        return characters.with_fights(self._app, [it for it in changes if it.is_noticeable])

    def _now(self, character: Character) -> InPlay:
        return self._changed.get(character.id) or in_play(self._app, character)

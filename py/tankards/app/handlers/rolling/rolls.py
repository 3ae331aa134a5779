"""Handlers for typed rolls, a T&B sheet's rolls, damage, and numbers told after a roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.rolling import checks
from tankards.app.history import Change
from tankards.mechanics.errors import IllegalMove, NotationError
from tankards.mechanics.modifiers import unless_zero
from tankards.mechanics.moves import MODIFIER
from tankards.mechanics.notation import parse_damage, parse_roll
from tankards.mechanics.settings import Settings
from tankards.model.content.games import Game
from tankards.model.content.profile import emblem_of
from tankards.model.rolls import rolling
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Rolled
from tankards.model.rolls.rolling import CheckRequest, FreeRoll, PoolRequest
from tankards.model.steps import Options, StandardRoll
from tankards.model.turn.fighter import Fighter

F = TypeVar("F", bound=Fighter)


@dataclass(frozen=True)
class Typed:
    """The dice expression box. `start` and `end` mark the place of its `problem`."""

    text: str = ""
    problem: str = ""
    start: int = 0
    end: int = 0


def settings_for(app: App, request: FreeRoll) -> Settings:
    game = Game.AVATAR if isinstance(request, CheckRequest | PoolRequest) else Game.TANKARDS
    return campaigns.active(app, game).settings


def roll(app: App, request: FreeRoll, what: str = "") -> None:
    app.recorder.record(
        "", what, rolling.roll(request, "", settings_for(app, request), app.recorder)
    )
    app.commit("Roll")


def type_expression(app: App, text: str) -> None:
    app.set_draft(Typed(text))


def roll_expression(app: App, text: str) -> None:
    """Roll what was typed and log it under its label, or keep it in the box with its problem."""
    try:
        parsed = parse_roll(text)
    except NotationError as error:
        app.set_draft(Typed(text, str(error), error.start, error.end))
        return
    roll(app, parsed.request, parsed.label)
    app.clear_draft(Typed)


def next_roll(app: App, value: str = "", attack: str = "") -> StandardRoll:
    """The roll of a value or attack from a T&B sheet, with all that is set for it."""
    return replace(checks.roll_options(app), value=value, attack=attack)


def roll_from_sheet(app: App, character_id: str, value: str = "", attack: str = "") -> None:
    characters.command(app, character_id, next_roll(app, value, attack))
    checks.clear_roll_options(app)


def roll_damage(app: App, character_id: str, attack_id: str) -> None:
    attack = characters.sheet_of(app, characters.required(app, character_id)).attack(attack_id)
    parsed = parse_damage(attack.damage)
    # Only the options of this sheet's game can be set.
    extra = unless_zero(
        MODIFIER, app.draft(Options).modifier + checks.options_of(app, character_id).modifier
    )
    request = replace(parsed.request, modifiers=(*parsed.request.modifiers, *extra))
    _roll_as(app, character_id, parsed.titled(f"{attack.name} damage"), request)


def judge(app: App, entry_id: str, name: str, number: int) -> None:
    """Set a logged roll against a number that was told afterwards, or correct that number."""
    entry = logged_entry(app, entry_id)
    if entry.read_only:
        raise IllegalMove("That roll belongs to another device.")
    judged = Record(
        entry.who,
        entry.what,
        rolling.judged(entry.result, number),
        entry.secret,
        entry.hidden,
        entry.move,
        entry.encounter,
        entry.emblem,
    )
    app.recorder.records.append(judged)
    changes = _follow_from(app, entry, number)
    app.commit(
        f"{name} {number}", *changes, character=entry.character, amends=entry.amends or entry.id
    )
    app.view.dialog = None


def _follow_from(app: App, entry: LogEntry, number: int) -> Iterator[Change]:
    """Yield the changes that a late number makes to the turn of whoever rolled.

    C10: a move that can still be retried keeps it. An ability that fails by it gives nothing.
    """

    def told(fighter: F) -> F:
        move = fighter.turn.move
        if not (move and move.id == entry.move != ""):
            return fighter
        return replace(fighter, turn=replace(fighter.turn, move=replace(move, to_meet=number)))

    if character := app.store.characters.reload(entry.character):
        judged = _without_failed_ability(told(character), entry, number)
        if judged != character:
            yield Change(app.store.characters, character.id, character, judged)
    if fight := app.store.encounters.reload(entry.encounter):
        after = replace(fight, combatants=tuple(map(told, fight.combatants)))
        if after != fight:
            yield Change(app.store.encounters, fight.id, fight, after)


def _without_failed_ability(fighter: F, entry: LogEntry, break_point: int) -> F:
    """Drop the condition that the entry's ability has waiting, if it misses this Break Point."""
    waiting = list(fighter.turn.unassigned)
    given = next((each for each in waiting if each.name == entry.what), None)
    result = entry.result
    if not (given and isinstance(result, Rolled)) or result.roll.against(break_point).success:
        return fighter
    waiting.remove(given)
    return replace(fighter, turn=replace(fighter.turn, unassigned=tuple(waiting)))


def _roll_as(app: App, character_id: str, what: str, request: FreeRoll) -> None:
    sheet = characters.sheet_of(app, characters.required(app, character_id))
    result = rolling.roll(request, sheet.name, sheet.settings, app.recorder)
    app.recorder.record(sheet.name, what, result, emblem_of(sheet.profile))
    app.commit(f"{sheet.name} rolls {what}", character=character_id)
    app.clear_draft(Options)
    checks.set_options(app, character_id, checks.NO_OPTIONS)


def logged_entry(app: App, entry_id: str) -> LogEntry:
    for entry in app.store.log.newest_first():
        if entry.id == entry_id:
            return entry
    raise IllegalMove("That roll is no longer in the log.")

"""“Roll again”, which is offered only where making the roll again is a legal move."""

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.rolling import checks, rolls
from tankards.mechanics import turns
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.turns import Cost
from tankards.model import steps
from tankards.model.character.state import Character
from tankards.model.encounter.actions import FightAction, action_for, actions_of
from tankards.model.rolls import rolling
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Checked, Opposed, Rolled, Summed, Tried
from tankards.model.steps import StandardRoll
from tankards.model.turn.standard_rolls import why_not_standard_roll


def can_repeat(app: App, entry: LogEntry) -> bool:
    if entry.who and not entry.character:
        return False  # the tracker's rolls are moves in its fight, which has its own buttons
    if entry.who and isinstance(entry.result, Summed) and not entry.result.by_itself:
        return False  # the dice of a rest would be logged, and give nothing
    if roll := _sheet_roll_behind(entry):
        return _can_roll(app, entry.character, roll)
    if not _is_a_step(entry):
        return rolling.request_behind(entry.result) is not None
    character, step = app.store.characters.get(entry.character), _step_behind(entry)
    if character is None or step is None or character.turn.move:
        return False
    if isinstance(step, steps.DeclareCheck):
        return not turns.why_not_spend(character.turn, Cost(step.action))
    return isinstance(step, steps.FreeCheck) or _open_action(app, character, step) is not None


def cost_of(app: App, entry: LogEntry) -> Cost | None:
    """The action that the entry's move would take again, if it is open on its sheet."""
    character, step = app.store.characters.get(entry.character), _step_behind(entry)
    if character is None or not isinstance(step, steps.Opening):
        return None
    if isinstance(step, steps.DeclareCheck):
        return Cost(step.action)
    action = _open_action(app, character, step)
    return action.cost if action else None


def repeat(app: App, entry_id: str) -> None:
    entry = rolls.logged_entry(app, entry_id)
    character, step = app.store.characters.reload(entry.character), _step_behind(entry)
    request = rolling.request_behind(entry.result)
    if not can_repeat(app, entry):
        raise IllegalMove("That cannot be rolled again now.")
    if roll := _sheet_roll_behind(entry):
        characters.command(app, entry.character, roll)
    elif character and step:
        checks.take_and_roll(app, character.id, step)
        characters.show_move(app, character.id)
    elif request:
        own = campaigns.of(app, character).settings if character else None
        result = rolling.roll(
            request, entry.who, own or rolls.settings_for(app, request), app.recorder
        )
        app.recorder.records.append(
            Record(entry.who, entry.what, result, entry.secret, entry.hidden, emblem=entry.emblem)
        )
        app.commit("Roll again", character=entry.character)


def _open_action(app: App, character: Character, step: steps.Opening) -> FightAction | None:
    action = action_for(actions_of(characters.sheet_of(app, character), character.turn), step)
    return None if action is None or action.why_closed else action


def _sheet_roll_behind(entry: LogEntry) -> StandardRoll | None:
    return entry.result.step if isinstance(entry.result, Rolled | Opposed) else None


def _can_roll(app: App, character_id: str, roll: StandardRoll) -> bool:
    character = app.store.characters.get(character_id)
    if character is None:
        return False
    sheet, turn = characters.sheet_of(app, character), character.turn
    is_lost = roll.attack and not action_for(actions_of(sheet, turn), roll)
    return not (is_lost or why_not_standard_roll(turn.movement, sheet, roll))


def _is_a_step(entry: LogEntry) -> bool:
    is_of_a_move = isinstance(entry.result, Checked | Tried) or _step_behind(entry) is not None
    return bool(entry.character) and is_of_a_move


def _step_behind(entry: LogEntry) -> steps.Opening | steps.FreeCheck | None:
    if isinstance(entry.result, Tried) and entry.result.trick:
        return steps.AttemptTrick(entry.result.trick)
    if isinstance(entry.result, Rolled | Opposed):
        return entry.result.trick
    return entry.result.step if isinstance(entry.result, Checked) else None

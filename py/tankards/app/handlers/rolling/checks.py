"""The steps of a move, taken from a sheet, with the options that the player set for them."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.view import CheckOptions
from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.turns import Cost, Turn
from tankards.model import steps
from tankards.model.character.commands import EnterFight, StartTurn

NO_OPTIONS = CheckOptions()


def options_of(app: App, character_id: str) -> CheckOptions:
    return app.view.check_options.get(character_id, NO_OPTIONS)


def set_options(app: App, character_id: str, options: CheckOptions) -> None:
    app.view.check_options = {**app.view.check_options, character_id: options}


def set_to_meet(app: App, character_id: str, number: int | None) -> None:
    set_options(app, character_id, replace(options_of(app, character_id), to_meet=number))


def take(app: App, character_id: str, *taken: steps.Step) -> None:
    """Take steps on a sheet. If the first starts a roll, the options are then cleared."""
    characters.command(app, character_id, *(with_roll_options(app, each) for each in taken))
    if isinstance(taken[0], steps.Opening | steps.SimpleCheck):
        set_options(app, character_id, NO_OPTIONS)
    if isinstance(taken[0], steps.TrickCheck):
        clear_roll_options(app)


def roll_options(app: App) -> steps.StandardRoll:
    """Return all that is set on a T&B sheet for its next roll."""
    return replace(app.draft(steps.StandardRoll), options=app.draft(steps.Options))


def with_roll_options(app: App, step: steps.Step) -> steps.Step:
    """S7: give a Trick's check the options that are set on a T&B sheet."""
    return replace(step, standard=roll_options(app)) if isinstance(step, steps.TrickCheck) else step


def clear_roll_options(app: App) -> None:
    app.clear_draft(steps.Options)
    app.clear_draft(steps.StandardRoll)


def begin(app: App, character_id: str, opening: steps.Opening) -> None:
    """Start a move with the options that are set."""
    options = options_of(app, character_id)
    take_and_roll(
        app, character_id, replace(opening, modifier=options.modifier, to_meet=options.to_meet)
    )


def take_and_roll(app: App, character_id: str, step: steps.Opening | steps.FreeCheck) -> None:
    """Take a step, and roll at once any attack or check that it declares."""
    declares = isinstance(step, steps.DeclareAttack | steps.DeclareCheck)
    take(app, character_id, step, *[steps.RollCheck()] * declares)


def enter_fight(app: App, character_id: str) -> None:
    modifier = options_of(app, character_id).modifier
    characters.command(app, character_id, EnterFight(modifier=modifier))
    set_options(app, character_id, NO_OPTIONS)


def start_turn(app: App, character_id: str) -> None:
    """Start the player's turn, and hide the last result to make room for their attacks."""
    app.view.shown = ()
    characters.command(app, character_id, StartTurn())


def checks_are_free(turn: Turn, options: CheckOptions) -> bool:
    """Whether a skill's button costs no action. In a fight it spends a Primary that is left."""
    no_primary = turns.why_not_spend(turn, Cost(Action.PRIMARY)) is not None
    return turn.fighting and (options.free or no_primary)


def roll_skill(app: App, character_id: str, skill: str) -> None:
    options = options_of(app, character_id)
    if checks_are_free(characters.required(app, character_id).turn, options):
        take(app, character_id, steps.FreeCheck(skill, options.modifier, to_meet=options.to_meet))
    else:
        begin(app, character_id, steps.DeclareCheck(skill))

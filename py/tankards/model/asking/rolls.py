"""C1, T2 and T9: a skill's roll that the GM asks for or makes, which costs no action."""

from collections.abc import Iterable
from typing import assert_never

from tankards.model.content.games import Game
from tankards.model.rolls.results import Made, Result
from tankards.model.steps import FreeCheck, Options, StandardRoll


def skill_roll(
    game: Game, skill: str, options: Options, announced: int | None = None
) -> FreeCheck | StandardRoll:
    """Return the step that rolls a skill in this game, or that takes its `announced` total."""
    match game:
        case Game.AVATAR:
            return FreeCheck(skill, options.modifier, announced, options.break_point)
        case Game.TANKARDS:
            return StandardRoll(skill, options=options, announced=announced)
        case _:
            assert_never(game)


def first_made(results: Iterable[Result]) -> Made | None:
    return next((each for each in results if isinstance(each, Made)), None)

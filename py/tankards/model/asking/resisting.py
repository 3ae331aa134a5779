"""C1 and T2: the number that someone sets against a check, and one check against several."""

from dataclasses import replace
from typing import TypeVar, assert_never

from tankards.mechanics.checks import Defence
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.modifiers import unless_zero
from tankards.mechanics.moves import MODIFIER
from tankards.mechanics.rolls import roll_pair
from tankards.mechanics.rounds import why_not_roll
from tankards.model.asking.rolls import first_made, skill_roll
from tankards.model.character.state import Character
from tankards.model.content.games import Game
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.results import Announced, Checked, Defender, Made, Rolled
from tankards.model.rolls.roller import Roller
from tankards.model.steps import PLAIN, Options
from tankards.model.turn import standard_rolls
from tankards.model.turn.runner import TurnRunner

F = TypeVar("F", bound=Character | Combatant)


def roll(
    runner: TurnRunner[F],
    skill: str,
    options: Options = PLAIN,
    announced: int | None = None,
    *,
    logged: bool = True,
) -> tuple[F, Made]:
    """Roll a skill at no cost in actions. Return the fighter afterwards, and what it rolled.

    A roll that is not `logged` is left for the caller to tell. What it uses up is logged anyway.
    """
    fighter, sheet, records = runner.fighter, runner.roller.sheet, runner.roller.recorder.records
    defending, first = standard_rolls.is_defending(sheet, skill), len(records)
    if reason := why_not_roll(fighter.turn.movement, defending=defending):
        raise IllegalMove(f"Leave {fighter.name} out. {reason}")
    after, _ = runner.play(skill_roll(sheet.campaign.game, skill, options, announced))
    made = first_made(each.result for each in records[first:])
    assert made
    if not logged:
        records[first:] = [each for each in records[first:] if each.result is not made]
    if isinstance(after, Combatant) and not (defending or isinstance(made, Checked)):  # T9
        return replace(after, has_rolled=True), made
    return after, made


def roll_for_nobody(roller: Roller, options: Options, announced: int | None) -> Made:
    """Roll a check that is just a modifier, or take its total, without logging it."""
    sheet, modifiers = roller.sheet, unless_zero(MODIFIER, options.modifier)
    match sheet.campaign.game:
        case Game.AVATAR:
            return Checked(roller.check("check", "", modifiers, announced))
        case Game.TANKARDS:
            if announced is not None:
                return Announced(announced)
            return Rolled(
                roll_pair(roller.dice, modifiers, sheet.settings, weighted=options.weighted)
            )
        case _:
            assert_never(sheet.campaign.game)


def resist(runner: TurnRunner[F], skill: str, options: Options = PLAIN) -> tuple[F, Defender]:
    """Defend one fighter against a check. Return the fighter afterwards, and the number to meet.

    In Avatar that is the passive defence, or a better Defense roll that is held (C5). In Tankards
    and Broadswords the fighter rolls, and so sets the Break Point.
    """
    game, fighter = runner.roller.sheet.campaign.game, runner.fighter
    match game:
        case Game.AVATAR:
            after, defence = runner.defend(skill, attack=False)
            defence = replace(defence, total=defence.total + options.modifier)
            return after, Defender(fighter.identity, fighter.name, defence)
        case Game.TANKARDS:
            after, made = roll(runner, skill, options, logged=False)
            assert isinstance(made, Rolled)
            defence = Defence(skill, made.roll.total, rolled=True)
            return after, Defender(fighter.identity, fighter.name, defence, made.roll)
        case _:
            assert_never(game)

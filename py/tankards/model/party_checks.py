"""C1 and T2: one check, set against each of several characters."""

from dataclasses import dataclass, replace
from typing import TypeVar, assert_never

from tankards.mechanics.checks import Defence
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.modifiers import Modifier, unless_zero
from tankards.mechanics.moves import MODIFIER
from tankards.mechanics.requests import PairRequest
from tankards.mechanics.rounds import why_not_roll
from tankards.model.character.state import Character
from tankards.model.content.games import Game
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.results import Announced, Checked, Defender, Rolled
from tankards.model.rolls.roller import Roller
from tankards.model.rolls.rolling import throw
from tankards.model.steps import Options, StandardRoll
from tankards.model.turn import standard_rolls
from tankards.model.turn.runner import TurnRunner

F = TypeVar("F", bound=Character | Combatant)


@dataclass(frozen=True)
class PartyCheck:
    """What the GM sets for a check against the party.

    `defence` is the characters' skill, and `skill` that of the `foe`, if one makes the check.
    `left_out` holds the ids of the characters who are not there.
    """

    defence: str = ""
    foe: str = ""
    skill: str = ""
    modifier: int = 0
    weighted: bool = False
    party_weighted: bool = False
    left_out: frozenset[str] = frozenset()

    def against(self, defence: str) -> "PartyCheck":
        return replace(self, defence=defence)

    def by(self, foe: str) -> "PartyCheck":
        return replace(self, foe=foe)

    def using(self, skill: str) -> "PartyCheck":
        return replace(self, skill=skill)


def make(roller: Roller, check: PartyCheck, announced: int | None) -> Checked | Rolled | Announced:
    """Roll the one check, or take its total. With no foe, `roller` has a blank sheet."""
    sheet = roller.sheet
    own: tuple[Modifier, ...] = (sheet.value(check.skill),) if check.foe else ()
    modifiers = (*own, *unless_zero(MODIFIER, check.modifier))
    match sheet.campaign.game:
        case Game.AVATAR:
            return Checked(roller.check("check", check.skill, modifiers, announced))
        case Game.TANKARDS:
            if announced is not None:
                return Announced(announced)
            request = PairRequest(modifiers, check.weighted)
            return Rolled(throw(request, sheet.name, sheet.settings, roller.recorder))
        case _:
            assert_never(sheet.campaign.game)


def resist(runner: TurnRunner[F], check: PartyCheck) -> tuple[F, Defender]:
    """Defend one fighter against the check. Return the fighter afterwards, and the number to meet.

    In Avatar that is the passive defence, or a better Defense roll that is held (C5). In Tankards
    and Broadswords the character rolls, and so sets the Break Point.
    """
    game = runner.roller.sheet.campaign.game
    match game:
        case Game.AVATAR:
            after, defence = runner.defend(check.defence, attack=False)
            return after, Defender(after.identity, after.name, defence)
        case Game.TANKARDS:
            return _roll_break_point(runner, check)
        case _:
            assert_never(game)


def _roll_break_point(runner: TurnRunner[F], check: PartyCheck) -> tuple[F, Defender]:
    fighter, sheet, skill = runner.fighter, runner.roller.sheet, check.defence
    defending = standard_rolls.is_defending(sheet, skill)
    if reason := why_not_roll(fighter.turn.movement, defending=defending):
        raise IllegalMove(f"Leave {fighter.name} out. {reason}")
    options = Options(weighted=check.party_weighted)
    request = standard_rolls.request_for(
        fighter.turn.movement, sheet, StandardRoll(skill, options=options)
    )
    roll = throw(request, fighter.name, sheet.settings, runner.roller.recorder)
    defender = Defender(fighter.identity, fighter.name, Defence(skill, roll.total, True), roll)
    after = runner.rolled(standard_rolls.use_of(sheet, skill))
    if isinstance(after, Combatant) and not defending:  # T9
        return replace(after, has_rolled=True), defender
    return after, defender

"""S6 on the target's side: what comes of a move that a sheet has aimed, by the rules of a fight."""

from dataclasses import replace
from typing import TypeVar

from tankards.mechanics.errors import refuse
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.mechanics.limited_uses import with_use
from tankards.mechanics.rolls import Roll
from tankards.mechanics.tricks import TrickAttack
from tankards.model.asking.resisting import resist
from tankards.model.character.state import Character
from tankards.model.content.profile import DEFENSE
from tankards.model.encounter.play.strikes import strike
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.results import Opposed
from tankards.model.scenes.aiming import AimedMove
from tankards.model.turn.runner import TurnRunner, having_given
from tankards.model.turn.vitals_events import hit_for

F = TypeVar("F", bound=Character | Combatant)


def resolve(aimed: AimedMove, actor: TurnRunner[F], target: TurnRunner[F]) -> tuple[F, F]:
    """Log the verdict, and land what a success gives. Return the actor and the target afterwards.

    What shows the target's numbers is secret if its own rolls are.
    """
    giver, bearer, succeeds = actor.fighter, target.fighter, True
    for effect in aimed.move.lasting:
        refuse(giver.why_used_up_on(effect.limited, bearer))
    if aimed.roll:
        bearer, succeeds = _opposed(aimed, aimed.roll, actor, target)
    elif aimed.move.checks:
        bearer, succeeds = _checked(aimed, actor, target)
    if not succeeds:
        return giver, bearer
    if aimed.limited:
        counts = with_use(giver.vitals.use_counts, aimed.limited)
        giver = replace(giver, vitals=giver.vitals.counting(counts))
    for effect in aimed.move.lasting:
        bearer = target.then(bearer).receive(effect, giver)
        giver = having_given(giver, effect, bearer)
    return giver, bearer


def _opposed(
    aimed: AimedMove, roll: Roll, actor: TurnRunner[F], target: TurnRunner[F]
) -> tuple[F, bool]:
    """T2: the target's roll is the Break Point. An attack meets Defense, and deals its damage."""
    move = aimed.move
    bearer, defender = resist(target, DEFENSE if move.attack else aimed.against)
    assert defender.roll
    opposed = Opposed(roll, defender.roll, effect=move.on_hit)
    actor.roller.record(_title(aimed, target), opposed, secret=target.roller.secret)
    succeeds = roll.against(defender.roll.total).success
    if succeeds and move.effect.attack:
        bearer = _hit(bearer, move.effect.attack, actor, target, solid=False)
    return bearer, succeeds


def _checked(aimed: AimedMove, actor: TurnRunner[F], target: TurnRunner[F]) -> tuple[F, bool]:
    """C1: the check meets the target's passive value. An attack that hits deals its damage."""
    move, sheet = aimed.move, target.roller.sheet
    skill = sheet.best_defence_against(move.effect) if move.attack else aimed.against
    bearer, defence = target.defend(skill, attack=move.attack)
    struck = strike(move, defence, sheet)
    actor.roller.record(_title(aimed, target), struck, secret=target.roller.secret)
    if struck.success and move.effect.attack:
        solid = struck.margin >= sheet.settings.solid_hit
        bearer = _hit(bearer, move.effect.attack, actor, target, solid=solid)
    return bearer, struck.success


def _hit(
    bearer: F, attack: TrickAttack, actor: TurnRunner[F], target: TurnRunner[F], *, solid: bool
) -> F:
    dealt, armor = min(attack.damage, MAX_COUNTER), bearer.vitals.armor(bearer.profile)
    vitals = hit_for(target.roller, bearer.vitals, dealt, armor, actor.fighter.name)
    return target.then(replace(bearer, vitals=vitals)).be_hit(same_square=False, solid=solid)


def _title(aimed: AimedMove, target: TurnRunner[F]) -> str:
    return f"{aimed.move.name} against {target.fighter.name}"

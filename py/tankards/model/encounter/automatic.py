"""The commands that need nobody's choice, and that the GM's device gives by itself."""

from tankards.mechanics.moves import Move, Phase
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.flow import callers, uncalled
from tankards.model.encounter.state import Encounter
from tankards.model.encounter.waiting import defenders

_Last = commands.EncounterCommand | None


def next_automatic(
    encounter: Encounter,
    last: _Last,
    context: EncounterContext,
    *,
    foes_defend_unasked: bool = False,
) -> commands.EncounterCommand | None:
    """The command that follows by itself from the `last` one, if any.

    With no `last`, it is the one that was left undone for want of a physical die.
    """
    return (
        _start(encounter, last)
        or _unasked_defence(encounter, context, foes_defend_unasked)
        or _check(encounter, last)
        or _damage(encounter, last)
    )


def is_ready_to_check(move: Move) -> bool:
    """Whether a move has every defence, and waits only for its first check to be rolled."""
    defended = all(each.defence for each in move.targets)
    return move.phase is Phase.AIMING and defended and not move.announced


def _start(encounter: Encounter, last: _Last) -> commands.StartRound | None:
    """Start a round whose totals were asked of phones, once the last of them is in."""
    asked = encounter.awaits_totals or (
        encounter.started
        and not encounter.acting
        and isinstance(last, commands.RollTotal | commands.CallTotal | None)
        and any(each.is_live for each in callers(encounter))
    )
    return (
        commands.StartRound() if asked and encounter.standing and not uncalled(encounter) else None
    )


def _unasked_defence(
    encounter: Encounter, context: EncounterContext, every_foe: bool
) -> commands.ChooseDefence | commands.RollDefense | None:
    actor = encounter.acting
    played_here = (each for each in defenders(encounter) if each.turn.mode is PlayMode.HERE)
    unasked = (each for each in played_here if each.defends_unasked or (every_foe and each.foe))
    who = next(unasked, None)
    if who and encounter.open_attack:
        return commands.RollDefense(who.id)
    if who and actor and (move := actor.turn.move) and move.attack:
        skill = context.sheet(encounter, who).best_defence_against(move.effect)
        return commands.ChooseDefence(actor.id, who.id, skill)
    return None


def _check(encounter: Encounter, last: _Last) -> commands.Act | None:
    """Roll the check of a combatant that is played here, once the last defence is chosen."""
    actor = encounter.acting
    move = actor.turn.move if actor else None
    if not (actor and move and isinstance(last, commands.ChooseDefence | None)):
        return None
    ready = actor.turn.mode is PlayMode.HERE and is_ready_to_check(move)
    return commands.Act(actor.id, steps.RollCheck()) if ready else None


def _damage(encounter: Encounter, last: _Last) -> commands.ApplyDamage | None:
    """Apply a hit that a live combatant deals or takes."""
    if not encounter.hits or encounter.confirms_hits or isinstance(last, commands.AdjustDamage):
        return None
    hit = encounter.hits[0]
    attacker, victim = encounter.find(hit.attacker), encounter.get(hit.target)
    live = victim.is_live or (attacker is not None and attacker.is_live)
    return commands.ApplyDamage() if live and hit.damage is not None else None

"""Whom a fight is waiting for: defenders, and players who owe a total."""

from tankards.mechanics.moves import Phase
from tankards.model.encounter.play.flow import uncalled
from tankards.model.encounter.play.moves import room_for_targets
from tankards.model.encounter.state import Combatant, Encounter


def defenders(encounter: Encounter) -> tuple[Combatant, ...]:
    """Those who are asked how they defend. Nobody is while more targets may still be added."""
    if encounter.open_attack:
        return (encounter.get(encounter.open_attack.target),)
    actor = encounter.acting
    move = actor.turn.move if actor else None
    if not encounter.game.has.passives:  # S7: there is no defence to choose before the check
        return ()
    if not (actor and move and move.phase is Phase.AIMING) or room_for_targets(actor) > 0:
        return ()
    return tuple(encounter.get(each.id) for each in move.targets if not each.defence)


def asked_for_totals(encounter: Encounter) -> list[Combatant]:
    """Those whose initiative or Reflexes the next round is waiting for."""
    return uncalled(encounter) if encounter.is_on and not encounter.acting else []

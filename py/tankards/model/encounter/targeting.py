"""Who can act in a fight, and at whom, in either game."""

from dataclasses import replace

from tankards.mechanics.errors import IllegalMove, refuse, require_whole
from tankards.mechanics.field_types import MAX_VALUE
from tankards.mechanics.limited_uses import Limited
from tankards.mechanics.moves import Target
from tankards.model.encounter.namesakes import with_hidden
from tankards.model.encounter.state import Combatant, Encounter


def why_not_act(encounter: Encounter, actor: Combatant) -> str | None:
    if not encounter.started:
        return "The fight has not started."
    return f"{actor.name} is defeated." if actor.defeated else None


def why_awaiting_defense(encounter: Encounter) -> str | None:
    """Why the turn cannot go on yet: a T&B attack is waiting for its Defense roll."""
    attack = encounter.open_attack
    return f"{encounter.get(attack.target).name} has yet to roll Defense." if attack else None


def aim(
    encounter: Encounter,
    actor: Combatant,
    target_id: str,
    distance: int = 0,
    limited: Limited | None = None,
) -> Target:
    """Make a target of someone else who is standing. The map's distance wins over `distance`."""
    target = encounter.get(target_id)
    refuse(actor.why_used_up_on(limited, target))
    if target.defeated or target.id == actor.id:
        raise IllegalMove(f"{target.name} cannot be the target.")
    require_whole("A distance", distance, 0, MAX_VALUE)
    on_map = encounter.distance(actor, target)
    return Target(target.id, distance if on_map is None else on_map)


def revealed(encounter: Encounter, *ids: str) -> Encounter:
    """The encounter with these combatants no longer hidden."""
    for each in ids:
        encounter = with_hidden(encounter, encounter.get(each), False)
    return encounter


def with_targets(actor: Combatant, targets: tuple[Target, ...]) -> Combatant:
    """The actor with its open move, if it has one, aimed at these."""
    move = actor.turn.move and replace(actor.turn.move, targets=targets)
    return replace(actor, turn=replace(actor.turn, move=move))


def aimed_at(
    encounter: Encounter, actor: Combatant, targets: tuple[Target, ...], *, attacks: bool
) -> Encounter:
    """The encounter as a move starts: its targets are no longer hidden, and nor is an attacker."""
    if attacks and not targets:
        raise IllegalMove("An attack needs a target.")
    return revealed(encounter, *(each.id for each in targets), *[actor.id] * attacks)


def why_not_initiative(encounter: Encounter) -> str | None:
    """C8 ruling: an interrupt happens only between actions."""
    acting = encounter.acting
    if acting and acting.turn.move and acting.turn.mid_action:
        # The move may be secret, and every device gets the reason for a refusal.
        return f"Wait until {'the GM' if acting.hidden else acting.name} has finished."
    return None


def why_not_attack(encounter: Encounter, actor: Combatant) -> str | None:
    """T8 and S7: an attack is made on one's own turn, one at a time, and not after a Trick."""
    if not actor.turn.acting:
        return f"It is not {actor.name}'s turn."
    tried = actor.has_tried_trick and f"A Trick has taken the place of {actor.name}'s attack."
    return why_awaiting_defense(encounter) or tried or None


def why_not_trick(encounter: Encounter, actor: Combatant) -> str | None:
    """S7: a Trick takes the place of the round's attack."""
    attacked = actor.has_attacked and f"{actor.name} has already attacked this round."
    return why_not_attack(encounter, actor) or attacked or None


def starting_move(encounter: Encounter, actor: Combatant) -> Combatant:
    """The actor as a move starts. Where no action pays for it, the round's attack does (S7)."""
    if encounter.game.has.actions:
        return actor
    refuse(why_not_trick(encounter, actor))
    return replace(actor, has_rolled=True, has_tried_trick=True)

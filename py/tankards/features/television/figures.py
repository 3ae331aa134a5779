"""Someone on the television: a combatant, a member of the party, or a person in the scene."""

from dataclasses import dataclass

from tankards.features.combat.order.rows import turn_status
from tankards.features.television.state import TelevisionState
from tankards.model.basics.emblems import Emblem
from tankards.model.content.profile import emblem_of
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.visibility import Hurt, SeenFight
from tankards.model.scenes.seen_people import SeenPerson
from tankards.ui.wording.conditions import chip_text


@dataclass(frozen=True)
class ShownPerson:
    """Someone on screen, with their current and full `health`, or only how `hurt` they look."""

    id: str
    name: str
    emblem: Emblem
    foe: bool = False
    health: tuple[int, int] | None = None
    hurt: Hurt | None = None
    conditions: tuple[str, ...] = ()
    count: int | None = None
    status: str = ""  # as `turn_status` gives it
    is_down: bool = False


def on_screen(state: TelevisionState) -> list[ShownPerson]:
    """List those whose Health is shown."""
    return combatants(state.fight) if state.fight else party(state)


def combatants(seen: SeenFight) -> list[ShownPerson]:
    """List a fight's combatants in its order."""
    return [_combatant(seen, seen.encounter.get(each)) for each in seen.order]


def party(state: TelevisionState) -> list[ShownPerson]:
    return [
        ShownPerson(
            it.id, it.name, it.emblem, health=(it.health, it.full_health), is_down=it.health <= 0
        )
        for it in state.party
    ]


def person(seen: SeenPerson) -> ShownPerson:
    conditions = tuple(chip_text(each.condition) for each in seen.conditions)
    return ShownPerson(seen.id, seen.name, seen.emblem or Emblem(), conditions=conditions)


def _combatant(seen: SeenFight, who: Combatant) -> ShownPerson:
    hurt = seen.hurt.get(who.id)
    return ShownPerson(
        who.id,
        who.name,
        emblem_of(who.profile),
        who.foe,
        None if hurt else (who.health, who.profile.health),
        hurt,
        tuple(chip_text(each.condition) for each in who.vitals.conditions),
        who.turn.count if who.turn.fighting else None,
        turn_status(seen.encounter, who, seen.next_up) if seen.encounter.started else "",
        who.defeated,
    )

"""Someone whom a sheet can aim at, as much as a player may know of them."""

from dataclasses import dataclass

from tankards.mechanics.field_types import DocumentId, SavedText
from tankards.model.basics.emblems import Emblem
from tankards.model.character.state import Character
from tankards.model.content.profile import emblem_of
from tankards.model.turn.vitals import Conditions, without_givers

MAX_IN_SCENE = 12


@dataclass(frozen=True)
class SeenPerson:
    """A name, an emblem and conditions. It has no field for any number of theirs."""

    id: DocumentId
    name: SavedText
    emblem: Emblem | None = None
    conditions: Conditions = ()


def seen_person(character: Character) -> SeenPerson:
    emblem, conditions = emblem_of(character.profile), without_givers(character.vitals.conditions)
    return SeenPerson(character.id, character.name, emblem, conditions)

"""A member of the party, as much as the whole table may know of them outside a fight."""

from dataclasses import dataclass

from tankards.mechanics.field_types import DocumentId, SavedText
from tankards.model.basics.emblems import Emblem
from tankards.model.character.state import Character
from tankards.model.content.profile import emblem_of


@dataclass(frozen=True)
class PartyMember:
    """A name, an emblem and Health. It has no conditions, whose end can betray a secret roll."""

    id: DocumentId
    name: SavedText
    emblem: Emblem
    health: int
    full_health: int


def party_member(character: Character) -> PartyMember:
    profile = character.profile
    return PartyMember(
        character.id, character.name, emblem_of(profile), character.health, profile.health
    )

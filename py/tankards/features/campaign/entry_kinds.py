"""What each of a campaign's lists is called on screen."""

from dataclasses import dataclass
from typing import assert_never

from tankards.model.content.entry_kinds import EntryKind


@dataclass(frozen=True)
class KindNames:
    """The title of a list, and the word for one of its entries."""

    title: str
    one: str


def names_of(kind: EntryKind) -> KindNames:
    match kind:
        case EntryKind.SKILLS:
            return KindNames("Skills", "skill")
        case EntryKind.FEATS:
            return KindNames("Feats", "feat")
        case EntryKind.TRICKS:
            return KindNames("Tricks", "Trick")
        case EntryKind.CONDITIONS:
            return KindNames("Conditions", "condition")
        case EntryKind.CHARACTERS:
            return KindNames("Ready characters", "ready character")
        case EntryKind.FOES:
            return KindNames("Foes", "foe")
        case EntryKind.ENCOUNTERS:
            return KindNames("Sample encounters", "sample encounter")
        case _:
            assert_never(kind)

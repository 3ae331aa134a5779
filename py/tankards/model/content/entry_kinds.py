"""The kinds of entry that a campaign lists."""

from enum import StrEnum
from typing import assert_never

from tankards.mechanics.conditions import Condition
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.tricks import Trick
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile
from tankards.model.content.sample_encounters import SampleEncounter

CampaignEntry = Skill | Feat | Trick | Condition | Profile | SampleEncounter


class EntryKind(StrEnum):
    """One of a campaign's lists. The value is its name in a file and in an address."""

    SKILLS = "skills"
    FEATS = "feats"
    TRICKS = "tricks"
    CONDITIONS = "conditions"
    CHARACTERS = "characters"
    FOES = "foes"
    ENCOUNTERS = "encounters"


def entries_of(content: Content, kind: EntryKind) -> tuple[CampaignEntry, ...]:
    """Return the list of that kind. Only a campaign has characters, foes and encounters."""
    match kind:
        case EntryKind.SKILLS:
            return content.skills
        case EntryKind.FEATS:
            return content.feats
        case EntryKind.TRICKS:
            return content.tricks
        case EntryKind.CONDITIONS:
            return content.conditions
        case EntryKind.CHARACTERS:
            return content.characters if isinstance(content, Campaign) else ()
        case EntryKind.FOES:
            return content.foes if isinstance(content, Campaign) else ()
        case EntryKind.ENCOUNTERS:
            return content.encounters if isinstance(content, Campaign) else ()
        case _:
            assert_never(kind)

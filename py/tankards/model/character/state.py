"""A saved character."""

from dataclasses import dataclass, field
from typing import Annotated

from tankards.mechanics.field_types import ById, FromZero, SavedText, Time
from tankards.mechanics.marks import StoredAs
from tankards.model.character.journal import JournalEntry
from tankards.model.content.campaign import Campaign, outline_of
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet
from tankards.model.turn.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Character(Fighter):
    """A fighter that is saved on a device, with copies of all that it uses of its campaign."""

    campaign: SavedText
    game: Game
    cached_content: Annotated[Content, StoredAs("kept")] = field(default_factory=Content)
    foe: bool = False  # taken from a campaign's foes
    as_of: Time = 0  # when a received copy was sent, in seconds since 1970
    outline: Campaign | None = None  # the campaign's settings and skills, as last seen
    journal: ById[JournalEntry] = ()  # oldest first
    levels_waiting: FromZero = 0  # given by the GM, and not yet taken
    levelling: bool = False  # the last level's ranks and feats are still being chosen

    @property
    def is_foe_or_monster(self) -> bool:
        """Whether it is the GM's, and so joins a fight as a foe and is in no party."""
        return self.foe or self.profile.short


def new_character(character_id: str, profile: Profile, campaign: Campaign) -> Character:
    return Character(
        character_id,
        profile,
        campaign=campaign.id,
        game=campaign.game,
        cached_content=Sheet(profile, Content(), campaign).content_used(),
        outline=outline_of(campaign),
    )

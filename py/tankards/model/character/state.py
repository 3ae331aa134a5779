"""A saved character."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from tankards.mechanics.field_types import (
    WRITING,
    ById,
    FromOne,
    FromZero,
    Highest,
    InParts,
    Local,
    Quiet,
    SavedText,
    Time,
    Value,
    Word,
)
from tankards.mechanics.marks import SortedBy, StoredAs
from tankards.model.character.belongings import Belongings
from tankards.model.character.journal import JournalEntry
from tankards.model.content.campaign import Campaign, outline_of
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet
from tankards.model.turn.fighter import Fighter


@dataclass(frozen=True)
class LevelChoice:
    """S4: a skill whose rank was changed with a level, or else a feat that was taken with it.

    It holds the earlier rank, not the gain, so that a choice made on two copies counts once.
    """

    level: FromOne
    skill: Word = ""
    rank_before: Value | None = None  # None if the skill had no rank of its own
    feat: Word = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return str(self.level), self.skill, self.feat


@dataclass(frozen=True, kw_only=True)
class Character(Fighter):
    """A fighter that is saved on a device, with copies of all that it uses of its campaign."""

    campaign: SavedText
    game: Game
    foe: bool = False  # taken from a campaign's foes
    journal: Annotated[ById[JournalEntry], SortedBy("at"), WRITING] = ()
    belongings: InParts[Belongings] = field(default_factory=Belongings)
    level_granted: Highest[FromZero] = 0  # S4: the level that the GM lets it reach
    levelling: Quiet[bool] = False  # the last level's ranks and feats are still being chosen
    level_choices: Quiet[Annotated[tuple[LevelChoice, ...], SortedBy("key")]] = ()
    # The rest is this device's own, like the turn.
    cached_content: Local[Annotated[Content, StoredAs("kept")]] = field(default_factory=Content)
    outline: Local[Campaign | None] = None  # the campaign's settings and skills, as last seen
    is_copy: Local[bool] = False  # it is someone else's, as a player's is on the GM's device
    sent_at: Local[Time] = 0  # when its owner last sent it here, in seconds since 1970
    # What the GM has changed and the player has yet to read, in a line for each path.
    news: Local[Mapping[str, SavedText]] = field(default_factory=dict)

    @property
    def levels_waiting(self) -> int:
        """How many levels have been granted and not yet taken."""
        return max(0, self.level_granted - self.profile.level)

    @property
    def next_level_to_grant(self) -> int:
        return max(self.level_granted, self.profile.level) + 1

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

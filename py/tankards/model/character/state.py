"""A saved character."""

from dataclasses import dataclass, field

from tankards.mechanics.rounds import Movement
from tankards.model.basics.field_names import stored_as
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

    campaign: str
    game: Game
    cached_content: Content = field(default_factory=Content, metadata=stored_as("kept"))
    foe: bool = False  # taken from a campaign's foes
    movement: Movement = Movement.WALK  # T9, until the player sets another band
    as_of: int = 0  # when a received copy was sent, in seconds since 1970
    outline: Campaign | None = None  # the campaign's settings and skills, as last seen
    journal: tuple[JournalEntry, ...] = ()  # oldest first
    levels_waiting: int = 0  # given by the GM, and not yet taken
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

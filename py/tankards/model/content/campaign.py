"""A campaign: one game's settings and content, and the changes that anyone at a table can make."""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import ClassVar, assert_never

from tankards.mechanics.settings import DEFAULTS, Settings
from tankards.model.basics.field_names import stored_as
from tankards.model.basics.limits import MAX_NAME, MAX_TEXT, require_length
from tankards.model.content.budget import Armor, Budget, Rest, Weapon
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile
from tankards.model.content.sample_encounters import SampleEncounter, with_only

# The app ships these, so an edit to one goes into a copy.
STARTERS = ("avatar", "tankards")


class OwnEdits(Enum):
    """Whether a revision was written on this device, and whether it has left it."""

    NONE = "none"
    DRAFT = "draft"
    SENT = "sent"


@dataclass(frozen=True)
class News:
    """What a revision brought, in its author's words. A sheet cannot see additions by itself."""

    revision: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Campaign(Content):
    """One game's settings, content, ready characters, foes and samples, at one revision."""

    id: str
    name: str
    game: Game
    revision: int = 1
    based_on: str = ""  # the campaign that this was first copied from
    about: str = ""
    note: str = ""
    show_odds: bool = True
    news: tuple[News, ...] = ()
    settings: Settings = DEFAULTS
    budget: Budget | None = None
    rests: tuple[Rest, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armor: tuple[Armor, ...] = ()
    characters: tuple[Profile, ...] = ()
    foes: tuple[Profile, ...] = ()
    encounters: tuple[SampleEncounter, ...] = ()
    # The rest is what one device remembers of it. `exported` leaves that out.
    own_edits: OwnEdits = OwnEdits.NONE
    # The last revision that was written here and sent, so that no number is given out twice.
    last_sent: int = field(default=0, metadata=stored_as("sent"))
    # It was made from a starter's edited file, and the next import of that file updates it.
    from_starter_file: bool = False

    @property
    def has_tricks(self) -> bool:
        """Whether feats and Tricks are part of it, even if none is written yet."""
        return self.game.has.tricks

    @property
    def has_levels(self) -> bool:
        """Whether its characters have a level, even if no budget says what one brings."""
        return self.game.has.levels

    @property
    def is_draft(self) -> bool:
        return self.own_edits is OwnEdits.DRAFT


@dataclass(frozen=True)
class SetNote:
    """Replace the table note."""

    kind: ClassVar[str] = "set-table-note"
    text: str


@dataclass(frozen=True)
class SetSettings:
    """Replace every Setting of the rules."""

    kind: ClassVar[str] = "set-settings"
    settings: Settings


@dataclass(frozen=True)
class ShowOdds:
    """Show or hide the odds beside each choice in play."""

    kind: ClassVar[str] = "show-odds"
    shown: bool


CampaignCommand = SetNote | SetSettings | ShowOdds


def apply(campaign: Campaign, command: CampaignCommand) -> Campaign:
    match command:
        case SetNote(text):
            require_length("The table note", text, MAX_TEXT)
            return replace(campaign, note=text)
        case SetSettings(settings):
            return replace(campaign, settings=settings)
        case ShowOdds(shown):
            return replace(campaign, show_odds=shown)
        case _:
            assert_never(command)


def own_copy(original: Campaign, new_id: str, name: str) -> Campaign:
    """A first draft under its own id, with which the original's next revision cannot collide."""
    return replace(
        exported(original),
        id=new_id,
        name=name[:MAX_NAME],
        revision=1,
        news=(),
        based_on=original.based_on or original.id,
        own_edits=OwnEdits.DRAFT,
    )


def exported(campaign: Campaign) -> Campaign:
    """The campaign as a file or link holds it, without what one device remembers of it."""
    return replace(campaign, own_edits=OwnEdits.NONE, last_sent=0, from_starter_file=False)


def outline_of(campaign: Campaign) -> Campaign:
    """What a sheet needs of a campaign besides its own feats and Tricks."""
    return replace(
        without_foes(exported(campaign)), feats=(), tricks=(), conditions=(), characters=(), news=()
    )


def with_budget_of(campaign: Campaign, other: Campaign) -> Campaign:
    """The campaign with another's budget, rests, weapons and armour."""
    return replace(
        campaign, budget=other.budget, rests=other.rests, weapons=other.weapons, armor=other.armor
    )


def without_budget(campaign: Campaign) -> Campaign:
    """The campaign with no budget, rests, weapons or armour."""
    return replace(campaign, budget=None, rests=(), weapons=(), armor=())


def without_foes(campaign: Campaign) -> Campaign:
    """The players' copy, which also lacks the sample encounters that the foes are in."""
    return replace(campaign, foes=(), encounters=())


def keeping_foes(arriving: Campaign, held: Campaign) -> Campaign:
    """The arriving campaign, with the held one's foes if it is a players' copy that has none."""
    if arriving.foes or not held.foes:
        return arriving
    samples = arriving.encounters or held.encounters
    return with_samples_mended(replace(arriving, foes=held.foes, encounters=samples))


def with_samples_mended(campaign: Campaign) -> Campaign:
    """The campaign, with any foe or ready character that it has lost taken out of its samples."""
    foes, ready = {each.id for each in campaign.foes}, {each.id for each in campaign.characters}
    samples = tuple(with_only(each, foes, ready) for each in campaign.encounters)
    return replace(campaign, encounters=samples)

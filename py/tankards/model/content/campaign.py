"""A campaign, the commands that anyone at a table can give it, and its partial copies."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Annotated, ClassVar, assert_never

from tankards.mechanics.feats import Skill
from tankards.mechanics.field_types import (
    FOES,
    MAX_NAME,
    MAX_TEXT,
    About,
    Count,
    Entries,
    Highest,
    InParts,
    Items,
    Listed,
    Local,
    Name,
    Public,
    Text,
    Word,
)
from tankards.mechanics.marks import Between, Filled, Length, StoredAs, Strictness, View
from tankards.mechanics.settings import DEFAULTS, Settings
from tankards.model.basics.limits import require_length
from tankards.model.basics.redaction import redacted
from tankards.model.content.budget import Armor, Budget, Rest, Weapon
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import SHORT_SHEET, Profile
from tankards.model.content.sample_encounters import SampleEncounter, with_only

# The app ships these, so an edit to one goes into a copy.
STARTERS = ("avatar", "tankards")
MAX_REVISION = 999_999
MAX_DIGESTS = 10_000  # of eight letters each, which is more than a campaign can have entries
MAX_HISTORY = 2_000_000  # characters, which is all that a file can hold


class OwnEdits(Enum):
    """Whether a revision was written on this device, and whether it has left it."""

    NONE = "none"
    DRAFT = "draft"
    SENT = "sent"


@dataclass(frozen=True)
class News:
    """The author's note on what a revision added, which a sheet cannot work out by itself."""

    revision: Annotated[int, Between(1, MAX_REVISION)]
    text: Annotated[About, Filled()]

    @property
    def key(self) -> tuple[str, str]:
        return str(self.revision), self.text


@dataclass(frozen=True)
class PublishedFoes:
    """The foes and sample encounters of a revision that was published without them."""

    revision: Count
    foes: Entries[Profile] = ()
    encounters: Entries[SampleEncounter] = ()


@dataclass(frozen=True)
class PublishedHistory:
    """The dots in a published campaign file, by which it merges like any other copy."""

    dots: Annotated[str, Length(MAX_HISTORY, Strictness.SAVED)]  # as JSON
    digests: Annotated[str, Length(MAX_HISTORY, Strictness.SAVED)]  # of its values as published


@dataclass(frozen=True, kw_only=True)
class Campaign(Content):
    """One game's settings, content, ready characters, foes and samples, at one revision."""

    id: Public[Annotated[Name, Length(MAX_NAME, Strictness.SAVED)]]
    name: Public[Name]
    game: Public[Game]
    revision: Public[Highest[Annotated[Count, Between(1, MAX_REVISION, Strictness.FINISHED)]]] = 1
    based_on: Public[Word] = ""  # the campaign that this was first copied from
    about: Public[About] = ""
    note: Public[Text] = ""
    show_odds: Public[bool] = True
    with_tricks: Public[bool] = False  # S7: it has feats and Tricks, though it may list none
    news: Public[Listed[News]] = ()
    settings: Public[InParts[Settings]] = DEFAULTS
    budget: Public[Budget | None] = None
    rests: Public[Items[Rest]] = ()
    weapons: Public[Items[Weapon]] = ()
    armor: Public[Items[Armor]] = ()
    characters: Public[Entries[Profile]] = ()
    foes: Annotated[Entries[Profile], FOES] = ()
    encounters: Annotated[Entries[SampleEncounter], FOES] = ()
    # The rest is what one device remembers of it. `exported` leaves that out.
    own_edits: Local[OwnEdits] = OwnEdits.NONE
    # The last revision that was written here and sent, so that no number is given out twice.
    last_sent: Local[Annotated[Count, StoredAs("sent")]] = 0
    # It was made from a starter's edited file, and the next import of that file updates it.
    from_starter_file: Local[bool] = False
    # For going back to the site's copy.
    published_foes: Local[Listed[PublishedFoes]] = field(default=(), compare=False)
    # Digests of the values that its edits began from, by which the site's changes are told.
    known_values: Local[Annotated[str, Length(9 * MAX_DIGESTS, Strictness.SAVED)]] = field(
        default="", compare=False
    )
    # Only a file has this, and so the site's copy.
    history: Local[PublishedHistory | None] = field(default=None, compare=False)

    @property
    def has_tricks(self) -> bool:
        """Whether feats and Tricks are part of it, even if none is written yet."""
        return self.game.has.always_tricks or self.with_tricks or bool(self.feats or self.tricks)

    @property
    def has_advantages(self) -> bool:
        """Whether its characters have advantages, which in T&B only a feat's needs bring in."""
        return self.game.has.always_tricks or any(each.needs.advantages for each in self.feats)

    @property
    def has_levels(self) -> bool:
        """Whether its characters have a level."""
        return self.game.has.always_levels or bool(self.budget and self.budget.levels)

    @property
    def has_own_edits(self) -> bool:
        """Whether it has edits that were made on this device, and that the site lacks."""
        return self.own_edits is not OwnEdits.NONE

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
    """Copy a campaign as a first draft under a new id, so that the two are revised apart."""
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
    return replace(
        campaign,
        own_edits=OwnEdits.NONE,
        last_sent=0,
        from_starter_file=False,
        published_foes=(),
        known_values="",
        history=None,
    )


def outline_of(campaign: Campaign) -> Campaign:
    """The part of a campaign that a character keeps a copy of: its settings, skills and budget."""
    whole = allowing_tricks(campaign) if campaign.has_tricks else campaign
    return replace(
        without_foes(exported(whole)), feats=(), tricks=(), conditions=(), characters=(), news=()
    )


def allowing_tricks(campaign: Campaign) -> Campaign:
    """S7: the campaign with feats and Tricks as a part of it, whether or not it lists any."""
    return campaign if campaign.game.has.always_tricks else replace(campaign, with_tricks=True)


def with_budget_of(campaign: Campaign, other: Campaign) -> Campaign:
    """The campaign with another's budget, rests, weapons and armor."""
    return replace(
        campaign, budget=other.budget, rests=other.rests, weapons=other.weapons, armor=other.armor
    )


def without_budget(campaign: Campaign) -> Campaign:
    """The campaign with no budget, rests, weapons or armor."""
    return replace(campaign, budget=None, rests=(), weapons=(), armor=())


def without_foes(campaign: Campaign) -> Campaign:
    """The players' copy: only what is marked public, so no foes or sample encounters.

    Ready characters go whole, since a player who takes one owns all of that sheet.
    """
    return redacted(campaign, View.SENT, characters=campaign.characters)


def changeable_skills(campaign: Campaign) -> Mapping[str, Skill]:
    """Return the skills that a condition can name: the campaign's, and those of its monsters."""
    monsters = SHORT_SHEET if campaign.game.has.monsters else ()
    only_theirs = {each.id: each for each in monsters if each.id not in campaign.skills_by_id}
    return {**campaign.skills_by_id, **only_theirs}


def keeping_foes(arriving: Campaign, held: Campaign) -> Campaign:
    """Give an arriving players' copy the foes of the `held` campaign that it replaces."""
    if arriving.foes or not held.foes:
        return arriving
    samples = arriving.encounters or held.encounters
    return with_samples_mended(replace(arriving, foes=held.foes, encounters=samples))


def with_samples_mended(campaign: Campaign) -> Campaign:
    """Take foes and ready characters that no longer exist out of the sample encounters."""
    foes, ready = {each.id for each in campaign.foes}, {each.id for each in campaign.characters}
    samples = tuple(with_only(each, foes, ready) for each in campaign.encounters)
    return replace(campaign, encounters=samples)

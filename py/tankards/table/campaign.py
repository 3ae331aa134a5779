"""A campaign: one game's settings and content, and the changes a table can make to it."""

from dataclasses import dataclass, replace

from tankards.mechanics.settings import DEFAULTS, Settings
from tankards.table.library import Library
from tankards.table.limits import MAX_TEXT, require_length
from tankards.table.profile import Game, Profile


@dataclass(frozen=True, kw_only=True)
class Campaign(Library):
    id: str
    name: str
    game: Game
    revision: int = 1
    based_on: str = ""  # the hosted campaign that this is an edited copy of
    about: str = ""
    note: str = ""
    show_odds: bool = True
    settings: Settings = DEFAULTS
    characters: tuple[Profile, ...] = ()
    foes: tuple[Profile, ...] = ()


@dataclass(frozen=True)
class SetNote:
    text: str


@dataclass(frozen=True)
class SetSettings:
    settings: Settings


@dataclass(frozen=True)
class ShowOdds:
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


def own_copy(hosted: Campaign, new_id: str) -> Campaign:
    """An edited campaign takes its own id, so the site's next version never collides with it."""
    name = f"{hosted.name} (our table)"
    return replace(hosted, id=new_id, name=name, revision=1, based_on=hosted.id)

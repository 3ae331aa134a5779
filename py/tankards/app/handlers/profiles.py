"""Editing a profile wherever it is kept: on a saved character, in a campaign, or in a draft."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeVar, assert_never

from tankards.app.app import App
from tankards.app.handlers import campaign_edits, campaigns, characters
from tankards.app.history import Change
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.origin import Origin
from tankards.model.character.edits import Edit, SetEmblem, edited
from tankards.model.character.levels import with_numbers_following
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Profile, named
from tankards.model.content.sheet import Sheet

T = TypeVar("T")

_NO_COPIES = Content()
_NOBODY = Profile("", "A trial")  # the name shows where a Trick is tried in the editor


@dataclass(frozen=True)
class OnCharacter:
    """The location of a saved character's profile."""

    character: str


@dataclass(frozen=True)
class InCampaign:
    """The location of a campaign's ready character or, with `foe`, of one of its foes."""

    campaign: str
    profile: str
    foe: bool


@dataclass(frozen=True)
class InDraft:
    """The location of a character that is being made, or with `short` of a monster.

    A draft is saved from its first edit, but is no character until it is finished.
    """

    campaign: str
    short: bool = False

    @property
    def id(self) -> str:
        return f"{'monster' if self.short else 'character'}:{self.campaign}"


ProfileLocation = OnCharacter | InCampaign | InDraft


def ready_sheet(campaign: Campaign, profile: Profile) -> Sheet:
    """Read one of a campaign's ready characters or foes as a sheet."""
    return characters.read_sheet(profile, _NO_COPIES, campaign)


def blank_sheet(campaign: Campaign) -> Sheet:
    """Return an empty sheet, for views that need only a campaign's names for things."""
    return ready_sheet(campaign, _NOBODY)


def sheet_at(app: App, location: ProfileLocation) -> Sheet:
    """Read the profile at a location as it is saved, or refuse if it is gone."""
    match location:
        case OnCharacter(character_id):
            return characters.sheet_of(app, characters.required(app, character_id))
        case InCampaign(campaign_id, profile_id, foe):
            campaign = campaigns.required(app, campaign_id)
            return ready_sheet(campaign, characters.ready_profile(campaign, profile_id, foe))
        case InDraft(campaign_id, short):
            from tankards.model.making.options import starting_profile  # a start never needs it

            campaign = campaigns.required(app, campaign_id)
            saved = app.store.drafts.reload(location.id)
            return ready_sheet(campaign, saved or starting_profile(campaign, short=short))
        case _:
            assert_never(location)


def change(app: App, location: ProfileLocation, edit: Edit) -> None:
    """Apply an edit to the profile at a location, and save it."""
    match location:
        case OnCharacter(character_id):
            characters.command(app, character_id, edit)
        case InCampaign():
            before = sheet_at(app, location).profile
            merge_key, profile = characters.merge_key_of(edit, before), edited(before, edit)
            save_in_campaign(app, location, profile, merge_key and (location.profile, merge_key))
        case InDraft():
            merge_key = characters.merge_key_of(edit, sheet_at(app, location).profile)
            edit_draft(app, location, [edit], merge_key and (location.id, merge_key))
        case _:
            assert_never(location)


def write(
    app: App, location: ProfileLocation, edit_of: Callable[[T, str], Edit], subject: T, text: str
) -> None:
    """Apply the edit `edit_of(subject, text)`, for text that was typed into a field."""
    change(app, location, edit_of(subject, text))


def use_photo(app: App, location: ProfileLocation, photo: str) -> None:
    """Set a profile's photo. Its sign is kept, for devices that do not get the photo."""
    if not photo:
        raise IllegalMove("That file is not a picture that this browser can read. Try a JPEG.")
    change(app, location, SetEmblem(sheet_at(app, location).profile.emblem, photo))


def edit_draft(
    app: App, location: InDraft, edits: Iterable[Edit], merge_key: Hashable = None
) -> None:
    """Apply edits to a draft as one step of undo. Its Health and initiative follow its ranks."""
    sheet, drafts = sheet_at(app, location), app.store.drafts
    profile = with_numbers_following(sheet, reduce(edited, edits, sheet.profile))
    change = Change(drafts, location.id, drafts.get(location.id), profile)
    app.commit("Edit the new character", change, merge_key=merge_key)


def save_in_campaign(
    app: App, location: InCampaign, profile: Profile, merge_key: Hashable = None
) -> None:
    """Save a changed or new profile in its campaign, marked as the table's own work."""
    campaign = campaigns.required(app, location.campaign)
    listed = campaign.foes if location.foe else campaign.characters
    if profile in listed:
        return
    by_id = {each.id: each for each in (*listed, replace(profile, origin=Origin.OWN))}
    listed = tuple(by_id.values())
    after = replace(campaign, foes=listed) if location.foe else replace(campaign, characters=listed)
    campaign_edits.save(app, after, f"Edit {named(profile.name)}", merge_key)

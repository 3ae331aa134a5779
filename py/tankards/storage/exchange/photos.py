"""Taking the photos out of an export, as a link does, and putting back those that a device has."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import assert_never

from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.model.content.profile import Profile, without_photo
from tankards.storage.exchange.backup import Backup
from tankards.storage.exchange.exports import Export, SentCampaign, SentCharacter


def without_photos(export: Export) -> Export:
    """Return an export that holds only the id of each photo."""
    return _with_each_profile(export, without_photo)


def with_photos(export: Export, by_id: Mapping[str, str]) -> Export:
    """Put back into an export each photo that it names and `by_id` has.

    So a character that goes to the GM as a link, and comes back, does not lose its photo.
    """

    def restored(profile: Profile) -> Profile:
        return replace(profile, photo=by_id[profile.photo]) if profile.photo in by_id else profile

    return _with_each_profile(export, restored) if by_id else export


def _with_each_profile(export: Export, change: Callable[[Profile], Profile]) -> Export:
    """Change each profile that can hold a photo. A combatant's never does."""

    def character(old: Character) -> Character:
        return replace(old, profile=change(old.profile))

    def campaign(old: Campaign) -> Campaign:
        ready, foes = tuple(map(change, old.characters)), tuple(map(change, old.foes))
        earlier = (replace(it, foes=tuple(map(change, it.foes))) for it in old.published_foes)
        return replace(old, characters=ready, foes=foes, published_foes=tuple(earlier))

    match export:
        case SentCharacter():
            return replace(export, character=character(export.character))
        case SentCampaign():
            return replace(export, campaign=campaign(export.campaign))
        case Campaign():
            return campaign(export)
        case Backup():
            return replace(
                export,
                characters=tuple(map(character, export.characters)),
                campaigns=tuple(map(campaign, export.campaigns)),
            )
        case Pack():
            return export
        case _:
            assert_never(export)

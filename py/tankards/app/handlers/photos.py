"""Looking up photos by id, which is all that fights, the log and links hold of them."""

from tankards.app.app import App
from tankards.model.basics.emblems import is_photo_id, photo_id


def by_id(app: App) -> dict[str, str]:
    """Return every photo of this device's characters, and of the campaigns that it has."""
    profiles = [each.profile for each in app.store.characters.all()]
    for campaign in (*app.store.campaigns.all(), *app.hosted.values()):
        profiles += (*campaign.characters, *campaign.foes)
    photos = (each.photo for each in profiles if each.photo and not is_photo_id(each.photo))
    return {photo_id(each): each for each in photos}

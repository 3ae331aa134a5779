"""Following a peer from a starter to the copy that its first edit made."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.model.content.campaign import Campaign
from tankards.model.preferences import used
from tankards.storage.exchange.exports import Backup
from tankards.storage.merging.dots import BLANK


def follow(app: App, backup: Backup) -> None:
    """Make the move that a peer has made, before its documents are merged.

    So what was done here meanwhile moves too, as do a roll that is open and a live table.
    """
    store, left = app.store, backup.preferences.left_starters
    for copy in backup.campaigns:
        if copy.id in left and not campaigns.find(app, copy.id) and _has_moved(app, backup, copy):
            for change in campaigns.moves(app, copy.based_on, copy.id):
                change.save()
            campaigns.note_leaving(app, copy.id, left[copy.id])
            if campaigns.active(app).id == copy.based_on:
                recent = used(store.preferences.campaigns, copy.id)
                store.preferences = replace(store.preferences, campaigns=recent)


def _has_moved(app: App, backup: Backup, copy: Campaign) -> bool:
    """Say whether a peer has in a copy something that this device has in its starter."""
    store = app.store
    scene, moved = store.scenes.replica(copy.based_on), backup.dots.get(f"scene/{copy.id}")
    if scene and moved and (scene.dots.seen.keys() & moved.seen.keys()) - {BLANK}:
        return True
    pairs = [
        (repository.get(each.id), each)
        for field, repository in store.merged.items()
        if repository is not store.campaigns
        for each in getattr(backup, field)
    ]
    return any(
        held and (held.campaign, sent.campaign) == (copy.based_on, copy.id) for held, sent in pairs
    )

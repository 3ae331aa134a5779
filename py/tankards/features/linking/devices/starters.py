"""Following a peer from a starter to the copy that its first edit made."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaign_copies, campaigns
from tankards.model.preferences import used
from tankards.storage.exchange.backup import Backup


def follow(app: App, backup: Backup) -> None:
    """Make the move that a peer has made, before its documents are merged.

    So what was done here meanwhile moves too, as do a roll that is open and a live table.
    """
    store, theirs = app.store, backup.preferences
    arriving = {each.id for each in backup.campaigns} & theirs.left_starters.keys()
    for copy in theirs.reserved_ids:
        if copy.id in arriving and not campaigns.find(app, copy.id):
            for change in campaign_copies.changes_to_move(app, copy.starter, copy.id):
                change.save()
            campaign_copies.note_leaving(app, copy, theirs.left_starters[copy.id])
            if store.preferences.campaigns[:1] == (copy.starter,):
                recent = used(store.preferences.campaigns, copy.id)
                store.preferences = replace(store.preferences, campaigns=recent)

"""Everything on this device, as one file or one link."""

import time
from itertools import islice

from tankards.app import characters, keeping
from tankards.app.controls import send
from tankards.app.errands import Copy, Download
from tankards.app.loop import App
from tankards.app.route import to
from tankards.storage import links
from tankards.storage.logbook import CHUNK, MAX_CHUNKS
from tankards.storage.parcels import Backup, to_json


def everything(app: App) -> Backup:
    """From memory, so that it also holds what a full storage would not take."""
    store = app.store
    return Backup(
        int(app.clock()),
        tuple(characters.own(app)),
        tuple(store.encounters.all()),
        tuple(store.campaigns.all()),
        tuple(islice(store.log.newest_first(), CHUNK * MAX_CHUNKS))[::-1],
        store.preferences,
    )


def back_up(app: App) -> None:
    app.store.refresh()
    keeping.put_off(app)
    app.prefer(backed_up=int(app.clock()))
    day = time.strftime("%Y-%m-%d", time.localtime(app.clock()))
    send(app, Download(f"tankards-backup-{day}.json", to_json(everything(app))))


def copy_everything(app: App) -> None:
    """For an app on an iPhone's home screen, whose storage is not Safari's."""
    send(app, Copy(f"{app.address}{to('open', links.pack(everything(app)))}"))

"""Everything on this device, as one file or one link."""

import time
from collections.abc import Generator
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from tankards.app.app import App
from tankards.app.handlers import backup_reminders, characters, jobs
from tankards.app.handlers.controls import ask_platform
from tankards.app.job import Progress, Work, stage
from tankards.app.platform_requests import Copy, Download
from tankards.app.route import to

if TYPE_CHECKING:  # every sheet may offer a backup, but few starts make one
    from tankards.storage.exchange.exports import Backup


def everything(app: App) -> "Backup":
    """Gather a backup from memory, so that it also holds what a full storage would not take."""
    from tankards.storage.exchange.exports import Backup

    store = app.store
    store.bring_back()  # what a screen could not draw is still worth keeping
    return Backup(
        int(app.clock()),
        tuple(characters.own(app)),
        tuple(store.encounters.all()),
        tuple(store.campaigns.all()),
        tuple(store.log.recent())[::-1],
        store.preferences,
        tuple(store.notes.all()),
        {
            f"{repository.kind}/{each}": replica.dots
            for repository in store.merged
            for each in repository.ids()
            if (replica := repository.replica(each))
        },
    )


def back_up(app: App) -> None:
    jobs.start(app, "Making a backup", _back_up(app))


def copy_everything(app: App) -> None:
    """Copy a backup as a link, for an iPhone's installed app, whose storage is not Safari's."""
    jobs.start(app, "Copying everything", _copy_everything(app))


def _back_up(app: App) -> Work:
    """Write and download a backup. Only once it is finished is the reminder put off."""
    from tankards.storage.exchange.backup_batches import write_backup

    backup = yield from _gather(app)
    backup = replace(backup, preferences=replace(backup.preferences, backed_up=backup.made))
    text = yield from stage("Writing the file", write_backup(backup))
    backup_reminders.put_off(app)
    app.store.preferences = replace(app.store.preferences, backed_up=backup.made)
    day = time.strftime("%Y-%m-%d", time.localtime(backup.made))
    ask_platform(app, Download(f"tankards-backup-{day}.json", text))


def _copy_everything(app: App) -> Work:
    from tankards.storage.exchange import links
    from tankards.storage.exchange.backup_batches import write_backup
    from tankards.storage.exchange.photos import without_photos

    backup = cast("Backup", without_photos((yield from _gather(app))))
    text = yield from stage("Writing the link", write_backup(backup))
    ask_platform(app, Copy(f"{app.address}{to('open', links.encode_json(text))}"))


def _gather(app: App) -> Generator[Progress, None, "Backup"]:
    app.store.refresh()
    yield from stage("Reading the saves", app.store.read_all(log=True))
    return everything(app)

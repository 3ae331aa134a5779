"""Everything on this device, as one file or one link."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import jobs
from tankards.app.handlers.controls import ask_platform, open_dialog, then_close
from tankards.app.handlers.saving import backup_reminders
from tankards.app.job import Work, with_progress
from tankards.app.platform_requests import Copy, Download, ShareFile
from tankards.app.route import to
from tankards.app.taps import call
from tankards.storage.formats import MAX_BYTES, MAX_LINK_BYTES
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, warning
from tankards.ui.wording.words import size_text

if TYPE_CHECKING:  # every sheet may offer a backup, but few starts make one
    from tankards.features.backups.gathering import Gathered

# Starts making a backup, given whether it may lack what the archive does not give.
MakeBackup = Callable[[App, bool], None]


@dataclass(frozen=True)
class MadeFile:
    """The file that was last downloaded, while it is offered for sharing."""

    name: str = ""
    text: str = ""


def back_up(app: App, in_part: bool = False) -> None:
    jobs.start(app, "Making a backup", _back_up(app, in_part))


def copy_everything(app: App, in_part: bool = False) -> None:
    """Copy a backup as a link, for an iPhone's installed app, whose storage is not Safari's."""
    jobs.start(app, "Copying everything", _copy_everything(app, in_part))


def _back_up(app: App, in_part: bool) -> Work:
    """Write and download a backup. Only a whole one puts the reminder off."""
    from tankards.features.backups.gathering import gather
    from tankards.storage.exchange.backup_batches import write_backup

    gathered = yield from gather(app)
    if not (gathered.is_whole or in_part):
        _ask_about_rest(app, gathered, back_up)
        return
    backup = gathered.backup
    backup = replace(backup, preferences=replace(backup.preferences, backed_up=backup.made))
    text = yield from with_progress("Writing the file", write_backup(backup))
    if gathered.is_whole and len(text) <= MAX_BYTES:
        backup_reminders.put_off(app)
        app.store.preferences = replace(app.store.preferences, backed_up=backup.made)
    day = time.strftime("%Y-%m-%d", time.localtime(backup.made))
    name = f"tankards-backup-{day}{'' if gathered.is_whole else '-incomplete'}"
    ask_platform(app, Download(f"{name}.json", text))
    if app.device.can_share_files:
        open_dialog(app, call(_sharing), MadeFile(name, text))
    if len(text) > MAX_BYTES:
        app.refuse(
            f"The backup is downloaded, but the app opens none of over {size_text(MAX_BYTES)}. "
            "Keep it, remove some pictures or finished fights, and back up again."
        )
    elif lacks := gathered.lacks:
        app.refuse(f"The backup is downloaded, without {lacks}.")


def _copy_everything(app: App, in_part: bool) -> Work:
    from tankards.features.backups.gathering import gather
    from tankards.storage.exchange import links
    from tankards.storage.exchange.backup import Backup
    from tankards.storage.exchange.backup_batches import write_backup
    from tankards.storage.exchange.photos import without_photos

    gathered = yield from gather(app)
    if not (gathered.is_whole or in_part):
        _ask_about_rest(app, gathered, copy_everything)
        return
    backup = cast(Backup, without_photos(replace(gathered.backup, pictures=())))
    # What is packed already gets no shorter, so a link that cannot fit is not made.
    packed = sum(len(each.packed) for each in backup.finished)
    text = yield from with_progress("Writing the link", write_backup(backup))
    may_fit = packed <= links.MAX_LENGTH and len(text) <= MAX_LINK_BYTES
    if not may_fit or len(letters := links.encode_json(text)) > links.MAX_LENGTH:
        open_dialog(app, call(_too_long))
        return
    ask_platform(app, Copy(f"{app.address}{to('open', letters)}"))
    if lacks := gathered.lacks:
        app.refuse(f"Copied, without {lacks}.")
    elif gathered.backup.pictures:
        app.say("Copied, without the pictures and photos. A backup's file has those too.")
    elif backup != gathered.backup:
        app.say("Copied, without the photos. A backup's file has those too.")


def _ask_about_rest(app: App, gathered: "Gathered", make: MakeBackup) -> None:
    if gathered.may_come_later:
        why = "The browser will not open the archive just now. It may after a reload."
    elif gathered.too_many_pictures:
        why = "A backup has room for only the newest pictures. Remove some that you can spare."
    else:
        why = "The browser has erased them. An earlier backup may have them, so keep that."
    open_dialog(app, call(_incomplete, gathered.lacks, why, gathered.may_come_later, make))


def _incomplete(_: App, lacks: str, why: str, may_come_later: bool, make: MakeBackup) -> Dialog:
    return Dialog(
        "Some of it is missing",
        [
            warning(f"This would lack {lacks}."),
            hint(why),
            may_come_later and button("Try again", call(then_close, call(make, False)), "main"),
            button("Go on without them", call(then_close, call(make, True))),
        ],
    )


def _too_long(_: App) -> Dialog:
    return Dialog(
        "Too much for a link",
        [
            h.p["Nothing was copied. A file holds it all:"],
            h.ol[
                h.li["Tap Back up, and save the file."],
                h.li["In the installed app, tap Open a link or file, and pick it."],
            ],
            button([icon("download"), "Back up"], call(then_close, call(back_up)), "main"),
        ],
    )


def _sharing(app: App) -> Dialog:
    size = size_text(len(app.draft(MadeFile).text))
    return Dialog(
        "The backup is made",
        [
            h.p["It is among this device's downloads, and would be lost with the device."],
            button([icon("share-2"), "Share the backup"], call(_share), "main"),
            hint(f"Send it to yourself, or to a cloud drive ({size}). It has your private notes."),
        ],
    )


def _share(app: App) -> None:
    made = app.draft(MadeFile)
    ask_platform(app, ShareFile(made.name, made.text, call(_not_shared)))


def _not_shared(app: App) -> None:
    app.refuse("This device would not share the file. Send it from your downloads instead.")

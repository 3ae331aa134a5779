"""Taking in a link or a file. Nothing is stored until the player has seen it and agreed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, assert_never

from tankards.app.app import App
from tankards.app.handlers import campaign_edits, jobs, photos
from tankards.app.handlers.bases import NoBase
from tankards.app.handlers.navigation import lead_to
from tankards.app.handlers.opened_links import link_in_address
from tankards.app.handlers.saving import backup_reminders
from tankards.app.job import Work, with_progress
from tankards.app.route import Route, to
from tankards.features.giving import repeats
from tankards.features.merging import campaigns as arriving_campaigns
from tankards.features.merging.characters import arrival_of, change_for, with_fights
from tankards.features.sharing.opening import restore
from tankards.features.sharing.opening.picking import Picks, picked
from tankards.mechanics.errors import IllegalMove
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.backup import Backup
from tankards.storage.exchange.backup_batches import read_envelope
from tankards.storage.exchange.exports import Export, ParsedJson, SentCampaign, SentCharacter
from tankards.storage.exchange.import_detection import Address, read_pasted, read_picked
from tankards.storage.exchange.photos import with_photos

Given = TypeVar("Given", str, bytes)


@dataclass(frozen=True)
class Pasted:
    """The text in the field for a link."""

    text: str = ""


@dataclass(frozen=True)
class Incoming:
    """What was last pasted or picked, or why it could not be read."""

    found: Export | Unreadable | None = None


def incoming(app: App) -> Export | Unreadable | NoBase | None:
    found = app.draft(Incoming).found or link_in_address(app)
    return with_photos(found, photos.by_id(app)) if isinstance(found, Export) else found


def paste(app: App, text: str) -> None:
    jobs.start(app, "Opening the link", _read(app, read_pasted, text))


def open_file(app: App, data: bytes) -> None:
    jobs.start(app, "Opening the file", _read(app, read_picked, data))


def cancel(app: App) -> None:
    app.clear_draft(Incoming)
    app.clear_draft(Picks)
    app.go(to("open"))


def accept(app: App) -> None:
    """Keep what the preview shows."""
    match export := incoming(app):
        case SentCharacter():
            _take_in(app, export)
        case SentCampaign():
            _join(app, export)
        case Campaign():
            _join(app, SentCampaign(export))
        case Backup():
            jobs.start(app, "Restoring the backup", _restore(app, export, go_back=False))
            return
        case Pack() | Unreadable() | NoBase() | None:
            raise IllegalMove("There is nothing to take in.")
        case _:
            assert_never(export)
    backup_reminders.start(app)


def go_back(app: App) -> None:
    """Restore the backup that is shown, and undo all that was done to its documents since."""
    if isinstance(backup := incoming(app), Backup):
        jobs.start(app, "Restoring the backup", _restore(app, backup, go_back=True))


def merge_into(app: App, campaign_id: str) -> None:
    if isinstance(pack := incoming(app), Pack):
        campaign_edits.merge_pack(app, campaign_id, pack)
        app.go(to("campaign"))


def _restore(app: App, backup: Backup, *, go_back: bool) -> Work:
    left_out = yield from restore.restore(app, backup, go_back=go_back)
    app.go(to("characters"))
    if not left_out:
        app.say("The backup is restored.", undo=True)
    elif app.store.archive.failing or app.store.unsaved:
        why = "the archive will not open" if app.store.archive.failing else "the storage is full"
        app.refuse(f"Restored, except for {left_out}: {why}. Keep the file, and try again later.")
    else:
        app.refuse(f"Restored, except for {left_out}, which are damaged or did not fit.")
    backup_reminders.start(app)


def _read(app: App, read: Callable[[Given], Export | ParsedJson | Address], given: Given) -> Work:
    try:
        found = read(given)
        if isinstance(found, ParsedJson):
            found = yield from with_progress("Checking it", read_envelope(found.envelope))
    except Unreadable as problem:
        app.set_draft(Incoming(problem))
        return
    if isinstance(found, Backup):  # its preview compares it with every document here
        yield from restore.read_what_is_here(app, found, log=False)
    app.clear_draft(Pasted)
    app.clear_draft(Picks)
    if isinstance(found, Address):
        app.clear_draft(Incoming)
        lead_to(app, Route.parse(found.route))
    else:
        app.set_draft(Incoming(found))


def _join(app: App, sent: SentCampaign) -> None:
    arrival = arriving_campaigns.arrival_of(app, sent)
    lead_to(app, to("join", arriving_campaigns.take_in(app, arrival, picked(app, arrival))))


def _take_in(app: App, sent: SentCharacter) -> None:
    arrival = arrival_of(app, sent)
    change = change_for(app, arrival, picked(app, arrival))
    app.commit(f"Take in {change.after.name}", *with_fights(app, change))
    repeats.take_back(app)
    lead_to(app, to("characters", change.id))

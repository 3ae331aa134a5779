"""Taking in a link or a file. Nothing is stored until the player has seen it and agreed."""

import re
from dataclasses import dataclass, replace
from typing import TypeVar

from tankards.app import campaigns, characters, keeping
from tankards.app.history import Change
from tankards.app.loop import App, new_id
from tankards.app.memo import memo
from tankards.app.navigation import arrive
from tankards.app.route import Route, to
from tankards.mechanics.errors import IllegalMove
from tankards.storage import links
from tankards.storage.campaign_file import read_file
from tankards.storage.errors import Unreadable
from tankards.storage.logbook import CHUNK
from tankards.storage.luggage import Hosted, unpacked
from tankards.storage.parcels import Backup, Parcel, SentCharacter, from_json
from tankards.storage.shelf import Shelf
from tankards.table.campaign import Campaign
from tankards.table.character import Character
from tankards.table.encounter.state import Encounter
from tankards.table.pack import Pack

Document = TypeVar("Document", Character, Encounter, Campaign)

_LINK = re.compile(r"(?:#|%23)/(?:open/(?P<payload>.*)|(?P<route>[^\s<>\"”]+))", re.DOTALL)
_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")


@dataclass(frozen=True)
class Pasted:
    text: str = ""


@dataclass(frozen=True)
class Incoming:
    """What was last pasted or picked, or why it could not be read."""

    found: Parcel | Unreadable | None = None


def hosted(app: App) -> Hosted:
    return {**app.packs, **app.hosted}


def incoming(app: App) -> Parcel | Unreadable | None:
    payload = app.view.route.part(1)
    return app.draft(Incoming).found or (_from_link(payload) if payload else None)


def paste(app: App, text: str) -> None:
    link = _LINK.search(text)
    if link is None:
        problem = (
            "That is not a link of this app. Its links have “#/” in them: copy the whole link."
        )
        app.set_draft(Incoming(Unreadable(problem)))
    elif link["route"]:
        arrive(app, Route.parse(link["route"].rstrip(".,;:!?)'’")))
    else:
        app.set_draft(Incoming(_from_link(link["payload"])))
        if not isinstance(incoming(app), Unreadable):
            app.clear_draft(Pasted)


def open_file(app: App, data: bytes) -> None:
    try:
        app.set_draft(Incoming(from_json(data) if _JSON.match(data) else read_file(data)))
    except Unreadable as problem:
        app.set_draft(Incoming(problem))


def put_down(app: App) -> None:
    app.clear_draft(Incoming)
    app.go(to("open"))


def accept(app: App, keep_both: bool) -> None:
    match parcel := incoming(app):
        case SentCharacter():
            character = unpacked(parcel, hosted(app))
            change = _placed(app.store.characters, character, keep_both)
            app.commit(f"Take in {character.profile.name}", change)
            keeping.start(app)
            arrive(app, to("characters", change.id))
        case Campaign():
            campaigns.receive(app, parcel, keep_both)
            keeping.start(app)
            arrive(app, to("join", campaigns.active(app).id))
        case Backup():
            _restore(app, parcel, keep_both)
        case _:
            raise IllegalMove("There is nothing to take in.")


def merge_into(app: App, campaign_id: str) -> None:
    if isinstance(pack := incoming(app), Pack):
        campaigns.merge_pack(app, campaign_id, pack)
        app.go(to("campaign"))


def clashes(app: App, backup: Backup) -> list[str]:
    """The names of what this device holds in another state than the backup does."""
    store = app.store
    names = [
        characters.sheet_of(app, each).name
        for each in _differing(store.characters, backup.characters)
    ]
    names += [each.name for each in _differing(store.encounters, backup.encounters)]
    return names + [each.name for each in _differing(store.campaigns, _not_outdated(app, backup))]


@memo
def _from_link(payload: str) -> Parcel | Unreadable:
    try:
        return links.unpack(payload)
    except Unreadable as problem:
        return problem


def _restore(app: App, backup: Backup, keep_both: bool) -> None:
    store = app.store
    changes = [_placed(store.characters, each, keep_both) for each in backup.characters]
    changes += [_placed(store.encounters, each, keep_both) for each in backup.encounters]
    changes += [_placed(store.campaigns, each, keep_both) for each in _not_outdated(app, backup)]
    if not store.preferences.characters:
        store.preferences = backup.preferences
    app.commit("Restore a backup", *changes)
    logged = {entry.id for entry in store.log.newest_first()}
    rolls = [entry for entry in backup.log if entry.id not in logged]
    for start in range(0, len(rolls), CHUNK):
        store.log.append(rolls[start : start + CHUNK])
    keeping.start(app)
    app.go(to("characters"))
    app.say("The backup is restored.", undo=True)


def _not_outdated(app: App, backup: Backup) -> tuple[Campaign, ...]:
    """An older copy of a campaign never replaces a newer."""
    held = {each.id: each.revision for each in app.store.campaigns.all()}
    return tuple(each for each in backup.campaigns if each.revision >= held.get(each.id, 0))


def _differing(shelf: Shelf[Document], documents: tuple[Document, ...]) -> list[Document]:
    return [each for each in documents if shelf.get(each.id) not in (None, each)]


def _placed(shelf: Shelf[Document], document: Document, keep_both: bool) -> Change:
    """A key that holds something unreadable is never written over, so that too needs a new id."""
    held = shelf.latest(document.id)
    if (keep_both and held not in (None, document)) or shelf.is_damaged(document.id):
        copy = replace(document, id=new_id())
        return Change(shelf, copy.id, None, copy)
    return Change(shelf, document.id, held, document)

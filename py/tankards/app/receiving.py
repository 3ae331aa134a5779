"""Taking in a link or a file. Nothing is stored until the player has seen it and agreed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from tankards.app import campaigns, keeping, restoring
from tankards.app.loop import App, new_id
from tankards.app.memo import memo
from tankards.app.navigation import arrive
from tankards.app.route import Route, to
from tankards.mechanics.errors import IllegalMove
from tankards.storage import links
from tankards.storage.arrivals import Address, read_pasted, read_picked
from tankards.storage.errors import Unreadable
from tankards.storage.luggage import Hosted, unpacked
from tankards.storage.parcels import Backup, Parcel, SentCharacter
from tankards.table.campaign import Campaign
from tankards.table.character import Character
from tankards.table.pack import Pack

Given = TypeVar("Given", str, bytes)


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
    _take_up(app, read_pasted, text)


def open_file(app: App, data: bytes) -> None:
    _take_up(app, read_picked, data)


def put_down(app: App) -> None:
    app.clear_draft(Incoming)
    app.go(to("open"))


def accept(app: App, keep_both: bool) -> None:
    match parcel := incoming(app):
        case SentCharacter():
            _take_in(app, unpacked(parcel, hosted(app)), keep_both)
        case Campaign():
            arrive(app, to("join", campaigns.receive(app, parcel, keep_both).id))
        case Backup():
            restoring.restore(app, parcel, keep_both)
            app.go(to("characters"))
            app.say("The backup is restored.", undo=True)
        case _:
            raise IllegalMove("There is nothing to take in.")
    keeping.start(app)


def merge_into(app: App, campaign_id: str) -> None:
    if isinstance(pack := incoming(app), Pack):
        campaigns.merge_pack(app, campaign_id, pack)
        app.go(to("campaign"))


def _take_up(app: App, read: Callable[[Given], Parcel | Address], given: Given) -> None:
    try:
        found = read(given)
    except Unreadable as problem:
        app.set_draft(Incoming(problem))
        return
    app.clear_draft(Pasted)
    if isinstance(found, Address):
        arrive(app, Route.parse(found.route))
    else:
        app.set_draft(Incoming(found))


def _take_in(app: App, character: Character, keep_both: bool) -> None:
    shelf = app.store.characters
    held = shelf.latest(character.id)
    if held and held.game is character.game and not campaigns.find(app, character.campaign):
        # It comes back from a campaign that only the sender has, and stays in its own.
        character = replace(character, campaign=held.campaign, outline=held.outline)
    if restoring.needs_own_id(shelf, character, keep_both):
        character = replace(character, id=new_id())
    elif held:
        character = replace(character, turn=held.turn)  # a link holds no fight
    app.commit(f"Take in {character.profile.name}", restoring.placed(shelf, character))
    arrive(app, to("characters", character.id))


@memo
def _from_link(payload: str) -> Parcel | Unreadable:
    try:
        return links.unpack(payload)
    except Unreadable as problem:
        return problem

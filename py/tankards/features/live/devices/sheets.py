"""Sending a character between a player's device and the GM's, and taking it in on either."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.features.merging.characters import arrival_of, change_for
from tankards.live.messages import SheetCopy
from tankards.mechanics.field_types import PHOTO, WRITING
from tankards.model.character.state import Character
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.character_export import export_character
from tankards.storage.exchange.exports import SentCharacter
from tankards.storage.merging.dots import section_of
from tankards.storage.merging.replica import Replica

_SECTIONS = (PHOTO.name, WRITING.name)


def sheet_copy(app: App, replica: Replica[Character], seen_there: Mapping[str, int]) -> SheetCopy:
    """Make the copy to send, without the sections of which the other side has seen everything."""
    lacking = {
        section_of(it) for it, time in replica.dots.seen.items() if time > seen_there.get(it, 0)
    }
    left_out = tuple(each for each in _SECTIONS if each not in lacking)
    campaign = campaigns.of(app, replica.document)
    return SheetCopy(
        export_character(replica, campaign, app.hosted_content, 0, left_out), replica.dots.seen
    )


def take_in(app: App, sent: SentCharacter, untold: Container[str] = ()) -> None:
    """Merge a character into this device's saves, outside undo, unless it holds nothing new."""
    repository, character_id = app.store.characters, sent.character.id
    repository.reload(character_id)
    held = repository.replica(character_id)
    if (
        sent.dots is None
        or repository.is_damaged(character_id)
        or (held and held.dots.covers(sent.dots))
    ):
        return
    arrival = arrival_of(app, replace(sent, at=int(app.clock())))
    with suppress(Unreadable):  # each side then keeps its own
        change_for(app, arrival, untold=untold).save()
        app.view.close_left_dialogs()


def set_is_copy(app: App, character_id: str, is_copy: bool) -> None:
    """Note whose a character is: at a table, the player's who has its seat."""
    character = app.store.characters.get(character_id)
    if character and character.is_copy != is_copy:
        app.store.characters.put(character_id, replace(character, is_copy=is_copy))

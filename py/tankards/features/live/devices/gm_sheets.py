"""The GM's copies of the players' characters: which device holds which, and what each is sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tankards.app.handlers import characters
from tankards.features.giving import repeats
from tankards.features.live.devices import sheets
from tankards.features.live.devices.gm_state import GmState
from tankards.live.messages import PrivateNotice, SheetCopy
from tankards.live.saves import Seat
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import WRITING
from tankards.model.basics.names import free_name
from tankards.model.character.state import Character
from tankards.storage.merging.dots import Dots, is_by_gm, section_of
from tankards.storage.merging.paths import ABSENT
from tankards.storage.merging.replica import Replica


def take_sheet(gm: GmState, seat: Seat, sheet: SheetCopy) -> None:
    """Seat a device with the character that it sends, if it may have that one, and merge it."""
    had, seat = seat.character, _claimed(gm, seat, sheet)
    if sheet.sent and sheet.sent.character.id == seat.character:
        held = gm.app.store.characters.get(seat.character)
        with _changed_again(gm, seat.character, seat.unsent if seat.character == had else ()):
            sheets.take_in(gm.app, sheet.sent)
        if held is None or held.belongings.things != sheet.sent.character.belongings.things:
            repeats.take_back(gm.app)
        seat = replace(seat, unsent=())
        sheets.set_is_copy(gm.app, seat.character, True)
        if seat.character != had:
            _tell_apart(gm, seat.character)
    gm.put_seat(seat)


def notice_for(gm: GmState, seat: Seat) -> PrivateNotice:
    """Get what a device must be told of its character: the GM's copy, if that has anything new."""
    replica, sheet = gm.app.store.characters.replica(seat.character), gm.sheets.get(seat.device)
    if replica is None:
        return PrivateNotice()
    is_theirs = sheet and sheet.sent and sheet.sent.character.id == seat.character
    seen_there = sheet.seen if sheet and is_theirs else {}
    if Dots(seen_there).covers(replica.dots):
        # Only sections can be left out, so a tap on the sheet changes nothing here.
        seen = {writer: time for writer, time in replica.dots.seen.items() if section_of(writer)}
        return PrivateNotice(sheet=SheetCopy(seen=seen))
    return PrivateNotice(
        sheet=sheets.sheet_copy(gm.app, replica, seen_there), is_handed_over=seat.handed
    )


def vacated(seat: Seat) -> Seat:
    return replace(seat, character="", handed=False, order_roll=None)


def hand_over(gm: GmState, device: str, character_id: str) -> None:
    """Give a character's seat to a device, which is then sent what it lacks of the character."""
    seat, sheet = gm.seat(device), gm.sheets.get(device)
    if seat is None or seat.left:
        raise IllegalMove("That device has left the table.")
    characters.required(gm.app, character_id)
    for other in gm.seats:
        if other.character == character_id:
            gm.put_seat(vacated(other))
    has_it = sheet and sheet.sent and sheet.sent.character.id == character_id
    seat = replace(vacated(seat), character=character_id, handed=not has_it)
    gm.put_seat(seat)
    if sheet and has_it:
        take_sheet(gm, seat, sheet)


@contextmanager
def _changed_again(gm: GmState, character_id: str, unsent: tuple[str, ...]) -> Iterator[None]:
    """Make the changes that format 2 left on their way outlast a merge with the player's copy."""
    saved = gm.app.store.characters
    held = saved.replica(character_id) if unsent else None
    if held is None:
        yield
        return

    def unsent_in(replica: Replica[Character]) -> set[str]:
        part_at = replica.layout.part_at
        return {it for it in replica.writes if it in unsent or part_at(it).path in unsent}

    saved.keep(character_id, saved.rewritten(held, held.document, unsent_in(held)))
    yield
    merged = characters.required_replica(gm.app, character_id)
    ended = dict.fromkeys(unsent_in(merged) - unsent_in(held), ABSENT)
    saved.put(character_id, merged.layout.changed(merged.document, ended))


def _claimed(gm: GmState, seat: Seat, sheet: SheetCopy) -> Seat:
    """Seat a device with the character that it sends, unless someone else has that one."""
    wanted = sheet.sent.character if sheet.sent else None
    if (wanted.id if wanted else "") == seat.character:
        return replace(seat, handed=False)
    if seat.handed:
        return seat
    seat, store = vacated(seat), gm.app.store.characters
    if wanted is None or any(each.character == wanted.id for each in gm.seats):
        return seat
    held = store.replica(wanted.id)
    is_withheld = held and _needs_handing_over(held, wanted, Dots(sheet.seen))
    if is_withheld or store.is_damaged(wanted.id):
        return seat
    if seat.on_trial != wanted.id:
        _drop_if_untouched(gm, seat.on_trial)
        seat = replace(seat, on_trial="" if held else wanted.id)
    return replace(seat, character=wanted.id)


def _needs_handing_over(held: Replica[Character], theirs: Character, seen_there: Dots) -> bool:
    """Whether the GM's copy may hold what is private to someone other than the device that asks.

    That is a foe, what the GM wrote on a sheet of their own, and a player's notes and journal.
    """
    character = held.document
    if character.foe or not character.is_copy:
        return character.foe or not seen_there.covers(held.dots)
    writing = {it: time for it, time in held.dots.seen.items() if section_of(it) == WRITING.name}
    # Dots alone cannot tell: copies from format 2 got theirs apart, even for the same words.
    has_more = (
        character.profile.notes not in ("", theirs.profile.notes)
        or any(each not in theirs.journal for each in character.journal)
        or any(held.layout.part_at(it.path).section == WRITING.name for it in held.conflicts)
    )
    return has_more and not seen_there.covers(Dots(writing))


def _tell_apart(gm: GmState, character_id: str) -> None:
    """Number a newly seated character if another at the table has its name. Its player is told."""
    store = gm.app.store.characters
    seated = (store.get(each.character) for each in gm.seats if each.character != character_id)
    character, taken = store.get(character_id), {each.name for each in seated if each}
    if character and character.name in taken:
        profile = replace(character.profile, name=free_name(character.name, taken))
        store.put(character_id, replace(character, profile=profile))


def _is_touched(replica: Replica[Character]) -> bool:
    """Whether the GM has changed a copy, other than by telling it apart from a namesake."""
    if not any(map(is_by_gm, replica.dots.seen)):
        return False
    written = {path for path, values in replica.writes.items() if any(map(is_by_gm, values))}
    return written != {"profile.name"}


def _drop_if_untouched(gm: GmState, character_id: str) -> None:
    """Remove the copy of a character that a player only tried. Their own device still has it."""
    store = gm.app.store
    replica = store.characters.replica(character_id)
    if replica is None or _is_touched(replica):
        return
    has_seat = any(
        each.character == character_id for each in gm.seats if each.on_trial != character_id
    )
    if not (has_seat or any(each.played_by(character_id) for each in store.encounters.all())):
        store.characters.put(character_id, None)

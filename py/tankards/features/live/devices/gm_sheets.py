"""The GM's copies of the players' characters: who holds which, and keeping both sides alike."""

from dataclasses import replace
from functools import reduce

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.saves import renamed_as_copy
from tankards.features.live.devices.gm_state import GmState
from tankards.live import wire
from tankards.live.messages import PrivateNotice, SheetCopy
from tankards.live.saves import Seat
from tankards.live.sheet_changes import SharedValues, change_between, changed, shared_values
from tankards.mechanics.errors import IllegalMove
from tankards.model.character.state import Character
from tankards.model.content.profile import without_photo
from tankards.storage.exchange.character_export import export_character, import_character
from tankards.storage.exchange.exports import SentCharacter


def sync(gm: GmState, seat: Seat, *, is_new: bool) -> None:
    """Pass on what the GM has done to a seat's character, and take in a sheet that `is_new`."""
    sheet = gm.sheets.get(seat.device)
    if sheet and (is_new or not seat.character):
        seat = _claimed(gm, seat, sheet)
    copy = gm.app.store.characters.get(seat.character)
    if copy:
        seat = _with_gm_changes(gm, seat, copy)
    offered = sheet and sheet.sent and sheet.sent.character.id == seat.character
    if sheet and offered and (is_new or copy is None or seat.agreed is None):
        seat = _with_sheet(gm, seat, sheet, copy)
    gm.put_seat(seat)


def vacated(seat: Seat) -> Seat:
    return replace(seat, character="", agreed=None, changes=(), fighting=False, handed=False)


def hand_over(gm: GmState, device: str, character_id: str) -> None:
    """Give a character's seat to a device, and send it the character if it lacks that."""
    seat, sheet = gm.seat(device), gm.sheets.get(device)
    if seat is None or seat.left:
        raise IllegalMove("That device has left the table.")
    copy = characters.required(gm.app, character_id)
    own = sheet.sent.character if sheet and sheet.sent else None
    seat = replace(vacated(seat), character=character_id)
    if own and own.id == character_id:
        _keep_if_different(gm.app, copy, own)
    else:
        wire.pack(PrivateNotice(character=to_hand_over(gm.app, seat)), 0)
        seat = replace(seat, handed=True)
    for other in gm.seats:
        if other.character == character_id:
            gm.put_seat(vacated(other))
    gm.put_seat(seat)


def to_hand_over(app: App, seat: Seat) -> SentCharacter | None:
    copy = app.store.characters.get(seat.character)
    return export_character(copy, campaigns.of(app, copy), {}, 0) if copy else None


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
    held = store.get(wanted.id)
    gm_has_it = held and (held.foe or (not held.as_of and _differ(held, wanted)))
    return seat if gm_has_it or store.is_damaged(wanted.id) else replace(seat, character=wanted.id)


def _with_gm_changes(gm: GmState, seat: Seat, copy: Character) -> Seat:
    """Note how the copy differs from what was agreed. At a fight's end it is sent once more."""
    fighting, now = _is_fighting(gm, seat), shared_values(copy)
    by_link = copy.as_of not in (0, seat.copied_at)  # the player's own news, which came another way
    if seat.agreed and not by_link and (now != seat.agreed or seat.fighting > fighting):
        seat = _with_change(gm, seat, seat.agreed, now, in_fight=fighting or seat.fighting)
    return replace(seat, agreed=seat.agreed and now, fighting=fighting, copied_at=copy.as_of)


def _with_sheet(gm: GmState, seat: Seat, sheet: SheetCopy, copy: Character | None) -> Seat:
    """Make the copy what the player has, with the GM's changes that are still on their way."""
    app, waiting = gm.app, tuple(it for it in seat.changes if it.number > sheet.changes_taken)
    seat = replace(seat, changes=waiting)
    assert sheet.sent
    new = reduce(changed, waiting, import_character(sheet.sent, app.hosted_content))
    new = replace(new, foe=False, as_of=copy.as_of if copy else 0)
    if copy and _is_fighting(gm, seat) and new.vitals != copy.vitals:
        new = replace(new, vitals=copy.vitals)
        who = gm.encounter and gm.encounter.played_by(seat.character)
        if who and who.turn.mode.is_tracked:  # one who calls out keeps their own count meanwhile
            seat = _with_change(gm, seat, shared_values(new), shared_values(new), in_fight=True)
    if new != copy or not new.as_of:
        new = replace(new, as_of=int(app.clock()))
        _store(app, copy, new)
    return replace(seat, agreed=shared_values(new), copied_at=new.as_of)


def _store(app: App, old: Character | None, new: Character) -> None:
    """Save the copy outside undo. The GM's steps stay, unless the player has built on them."""
    repository = app.store.characters
    repository.put(new.id, new)
    if old and old.vitals == new.vitals and old.levels_waiting == new.levels_waiting:
        app.history.amend(
            repository,
            new.id,
            lambda then: replace(new, vitals=then.vitals, levels_waiting=then.levels_waiting),
        )
    else:
        app.history.forget(repository, new.id)


def _with_change(
    gm: GmState, seat: Seat, before: SharedValues, after: SharedValues, *, in_fight: bool
) -> Seat:
    gm.table = replace(gm.table, changes_made=gm.table.changes_made + 1)
    change = change_between(gm.table.changes_made, before, after, in_fight=in_fight)
    earlier = (each for each in seat.changes if not (in_fight and each.is_only_vitals))
    return replace(seat, changes=(*earlier, change))


def _is_fighting(gm: GmState, seat: Seat) -> bool:
    encounter = gm.encounter
    return bool(encounter and encounter.started and encounter.played_by(seat.character))


def _differ(one: Character, other: Character) -> bool:
    return (without_photo(one.profile), one.journal) != (
        without_photo(other.profile),
        other.journal,
    )


def _keep_if_different(app: App, held: Character, arriving: Character) -> None:
    """Keep the GM's version as a character of its own, before another takes its place."""
    if _differ(held, arriving):
        profile = replace(held.profile, name=renamed_as_copy(held.name))
        twin = replace(held, id=new_id(), profile=profile)
        app.store.characters.put(twin.id, twin)
        app.say(f"Your version differed, and is kept as {twin.name}.")

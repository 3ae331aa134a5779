"""Handing coins or a thing to a character who is on another device.

They leave the sender's sheet as a parcel, which is part of that sheet and so reaches the GM's
device with it. That device takes the parcel off the one sheet and puts its contents on the other.
"""

import zlib
from dataclasses import replace

from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_NAME
from tankards.model.basics.limits import require_room
from tankards.model.character.belongings import (
    ADDED,
    TAKEN,
    Belongings,
    Parcel,
    Thing,
    ledger_key,
)
from tankards.model.content.loot import Amount, Goods, Loot, amount_text


def why_not_spend(belongings: Belongings, coins: int) -> str | None:
    """Say why so many coins cannot leave a purse, if they cannot."""
    if coins <= 0 or coins <= belongings.coins:
        return None
    return f"The purse holds only {amount_text(Amount.COINS, belongings.coins)}."


def paying(belongings: Belongings, what: Goods | int, account: str) -> Belongings:
    """Take out things or a number of coins, or raise `IllegalMove` if there are too few."""
    if isinstance(what, Goods):
        return belongings.without_goods(what)
    if reason := why_not_spend(belongings, what):
        raise IllegalMove(reason)
    return belongings.adding(Amount.COINS, -what, account)


def sending(
    belongings: Belongings, what: Goods | int, parcel_id: str, to: str, name: str, account: str
) -> Belongings:
    """Move things or a number of coins into a parcel for the character with this id and name."""
    require_room("things on their way", len(belongings.parcels) + 1)
    shared = f"{zlib.crc32(f'{account} {to}'.encode()):08x}"[: len(account)]
    after = paying(belongings, what, shared)
    parcel = Parcel(parcel_id, to, name[:MAX_NAME])
    if isinstance(what, Goods):
        parcel = replace(parcel, thing=Thing(parcel_id, what.name, what.count))
    else:
        total = after.ledger[ledger_key(Amount.COINS, shared, TAKEN)]
        parcel = replace(parcel, coins=what, account=shared, total=total)
    return replace(after, parcels=(*after.parcels, parcel))


def without_parcel(belongings: Belongings, parcel: Parcel) -> Belongings:
    return replace(belongings, parcels=tuple(it for it in belongings.parcels if it.id != parcel.id))


def delivered(belongings: Belongings, parcel: Parcel, senders: Belongings) -> Belongings:
    """Add a parcel's contents to the belongings of the one whom it is for."""
    if parcel.thing:
        return belongings.with_thing(parcel.thing)
    key = ledger_key(Amount.COINS, parcel.account, ADDED)
    came_back = senders.ledger.get(key, 0)
    return belongings.raised_to(key, parcel.total - came_back)


def returned(belongings: Belongings, parcel: Parcel) -> Belongings:
    """Put a parcel's contents back with its sender."""
    if parcel.thing:
        return belongings.with_thing(parcel.thing)
    return belongings.adding(Amount.COINS, parcel.coins, parcel.account)


def contents(parcel: Parcel) -> Loot:
    thing = parcel.thing
    return Loot(things=(Goods(thing.name, thing.count),)) if thing else Loot(parcel.coins)

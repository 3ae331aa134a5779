"""Handing coins or a thing to a character who is on another device.

They leave the sender's sheet as a parcel, which is part of that sheet and so reaches the GM's
device with it. That device takes the parcel off the one sheet and puts its contents on the other.
"""

import zlib
from dataclasses import replace

from tankards.mechanics.errors import refuse
from tankards.mechanics.field_types import MAX_NAME
from tankards.model.basics.limits import require_room
from tankards.model.character.belongings import (
    ADDED,
    TAKEN,
    Belongings,
    Parcel,
    ledger_key,
)
from tankards.model.content.loot import Amount, Goods, Loot, amount_text, stacked


def why_not_spend(belongings: Belongings, coins: int) -> str | None:
    """Say why so many coins cannot leave a purse, if they cannot."""
    if coins <= 0 or coins <= belongings.coins:
        return None
    return f"The purse holds only {amount_text(Amount.COINS, belongings.coins)}."


def paying(belongings: Belongings, coins: int, account: str) -> Belongings:
    """Take out coins, or raise `IllegalMove` if there are too few."""
    refuse(why_not_spend(belongings, coins))
    return belongings.adding(Amount.COINS, -coins, account)


def sending(
    belongings: Belongings, what: Goods | int, parcel_id: str, to: str, name: str, account: str
) -> Belongings:
    """Move things or a number of coins into a parcel for the character with this id and name."""
    require_room("things on their way", len(belongings.parcels) + 1)
    parcel = Parcel(parcel_id, to, name[:MAX_NAME])
    if isinstance(what, Goods):
        after, things = belongings.handing(what, parcel_id)
        parcel = replace(parcel, things=things)
    else:
        shared = f"{zlib.crc32(f'{account} {to}'.encode()):08x}"[: len(account)]
        after = paying(belongings, what, shared)
        total = after.ledger[ledger_key(Amount.COINS, shared, TAKEN)]
        parcel = replace(parcel, coins=what, account=shared, total=total)
    return replace(after, parcels=(*after.parcels, parcel))


def without_parcel(belongings: Belongings, parcel: Parcel) -> Belongings:
    return replace(belongings, parcels=tuple(it for it in belongings.parcels if it.id != parcel.id))


def delivered(belongings: Belongings, parcel: Parcel, senders: Belongings) -> Belongings:
    """Add a parcel's contents to the belongings of the one whom it is for."""
    if parcel.things:
        return belongings.with_things(parcel.things)
    key = ledger_key(Amount.COINS, parcel.account, ADDED)
    came_back = senders.ledger.get(key, 0)
    return belongings.raised_to(key, parcel.total - came_back)


def returned(belongings: Belongings, parcel: Parcel) -> Belongings:
    """Put a parcel's contents back with its sender."""
    if parcel.things:
        return belongings.with_things(parcel.things)
    return belongings.adding(Amount.COINS, parcel.coins, parcel.account)


def contents(parcel: Parcel) -> Loot:
    return Loot(parcel.coins, stacked(Goods(each.name, each.count) for each in parcel.things))

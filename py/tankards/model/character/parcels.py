"""Handing coins or a thing to another character.

For one on another device they leave the sender's sheet as a parcel, which is part of that sheet and
so reaches the GM's device with it. That device takes the parcel off the one sheet and puts its
contents on the other.

Each hand-over of coins has an account of its own in both ledgers, named after who gave how many to
whom on which evening. So copies that both enter it while apart write the same, and it counts once.
"""

from dataclasses import replace
from itertools import count

from tankards.mechanics.errors import refuse
from tankards.mechanics.field_types import MAX_NAME
from tankards.model.basics.ids import digest
from tankards.model.basics.limits import require_room
from tankards.model.character.belongings import ADDED, Belongings, Parcel, ledger_key
from tankards.model.content.loot import Amount, Goods, Loot, amount_text, stacked

_ACCOUNT_LENGTH = 8


def why_not_spend(belongings: Belongings, coins: int) -> str | None:
    """Say why so many coins cannot leave a purse, if they cannot."""
    if coins <= 0 or coins <= belongings.coins:
        return None
    return f"The purse holds only {amount_text(Amount.COINS, belongings.coins)}."


def account_for(giver: str, taker: str, coins: int, evening: str, *purses: Belongings) -> str:
    """Name a hand-over of coins between two characters, unlike any that these purses have."""
    used = {key[:-1] for each in purses for key in each.ledger}
    names = (digest(giver, taker, f"{coins} {evening} {n}")[:_ACCOUNT_LENGTH] for n in count())
    return next(each for each in names if ledger_key(Amount.COINS, each, "") not in used)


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
        after = paying(belongings, what, account)
        parcel = replace(parcel, coins=what, account=account)
    return replace(after, parcels=(*after.parcels, parcel))


def without_parcel(belongings: Belongings, parcel: Parcel) -> Belongings:
    return replace(belongings, parcels=tuple(it for it in belongings.parcels if it.id != parcel.id))


def has_come_back(senders: Belongings, parcel: Parcel) -> bool:
    """Say whether a parcel's coins were returned already, as those of another copy's parcel."""
    return receipt_key(parcel) in senders.ledger


def with_contents(belongings: Belongings, parcel: Parcel) -> Belongings:
    """Add a parcel's contents to the belongings of its taker, or again to those of its sender."""
    return belongings.with_things(parcel.things).raised_to(receipt_key(parcel), parcel.coins)


def receipt_key(parcel: Parcel) -> str:
    """Return the key in a ledger under which a parcel's coins arrive."""
    return ledger_key(Amount.COINS, parcel.account, ADDED)


def contents(parcel: Parcel) -> Loot:
    return Loot(parcel.coins, stacked(Goods(each.name, each.count) for each in parcel.things))

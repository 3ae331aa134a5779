"""Dividing loot among characters, and what getting it does to one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tankards.model.character.belongings import (
    ADDED,
    RANKS,
    TAKEN,
    Belongings,
    held,
    ledger_key,
    with_gifts,
    within_bounds,
    without_gifts,
)
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.loot import Amount, Loot


def amounts_of(campaign: Campaign) -> list[Amount]:
    """List the amounts that a campaign's characters have."""
    tokens = [Amount.TOKENS] * campaign.game.has.tokens
    ranks = (it for it in RANKS if it.value in campaign.skills_by_id)
    return [Amount.COINS, *tokens, *ranks]


def why_not_loot(campaign: Campaign, loot: Loot) -> str | None:
    """Say which of the loot's amounts the campaign does not have, if there is one."""
    lacking = [each.value.title() for each in loot.amounts if each not in amounts_of(campaign)]
    return f"{campaign.name} has no {' or '.join(lacking)}." if lacking else None


def divided(loot: Loot, among: Sequence[str], takers: Mapping[str, str]) -> dict[str, Loot]:
    """Return each character's share, by its id.

    Unless the loot is for each, its coins are split, with any odd ones to the first characters.
    Things are dealt round, or go to the character that `takers` has for their name. Tokens, Wealth
    and Infamy are never split.
    """
    if loot.is_for_each or not among:
        return dict.fromkeys(among, replace(loot, is_for_each=False))
    coins, odd = divmod(abs(loot.coins), len(among))
    sign = -1 if loot.coins < 0 else 1
    shares = {
        character_id: replace(loot, coins=sign * (coins + (place < odd)), things=())
        for place, character_id in enumerate(among)
    }
    dealt = 0
    for goods in loot.things:
        if (taker := takers.get(goods.name, "")) in shares:
            counts = {taker: goods.count}
        else:
            each, more = divmod(goods.count, len(among))
            counts = {it: each + ((n - dealt) % len(among) < more) for n, it in enumerate(among)}
            dealt += more
        for character_id, count in counts.items():
            share = shares[character_id]
            if count:
                things = (*share.things, replace(goods, count=count))
                shares[character_id] = replace(share, things=things)
    return shares


def receiving(
    character: Character, loot: Loot, account: str, thing_ids: Sequence[str]
) -> Character:
    """Add loot to a character, in this copy's `account` of the ledger, with an id a thing."""
    belongings = character.belongings
    for amount, number in loot.amounts.items():
        added = number
        if amount is not Amount.COINS:
            before = held(character.profile, amount)
            added = within_bounds(amount, before + number) - before
        belongings = belongings.adding(amount, added, account)
    for goods, thing_id in zip(loot.things, thing_ids, strict=True):
        belongings = belongings.with_goods(goods, thing_id)
    return _owning(character, belongings)


def without_repeat(character: Character, part: Loot, record_id: str) -> Character:
    """Take back the amounts of a share that were given twice.

    Doing so again, on any copy, changes nothing.
    """
    belongings = character.belongings
    for amount, number in part.amounts.items():
        key = ledger_key(amount, record_id, TAKEN if number > 0 else ADDED)
        belongings = belongings.raised_to(key, abs(number))
    return _owning(character, belongings)


def without_undone_repeat(character: Character, record_id: str) -> Character:
    """Cancel `without_repeat`, for a gift that was undone meanwhile."""
    belongings = character.belongings
    keys = {ledger_key(each, record_id, sign) for each in Amount for sign in (ADDED, TAKEN)}
    ledger = {key: number for key, number in belongings.ledger.items() if key not in keys}
    return _owning(character, replace(belongings, ledger=ledger))


def _owning(character: Character, belongings: Belongings) -> Character:
    """Give a character these belongings, with the profile's numbers following their ledger."""
    profile = with_gifts(without_gifts(character.profile, character.belongings), belongings)
    return replace(character, profile=profile, belongings=belongings)

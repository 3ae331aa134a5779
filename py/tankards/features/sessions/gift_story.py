"""What was given on an evening, told in a few sentences."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from tankards.model.content.loot import Loot, amount_text, stacked
from tankards.model.rolls.events import Given, LevelGiven, RestGiven
from tankards.ui.wording.words import listed

GiftEvent = Given | RestGiven | LevelGiven


def gift_story(gifts: Sequence[tuple[str, GiftEvent]]) -> str:
    """Tell gifts, each with who got it. Those who got the same are named together."""
    sentences: list[tuple[GiftEvent, list[str]]] = []
    for who, gift in _summed(gifts):
        earlier = (names for same, names in sentences if same == gift and who not in names)
        if names := next(earlier, None):
            names.append(who)
        else:
            sentences.append((gift, [who]))
    return " ".join(_sentence(gift, names) for gift, names in sentences)


def _summed(gifts: Sequence[tuple[str, GiftEvent]]) -> list[tuple[str, GiftEvent]]:
    """Join all that the GM added to one sheet into its first such gift."""
    told: list[tuple[str, GiftEvent]] = []
    first: dict[str, tuple[int, Loot]] = {}  # by name, its place in `told` and the sum so far
    for who, gift in gifts:
        if not isinstance(gift, Given) or gift.by or _parts(gift.loot)[1]:
            told.append((who, gift))
            continue
        place, total = first.get(who, (len(told), Loot()))
        for amount, number in gift.loot.amounts.items():
            total = total.with_amount(amount, total.amounts.get(amount, 0) + number)
        total = replace(total, things=stacked((*total.things, *gift.loot.things)))
        first[who] = place, total
        told[place : place + 1] = [(who, Given(total))]
    return told


def _parts(loot: Loot) -> tuple[str, str]:
    """Word what loot adds, and what it takes away."""
    amounts = loot.amounts.items()
    gained = [amount_text(amount, number) for amount, number in amounts if number > 0]
    lost = [amount_text(amount, -number) for amount, number in amounts if number < 0]
    return listed((*gained, *(each.text for each in loot.things))), listed(lost)


def _sentence(gift: GiftEvent, names: list[str]) -> str:
    who, each = listed(names), "each " * (len(names) > 1)
    match gift:
        case Given(loot, by):
            gained, lost = _parts(loot)
            if by:
                return f"{by} handed {who} {gained}."
            changes = (gained and f"got {gained}", lost and f"lost {lost}")
            return f"{who} {each}{', and '.join(filter(None, changes))}."
        case RestGiven(name):
            return f"{who} rested ({name})."
        case LevelGiven(level):
            return f"{who} earned level {level}."
        case _:
            assert_never(gift)

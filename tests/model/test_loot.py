"""Loot as people type it, and how it is divided."""

from random import Random

import pytest

from tankards.model.character.gifts import divided
from tankards.model.content.loot import Goods, Loot, read_loot


def test_the_usual_text_goes_both_ways():
    text = "40 coins, a brass key, 2 torches, 1 Token"
    loot = Loot(40, (Goods("a brass key"), Goods("torches", 2)), tokens=1)
    assert (read_loot(text), loot.text) == (loot, text)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("40 coins and a key", "40 coins, a key"),
        ("a bow and arrows, rope, and chalk.", "a bow and arrows, rope, chalk"),
        ("1,200 gold; 30gp\n- two torches\n- 3x Torches", "1,230 coins, 5 torches"),
        ("a token, +2 wealth, −1 Infamy, one coin", "1 coin, 1 Token, 2 Wealth, -1 Infamy"),
        ("a ring (gold, cursed), +1 sword", "a ring (gold, cursed), +1 sword"),
        ("a key, a key", "2 × a key"),
        ("10 coins each", "10 coins each"),
        ("1 10 foot pole, 12 silver", "1 × 10 foot pole, 12 silver"),
        (" ,; \n", ""),
    ],
)
def test_loot_is_read_as_people_type_it(typed, read):
    assert read_loot(typed).text == read
    assert read_loot(read) == read_loot(typed)


def test_any_text_is_read_and_keeps_its_amounts_when_written():
    words = ["40", "-5", "0", "9" * 30, "a", "two", "coins", "Token", "key", "and", ",", "(", "x"]
    random = Random(1)
    for _ in range(2000):
        loot = read_loot(" ".join(random.choices(words, k=random.randrange(7))))
        assert read_loot(loot.text).amounts == loot.amounts


def test_sharing_out_splits_coins_and_deals_things_and_gives_tokens_to_each():
    loot = read_loot("40 coins, a key, 4 torches, a map, 1 Token")
    shares = divided(loot, ["a", "b", "c"], {"a map": "a"})
    assert [each.text for each in shares.values()] == [
        "14 coins, a key, 1 × torches, a map, 1 Token",
        "13 coins, 2 torches, 1 Token",
        "13 coins, 1 × torches, 1 Token",
    ]


def test_loot_for_each_is_not_split():
    shares = divided(read_loot("10 coins and a torch each"), ["a", "b"], {})
    assert [each.text for each in shares.values()] == ["10 coins, a torch"] * 2


def test_what_is_left_of_loot_ignores_what_it_never_held():
    left = read_loot("40 coins, a key, 3 torches").without(read_loot("50 coins, 1 Torches, a hat"))
    assert left.text == "a key, 2 torches"

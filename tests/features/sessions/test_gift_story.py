"""What was given, in a few sentences."""

from tankards.features.sessions.gift_story import gift_story
from tankards.model.content.loot import Loot, read_loot
from tankards.model.rolls.events import Given, LevelGiven, RestGiven


def test_those_who_got_the_same_are_named_together():
    gifts = Given(Loot(coins=20)), LevelGiven(2), RestGiven("Night's sleep")
    assert gift_story([(who, gift) for who in ("Bo", "Ana") for gift in gifts]) == (
        "Bo and Ana each got 20 coins. Bo and Ana earned level 2. "
        "Bo and Ana rested (Night's sleep)."
    )


def test_what_is_taken_away_or_handed_on_is_told_so():
    bought, handed = Given(read_loot("-5 coins, a rope")), Given(read_loot("1 coin, a key"), "Bo")
    assert gift_story([("Bo", bought), ("Ana", handed)]) == (
        "Bo got a rope, and lost 5 coins. Bo handed Ana 1 coin and a key."
    )


def test_what_one_character_got_is_added_up_but_not_with_what_was_taken():
    gifts = ("5 coins, a key", "-3 coins", "7 coins, a key, 1 Token")
    assert gift_story([("Bo", Given(read_loot(each))) for each in gifts]) == (
        "Bo got 12 coins, 1 Token and 2 × a key. Bo lost 3 coins."
    )

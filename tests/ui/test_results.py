from dataclasses import replace
from fractions import Fraction

import pytest

from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.mechanics import Settings
from tankards.ui.wording.words import percent

HOUSE_RULES = (AVATAR, replace(TANKARDS, settings=Settings(open_ended=True, snake_eyes=True)))


def typed(text, *faces, **options):
    return User(**options).rolling(*faces).submit("Dice expression", text)


@pytest.mark.parametrize(
    ("text", "faces", "said"),
    [
        ("2d+3 vs 9", (2, 4), "Standard Roll. 2 + 4 + 3 = 9 vs Break Point 9. Success, Balance 0."),
        ("2d6 - 1", (6, 6), "Standard Roll. 6 + 6 - 1 = 11."),
        (
            "weighted +2 vs 7",
            (1, 1),
            (
                "Weighted Roll. A double is not rerolled: 1 + 1 + 2 = 4 vs Break Point 7. "
                "Failure, Balance -3."
            ),
        ),
        (
            "2d+1 vs weighted+2",
            (5, 4, 3, 5, 1),
            "Opposed roll. 5 + 4 + 1 = 10 vs 3 rerolled to 1: 5 + 1 + 2 = 8. Success, Balance +2.",
        ),
        ("1d/5+", (4,), "Chance Roll 1d/5+. Rolled 4, needing 5 or more. It does not happen."),
        ("d10+4 vs 12", (8,), "1d10+4. 8 + 4 = 12 vs 12. Success, margin 0."),
        ("3d6+1d4+2", (1, 2, 3, 4), "3d6+1d4+2. 1 + 2 + 3 + 4 + 2 = 12."),
        ("d8-d4", (2, 3), "1d8-1d4. 2 - 3 = -1."),
    ],
)
def test_a_result_is_spelled_out_the_same_for_a_chat_and_a_screen_reader(text, faces, said):
    user = typed(text, *faces)
    assert user.said == user.tap("Copy as text").platform_request().text == said


def test_the_campaigns_house_rules_apply_to_typed_rolls():
    assert typed("2d+9 vs 7", 1, 1, hosted=HOUSE_RULES).said == (
        "Standard Roll. 1 + 1 + 9 = 11 vs Break Point 7. Fumble, Balance -1."
    )
    assert typed("2d", 6, 2, 6, 3, hosted=HOUSE_RULES).said == "Standard Roll. 6 + 2 + 6 + 3 = 17."


def test_damage_dice_never_explode():
    user = User("#/characters", hosted=HOUSE_RULES).tap("Brenna").rolling(6)
    assert user.tap("1d6+1 damage").said == "Brenna Oakhand: Broadsword damage. 6 + 1 = 7."


def test_an_exploding_trick_die_shows_every_face():
    d6 = replace(AVATAR, settings=Settings(trick_die=6))
    user = User(hosted=(d6,)).rolling(6, 6, 1).tap("d20 Rethought check", "Roll 3 Trick Dice")
    assert [each.name for each in user.region("tray").walk() if "role" in each.attributes] == [
        "d6 showing 6, explodes",
        "d6 showing 6, explodes",
        "d6 showing 1, meets the DC",
        "d6, not rolled",
        "d6, not rolled",
    ]
    assert "rolled 11 (6, 6, 1 exploding)" in user.said


def test_the_log_draws_a_window_that_widens():
    user = User().rolling(*[1] * 25).tap(*["2+"] * 25)
    assert user.text("log").count("Chance Roll") == 20
    assert user.tap("Show older rolls").text("log").count("Chance Roll") == 25


def test_repeating_a_trick_attempts_it_again_on_its_sheet():
    user = User("#/tricks").rolling(1, 2, 3, 9).tap("Attempt Wallrun").go("#/roll")
    assert (
        user.tap("Roll again").text().startswith("Wallrun works Nessa Vey · DC 4, 3 dice: rolled 9")
    )


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 10**400), "<1%"),
        (Fraction(1, 200), "1%"),
        (Fraction(7, 12), "58%"),
        (Fraction(199, 200), ">99%"),
        (1 - Fraction(1, 10**400), ">99%"),
        (Fraction(1), "100%"),
    ],
)
def test_only_a_certainty_shows_as_all_or_nothing(chance, shown):
    assert percent(chance) == shown

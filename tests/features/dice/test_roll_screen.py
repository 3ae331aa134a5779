from dataclasses import replace

import pytest

from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.features.dice.screen import HELP
from tankards.mechanics import Settings
from tankards.mechanics.notation import parse_roll
from tankards.storage.saves.backend import MemoryBackend


def typed(text, *faces, **options):
    return User(**options).rolling(*faces).submit("Dice expression", text)


def dice_shown(user):
    return [each.name for each in user.region("tray").walk() if "role" in each.attributes]


def capped(pool_cap):
    return (replace(AVATAR, settings=Settings(pool_cap=pool_cap)), TANKARDS)


@pytest.mark.parametrize(
    ("text", "faces", "said"),
    [
        ("2d6+3 stealth", (2, 4), "stealth. 2 + 4 + 3 = 9."),
        ("2d6+3 # climb the wall", (2, 4), "climb the wall. 2 + 4 + 3 = 9."),
        ("2d6 # <b>offer</b>, accepted", (2, 4), "<b>offer</b>, accepted. 2 + 4 = 6."),
        ("1d10!", (10, 3), "1d10!. 10 (exploded) + 3 = 13."),
        ("4d6kh3", (3, 1, 6, 5), "4d6kh3. 1 dropped: 3 + 6 + 5 = 14."),
        ("2d6!kl1-1d4", (6, 5, 2, 1), "2d6!kl1-1d4. 6 (exploded), 5 dropped: 2 - 1 = 1."),
        (
            "2d20kh+5 >= 15 to hit",
            (4, 12),
            "to hit. 4 dropped: 12 + 5 = 17 vs 15. Success, margin +2.",
        ),
    ],
)
def test_a_typed_roll_is_logged_and_rolled_again_after_a_reload(text, faces, said):
    backend = MemoryBackend()
    assert typed(text, *faces, backend=backend).said == said
    assert User(backend=backend).rolling(*faces).tap("Roll again").said == said


def test_a_label_stays_when_the_break_point_is_told_later():
    assert typed("2d6+3 stealth", 2, 4).tap("Break Point?", "7").said == (
        "stealth. 2 + 4 + 3 = 9 vs Break Point 7. Success, Balance +2."
    )


def test_exploded_and_dropped_dice_are_drawn_as_such():
    assert dice_shown(typed("2d10!kh2", 10, 3, 7)) == [
        "d10 showing 10, explodes",
        "d10 showing 3, dropped",
        "d10 showing 7",
    ]


def test_own_dice_are_asked_for_an_explosion():
    user = User().tap("My own dice").submit("Dice expression", "1d10! luck").tap("10")
    assert "Die 1 of 1d10 explodes" in user.text("prompt")
    assert user.tap("3").said == "luck. 10 (exploded) + 3 = 13."


def test_a_sheets_damage_takes_the_same_notation():
    user = User("#/characters").tap("Brenna", "Edit").type("Damage", "2d6!kh2+1 fire").tap("Done")
    damage = next(each for each in user.controls("button") if "2d6!kh2+1 fire" in each.text)
    assert user.rolling(6, 2, 4).press(damage).said == (
        "Brenna Oakhand: Broadsword damage (fire). 2 dropped: 6 (exploded) + 4 + 1 = 11."
    )


def test_the_help_has_rolls_that_read_and_says_how_a_trick_die_differs():
    user = User().tap("What you can type")
    assert [parse_roll(text).label for text, _ in HELP if parse_roll(text).label] == [
        "stealth",
        "room 3",
    ]
    assert "10, then 3, is 13. A Trick Die explodes differently" in user.text()
    assert user.find("Trick Die", "a").attributes["href"] == "#/rules/K3"


@pytest.mark.parametrize("cap", [2, 4])
def test_the_pool_stops_at_the_campaigns_cap(cap):
    user = User(hosted=capped(cap)).tap(
        "d20 Rethought check", *["Raise Number of dice"] * (cap - 3)
    )
    assert user.disabled_reason("Raise Number of dice") == "Number of dice goes no higher."
    assert (
        user.rolling(9)
        .tap(f"Roll {cap} Trick Dice")
        .said.startswith(f"Trick Dice. DC 4, {cap} dice: rolled 9. Success, {cap - 1} upgrade")
    )


def test_roll_again_keeps_to_a_cap_that_was_lowered_since():
    backend = MemoryBackend()
    User(backend=backend).rolling(9).tap("d20 Rethought check", "Roll 3 Trick Dice")
    assert User(backend=backend, hosted=capped(2)).rolling(9).tap("Roll again").said == (
        "Trick Dice. DC 4, 2 dice: rolled 9. Success, 1 upgrade."
    )

import pytest

from support.user import User
from tankards.ui.chat import chat_copy

NAME = "**@everyone**"
ESCAPED = "\\*\\*@\u200beveryone\\*\\*"


@pytest.mark.parametrize(
    ("text", "copied"),
    [
        ("@here", "@\u200bhere"),
        ("<@&123> in #general", "\\<@\u200b&123> in #\u200bgeneral"),
        ("_a_ ~~b~~ ||c|| `d`", r"\_a\_ \~\~b\~\~ \|\|c\|\| \`d\`"),
        (r"\*a", r"\\\*a"),
        ("[a](https://b.example)", r"\[a](https\://b.example)"),
        ("Oda :skull:", r"Oda \:skull:"),
        ("# a\n > b\n- c\n-# d\n12. e", "\\# a\n \\> b\n\\- c\n\\-# d\n12\\. e"),
        ("/tts Oda", "\u200b/tts Oda"),
    ],
)
def test_what_a_chat_would_act_on_is_escaped(text, copied):
    assert chat_copy(text).text == copied


@pytest.mark.parametrize(
    "text",
    [
        "Nessa Vey: Staff. 6 + 3 Melee - 1 modifier = 8 vs 6. Hit, margin +2.",
        "Chance Roll 1d/5+. Rolled 5, needing 5 or more. It happens.",
        "-1d4+2. - 3 + 2 = -1.",
        "Round 2\n▶ Jäger 火 (12): 15/16 Health\n• Bandit 1 (-2)",
    ],
)
def test_ordinary_text_is_copied_unchanged(text):
    assert chat_copy(text).text == text


def renamed(name):
    return User("#/characters").tap(name, "Edit").type("Name", NAME).tap("Done")


def test_a_result_is_escaped_for_a_chat_but_not_on_screen():
    user = renamed("Brenna").rolling(3, 4).tap("Melee")
    assert user.said == f"{NAME}: Melee. 3 + 4 + 4 Melee = 11."
    assert user.tap("Copy as text").platform_request().text == user.said.replace(NAME, ESCAPED)


def test_the_line_to_read_aloud_is_escaped():
    user = renamed("Dorrun").rolling(9).tap("Stone Shot", "Confirm", "Copy this line")
    assert user.platform_request().text.startswith(f"{ESCAPED} attacks with Stone Shot")


def test_the_order_of_a_fight_is_escaped():
    user = renamed("Nessa").go("#/combat").tap("New Avatar", "Add combatants", NAME, "Close")
    user.rolling(9).tap("Start the fight", "Roll for them here", "Copy the order")
    assert user.platform_request().text == f"Round 1\n▶ {ESCAPED} (12): 16/16 Health"

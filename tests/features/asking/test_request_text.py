"""A request for a roll as a line of text."""

import re
from pathlib import Path

import pytest

from support.table import AVATAR, TANKARDS
from tankards.app.handlers.people import unsaved
from tankards.mechanics.errors import RulesError
from tankards.model.asking.request import Against, Consequence, RollRequest
from tankards.model.asking.request_text import Names, read


def names_in(campaign):
    party, foes = campaign.characters, campaign.foes
    return Names(campaign, *([unsaved(campaign, each) for each in it] for it in (party, foes)))


NAMES = names_in(TANKARDS)
BRENNA = TANKARDS.characters[0].id


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("avoid", RollRequest("avoid")),
        ("Everyone:  Avoid 9", RollRequest("avoid", number=9)),
        ("brenna: weighted Avoid vs 9", RollRequest("avoid", frozenset({BRENNA}), True, number=9)),
        (
            "Avoid against 9; fail: 1d6+1 damage less armour, prone, The alarm -2",
            RollRequest(
                "avoid",
                number=9,
                consequence=Consequence(False, "1d6+1", False, True, "prone", "The alarm", -2),
            ),
        ),
        (
            "Stealth against Cutthroat’s Detection +1",
            RollRequest("stealth", None, False, Against.PERSON, None, "cutthroat", "detection", 1),
        ),
        (
            "Weighted A check -1 against Resist; fail: Negative Balance",
            RollRequest(
                "resist",
                against=Against.CHECK,
                modifier=-1,
                their_weighted=True,
                consequence=Consequence(negative_balance=True),
            ),
        ),
    ],
)
def test_a_request_is_read(text, meant):
    assert read(text, NAMES) == meant


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "Name the skill"),
        ("Juggling 9", "no skill called “Juggling”"),
        ("Zed: Avoid", "no character in the party called “Zed”"),
        ("Avoid against Detection", "neither a number nor someone's skill"),
        ("Avoid against Zed's Detection", "no person called “Zed”"),
        ("Avoid against 100", "past the limit of 99"),
        ("Avoid; fail: Prone", "Nothing can follow without a number"),
        ("Avoid 9; Prone", "either “; fail: …” or “; success: …”"),
        ("Avoid 9; fail: Prone; success: Helped", "either"),
        ("Avoid 9; fail: Prone, Held", "“Held” is one too many"),
        ("Avoid 9; fail: Soggy", "no condition called “Soggy”"),
        ("Avoid 9; success: Negative Balance", "Only a failed Standard Roll"),
    ],
)
def test_what_is_not_understood_is_named(text, problem):
    with pytest.raises(RulesError, match=problem):
        read(text, NAMES)


def test_the_manuals_examples_can_be_read():
    manual = (Path(__file__).parents[3] / "docs/reference/scenes.md").read_text("utf-8")
    section = manual.partition("### A request as text")[2].partition("\n#")[0]
    examples = re.findall(r"^\| `(.+?)` \|", section, re.MULTILINE)
    assert len(examples) == 5
    for text in examples:
        names = names_in(AVATAR) if "Perception" in text else NAMES
        assert names.skills[read(text, names).skill] in text

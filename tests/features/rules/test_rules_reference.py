import runpy
from dataclasses import fields, replace
from pathlib import Path

import pytest

from tankards.features.rules.reference import sections
from tankards.mechanics.settings import DEFAULTS, Settings

DOCS = Path(__file__).parents[3] / "docs"

CHANGES = [
    ("open_ended", True, "T6", "Open-ended is on and Snake-eyes is off"),
    ("snake_eyes", True, "T6", "Open-ended is off and Snake-eyes is on"),
    ("focus_bonus", 2, "T7", "here +2."),
    ("pool_cap", 12, "K2", "at most 12 dice"),
    ("trick_die", 6, "K3", "Roll a d6 "),
    ("check_die", 20, "C1", "Roll a d20 "),
    ("check_die", 20, "C5", "roll a d20 "),
    ("check_die", 20, "C7", "The check is a d20 "),
    ("passive_base", 10, "C1", "passive defence: 10 plus"),
    ("immediate_initiative", True, "C8", "Immediate initiative (on here)"),
    ("shifting_counts", True, "C8", "Shifting counts (on here)"),
    ("solid_hit", 7, "C8", "by 7 or more"),
    ("close_hit_disrupts", False, "C9", "(off here)"),
]


def wording(settings):
    rules = (rule for section in sections(settings) for rule in section.rules)
    return {rule.id: " ".join([rule.text, *rule.rulings]) for rule in rules}


def test_every_rule_is_listed_in_order_under_its_section():
    listed = {each.title: [rule.id for rule in each.rules] for each in sections(DEFAULTS)}
    assert listed == {
        "Tankards and Broadswords": [f"T{n}" for n in range(1, 10)],
        "Tricks": [f"K{n}" for n in range(1, 9)],
        "d20 Rethought combat": [f"C{n}" for n in range(1, 11)],
        "Our sample rules": [f"S{n}" for n in range(1, 8)],
    }


def test_each_section_credits_its_blog():
    tankards, tricks, combat, sample = sections(DEFAULTS)
    assert "none of this is the authors'" in sample.credit
    assert "Jack Badelaire, at tankardsandbroadswords.blogspot.com" in tankards.credit
    assert "dagda-mor.blogspot.com" in tricks.credit
    assert "dagda-mor.blogspot.com" in combat.credit


@pytest.mark.parametrize(("name", "value", "rule_id", "phrase"), CHANGES)
def test_a_changed_setting_shows_in_its_rule(name, value, rule_id, phrase):
    assert phrase in wording(replace(DEFAULTS, **{name: value}))[rule_id]
    assert phrase not in wording(DEFAULTS)[rule_id]


def test_every_setting_shows_somewhere():
    assert {name for name, *_ in CHANGES} == {field.name for field in fields(Settings)}


def test_no_placeholder_is_left():
    assert [rule_id for rule_id, text in wording(DEFAULTS).items() if "{" in text] == []


def test_the_rules_page_is_current():
    page = runpy.run_path(str(DOCS / "write_rules.py"))["page"]()
    assert (DOCS / "reference/rules.md").read_text("utf-8") == page, "Run docs/write_rules.py."

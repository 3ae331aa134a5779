import re
from dataclasses import replace

from support.sources import view_sources
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.mechanics import Settings


def rules_shown(user):
    articles = (each for each in user.region("main").walk() if each.tag == "article")
    return {each.attributes["id"].removeprefix("rule-"): each.text for each in articles}


def test_a_search_keeps_the_rules_that_have_every_word():
    assert list(rules_shown(User("#/rules").type("Search", " SNAKE-EYES fumble"))) == ["T6"]


def test_each_game_shows_its_own_campaigns_settings():
    hosted = (
        replace(AVATAR, settings=Settings(trick_die=12)),
        replace(TANKARDS, settings=Settings(focus_bonus=7)),
    )
    shown = rules_shown(User("#/rules", hosted=hosted))
    assert ("d12" in shown["K3"], "+7" in shown["T7"]) == (True, True)


def test_every_rule_word_in_the_app_links_to_a_rule_that_exists():
    linked = set(re.findall(r'"([TKCS]\d+)"', view_sources()))
    assert {"T1", "K5", "C8"} <= linked <= set(rules_shown(User("#/rules")))


def test_each_campaigns_conditions_are_listed_and_searched():
    text = User("#/rules").type("Search", "prone").text()
    avatar, tankards = text.split("Conditions in ")[1:]
    assert "-1 to every defence · until “Get up”" in tankards
    assert "-2 to every defence · until “Get up”" in avatar
    assert "Burning" not in text


def test_either_spelling_finds_a_rule():
    def found(word):
        return User("#/rules").type("Search the rules", word).text()

    assert (found("armour"), found("defense")) == (found("Armor"), found("defence"))
    assert "Armor" in found("armour")

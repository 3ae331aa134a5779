"""`#/rules` and `#/rules/T4`: the reference, searchable, with this table's settings filled in."""

from dataclasses import dataclass
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.controls import type_into
from tankards.app.taps import with_input
from tankards.features.rules.reference import Rule, Section, sections
from tankards.model.content.campaign import Campaign, changeable_skills
from tankards.model.content.games import Game
from tankards.model.content.profile import named
from tankards.ui.screen import Screen
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import link
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chip, empty, heading, hint
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.wording.conditions import summary_text


@dataclass(frozen=True)
class _Search:
    text: str = ""


def screen(app: App) -> Screen:
    search, wanted = app.draft(_Search), app.view.route.part(1).upper()
    body: h.Node = [
        heading("Rules", "Rulings are our reading, where the authors' posts are silent."),
        text_field("Search the rules", search.text, with_input(type_into, _Search)),
        _reference(search.text, wanted, *_campaigns_shown(app, wanted)),
        hint(
            "Tankards & Tricks is an unofficial aid, under the MIT licence. ",
            h.a(href="licences.txt")["Licences of the software it uses"],
        ),
    ]
    # An installed app has no Back button. In the bar, this one stays in view at any rule.
    back = link([icon("chevron-left"), "Back"], app.view.before_rules, "wide")
    return Screen("Rules", body, back, anchor=wanted and f"rule-{wanted}")


def _campaigns_shown(app: App, wanted: str) -> list[Campaign]:
    """List the chosen campaign alone, unless there is none or it lacks the `wanted` rule."""
    if chosen := app.chosen_campaign:
        own = (*_sections_of(chosen), sections(chosen.settings)[-1])
        if not wanted or any(rule.id == wanted for each in own for rule in each.rules):
            return [chosen]
    return campaigns.active_in_each_game(app, campaigns.active(app).game)


@cached_by_identity
def _reference(search: str, wanted: str, *in_use: Campaign) -> h.Node:
    """Draw the rules that match the search: each campaign's game in turn, then the sample rules."""
    words = _folded(search).split()
    of_games: dict[str, Section] = {}
    for section in (each for campaign in in_use for each in _sections_of(campaign)):
        of_games.setdefault(section.title, section)  # both games may have Tricks
    samples = sections(in_use[0].settings)[-1]
    found = [_section(each, words, wanted) for each in (*of_games.values(), samples)]
    found += [_conditions(campaign, words) for campaign in in_use]
    return found if any(found) else empty("book-open", "No rule has all of those words.")


def _sections_of(campaign: Campaign) -> list[Section]:
    """List the sections that a campaign plays by, with its settings written in."""
    tankards, tricks, combat, _samples = sections(campaign.settings)
    of_tricks = [tricks] * campaign.has_tricks
    match campaign.game:
        case Game.TANKARDS:
            return [tankards, *of_tricks]
        case Game.AVATAR:
            return [*of_tricks, combat]
        case _:
            assert_never(campaign.game)


def _section(section: Section, words: list[str], wanted: str) -> h.Node:
    def matches(rule: Rule) -> bool:
        return _has_all(words, rule.id, rule.title, rule.text, *rule.rulings)

    rules = [_rule(rule, rule.id == wanted) for rule in section.rules if matches(rule)]
    return rules and card(section.title, hint(section.credit), rules)


def _rule(rule: Rule, wanted: bool) -> h.Node:
    return h.article(id=f"rule-{rule.id}", class_=f"item stack {'wanted' * wanted}")[
        h.h3[h.small[rule.id], " ", rule.title],
        [h.p[paragraph] for paragraph in rule.text.split("\n\n")],
        [h.p(class_="ruling")[chip("Ruling"), " ", ruling] for ruling in rule.rulings],
    ]


def _conditions(campaign: Campaign, words: list[str]) -> h.Node:
    """List those of a campaign's conditions that match the search."""
    title, skills = f"Conditions in {campaign.name}", changeable_skills(campaign)

    def name_of(skill_id: str) -> str:
        return skills[skill_id].name if skill_id in skills else skill_id

    worded = ((each, summary_text(each, name_of, campaign.game)) for each in campaign.conditions)
    rows = [
        h.div(class_="item")[h.h3[named(each.name), origin_mark(each.origin)], h.p[summary]]
        for each, summary in worded
        if _has_all(words, title, each.name, summary)
    ]
    return rows and card(title, rows)


def _has_all(words: list[str], *texts: str) -> bool:
    text = _folded(" ".join(texts))
    return all(word in text for word in words)


def _folded(text: str) -> str:
    """Fold letter case, and British spellings into American: armour is Armor, defence Defense."""
    return text.casefold().replace("ou", "o").replace("fenc", "fens")

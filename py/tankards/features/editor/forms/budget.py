"""`#/campaign/edit/budget`: editing the budget for a new character, and what each level brings."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.navigation import in_campaign
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.taps import call, with_input
from tankards.features.editor import edits
from tankards.features.editor.bindings import Binding, number, one_of, picked, picker, skill_options
from tankards.features.editor.forms.budget_additions import add_group
from tankards.features.editor.forms.budget_lists import list_cards
from tankards.features.editor.frame import problem_list
from tankards.mechanics.field_types import MAX_VALUE
from tankards.model.authoring.paths import CAMPAIGN
from tankards.model.character.levels import highest_rank
from tankards.model.content.budget import Budget, GroupBudget, Levels, RankLimit
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.validation import budget_problems
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, icon_button, link, switch
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, columns, heading, hint, row

TITLE = "Budget, rests and gear"


def screen(app: App, campaign: Campaign) -> Screen:
    binding, budget = Binding(campaign.id, CAMPAIGN, campaign), campaign.budget
    optional, first = binding.field(lambda it: it.budget), _first_budget(campaign.game)
    on = switch("Starting budget", bool(budget), lambda on: optional.sets(first if on else None))
    starting = [
        card(None, row("Starting budget", on, "It guides new characters, and only ever warns.")),
        h.div(class_="slot")[_budget(optional.narrowed(budget), campaign) if budget else None],
    ]
    body = [
        heading(TITLE, f"{campaign.name}. Each part is optional."),
        problem_list(budget_problems(campaign)),
        columns(starting, list_cards(app, binding)),
    ]
    done = link([icon("check"), "Done"], in_campaign(campaign.id, "edit"), "main wide")
    return Screen(TITLE, body, done)


def _first_budget(game: Game) -> Budget:
    """Return what a budget starts as when it is switched on."""
    match game:
        case Game.AVATAR:
            return Budget(ranks=15, feats=1, advantages=1)
        case Game.TANKARDS:
            return Budget(ranks=20, focuses=1, abilities=1)
        case _:
            assert_never(game)


def _budget(budget: Binding[Budget], campaign: Campaign) -> h.Node:
    skills = skill_options(campaign)
    return [
        card(
            "A new character has",
            number(budget.field(lambda it: it.ranks), "Ranks to spend"),
            number(budget.field(lambda it: it.most), "Most in one skill"),
            _optional_parts(budget, campaign),
        ),
        _groups(budget.field(lambda it: it.groups), campaign),
        card(
            "Full Health",
            number(budget.field(lambda it: it.health), "Health to start from"),
            (campaign.has_levels or budget.value.health_per_level > 0)
            and number(budget.field(lambda it: it.health_per_level), "Health for each level"),
            one_of(
                budget.field(lambda it: it.health_skill),
                "A skill that adds Health",
                [("", "None"), *skills],
            ),
            budget.value.health_skill
            and number(budget.field(lambda it: it.health_per_rank), "Health for each rank"),
        ),
        campaign.game.has.actions
        and _initiative(budget.field(lambda it: it.initiative_skills), campaign),
        _levels(budget, campaign),
    ]


def _optional_parts(budget: Binding[Budget], campaign: Campaign) -> h.Node:
    has = campaign.game.has
    return [
        campaign.has_levels and number(budget.field(lambda it: it.level), "Starting level"),
        campaign.has_tricks and number(budget.field(lambda it: it.feats), "Feats"),
        campaign.has_advantages and number(budget.field(lambda it: it.advantages), "Advantages"),
        has.archetypes
        and number(budget.field(lambda it: it.favoured_extra), "More in the archetype's list"),
        has.focuses
        and [
            number(budget.field(lambda it: it.focuses), "Focuses"),
            number(budget.field(lambda it: it.abilities), "Special abilities"),
            number(budget.field(lambda it: it.ability_value), "An ability's value"),
            number(budget.field(lambda it: it.weighted_value), "A weighted ability's value"),
        ],
        has.tokens and number(budget.field(lambda it: it.tokens), "Character Tokens"),
    ]


def _groups(groups: Binding[tuple[GroupBudget, ...]], campaign: Campaign) -> h.Node:
    def group(bound: Binding[GroupBudget]) -> h.Node:
        name = bound.value.group
        return h.div(class_="item stack")[
            picked(name, bound.drops()),
            number(bound.field(lambda it: it.ranks), f"Ranks for {name}"),
            number(bound.field(lambda it: it.least), f"Least in each of {name}"),
            number(bound.field(lambda it: it.most), f"Most in each of {name}"),
        ]

    names = dict.fromkeys(each.group for each in campaign.skills if each.group and not each.parent)
    free = [(name, name) for name in names if all(it.group != name for it in groups.value)]
    return card(
        "Ranks set aside",
        hint("A group of skills can have ranks of its own, which go on nothing else."),
        [group(groups.item(n, each)) for n, each in enumerate(groups.value)],
        picker("Add a group", free, with_input(add_group, campaign.id, groups.path)),
    )


def _initiative(chosen: Binding[tuple[str, ...]], campaign: Campaign) -> h.Node:
    name_of = blank_sheet(campaign).skill_name
    others = (each for each in skill_options(campaign) if each[0] not in chosen.value)
    return card(
        "Initiative",
        hint("The modifier is the best of these skills."),
        [picked(name_of(each), chosen.excludes(each)) for each in chosen.value],
        picker("Add a skill for initiative", others, chosen.includes()),
    )


def _levels(budget: Binding[Budget], campaign: Campaign) -> h.Node:
    optional, levels = budget.field(lambda it: it.levels), budget.value.levels
    highest = max(Levels().highest, budget.value.level)
    first = Levels(highest=highest, ranks=2, feats=1 if campaign.has_tricks else 0)
    on = switch("Levels", levels is not None, lambda on: optional.sets(first if on else None))
    return card(
        None,
        row("Levels", on, "Sheets get Level up, and you can give a level to the party."),
        _gains(optional.narrowed(levels), budget.value, campaign) if levels else None,
    )


def _gains(levels: Binding[Levels], budget: Budget, campaign: Campaign) -> h.Node:
    def limit(bound: Binding[RankLimit]) -> h.Node:
        remove = icon_button("x", f"Remove the limit of level {bound.value.level}", bound.drops())
        return h.div(class_="item stack")[
            row("A higher limit on ranks", remove),
            number(bound.field(lambda it: it.level), "From level"),
            number(bound.field(lambda it: it.most), "Skills can reach"),
        ]

    limits = levels.field(lambda it: it.limits)
    last = max([budget.level, *(each.level for each in limits.value)])
    new = RankLimit(min(last + 1, MAX_VALUE), min(highest_rank(budget, last) + 1, MAX_VALUE))
    return [
        number(levels.field(lambda it: it.highest), "Highest level"),
        number(levels.field(lambda it: it.ranks), "Ranks for each level"),
        campaign.has_tricks and number(levels.field(lambda it: it.feats), "Feats for each level"),
        [limit(limits.item(n, each)) for n, each in enumerate(limits.value)],
        button(
            [icon("plus"), "Add a higher limit on ranks"],
            call(edits.append, levels.campaign, limits.path, new),
        ),
    ]

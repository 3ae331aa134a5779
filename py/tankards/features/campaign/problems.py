"""What is wrong with a campaign, as links to the places in the editor where it is mended."""

import htpy as h

from tankards.app.handlers.navigation import in_campaign
from tankards.features.campaign.entry_kinds import names_of
from tankards.model.basics.field_paths import Field
from tankards.model.basics.memo import memo
from tankards.model.basics.problems import Problem
from tankards.model.content.campaign import Campaign
from tankards.model.validation import (
    BUDGET_FIELDS,
    entry_lists,
    entry_with,
    heading_problems,
    list_problems,
)
from tankards.model.validation.wording import located_in_words
from tankards.ui.widgets.buttons import choice_link
from tankards.ui.widgets.layout import hint
from tankards.ui.wording.words import sentence

PROBLEMS_SHOWN = 10

_list_problems = memo(list_problems, reads=entry_lists)


@memo
def problems_of(campaign: Campaign) -> list[Problem]:
    return [*heading_problems(campaign), *_list_problems(campaign)]


def problem_links(campaign: Campaign) -> h.Node:
    found = problems_of(campaign)
    more = len(found) - PROBLEMS_SHOWN
    return [
        [_problem_link(campaign, each) for each in found[:PROBLEMS_SHOWN]],
        more > 0 and hint(f"And {more} more."),
    ]


def _problem_link(campaign: Campaign, found: Problem) -> h.Node:
    name, text = located_in_words(found, campaign)
    if entry := entry_with(found):
        kind, entry_id = entry
        title = f"{sentence(names_of(kind).one)}: {name}"
        return choice_link(title, text, in_campaign(campaign.id, kind, entry_id))
    in_budget = any(found.path[0] == Field(Campaign, each) for each in BUDGET_FIELDS)
    place = ("edit", "budget") if in_budget else ("edit",)
    return choice_link("The campaign", text, in_campaign(campaign.id, *place))

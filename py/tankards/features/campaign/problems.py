"""What is wrong with a campaign, as links to the places in the editor where it is mended."""

import htpy as h

from tankards.app.handlers.navigation import in_campaign
from tankards.app.memo import memo
from tankards.features.campaign.entry_kinds import names_of
from tankards.model.content.campaign import Campaign
from tankards.model.validation import Problem, entry_lists, entry_problems, problems_with
from tankards.model.validation.budget import budget_problems
from tankards.model.validation.wording import located_in_words
from tankards.ui.widgets.buttons import choice_link
from tankards.ui.widgets.layout import hint
from tankards.ui.wording.words import sentence

PROBLEMS_SHOWN = 10

_entry_problems = memo(entry_problems, reads=entry_lists)


@memo
def problems_of(campaign: Campaign) -> list[Problem]:
    return problems_with(campaign, _entry_problems)


def problem_links(campaign: Campaign) -> h.Node:
    found = problems_of(campaign)
    more = len(found) - PROBLEMS_SHOWN
    return [
        [_problem_link(campaign, each) for each in found[:PROBLEMS_SHOWN]],
        more > 0 and hint(f"And {more} more."),
    ]


def _problem_link(campaign: Campaign, found: Problem) -> h.Node:
    name, text = located_in_words(found, campaign)
    if not found.kind:
        place = ("edit", "budget") if found.text in budget_problems(campaign) else ("edit",)
        return choice_link("The campaign", text, in_campaign(campaign.id, *place))
    title = f"{sentence(names_of(found.kind).one)}: {name}"
    route = in_campaign(campaign.id, found.kind, found.entry)
    return choice_link(title, text, route)

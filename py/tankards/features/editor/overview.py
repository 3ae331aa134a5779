"""`#/campaign/edit`: links to each list, the mistakes, and each skill's largest pool."""

from collections import Counter

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.navigation import in_campaign
from tankards.features.campaign.entry_kinds import names_of
from tankards.features.campaign.problems import problem_links, problems_of
from tankards.features.campaign.publishing import sending_buttons
from tankards.features.campaign.settings import settings_card
from tankards.features.campaign.status import status_line
from tankards.features.editor.bindings import Binding, words
from tankards.features.editor.frame import kinds_of
from tankards.mechanics.feats import Feat, Skill, pool_size
from tankards.mechanics.settings import Settings
from tankards.model.authoring.paths import CAMPAIGN
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.model.content.entry_kinds import EntryKind, entries_of
from tankards.model.content.profile import named
from tankards.model.validation import entry_lists, ungranted
from tankards.ui.screen import Screen
from tankards.ui.view_cache import cached_element
from tankards.ui.widgets.buttons import choice_link
from tankards.ui.widgets.layout import card, heading, hint, rule
from tankards.ui.wording.words import counted

_STARTER = "Your first change makes your own copy, and leaves the starter as it is."


def screen(app: App, campaign: Campaign) -> Screen:
    binding, tricks = Binding(campaign.id, CAMPAIGN, campaign), campaign.has_tricks
    body = [
        heading("Edit the campaign", campaign.id in STARTERS and _STARTER),
        status_line(app, campaign),
        card(
            None,
            words(binding.field(lambda it: it.name), "Name"),
            words(binding.field(lambda it: it.about), "In one line"),
        ),
        h.div(class_="slot")[_problems(campaign), _feats_out_of_reach(campaign)],
        _cached_contents(campaign),
        tricks and _pools(campaign.skills, campaign.feats, campaign.settings),
        settings_card(campaign),
    ]
    return Screen("Edit the campaign", body, sending_buttons(campaign))


def _problems(campaign: Campaign) -> h.Node:
    count = len(problems_of(campaign))
    return count > 0 and card(
        f"{counted(count, 'mistake')} to mend",
        hint("The campaign can be played here, but not yet shared or published."),
        problem_links(campaign),
        css_class="faulty",
    )


def _feats_out_of_reach(campaign: Campaign) -> h.Node:
    budget = campaign.budget
    if not (budget and campaign.feats) or budget.feats or (budget.levels and budget.levels.feats):
        return None
    mend = in_campaign(campaign.id, "edit", "budget")
    return card(None, choice_link("The budget gives nobody a feat", "Set how many", mend))


def _contents(campaign: Campaign) -> h.Element:
    packs = "More feats and Tricks" if campaign.has_tricks else "Optional rules to add to the game"
    return card(
        None,
        [_section(campaign, kind) for kind in kinds_of(campaign)],
        choice_link("Add-on packs", packs, in_campaign(campaign.id, "packs")),
        choice_link(
            "Budget, rests and gear",
            "For new characters and between fights",
            in_campaign(campaign.id, "edit", "budget"),
        ),
        choice_link("Table note", "What your players should know", in_campaign(campaign.id)),
        element_id="contents",
    )


_cached_contents = cached_element(
    _contents, reads=lambda it: (it.id, it.has_tricks, *entry_lists(it))
)


def _section(campaign: Campaign, kind: EntryKind) -> h.Node:
    count = len(entries_of(campaign, kind))
    detail = counted(count, names_of(kind).one) if count else "None yet"
    if kind is EntryKind.TRICKS and (not_granted := ungranted(campaign)):
        detail += f" · {len(not_granted)} that no feat grants"
    return choice_link(names_of(kind).title, detail, in_campaign(campaign.id, kind))


@cached_element
def _pools(skills: tuple[Skill, ...], feats: tuple[Feat, ...], settings: Settings) -> h.Element:
    by_id, own = {each.id: each for each in skills}, Counter(each.skill for each in feats)
    pools = [(each, pool_size(each.id, feats, by_id, settings)) for each in skills]
    rows = [
        h.tr[
            h.th(scope="row")[named(skill.name)],
            h.td[str(own[skill.id])],
            h.td[h.progress(value=size, max=settings.pool_cap, aria_hidden="true"), " ", h.b[size]],
        ]
        for skill, size in pools
        if size > 1
    ]
    head = h.tr[[h.th(scope="col")[each] for each in ("Skill", "Feats", "Dice")]]
    plain = ", ".join(named(skill.name) for skill, size in pools if size == 1)
    return card(
        rule("Largest pools", "K8"),
        hint(
            f"One die, and one for each feat in the skill or its parent, up to {settings.pool_cap}."
        ),
        rows and h.table(class_="pools")[h.thead[head], h.tbody[rows]],
        plain and hint(f"1 die: {plain}."),
        element_id="pools",
    )

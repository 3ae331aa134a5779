"""The odds of a Trick that is being edited, and the dialog and screen of its trial."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.controls import then_close
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.taps import call
from tankards.features.editor.forms.trial import Trial, TrialHandle, TrialPool, roll, skip_roll
from tankards.mechanics.feats import pool_size
from tankards.mechanics.odds import tricks as trick_odds
from tankards.mechanics.tricks import Trick
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.screen import Dialog, Screen
from tankards.ui.tricks import cards
from tankards.ui.tricks.last_purchase import repeat_button
from tankards.ui.tricks.spender import confirm_bar, spender
from tankards.ui.widgets import odds
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.dice import dice
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, pair, row
from tankards.ui.widgets.steppers import sets, stepper
from tankards.ui.wording.results import attempt_faces, attempt_text
from tankards.ui.wording.words import percent

USUAL_POOLS = (2, 4, 7)


def odds_table(campaign: Campaign, trick: Trick) -> h.Node:
    """Draw the Trick's odds for some usual pools, up to the largest that its skill can reach."""
    largest = _largest_pool(campaign, trick)
    pools = [*(size for size in USUAL_POOLS if size < largest), largest]
    head = ("Dice", "Works", "1+ upgrade", "3+ upgrades")

    def line(size: int) -> h.Node:
        chances = trick_odds.at_least(trick.dc, size, campaign.settings.trick_die)
        cells = (percent(chances[n]) if n < len(chances) else "–" for n in (0, 1, 3))
        most = size == largest and h.small[" at most"]
        return h.tr[h.th(scope="row")[size, most], [h.td[each] for each in cells]]

    return h.table(class_="pools", aria_label="Odds")[
        h.thead[h.tr[[h.th(scope="col")[each] for each in head]]],
        h.tbody[[line(size) for size in pools]],
    ]


def try_button(campaign: Campaign, trick: Trick) -> h.Node:
    pool = TrialPool(min(TrialPool().size, campaign.settings.pool_cap))
    return button(
        [icon("dices"), "Try it"], opens(call(_dialog, campaign.id, trick.id), pool, Trial())
    )


def spender_screen(app: App, campaign: Campaign) -> Screen | None:
    """Draw the spender if a trial has landed, or else give None."""
    spending = app.draft(Trial).spending
    if spending is None or not spending.attempt.success:
        return None
    handle, sheet = TrialHandle(), blank_sheet(campaign)
    body = spender(handle, sheet, spending, repeat_button(app, handle, spending))
    bar = confirm_bar(handle, sheet, spending, "Back to editing")
    return Screen(spending.trick.name, body, bar, stage="trial", draws_result=True)


def _largest_pool(campaign: Campaign, trick: Trick) -> int:
    return pool_size(trick.skill, campaign.feats, campaign.skills_by_id, campaign.settings)


def _dialog(app: App, campaign_id: str, trick_id: str) -> Dialog:
    campaign, pool = campaigns.required(app, campaign_id), app.draft(TrialPool)
    trick = campaign.tricks_by_id.get(trick_id)
    if trick is None:
        return Dialog("Try it", hint("That Trick is no longer in the campaign."))
    size = stepper(
        "Pool", pool.size, lambda new: sets(replace(pool, size=new)), 1, campaign.settings.pool_cap
    )
    chances = odds.trick_odds(trick.dc, pool.size, replace(campaign, show_odds=True))
    skip = call(then_close, call(skip_roll, campaign.id, trick.id))
    body = [
        cards.description(trick, blank_sheet(campaign)),
        row("Pool", size, chances),
        h.div(class_="slot", role="status")[_failure(app)],
        pair(
            button("Roll it", call(roll, campaign.id, trick.id), "main"),
            button("Skip the roll", skip),
        ),
    ]
    return Dialog(f"Try {named(trick.name)}, DC {trick.dc}", body)


def _failure(app: App) -> h.Node:
    if (spending := app.draft(Trial).spending) is None:
        return None
    attempt = spending.attempt
    return [dice(attempt_faces(attempt, 0)), h.p[h.b["It fails. "], attempt_text(attempt)]]

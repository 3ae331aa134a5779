"""Where the chart of K8 is shown: the lab's tab, and the dialog that previews a pack."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.controls import then_close
from tankards.app.taps import Tap, call
from tankards.features.odds.investment_chart import chart
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack, merged, why_not_merge
from tankards.ui.screen import Dialog
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, pair, warning


def feats_tab(app: App) -> h.Node:
    """Draw the campaign in hand, and offer a preview of each of the site's packs that it lacks."""
    campaign = app.chosen_campaign or campaigns.active_with_tricks(app)
    previews = [
        button(
            [icon("chart-column"), f"Preview {pack.name}"],
            opens(call(hosted_preview, campaign.id, pack.id, None)),
        )
        for pack in app.packs.values()
        if _adds_to(campaign, pack)
    ]
    return [_chart(campaign, None, app.view.folds), pair(previews) if previews else None]


def _adds_to(campaign: Campaign, pack: Pack) -> bool:
    """Say whether a pack fits a campaign and would change it."""
    return not why_not_merge(campaign, pack) and merged(campaign, pack) != campaign


def hosted_preview(app: App, campaign_id: str, pack_id: str, add: Tap | None) -> Dialog:
    return preview(app, campaign_id, app.packs[pack_id], add)


def preview(app: App, campaign_id: str, pack: Pack, add: Tap | None) -> Dialog:
    """Show what a pack would make of a campaign. `add` is any tap that adds it."""
    campaign = campaigns.find(app, campaign_id)
    if campaign is None:
        return Dialog(pack.name, hint("That campaign is no longer on this device."))
    body: list[h.Node] = [_chart(campaign, pack, app.view.folds)]
    if add and _adds_to(campaign, pack):
        body.append(button("Add the pack", call(then_close, add), "main"))
    return Dialog(f"With {pack.name}", body)


@cached_by_identity
def _chart(campaign: Campaign, pack: Pack | None, folds: frozenset[str]) -> h.Node:
    if pack is None:
        return chart(campaign, folds)
    if reason := why_not_merge(campaign, pack):
        return warning(reason)
    return chart(merged(campaign, pack), folds, before=campaign)

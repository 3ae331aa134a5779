"""The buttons that open the Give dialog from other screens. The dialog is imported on first use."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import scenes
from tankards.app.taps import Tap, call
from tankards.model.content.campaign import Campaign
from tankards.model.content.loot import Loot
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon


def opener(campaign_id: str, loot: Loot | None = None, source: str = "") -> Tap:
    """Make the tap that opens the Give dialog, with any loot filled in."""
    return call(_open, campaign_id, loot or Loot(), source)


def give_button(campaign: Campaign) -> h.Node:
    return button([icon("gift"), "Give…"], opener(campaign.id))


def level_button(campaign: Campaign) -> h.Node:
    """Draw the button that gives everyone a level, if the campaign has levels."""
    has_levels = bool(campaign.budget and campaign.budget.levels)
    content = [icon("sparkles"), "Give a level to everyone"]
    return has_levels and button(content, call(_give_level, campaign.id), "quiet")


def loot_card(app: App, campaign_id: str, loot: Loot, source: str) -> h.Node:
    """Draw loot that is ready to give, and who has had what of it.

    `source` tells this loot from all other in the campaign, and must be alike on every device.
    """
    scene = scenes.of(app, campaign_id)
    left = scene.loot_left(loot, source)
    given = [
        h.li[f"{share.name}: {share.loot.text}"]
        for record in scene.loot_given(source)
        for share in record.shares
    ]
    if left:
        words: h.Node = [h.b["Loot still to give" if given else "Loot"], " ", h.span[left.text]]
        action = button("Give the loot", opener(campaign_id, loot, source), "main")
    else:
        words = [h.b["Loot, given"], " ", h.span[loot.text]]
        action = button("Give it again", opener(campaign_id, loot), "quiet")
    return (
        bool(loot)
        and h.div(class_="loot", role="group", aria_label="Loot")[
            icon("gift" if left else "check"),
            h.div(class_="words")[words, h.ul[given] if given else None],
            action,
        ]
    )


def _open(app: App, campaign_id: str, loot: Loot, source: str) -> None:
    from tankards.features.giving import dialog

    dialog.begin(app, campaign_id, loot, source)


def _give_level(app: App, campaign_id: str) -> None:
    from tankards.features.giving.gifts import Gift, give

    give(app, campaign_id, Gift(level=True))

"""The test by which screens leave out what belongs to a campaign that is not being played."""

from tankards.app.app import App
from tankards.app.handlers import campaigns


def is_other_campaign(app: App, campaign_id: str) -> bool:
    """Say whether this is a campaign on the device, and not the chosen one.

    What belongs to a campaign that the device lacks stays in view, since no other list has it.
    """
    chosen = app.chosen_campaign
    if chosen is None or campaign_id == chosen.id:
        return False
    return campaigns.find(app, campaign_id) is not None

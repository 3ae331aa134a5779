"""What other features call to ask for a roll, and to show its answers."""

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.controls import open_dialog
from tankards.app.taps import Tap, call
from tankards.features.asking import form
from tankards.features.asking.answers import card, card_to_follow
from tankards.features.asking.dialog import dialog
from tankards.model.asking import request_text
from tankards.model.asking.request import RollRequest
from tankards.model.content.campaign import Campaign

__all__ = ["card", "card_to_follow", "opener", "prepared"]


def opener(campaign_id: str, preset: RollRequest | str = "") -> Tap:
    """Make the tap that opens the dialog: blank, or set to a request or to the text of one."""
    return call(_open, campaign_id, preset)


def prepared(app: App, campaign: Campaign, text: str) -> RollRequest:
    """Read the text of a request, or raise a `RulesError` that says what is wrong in it."""
    return request_text.read(text, form.names(app, campaign))


def _open(app: App, campaign_id: str, preset: RollRequest | str) -> None:
    if isinstance(preset, str):
        campaign = campaigns.required(app, campaign_id)
        preset = prepared(app, campaign, preset) if preset else RollRequest()
    open_dialog(app, call(dialog, campaign_id), preset)

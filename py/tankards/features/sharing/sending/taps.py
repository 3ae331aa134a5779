"""The taps of the Share buttons. The dialog that they open is imported on first use."""

from typing import TYPE_CHECKING

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.features.sharing.sending import sharing
from tankards.ui.screen import Dialog

if TYPE_CHECKING:
    from tankards.features.sharing.sending.offers import Offer


def share_character(character_id: str) -> Tap:
    return call(sharing.share_character, character_id, _dialog)


def share_hosted_pack(pack_id: str) -> Tap:
    return call(sharing.share_hosted_pack, pack_id, _dialog)


def share_skill(campaign_id: str, skill_id: str) -> Tap:
    return call(sharing.share_skill, campaign_id, skill_id, _dialog)


def _dialog(app: App, offer: "Offer") -> Dialog:
    from tankards.features.sharing.sending.dialog import offer_dialog

    return offer_dialog(app, offer)

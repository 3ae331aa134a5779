"""Opening the dialog that sends something out.

Every sheet imports this module, so the code that packs an offer is imported on first use.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.controls import open_dialog
from tankards.app.taps import Tap, call
from tankards.model.content.pack import pack_of

if TYPE_CHECKING:
    from tankards.features.sharing.sending.offers import Offer

OfferDialog = Callable[[App, "Offer"], object]


def share_character(app: App, character_id: str, dialog: OfferDialog) -> None:
    from tankards.features.sharing.sending import offers

    open_dialog(app, call(dialog, offers.of_character(app, characters.required(app, character_id))))


def share_campaign(app: App, campaign_id: str, with_foes: bool, dialog: OfferDialog) -> None:
    """Offer a campaign. If its link is too long, first fetch the bases that may shorten it."""
    from tankards.app.handlers import bases
    from tankards.features.sharing.sending import offers

    campaign = campaigns.required(app, campaign_id)
    offer = offers.of_campaign(app, campaign, with_foes)
    if not offers.fits_qr_code(offer.link):
        for name in bases.kept_for(app, campaign):
            bases.fetch(app, name, call(_offer_again, dialog))
        offer = replace(offer, awaited=bases.are_awaited(app, campaign))
    open_dialog(app, call(dialog, offer))


def share_hosted_pack(app: App, pack_id: str, dialog: OfferDialog) -> None:
    from tankards.features.sharing.sending import offers

    open_dialog(app, call(dialog, offers.of_pack(app, app.packs[pack_id])))


def share_skill(app: App, campaign_id: str, skill_id: str, dialog: OfferDialog) -> None:
    """Offer one skill of a campaign, with its feats and Tricks, as a pack."""
    from tankards.features.sharing.sending import offers

    pack = pack_of(campaigns.required(app, campaign_id), skill_id)
    open_dialog(app, call(dialog, offers.of_pack(app, pack)))


def _offer_again(app: App, dialog: OfferDialog) -> None:
    """Pack an offer that waits for bases again, once the site has answered for all of them."""
    from tankards.app.handlers import bases
    from tankards.features.sharing.sending import offers

    def settled(shown: Tap | None) -> Tap | None:
        match shown:
            case Tap(_, (offers.Offer(awaited=True) as offer,)):
                campaign = campaigns.required(app, offer.campaign)
                if not bases.are_awaited(app, campaign):
                    return call(dialog, offers.of_campaign(app, campaign, bool(offer.with_foes)))
        return shown

    view = app.view
    view.dialog = settled(view.dialog)
    view.left = {key: replace(each, dialog=settled(each.dialog)) for key, each in view.left.items()}

"""The dialog that sends something out: as a link, a QR code, the share sheet or a file."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import bases, campaigns, characters
from tankards.app.handlers.controls import ask_platform, open_dialog
from tankards.app.platform_requests import Copy, Share
from tankards.app.taps import Tap, call
from tankards.features.sharing.sending import offers
from tankards.features.sharing.sending.offers import Offer, fits_qr_code
from tankards.features.sharing.sending.qr import qr_code
from tankards.model.content.pack import pack_of
from tankards.storage.exchange import links
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, hint, pair, warning


def share_character(app: App, character_id: str) -> None:
    _open(app, offers.of_character(app, characters.required(app, character_id)))


def share_campaign(app: App, campaign_id: str, with_foes: bool) -> None:
    """Offer a campaign. If its link is too long, first fetch the bases that may shorten it."""
    campaign = campaigns.required(app, campaign_id)
    offer = offers.of_campaign(app, campaign, with_foes)
    if not fits_qr_code(offer.link):
        for name in bases.kept_for(app, campaign):
            bases.fetch(app, name, call(_offer_again))
        offer = replace(offer, awaited=bases.are_awaited(app, campaign))
    _open(app, offer)


def share_hosted_pack(app: App, pack_id: str) -> None:
    _open(app, offers.of_pack(app, app.packs[pack_id]))


def share_skill(app: App, campaign_id: str, skill_id: str) -> None:
    """Offer one skill of a campaign, with its feats and Tricks, as a pack."""
    _open(app, offers.of_pack(app, pack_of(campaigns.required(app, campaign_id), skill_id)))


def _open(app: App, offer: Offer) -> None:
    open_dialog(app, call(_dialog, offer))


def _offer_again(app: App) -> None:
    """Make the link of each waiting dialog again, once the site has answered for all its bases."""

    def settled(shown: Tap | None) -> Tap | None:
        match shown:
            case Tap(_, (Offer(awaited=True) as offer,)):
                campaign = campaigns.required(app, offer.campaign)
                if not bases.are_awaited(app, campaign):
                    return call(_dialog, offers.of_campaign(app, campaign, bool(offer.with_foes)))
        return shown

    view = app.view
    view.dialog = settled(view.dialog)
    view.left = {key: replace(each, dialog=settled(each.dialog)) for key, each in view.left.items()}


def _dialog(app: App, offer: Offer) -> Dialog:
    if offer.awaited:
        waiting = h.p(role="status")["Making the link shorter…"]
        return Dialog(f"Share {offer.name}", [waiting, _download(offer, "")])
    length = len(offer.link.encode())
    too_long = length > links.CHAT_LENGTH
    sheet = button([icon("share-2"), "Share…"], call(ask_platform, Share(offer.name, offer.link)))
    return Dialog(
        f"Share {offer.name}",
        [
            offer.note and hint(offer.note),
            offer.with_foes is not None
            and toggle(
                "Leave the foes out",
                not offer.with_foes,
                lambda out: call(share_campaign, offer.campaign, not out),
            ),
            too_long
            and warning(
                f"This link has {length:,} characters, and chats such as Discord cut a message "
                f"at {links.CHAT_LENGTH:,}. Send the file instead"
                + (", or publish the campaign for a short link." if offer.campaign else ".")
            ),
            pair(
                button(
                    [icon("link"), "Copy link"],
                    call(ask_platform, Copy(offer.link)),
                    "" if too_long else "main",
                ),
                app.device.can_share and sheet,
            ),
            _download(offer, "main" if too_long else ""),
            _qr(app, offer),
        ],
    )


def _download(offer: Offer, css_class: str) -> h.Node:
    label = [icon("download"), "Download the file"]
    return button(label, call(ask_platform, offer.file), css_class)


def _qr(app: App, offer: Offer) -> h.Node:
    def folded(title: str, link: str) -> h.Node:
        return fold("qr", [icon("qr-code"), f" {title}"], app.view.folds, lambda: qr_code(link))

    shorter, in_qr = offer.link_without_notes, offer.qr_link or offer.link
    if not shorter:
        return (
            folded("QR code", in_qr)
            if fits_qr_code(in_qr)
            else hint("It is too long for a QR code.")
        )
    copy = button([icon("link"), "Copy it without the notes"], call(ask_platform, Copy(shorter)))
    if not fits_qr_code(in_qr):
        return [hint("It is too long for a QR code, even without its notes and journal."), copy]
    return [
        hint("With its notes and journal, it is too long for a QR code."),
        copy,
        folded("QR code without the notes", in_qr),
    ]

"""The dialog that sends something out: as a link, a QR code, the share sheet or a file."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import ask_platform
from tankards.app.platform_requests import Copy, Share
from tankards.app.taps import call
from tankards.features.sharing.sending import sharing
from tankards.features.sharing.sending.offers import Offer, fits_qr_code
from tankards.features.sharing.sending.qr import qr_code
from tankards.storage.exchange import links
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, hint, pair, warning


def offer_dialog(app: App, offer: Offer) -> Dialog:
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
                lambda out: call(sharing.share_campaign, offer.campaign, not out, offer_dialog),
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

    if fits_qr_code(offer.link):
        return folded("QR code", offer.link)
    shorter = offer.link_without_notes
    if not shorter:
        return hint("It is too long for a QR code.")
    copy = button([icon("link"), "Copy it without the notes"], call(ask_platform, Copy(shorter)))
    if not fits_qr_code(shorter):
        return [hint("It is too long for a QR code, even without its notes and journal."), copy]
    return [
        hint("With its notes and journal, it is too long for a QR code."),
        copy,
        folded("QR code without the notes", shorter),
    ]

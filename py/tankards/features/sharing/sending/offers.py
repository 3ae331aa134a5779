"""Packing a character, a campaign or a pack as the link and the file that are offered."""

import re
from dataclasses import dataclass, replace

from tankards.app.app import App
from tankards.app.handlers import bases, campaigns, characters
from tankards.app.platform_requests import Download
from tankards.app.route import to
from tankards.mechanics.field_types import PHOTO, WRITING
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.model.validation.wording import first_problem
from tankards.storage.errors import Unreadable
from tankards.storage.exchange import links, short_links
from tankards.storage.exchange.bases import Base
from tankards.storage.exchange.campaign_export import export_campaign
from tankards.storage.exchange.campaign_file import checked, file_name, write_file
from tankards.storage.exchange.character_export import export_character
from tankards.storage.exchange.exports import Export, SentCampaign, to_json, validate

_DATED = "Whoever opens it gets a copy. When it comes back, the changes of both sides count."
_HOSTED = "This site hosts the campaign, so its short link opens the published copy."
_EMBEDDED = "The link opens this revision. Publish the campaign for a link that stays current."


@dataclass(frozen=True)
class Offer:
    """A link and a file to send. They are made once, when their dialog opens."""

    name: str
    link: str
    file: Download
    note: str = ""
    campaign: str = ""  # its id, if it is one
    with_foes: bool | None = None  # None where there are no foes to leave out
    link_without_notes: str = ""  # of a character whose whole link is too long for a QR code
    qr_link: str = ""  # a shorter link that fits a QR code, where the whole one does not
    awaited: bool = False  # a base is being fetched, which may make the link shorter


def of_character(app: App, character: Character) -> Offer:
    sheet, now = characters.sheet_of(app, character), int(app.clock())
    replica = characters.required_replica(app, character.id)
    try:
        whole = to_json(validate(export_character(replica, sheet.campaign, {}, now)))
    except Unreadable as error:
        found = first_problem(sheet.campaign) or error.problems[0]
        raise Unreadable(f"Nobody could open it until its campaign is mended: {found}") from None

    def links_without(*left_out: str) -> list[str]:
        """Make the link with its dots, and then the shorter one that lacks them."""
        sections = (PHOTO.name, *left_out)
        sent = export_character(replica, sheet.campaign, app.hosted_content, now, sections)
        # A device that has the photo finds it by its id.
        profile = replace(sent.character.profile, photo=character.profile.photo)
        sent = replace(sent, character=replace(sent.character, profile=profile))
        return [_link(app, sent), _link(app, replace(sent, dots=None))]

    stem = "-".join(re.findall(r"\w+", sheet.name)) or "character"
    with_notes = links_without()
    has_notes = character.profile.notes or character.journal
    without = (
        links_without(WRITING.name) if has_notes and not any(map(fits_qr_code, with_notes)) else []
    )
    return Offer(
        sheet.name,
        with_notes[0],
        Download(f"{stem}.json", whole),
        _DATED,
        link_without_notes=without[0] if without else "",
        qr_link=next(filter(fits_qr_code, (*with_notes, *without)), ""),
    )


def of_campaign(app: App, campaign: Campaign, with_foes: bool) -> Offer:
    checked(campaign)
    replica = app.store.campaigns.replica_in_use(campaign.id)
    assert replica is not None
    sent = export_campaign(replica, with_foes=with_foes)
    link, qr_link, note = join_link(app, campaign), "", _HOSTED
    if not campaigns.is_published(app, campaign) or (with_foes and _has_own_foes(app, campaign)):
        link, note = _campaign_link(app, sent), _EMBEDDED
        if not fits_qr_code(link):
            qr_link = _campaign_link(app, replace(sent, dots=None))
    elif app.hosted[campaign.id].foes:
        note += " That copy has the foes: only the file can leave them out."
    choice = with_foes if campaign.foes else None
    file = toml_file(app.store.campaigns.with_history(sent.campaign))
    return Offer(campaign.name, link, file, note, campaign.id, choice, qr_link=qr_link)


def _has_own_foes(app: App, campaign: Campaign) -> bool:
    return bool(campaign.foes) and not app.hosted[campaign.id].foes


def of_pack(app: App, pack: Pack) -> Offer:
    return Offer(pack.name, _link(app, checked(pack)), toml_file(pack))


def toml_file(content: Campaign | Pack) -> Download:
    return Download(file_name(content), write_file(content))


def join_link(app: App, campaign: Campaign) -> str:
    """The short link, which works once this site hosts the campaign."""
    return f"{app.address}{to('join', campaign.id)}"


def fits_qr_code(link: str) -> bool:
    return len(link.encode()) <= links.QR_LENGTH


def _campaign_link(app: App, sent: SentCampaign) -> str:
    """Make a campaign's shortest link, using a base only if the full link is long."""
    campaign = sent.campaign
    whole = _link(app, sent if sent.dots else campaign)
    if fits_qr_code(whole):
        return whole
    at_hand = (each for each in bases.kept_for(app, campaign).values() if isinstance(each, Base))
    short = (_address(app, short_links.encode(campaign, base, sent.dots)) for base in at_hand)
    return min([whole, *short], key=len)


def _link(app: App, export: Export) -> str:
    return _address(app, links.encode(export))


def _address(app: App, payload: str) -> str:
    return f"{app.address}{to('open', payload)}"

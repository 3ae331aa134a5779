"""The dialogs that get a campaign to its players: Share, Publish, and what to mend first."""

from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaign_edits, campaigns
from tankards.app.handlers.controls import ask_platform, open_dialog
from tankards.app.platform_requests import Copy
from tankards.app.taps import call
from tankards.features.campaign.problems import problem_links
from tankards.features.sharing.sending import offers
from tankards.features.sharing.sending.dialog import share_campaign
from tankards.features.sharing.sending.offers import join_link
from tankards.model.content.campaign import STARTERS, Campaign, without_foes
from tankards.model.validation import campaign_problems
from tankards.storage.exchange.campaign_file import checked, file_name
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, icon_button, switch
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, pair, row
from tankards.ui.widgets.steppers import sets

_ELSEWHERE = (
    "Put the file in the folder static/campaigns of your copy of the app, and build the site "
    "again. In a fork on GitHub, open that folder and press Add file, then Upload files."
)


@dataclass(frozen=True)
class _PublishForm:
    """The form of the Publish dialog."""

    leave_foes_out: bool = True  # anyone can read a site


def sending_buttons(campaign: Campaign) -> h.Node:
    return pair(
        button([icon("share-2"), "Share"], call(_share, campaign.id)),
        button([icon("upload"), "Publish"], call(_publish, campaign.id)),
    )


def _mend_first(app: App, campaign_id: str) -> Dialog:
    campaign = campaigns.find(app, campaign_id)
    about = hint("A campaign with mistakes would be refused by your players' devices.")
    return Dialog("Mend these first", [about, problem_links(campaign) if campaign else None])


def _dialog(app: App, campaign_id: str) -> Dialog:
    campaign = campaigns.find(app, campaign_id)
    if campaign is None:
        return Dialog("Publish", hint("That campaign is no longer on this device."))
    if campaigns.is_published(app, campaign):
        told = h.p[f"Revision {campaign.revision} is on this site. Your players' link is"]
        return Dialog("Published", [told, _short_link(app, campaign), _file(app, campaign)])
    steps = h.ol(class_="steps")[
        h.li[_file(app, campaign)],
        h.li[_upload(app)],
        h.li[
            h.p["Some minutes later, players are offered it. New ones join by"],
            _short_link(app, campaign),
        ],
    ]
    about = hint("This puts it on your own copy of the site, where anyone can read it.")
    return Dialog(f"Publish revision {campaign.revision}", [about, steps])


def _file(app: App, campaign: Campaign) -> h.Node:
    form = app.draft(_PublishForm)
    foes = switch(
        "Leave the foes out",
        form.leave_foes_out,
        lambda new: sets(replace(form, leave_foes_out=new)),
    )
    return [
        bool(campaign.foes)
        and row("Leave the foes out", foes, "They stay on this device, with their encounters."),
        button(
            [icon("download"), "Download the file"],
            call(download, campaign.id),
            "main wide",
        ),
        hint(file_name(campaign)),
    ]


def _upload(app: App) -> h.Node:
    if not app.upload_page:
        return h.p[_ELSEWHERE]
    return [
        h.a(href=app.upload_page, target="_blank", rel="noopener noreferrer", class_="btn wide")[
            icon("upload"), "Upload it on GitHub"
        ],
        hint("Choose the file, then Commit changes. If this site is not yours, use Share instead."),
    ]


def _short_link(app: App, campaign: Campaign) -> h.Node:
    address = join_link(app, campaign)
    copy = icon_button("copy", "Copy the players' link", call(ask_platform, Copy(address)))
    return row(h.code(class_="short-link")[address], copy)


def _share(app: App, campaign_id: str) -> None:
    """Close the draft and offer it, or else list what is wrong with it."""
    if _has_problems(app, campaign_id):
        open_dialog(app, call(_mend_first, campaign_id))
        return
    release(app, campaign_id)
    share_campaign(app, campaign_id, with_foes=False)


def _publish(app: App, campaign_id: str) -> None:
    """Open the steps of publishing, or else list what is wrong with the campaign."""
    if _has_problems(app, campaign_id):
        open_dialog(app, call(_mend_first, campaign_id))
        return
    hosted = app.hosted.get(campaign_id)
    as_before = _PublishForm(leave_foes_out=not (hosted and hosted.foes))
    open_dialog(app, call(_dialog, campaign_id), as_before)


def download(app: App, campaign_id: str) -> None:
    """Close the draft, and download the file that goes on the site."""
    release(app, campaign_id)
    campaign = campaigns.required(app, campaign_id)
    with_foes = not app.draft(_PublishForm).leave_foes_out
    content = campaign if with_foes else without_foes(campaign)
    ask_platform(app, offers.toml_file(app.store.campaigns.with_history(content)))
    if campaign_id not in STARTERS:
        app.store.campaigns.note_published(campaign_id, with_foes=with_foes)


def release(app: App, campaign_id: str) -> None:
    """Check the draft and mark it as sent, so that the next edit starts a new revision."""
    checked(campaigns.required(app, campaign_id))
    campaign_edits.mark_sent(app, campaign_id)


def download_whole(app: App, campaign_id: str) -> None:
    """Close the draft, and download the file with its foes, for the GM to keep."""
    release(app, campaign_id)
    ask_platform(app, offers.toml_file(campaigns.required(app, campaign_id)))


def _has_problems(app: App, campaign_id: str) -> bool:
    return bool(campaign_problems(campaigns.required(app, campaign_id)))

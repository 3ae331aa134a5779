"""Removing this device's copy of a campaign, and the dialog that asks first."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.history import Change, merge_change
from tankards.app.taps import call
from tankards.features.backups.reminders import backup_button
from tankards.features.campaign import publishing
from tankards.features.campaign.problems import problems_of
from tankards.model.authoring.revisions import foes_at
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, warning
from tankards.ui.wording.words import counted


def removal_button(app: App, campaign: Campaign) -> h.Node:
    text = "Go back to the site's copy" if campaign.id in app.hosted else "Remove from this device"
    return button([icon("trash"), text], opens(call(_dialog, campaign.id)), "danger")


def _dialog(app: App, campaign_id: str) -> Dialog:
    campaign, hosted = campaigns.required(app, campaign_id), app.hosted.get(campaign_id)
    if hosted:
        title = f"Go back to revision {hosted.revision}?"
        risk = f"This site does not have revision {campaign.revision}, so it may be the only copy."
        fate = "They will play by the site's copy."
        text, tap = "Drop the changes", call(revert, campaign_id)
    else:
        title = f"Remove {campaign.name}?"
        risk = "This site does not host it, so this may be the only copy."
        fate = "They stay, and play on with their own copies of what they use."
        text, tap = "Remove it", call(remove, campaign_id)
    users = _users(app, campaign_id)
    return Dialog(
        title,
        [
            warning(risk),
            _fate_of_foes(campaign, hosted) if hosted and not hosted.foes else None,
            [users, hint(fate)] if users else hint("No character or fight here uses it."),
            any(each.campaign == campaign_id for each in app.store.pages.all())
            and hint("Its pages stay, in the notebook. Its file has none."),
            _keep_a_file(campaign),
            button([icon("trash"), text], tap, "danger"),
        ],
    )


def _fate_of_foes(campaign: Campaign, hosted: Campaign) -> h.Node:
    then = foes_at(campaign, hosted.revision)
    if then and (then.foes, then.encounters) != (campaign.foes, campaign.encounters):
        return hint(f"The foes and their encounters go back to revision {hosted.revision} too.")
    return bool(campaign.foes) and hint("The foes stay as they are.")


def _users(app: App, campaign_id: str) -> list[h.Element]:
    sheets = [each.profile.name for each in characters.own(app) if each.campaign == campaign_id]
    fights = [each.name for each in app.store.encounters.all() if each.campaign == campaign_id]
    if archived := app.store.finished.names(campaign_id):
        fights.append(counted(len(archived), "finished fight"))
    return [
        h.p[h.b[f"{kind} that use it: "], ", ".join(map(named, names))]
        for kind, names in (("Characters", sheets), ("Fights", fights))
        if names
    ]


def _keep_a_file(campaign: Campaign) -> h.Node:
    if problems_of(campaign):
        about = "Its own file would not open until its mistakes are mended, but a backup holds it."
        return [hint(about), backup_button("main")]
    download = call(publishing.download_whole, campaign.id)
    return button([icon("download"), "Download its file"], download, "main")


def remove(app: App, campaign_id: str) -> None:
    """Remove a campaign that the site does not host."""
    campaign = campaigns.required(app, campaign_id)
    name = campaign.name
    # Its pages stay, and are listed under the name that it last had.
    pages = (
        Change(app.store.pages, each.id, each, replace(each, campaign_name=name))
        for each in app.store.pages.all()
        if each.campaign == campaign_id
    )
    app.commit(f"Remove {name}", Change(app.store.campaigns, campaign_id, campaign, None), *pages)
    app.view.dialog = None
    app.say(f"Removed {name}.", undo=True)


def revert(app: App, campaign_id: str) -> None:
    """Go back to the site's copy, with any foes that were left out of it."""
    what = f"the changes to {campaigns.required(app, campaign_id).name}"
    repository = app.store.campaigns
    if held := repository.replica(campaign_id):
        reverted = repository.reverted(held, is_linked=app.store.is_linked)
        app.commit(f"Remove {what}", merge_change(repository, reverted))
    app.view.dialog = None
    app.say(f"Removed {what}.", undo=True)

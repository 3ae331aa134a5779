"""The GM's private notes on the campaign's screen."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import backup_reminders, campaigns, preferences
from tankards.app.history import Change
from tankards.app.taps import call, with_input
from tankards.features.merging.notices import conflict_offers
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.basics.limits import require_length
from tankards.model.basics.participants import GM
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.scenes.page import Page
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.fields import text_area
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, fold, hint, row


def notes_card(app: App, campaign: Campaign) -> h.Node:
    """Draw the private notes, or a placeholder while players are looking at the screen."""
    if app.viewer is not GM:
        show = button("Only I see it now", call(preferences.share_screen, False))
        return card(None, row("Private notes are hidden while players can see this screen", show))
    notes = _of(app, campaign.id)
    return card(
        None,
        text_area("Private notes", notes.text if notes else "", with_input(_write, campaign.id), 5),
        conflict_offers(app, app.store.pages, notes.id if notes else campaign.id),
        hint("They are on this device and in its backups, never in what you share or publish."),
        [_left_over(app, each) for each in _without_campaign(app)],
    )


def _left_over(app: App, notes: Page) -> h.Node:
    def content() -> h.Node:
        return [
            h.p(class_="written")[notes.text],
            conflict_offers(app, app.store.pages, notes.id),
            button([icon("trash"), "Delete these notes"], call(_delete, notes.id), "danger"),
        ]

    return fold(
        f"notes-{notes.id}", f"Notes on {named(notes.campaign_name)}", app.view.folds, content
    )


def _write(app: App, campaign_id: str, text: str) -> None:
    """Save the notes. The campaign itself is not edited, so a starter stays a starter."""
    require_length("Private notes", text, MAX_TEXT)
    campaign, repository = campaigns.required(app, campaign_id), app.store.pages
    repository.refresh()
    before = _of(app, campaign.id)
    page_id = before.id if before else campaign.id
    if repository.is_damaged(campaign.id):
        raise IllegalMove("The saved notes cannot be opened, and are not written over.")
    after = Page(page_id, campaign.id, "Private notes", text, campaign.name) if text else None
    change = Change(repository, page_id, before, after)
    app.commit("Write private notes", change, merge_key=(campaign.id, "private notes"))
    backup_reminders.start(app)


def _without_campaign(app: App) -> list[Page]:
    """List the notes that have no campaign here."""
    return [each for each in app.store.pages.all() if not campaigns.find(app, each.campaign)]


def _delete(app: App, notes_id: str) -> None:
    if notes := app.store.pages.reload(notes_id):
        what = f"the notes on {notes.campaign_name}"
        app.commit(f"Delete {what}", Change(app.store.pages, notes.id, notes, None))
        app.say(f"Deleted {what}.", undo=True)


def _of(app: App, campaign_id: str) -> Page | None:
    return next((each for each in app.store.pages.all() if each.campaign == campaign_id), None)

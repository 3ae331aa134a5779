"""Saving edits to a campaign."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.campaign_copies import id_for_edits, leave_starter, starter_copy
from tankards.app.handlers.saving import backup_reminders
from tankards.app.history import Change
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.model.authoring import revisions
from tankards.model.content.campaign import (
    STARTERS,
    Campaign,
    CampaignCommand,
    SetNote,
    SetSettings,
    apply,
)
from tankards.model.content.pack import Pack, merged, why_not_merge


def save(app: App, edited: Campaign, label: str, merge_key: Hashable = None) -> Campaign:
    """Save an edited campaign as a draft, and return it. An edited starter is saved as a copy."""
    current = campaigns.as_last_read(app, edited.id)
    if edited == current:
        return current
    backup_reminders.start(app)
    if current.id in STARTERS:
        copy = starter_copy(app, edited, id_for_edits(app, current.id))
        return leave_starter(app, current.id, copy, label, merge_key)
    repository = app.store.campaigns
    draft = Change(
        repository, current.id, repository.reload(current.id), repository.drafted(edited)
    )
    app.commit(label, draft, merge_key=merge_key and (current.id, merge_key))
    campaigns.activate(app, current.id)
    return campaigns.as_last_read(app, current.id)


def change(app: App, campaign_id: str, command: CampaignCommand) -> None:
    edited = apply(campaigns.required(app, campaign_id), command)
    save(app, edited, "Change the campaign", "note" if isinstance(command, SetNote) else None)


def change_setting(app: App, campaign_id: str, field: str, value: Any) -> None:
    """Change one Setting, and keep the others as they are saved, perhaps by another tab."""
    settings = replace(campaigns.required(app, campaign_id).settings, **{field: value})
    change(app, campaign_id, SetSettings(settings))


def write_note(app: App, campaign_id: str, text: str) -> None:
    change(app, campaign_id, SetNote(text))


def merge_pack(app: App, campaign_id: str, pack: Pack) -> None:
    from tankards.model.validation.wording import first_problem

    campaign = campaigns.required(app, campaign_id)
    refuse(why_not_merge(campaign, pack))
    after = merged(campaign, pack)
    if after == campaign:
        campaigns.activate(app, campaign.id)
        app.say(f"{campaign.name} already has all of {pack.name}.")
        return
    if problem := first_problem(after, campaign):
        raise IllegalMove(f"{pack.name} does not fit {campaign.name}: {problem}")
    saved = save(app, after, f"Add {pack.name}")
    app.say(f"Added {pack.name} to {saved.name}.", undo=True)


def merge_hosted_pack(app: App, campaign_id: str, pack_id: str) -> None:
    merge_pack(app, campaign_id, app.packs[pack_id])


def mark_sent(app: App, campaign_id: str) -> None:
    """Close a campaign's draft, and drop its earlier undo steps.

    Undoing past a file that was sent would give its revision number to other content.
    """
    repository = app.store.campaigns
    if (campaign := repository.reload(campaign_id)) and campaign.is_draft:
        repository.put(campaign_id, revisions.sent(campaign))
        app.history.forget(repository, campaign_id)

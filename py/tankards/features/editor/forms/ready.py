"""Editing a ready character or a foe, in the players' own sheet editor."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import profiles
from tankards.app.handlers.navigation import in_campaign
from tankards.features.characters.editing import editor
from tankards.features.editor.frame import entry_tools, problem_list
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import EntryKind
from tankards.model.content.profile import Profile
from tankards.model.validation import entry_problems
from tankards.ui.screen import Screen
from tankards.ui.wording.words import counted


def screen(app: App, campaign: Campaign, kind: EntryKind, profile: Profile) -> Screen:
    """Draw the sheet editor on a campaign's profile, with its problems and an entry's tools."""
    place = profiles.InCampaign(campaign.id, profile.id, foe=kind is EntryKind.FOES)
    done = in_campaign(campaign.id, kind)
    drawn = editor.screen(app, place, profiles.ready_sheet(campaign, profile), done)
    body = [
        problem_list(entry_problems(profile, campaign)),
        drawn.body,
        entry_tools(campaign, kind, profile, removal_note=_removal_note(campaign, kind, profile)),
    ]
    return replace(drawn, body=body)


def _removal_note(campaign: Campaign, kind: EntryKind, profile: Profile) -> str:
    casts = (
        [group.id for group in each.foes] if kind is EntryKind.FOES else each.party
        for each in campaign.encounters
    )
    count = sum(profile.id in cast for cast in casts)
    return f"Removing it takes it out of {counted(count, 'sample encounter')}." if count else ""

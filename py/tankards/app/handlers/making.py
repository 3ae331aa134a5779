"""Making a character from a draft, and walking through a new level."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from tankards.app.app import App, new_id
from tankards.app.handlers import add_forms, campaigns, characters, profiles
from tankards.app.handlers.profiles import InDraft, OnCharacter
from tankards.app.history import Change
from tankards.app.route import Route, to
from tankards.app.view import Message
from tankards.mechanics.errors import IllegalMove
from tankards.model.character.commands import FinishLevel
from tankards.model.character.levels import with_numbers_following
from tankards.model.character.state import new_character
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet
from tankards.model.making.chooser import Chooser
from tankards.model.making.options import starting_profile

Choosing = Callable[[Chooser], None]


def go_to(app: App, route: Route) -> None:
    """Go on to another step, first adding any name that is still in a form."""
    add_forms.submit_all(app)
    app.go(route)


def start_again(app: App, location: InDraft, first_step: Route) -> None:
    drafts = app.store.drafts
    app.commit("Start again", Change(drafts, location.id, drafts.reload(location.id), None))
    app.go(first_step)
    app.say("The unfinished character is dropped.", undo=True)


def choose(app: App, location: InDraft | OnCharacter, choosing: Choosing) -> None:
    """Spend at random what is left of one step's budget. It is undone as a whole."""
    sheet = profiles.sheet_at(app, location)
    chooser = _chooser(sheet)
    choosing(chooser)
    if chooser.sheet.profile == sheet.profile:
        app.say("There is nothing more to choose here.")
    elif isinstance(location, InDraft):
        profiles.edit_draft(app, location, chooser.edits)
    else:
        characters.command(app, location.character, *chooser.edits)


def surprise(app: App, campaign_id: str) -> None:
    """Make a whole character at random, and open its sheet."""
    campaign = campaigns.required(app, campaign_id)
    blank = profiles.ready_sheet(campaign, starting_profile(campaign))
    chooser = _chooser(blank)
    chooser.everything()
    _add(app, campaign_id, with_numbers_following(blank, chooser.sheet.profile))


def finish(app: App, location: InDraft, name_step: Route) -> None:
    """Turn a draft into a character, or go back to `name_step` if it has no name."""
    add_forms.submit_all(app)
    sheet, drafts = profiles.sheet_at(app, location), app.store.drafts
    if not sheet.profile.name.strip():
        app.go(name_step)
        app.view.message = Message("Give them a name first.", error=True)
        return
    # A draft keeps no copies, so a feat that the campaign has lost meanwhile is gone.
    profile = replace(sheet.profile, feats=tuple(each.id for each in sheet.feats))
    _add(
        app, location.campaign, profile, Change(drafts, location.id, drafts.get(location.id), None)
    )


def finish_level(app: App, character_id: str) -> None:
    characters.command(app, character_id, FinishLevel())
    app.go(to("characters", character_id))


def _chooser(sheet: Sheet) -> Chooser:
    if sheet.campaign.budget is None:
        raise IllegalMove(f"{sheet.campaign.name} has no budget to choose by.")
    # These are no dice of the game, so "My own dice" does not ask for them.
    return Chooser(sheet, sheet.campaign.budget, Random(int(new_id(), 16)))


def _add(app: App, campaign_id: str, profile: Profile, *also: Change) -> None:
    character = new_character(new_id(), profile, campaigns.required(app, campaign_id))
    characters.add(app, f"Make {character.name}", character, *also)
    app.go(to("characters", character.id))

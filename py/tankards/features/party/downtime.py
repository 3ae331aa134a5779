"""The party view's buttons that give a rest or a level to everyone."""

from collections.abc import Callable

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.characters import characters_of
from tankards.app.taps import call
from tankards.mechanics.errors import IllegalMove
from tankards.model.character.commands import CharacterCommand, GrantLevel, TakeRest
from tankards.model.character.levels import why_not_level
from tankards.model.character.rests import rest_of
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.layout import card
from tankards.ui.wording.words import rest_with_limit


def downtime_card(campaign: Campaign) -> h.Node:
    """Draw a button for each of the campaign's rests, and one for a level if it has levels."""
    buttons = [
        choice(named(each.name), rest_with_limit(each), call(rest, campaign.id, each.id))
        for each in campaign.rests
    ]
    if campaign.budget and campaign.budget.levels:
        grant = call(grant_level, campaign.id)
        buttons.append(choice("Give a level", "It waits on each sheet", grant))
    return bool(buttons) and card("For everyone", h.div(class_="values")[buttons])


def rest(app: App, campaign_id: str, rest_id: str) -> None:
    """Give a rest to everyone who has not used it up, and whose own campaign has it."""
    rest = rest_of(campaigns.required(app, campaign_id), rest_id)
    sheets = [(each, characters.sheet_of(app, each)) for each in _members(app, campaign_id)]
    offered = [
        (each, sheet.why_used_up(own))
        for each, sheet in sheets
        for own in sheet.campaign.rests
        if own.id == rest_id
    ]
    resting = [each for each, reason in offered if not reason]
    if offered and not resting:
        raise IllegalMove(f"{offered[0][1]} Each sheet can allow it again.")
    _give(app, campaign_id, resting, lambda _: TakeRest(rest_id), named(rest.name))


def grant_level(app: App, campaign_id: str) -> None:
    """Give a level to everyone who can still go up."""
    rising = [
        each
        for each in _members(app, campaign_id)
        if not why_not_level(characters.sheet_of(app, each), each.next_level_to_grant)
    ]
    _give(app, campaign_id, rising, lambda each: GrantLevel(each.next_level_to_grant), "A level")


def _members(app: App, campaign_id: str) -> list[Character]:
    app.store.refresh()
    return characters_of(app, campaigns.required(app, campaign_id))


def _give(
    app: App,
    campaign_id: str,
    given: list[Character],
    command: Callable[[Character], CharacterCommand],
    what: str,
) -> None:
    if not given:
        raise IllegalMove(f"{what}: nobody in the party can take it.")
    left_out = ", ".join(each.name for each in _members(app, campaign_id) if each not in given)
    label = f"{what} for everyone{left_out and f' but {left_out}'}"
    characters.command_each(app, label, {each.id: command(each) for each in given})
    app.view.show(())  # the table shows the outcome, and the log has each character's line
    app.say(f"{label}.", undo=True)

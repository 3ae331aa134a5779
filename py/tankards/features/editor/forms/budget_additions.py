"""Adding to the lists of a campaign's budget, and to its rests, weapons and armor."""

from collections.abc import Callable
from typing import TypeVar

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns
from tankards.features.editor.edits import append
from tankards.model.authoring.paths import CampaignPath, read
from tankards.model.basics.ids import slug
from tankards.model.basics.names import typed_name
from tankards.model.content.budget import Armor, GroupBudget, Rest, Weapon

Listed = TypeVar("Listed", Rest, Weapon, Armor)


def add_named(
    app: App,
    campaign_id: str,
    path: CampaignPath[tuple[Listed, ...]],
    make: Callable[[str, str], Listed],
    name: str,
) -> None:
    """Add the rest, weapon or armor that `make` gives for an id and a name."""
    name = typed_name(name)
    # A sheet's attack keeps its weapon's id, so one that was removed must not come back.
    new = make(f"{slug(name) or 'entry'}-{new_id()[:4]}", name)
    append(app, campaign_id, path, new)


def add_group(
    app: App, campaign_id: str, path: CampaignPath[tuple[GroupBudget, ...]], group: str
) -> None:
    """Set ranks aside for a group of skills. The picker's first line sends "", which adds none."""
    groups = read(campaigns.required(app, campaign_id), path)
    if group and all(each.group != group for each in groups):
        append(app, campaign_id, path, GroupBudget(group))

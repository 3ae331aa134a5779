"""Adding to the lists of a sheet: attacks, abilities, skills, Focuses, Tricks and advantages."""

from dataclasses import dataclass
from typing import assert_never

from tankards.app.app import App, new_id
from tankards.app.handlers import profiles
from tankards.app.handlers.profiles import ProfileLocation
from tankards.mechanics.errors import RulesError
from tankards.mechanics.feats import Skill
from tankards.model.character.edits import Item, ItemField, SetFocus, SetListed, put_item
from tankards.model.content.profile import Ability, Attack

OWN_SKILLS = "Own skills"


@dataclass(frozen=True)
class TypedFocuses:
    """The skills whose Focus field has been typed into, and so stays even when emptied."""

    skills: frozenset[str] = frozenset()


def add(app: App, location: ProfileLocation, field: ItemField) -> None:
    """Add an item with no name yet to one of a sheet's lists."""
    item: Item
    match field:
        case "attacks":
            skills = profiles.sheet_at(app, location).skills
            usual = (each for each in ("attack", "melee", *skills) if each in skills)
            item = Attack(new_id(), "", next(usual, ""))
        case "abilities":
            sheet = profiles.sheet_at(app, location)
            budget = None if sheet.profile.short else sheet.campaign.budget
            item = Ability(new_id(), "", budget.ability_value if budget else 0)
        case "skills":
            item = Skill(new_id(), "", OWN_SKILLS)
        case _:
            assert_never(field)
    profiles.change(app, location, put_item(item))


def give_trick(app: App, location: ProfileLocation, trick_id: str) -> None:
    """Add a Trick that the GM gives. The picker's first line sends "", which adds nothing."""
    if trick_id:
        profiles.change(app, location, SetListed("tricks", trick_id, True))


def add_advantage(app: App, location: ProfileLocation, name: str) -> None:
    if not name.strip():
        raise RulesError("Type the advantage's name first.")
    profiles.change(app, location, SetListed("advantages", name.strip(), True))


def write_focus(app: App, location: ProfileLocation, skill_id: str, text: str) -> None:
    profiles.change(app, location, SetFocus(skill_id, text))
    app.set_draft(TypedFocuses(app.draft(TypedFocuses).skills | {skill_id}))

"""What updating a character from a link or file would change, in words."""

from dataclasses import replace

from tankards.model.basics.differences import differences
from tankards.model.basics.field_paths import field_of
from tankards.model.character.state import Character
from tankards.model.character.updates import in_effect
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet
from tankards.model.turn.vitals import Vitals
from tankards.ui.wording.differences import difference_lines
from tankards.ui.wording.words import health_text

_COPIES = field_of(Character, lambda character: character.cached_content)
_SKILLS = field_of(Content, lambda content: content.skills)
_FEATS = field_of(Content, lambda content: content.feats)
_WOUNDS = field_of(Vitals, lambda vitals: vitals.wounds)


def update_changes(held: Character, own: Sheet, updated: Character, new: Sheet) -> list[str]:
    """List what is here, then what would replace it. `own` and `new` are the two sheets."""
    before, after = in_effect(held, own.campaign), in_effect(updated, new.campaign)
    lines = []
    if before.campaign != after.campaign:
        lines.append(f"Campaign: {own.campaign.name} → {new.campaign.name}")
        after = replace(after, campaign=before.campaign, outline=before.outline)
    if (health := health_text(before)) != health_text(after):
        lines.append(f"Health: {health} → {health_text(after)}")
    # Copies of feats and skills come and go with the profile's, which have their own lines.
    implied = [(_COPIES, _FEATS)] * (before.profile.feats != after.profile.feats)
    implied += [(_COPIES, _SKILLS)] * (before.profile != after.profile)
    found = (each for each in differences(before, after) if each.path not in implied)
    return lines + difference_lines((each for each in found if _WOUNDS not in each.path), own, new)

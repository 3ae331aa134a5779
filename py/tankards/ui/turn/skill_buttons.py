"""A sheet's skills as buttons in a dialog."""

from collections.abc import Callable
from typing import assert_never

import htpy as h

from tankards.mechanics.modifiers import total_of
from tankards.mechanics.turns import Turn
from tankards.model.content.games import Game
from tankards.model.content.sheet import Sheet
from tankards.model.steps import StandardRoll
from tankards.model.turn.standard_rolls import request_for
from tankards.ui.skill_groups import by_group


def skill_groups(sheet: Sheet, draw: Callable[[str, str], h.Node]) -> h.Node:
    """Lay out every skill and special ability by group. `draw` gets the id and the name of each."""
    listed = by_group(sheet.skills.values())
    groups = {group: [draw(it.id, it.name) for it in skills] for group, skills in listed}
    for ability in sheet.profile.abilities:
        groups.setdefault("Special abilities", []).append(draw(ability.id, ability.name))
    return [[h.h3[name], h.div(class_="values")[buttons]] for name, buttons in groups.items()]


def roll_bonus(sheet: Sheet, turn: Turn, value_id: str) -> int:
    """Return all that a sheet adds to the roll of a skill, with conditions and movement counted."""
    match sheet.campaign.game:
        case Game.AVATAR:
            return sheet.check_bonus(value_id)
        case Game.TANKARDS:
            return total_of(request_for(turn.movement, sheet, StandardRoll(value_id)).modifiers)
        case _:
            assert_never(sheet.campaign.game)

"""A combatant's Health, defences and Armor, as its row shows them."""

from typing import assert_never

import htpy as h

from tankards.features.combat.fight import TrackerHandle
from tankards.mechanics.modifiers import total_of
from tankards.model.basics.memo import memo
from tankards.model.content.games import Game
from tankards.model.content.profile import DEFENSE
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.rolling import value_request
from tankards.model.steps import PLAIN
from tankards.model.turn.vitals import Vitals, armor_total
from tankards.ui.turn import health
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.emblems import health_bar
from tankards.ui.widgets.icons import icon
from tankards.ui.wording.words import dotted, health_text, signed


@memo
def defences_text(sheet: Sheet) -> str:
    """Word a combatant's defences and Armor, so that the GM can judge a called total."""
    match game := sheet.campaign.game:
        case Game.TANKARDS:
            numbers = [
                ("Defense", signed(total_of(value_request(sheet, DEFENSE, PLAIN).modifiers)))
            ]
        case Game.AVATAR:
            usual = (skill for skill in sheet.defences if skill.defence)
            numbers = [(skill.name, str(sheet.passive(skill.id).total)) for skill in usual]
        case _:
            assert_never(game)
    armor = armor_total(Vitals(conditions=sheet.conditions).armor(sheet.profile))
    return dotted(*(f"{name} {number}" for name, number in (*numbers, ("Armor", armor))))


def health_button(handle: TrackerHandle, who: Combatant, sheet: Sheet) -> h.Node:
    """Health, which opens the grid for damage or healing."""
    shown = "" if sheet.redacted else health_text(who)
    bar = shown and health_bar(who.health, who.profile.health)
    return _health_button(handle, who.name, shown, bool(shown) and who.health <= 0, bar)


@cached_by_value
def _health_button(handle: TrackerHandle, name: str, shown: str, down: bool, bar: str) -> h.Node:
    content = [icon("heart"), " ", shown, shown and h.span(class_="unseen")[" Health"], bar]
    label = f"Health of {name}{shown and f', {shown}'}: damage or heal"
    return button(content, health.opener(handle), f"health {'down' * down}", label=label)

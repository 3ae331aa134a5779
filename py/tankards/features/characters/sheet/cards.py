"""The cards that the sheets of both games have in common."""

from collections.abc import Callable, Iterable

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.rolling import rolls, targets
from tankards.app.taps import call
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import Turn
from tankards.model.character.state import Character
from tankards.model.content.profile import Attack, Profile, named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction, Group
from tankards.ui.turn.actions import action_choice, tap_for
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.layout import card, figure


def attacks(
    character_id: str,
    sheet: Sheet,
    turn: Turn,
    actions: Iterable[FightAction],
    roll: Callable[[FightAction, Attack], h.Node],
) -> h.Node:
    """Draw the attacks that are no Tricks: each weapon by `roll`, beside its damage."""

    def line(action: FightAction) -> h.Node:
        if not isinstance(weapon := action.source, Attack):
            return action_choice(sheet, turn, action, tap_for(SheetHandle(character_id), action))
        return h.div(class_="cluster fill attack")[
            roll(action, weapon), _damage(character_id, weapon)
        ]

    rows = [
        line(it) for it in actions if it.group is Group.ATTACKS and not isinstance(it.source, Trick)
    ]
    return rows and card("Attacks", rows)


def writing(profile: Profile) -> h.Node:
    texts = (("Gear", profile.gear), ("Notes", profile.notes))
    return [card(name, h.p(class_="written")[text]) for name, text in texts if text.strip()]


def _damage(character_id: str, attack: Attack) -> h.Node:
    damage = attack.damage.strip()
    if not damage or damage.isdecimal():
        return damage and figure("damage", damage)
    roll = call(rolls.roll_damage, character_id, attack.id)
    label = f"{damage} damage of {named(attack.name)}"
    return button([damage, " ", h.small["damage"]], roll, "stacked fixed", label=label)


def assigning(app: App, character: Character, sheet: Sheet) -> h.Node:
    """Ask who gets the effect that waits."""
    from tankards.features.characters.sheet import recipients  # a start never needs it

    return recipients.assigning(app, character, sheet)


def in_the_scene(app: App, character: Character) -> h.Node:
    """Draw those at whom the sheet can aim, if there are any."""
    if people := targets.people(app, character):
        from tankards.features.characters.sheet.scene_targets import (
            scene_card,  # a start never needs it
        )

        return scene_card(character, people)
    return None

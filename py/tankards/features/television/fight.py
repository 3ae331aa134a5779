"""The television in a fight: the map or whoever acts, beside the order."""

import htpy as h

from tankards.app.app import App
from tankards.features.combat.map.grid import read_only_map
from tankards.features.television import figures, tiles
from tankards.features.television.figures import ShownPerson
from tankards.features.television.moments import Moments, is_won
from tankards.model.encounter.visibility import SeenFight
from tankards.ui.widgets.icons import icon
from tankards.ui.wording.acting import who_acts

MOST_IN_ORDER = 24  # past which it lists only those whose turns come next
_FEW = 8  # that fit in one column


def heading(seen: SeenFight) -> h.Node:
    number = seen.encounter.round.number
    title = "Victory!" if is_won(seen) else who_acts(seen)
    return [h.h1(tabindex="-1")[title], " ", number > 0 and h.p[f"Round {number}"]]


def centre(app: App, seen: SeenFight, moments: Moments) -> h.Node:
    """Draw the map, or without one whoever acts, facing their targets."""
    if seen.encounter.mapped:
        return h.div(class_="television-map")[read_only_map(app, seen.encounter)]
    everyone, acting = figures.combatants(seen), seen.encounter.acting
    if is_won(seen):
        return _large("The victors", [each for each in everyone if not each.foe])
    if acting is None:
        return h.div(class_="television-sign")[icon("eye-off" if seen.hidden_acts else "swords")]
    attack = seen.encounter.open_attack
    aimed = {each.id for each in acting.targets} | ({attack.target} if attack else set())
    aimed |= {who for who, wound in moments.wounds.items() if wound.during == acting.id}
    targets = [each for each in everyone if each.id in aimed - {acting.id}]
    return [
        _large("Acting", [each for each in everyone if each.id == acting.id]),
        bool(targets) and [icon("swords"), _large("Targets", targets[:3], moments)],
    ]


def order(seen: SeenFight, moments: Moments) -> h.Node:
    listed = figures.combatants(seen)
    more = len(listed) - MOST_IN_ORDER
    if more > 0:
        first = next((n for n, each in enumerate(listed) if each.status == "acting"), 0)
        coming = sorted(listed[first:] + listed[:first], key=lambda each: each.is_down)
        listed = coming[:MOST_IN_ORDER]
    css_class = "television-order" + " many" * (len(listed) > _FEW)
    return [
        tiles.tiles("Order", css_class, listed, moments),
        more > 0 and h.p(class_="television-more")[f"and {more} more"],
    ]


def _large(label: str, listed: list[ShownPerson], moments: Moments | None = None) -> h.Node:
    return tiles.tiles(label, "television-large", listed[:6], moments or Moments())

"""Invariants of a fight."""

from collections.abc import Container, Iterable

from tankards.mechanics.position import Square
from tankards.model.content.battle_map import LARGEST, SMALLEST, BattleMap
from tankards.model.encounter.state import Combatant, Encounter, Hit, OpenAttack, Preparation
from tankards.model.invariants.content import content_problems
from tankards.model.invariants.dice import modifiers_problems, roll_problems, sum_problems
from tankards.model.invariants.fighters import fighter_problems, lasting_problems
from tankards.model.invariants.values import Problems, address, each, entries, part, total
from tankards.model.validation.fields import counted, quoted, within


def encounter_problems(encounter: Encounter, checked: Container[str] = ()) -> Problems:
    """Check a fight. The profiles, vitals and turns of the `checked` combatants are passed over."""
    present = {combatant.id for combatant in encounter.combatants}
    yield from address("id", encounter.id)
    yield from _combatants_and_map(Preparation(encounter.combatants, encounter.map), checked)
    yield from part("prepared", encounter.prepared, _combatants_and_map)
    yield from total("rounds_fought", encounter.rounds_fought, 0)
    yield from total("round, number", encounter.round.number, 0)
    yield from _among("round, open_turns", encounter.round.open_turns, present)
    yield from each("hits", encounter.hits, lambda hit: _hit(hit, present))
    yield from part("open_attack", encounter.open_attack, lambda one: _open_attack(one, present))
    yield from part("kept", encounter.cached_content, content_problems)


def _combatants_and_map(setup: Preparation, checked: Container[str] = ()) -> Problems:
    """Check combatants and their map, as they are now or as they were prepared."""
    present = {combatant.id for combatant in setup.combatants}
    yield from part("map", setup.map, _map)
    yield from counted("combatants", setup.combatants)
    yield from entries(
        "combatants", setup.combatants, lambda one: _combatant(one, present, setup.map, checked)
    )


def _map(battle_map: BattleMap) -> Problems:
    yield from within("columns", battle_map.columns, SMALLEST, LARGEST)
    yield from within("rows", battle_map.rows, SMALLEST, LARGEST)
    yield from each("markings", battle_map.markings, lambda one: _square(one.square, battle_map))


def _combatant(
    combatant: Combatant, present: set[str], battle_map: BattleMap, checked: Container[str]
) -> Problems:
    if combatant.id not in checked:
        yield from fighter_problems(combatant)
        yield from part("kept", combatant.cached_content, content_problems)
    yield from _among("turn, move, targets", (one.id for one in combatant.targets), present)
    yield from part("square", combatant.square, lambda square: _square(square, battle_map))
    yield from total("called_total", combatant.called_total)
    yield from total("takeovers", combatant.takeovers, 0)


def _square(square: Square, battle_map: BattleMap) -> Problems:
    yield from within("column", square.column, 0, battle_map.columns - 1)
    yield from within("row", square.row, 0, battle_map.rows - 1)


def _hit(hit: Hit, present: set[str]) -> Problems:
    yield from _among("target", [hit.target], present)  # the attacker may have left
    yield from total("damage", hit.damage)
    yield from total("upgrades", hit.upgrades, 0)
    yield from total("margin", hit.margin)
    yield from total("adjustment", hit.adjustment)
    yield from part("armor", hit.armor, modifiers_problems)


def _open_attack(attack: OpenAttack, present: set[str]) -> Problems:
    yield from _among("attacker", [attack.attacker], present)
    yield from _among("target", [attack.target], present)
    yield from total("total", attack.total)
    yield from part("roll", attack.roll, roll_problems)
    yield from part("damage_roll", attack.damage_roll, sum_problems)
    yield from each("lasting", attack.lasting, lasting_problems)


def _among(field: str, ids: Iterable[str], present: set[str]) -> Problems:
    return (f"{field}: there is no combatant {quoted(one)}." for one in ids if one not in present)

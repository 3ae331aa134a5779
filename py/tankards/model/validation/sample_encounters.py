"""Problems in a campaign's sample encounter."""

from collections.abc import Collection, Iterator

from tankards.mechanics.position import Square
from tankards.model.basics.limits import MAX_ITEMS
from tankards.model.content.battle_map import LARGEST, MAX_LABEL, SMALLEST, BattleMap
from tankards.model.content.campaign import Campaign
from tankards.model.content.sample_encounters import FoeGroup, SampleEncounter
from tankards.model.validation import fields

MAX_GROUP = 50


def sample_problems(sample: SampleEncounter, campaign: Campaign) -> Iterator[str]:
    """Check one sample encounter, with its references to foes and ready characters."""
    foes, ready = {each.id for each in campaign.foes}, {each.id for each in campaign.characters}
    yield from fields.filled("name", sample.name)
    yield from fields.text("about", sample.about, fields.MAX_ABOUT)
    yield from sample_bounds_problems(sample)
    for group in sample.foes:
        yield from fields.reference("foes", "foe", group.id, foes)
    yield from fields.references("party", "ready character", sample.party, ready)
    total = len(sample.party) + sum(each.count for each in sample.foes)
    if total > MAX_ITEMS:
        yield f"foes: a fight can hold at most {MAX_ITEMS} combatants, not {total:,}."


def sample_bounds_problems(sample: SampleEncounter) -> Iterator[str]:
    """Check what holds of even a half-edited sample: its counts, and that it fits its map."""
    battle_map = sample.map

    def group_problems(group: FoeGroup) -> Iterator[str]:
        yield from fields.within("count", group.count, 1, MAX_GROUP)
        yield from _on_map("squares", group.squares, battle_map)

    yield from fields.text("name", sample.name)
    yield from fields.text("about", sample.about)
    yield from fields.text("notes", sample.notes)
    yield from fields.listed("foes", sample.foes, group_problems)
    yield from _on_map("party_squares", sample.party_squares, battle_map)
    yield from fields.within("map.columns", battle_map.columns, SMALLEST, LARGEST)
    yield from fields.within("map.rows", battle_map.rows, SMALLEST, LARGEST)
    marked = [each.square for each in battle_map.markings]
    yield from _on_map("map.markings", marked, battle_map)
    if len(set(marked)) < len(marked):
        yield "map.markings: a square can have only one label."
    for marking in battle_map.markings:
        yield from fields.filled("map.markings, label", marking.label, MAX_LABEL)


def _on_map(field: str, squares: Collection[Square], battle_map: BattleMap) -> Iterator[str]:
    yield from fields.counted(field, squares, LARGEST * LARGEST)
    for square in squares:
        if not battle_map.holds(square):
            yield (
                f"{field}: column {square.column}, row {square.row} is off the map, whose columns "
                f"are 0 to {battle_map.columns - 1} and rows 0 to {battle_map.rows - 1}."
            )

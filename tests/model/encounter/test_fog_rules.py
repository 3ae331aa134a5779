from dataclasses import replace

from support.fights import avatar_fight, fighter
from tankards.mechanics.position import Square
from tankards.model.basics.participants import ONLOOKER
from tankards.model.content.battle_map import BattleMap, Marking
from tankards.model.content.map_picture import fogged_boxes, height_in_grid
from tankards.model.encounter import commands
from tankards.model.encounter.visibility import seen_by

FOGGED, ALSO_FOGGED, CLEAR = Square(1, 1), Square(2, 1), Square(0, 0)


def foggy():
    fight = avatar_fight(fighter("A"), fighter("B", foe=False), counts=(9, 6))
    return fight.do(commands.MarkSquares((FOGGED, ALSO_FOGGED), "Fog"))


def in_sight(encounter):
    return {each.id: each.square for each in seen_by(ONLOOKER, encounter).encounter.combatants}


def test_a_foe_is_hidden_from_entering_fog_until_it_stands_in_the_open():
    fight = foggy()
    for square in (FOGGED, ALSO_FOGGED, None):
        assert in_sight(fight.do(commands.MoveTo("A", square)).encounter) == {"B": None}
    assert in_sight(fight.do(commands.MoveTo("A", CLEAR)).encounter) == {"A": CLEAR, "B": None}


def test_a_foe_that_the_gm_hid_stays_hidden_when_the_fog_lifts():
    fight = foggy().do(commands.Mark("A", "hidden", True)).do(commands.MoveTo("A", FOGGED))
    assert in_sight(fight.do(commands.LiftFog((FOGGED,))).encounter) == {"B": None}


def test_a_foe_that_was_revealed_stays_known_as_it_moves_through_the_fog():
    fight = foggy().do(commands.MoveTo("A", FOGGED)).do(commands.Mark("A", "hidden", False))
    assert in_sight(fight.do(commands.MoveTo("A", ALSO_FOGGED)).encounter) == {"A": None, "B": None}


def test_fog_that_no_command_painted_conceals_as_well():
    encounter = foggy().do(commands.MoveTo("A", CLEAR)).encounter
    merged = replace(encounter, map=BattleMap(markings=(Marking(CLEAR, "fog"),)))
    assert in_sight(merged) == {"B": None}


def test_fog_keeps_covering_its_part_of_a_picture_that_is_fitted_anew():
    small = BattleMap(4, 4, picture="one").marked([Square(3, 3)], "Fog")
    corner = {Square(column, row) for column in (6, 7) for row in (6, 7)}
    assert small.resized(8, 8, []).fog == {Square(3, 3), *corner}
    assert small.resized(3, 3, []).fog == {Square(2, 2)}
    assert len(small.with_picture("another").fog) == 16
    assert small.with_picture("").fog == small.fog


def test_a_box_takes_in_whole_blocks_however_coarse_the_picture_is():
    battle_map = BattleMap(10, 5).marked([Square(1, 1)], "Fog")
    assert fogged_boxes(battle_map, 1000) == [(93, 93, 211, 211)]
    assert fogged_boxes(battle_map, 180) == [(-3, -3, 51, 51)]
    assert fogged_boxes(battle_map, 400) == [(29, 29, 99, 99)]
    assert (height_in_grid(battle_map, 1000, 900), height_in_grid(battle_map, 1000, 400)) == (
        500,
        400,
    )

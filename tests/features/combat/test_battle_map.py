from dataclasses import replace

from support.backends import MemoryArchive
from support.pictures import jpeg, pick
from support.user import User
from tankards.app.handlers import preferences
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.mechanics.conditions import ActiveCondition, Ending, When, Whose
from tankards.model.encounter import commands
from tankards.model.turn.typed_conditions import typed_condition
from tankards.model.turn.vitals_commands import AddCondition
from tankards.ui.view_cache import abridged

A, B, C = "row 1, column 1", "row 1, column 2", "row 3, column 2"


def prepared(*added):
    added = added or ("Bandit", "Cliff Raider")
    return User("#/combat", archive=MemoryArchive()).tap(
        "New Avatar", "Add combatants", "I am the GM", *added, "Close", "Map"
    )


def fighting():
    """The Bandit acts on A, and the Cliff Raider waits on B."""
    return prepared().tap(A, B).rolling(10, 1).tap("Start the fight")


def encounter(user):
    (only,) = user.app.store.encounters.all()
    return only


def give(user, command):
    return user.run(call(encounters.command, encounter(user).id, command))


def id_of(user, name):
    return next(each.id for each in encounter(user).combatants if each.name == name)


def squares(user):
    return [each.name for each in user.controls("button") if each.name.startswith("row ")]


def filled(user):
    return [each for each in squares(user) if each.count(",") > 1]


def drawn(user, square, attribute):
    inside = user.find(square).walk()
    return [each.attributes[attribute] for each in inside if attribute in each.attributes]


def test_empty_squares_take_those_off_the_map_in_turn_unless_one_is_picked():
    assert filled(prepared().tap(A, B)) == [f"{A}, Bandit", f"{B}, Cliff Raider"]
    assert filled(prepared().tap("Pick Cliff Raider", A)) == [f"{A}, Cliff Raider"]


def test_a_token_is_tapped_and_then_a_square_and_undo_names_each_move():
    user = fighting().tap(B)
    assert filled(user) == [f"{A}, Bandit (acting)", f"{B}, Cliff Raider (picked)"]
    user.tap(C, C, A)
    assert filled(user) == [f"{A}, Bandit (acting), Cliff Raider"]
    user.tap("Undo: Cliff Raider moves")
    assert filled(user) == [f"{A}, Bandit (acting)", f"{C}, Cliff Raider"]
    assert "Bandit (acting) is at row 1, column 1. Cliff Raider: 2 squares away." in user.text(
        "map"
    )


def test_a_stray_tap_moves_nobody_and_a_pick_lapses_with_the_turn():
    user = fighting().tap(A, "Next turn")
    user.press(user.find(C))
    assert user.message == "Tap a token first, then the square that it moves to."
    assert filled(user) == [f"{A}, Bandit", f"{B}, Cliff Raider (acting)"]


def test_everyone_on_a_crowded_square_can_be_picked():
    user = prepared(*["Raise How many"] * 5, "Bandit")
    for number in range(1, 7):
        user.tap(f"Pick Bandit {number}", A)
    assert drawn(user, A, "data-count") == ["+3"]
    for number in range(1, 7):
        assert f"Bandit {number} (picked)" in user.tap(A).find(A).name
        assert str(number) in drawn(user, A, "data-number")
    assert "picked" not in user.tap(A).find(A).name
    assert filled(user.tap(A, "Pick Bandit 5", C))[1] == f"{C}, Bandit 5"


def test_a_token_is_taken_off_the_map():
    user = fighting().tap(B, "Take Cliff Raider off the map")
    assert filled(user) == [f"{A}, Bandit (acting)"]
    assert len(filled(user.tap("Undo: Cliff Raider is taken off the map"))) == 2


def test_squares_are_marked_one_tap_each_and_cleared_by_another():
    user = fighting().tap("Wall", B, C, "Ice", A, B)
    assert filled(user) == [f"{A}, Ice, Bandit (acting)", f"{B}, Ice, Cliff Raider", f"{C}, Wall"]
    assert user.tap("Wall", C).find(C).name == C
    assert user.tap("Undo: Clear a square").find(C).name == f"{C}, Wall"
    assert user.tap("Undo: Mark a square: Ice").find(B).name == f"{B}, Wall, Cliff Raider"


def test_a_typed_label_stays_text_and_a_blank_one_only_clears():
    user = prepared().tap("Label").type("Label", ' <b>"Pit" ').tap(A, B)
    assert filled(user) == [f'{A}, <b>"Pit"', f'{B}, <b>"Pit"']
    assert filled(user.type("Label", " ").tap(A)) == [f'{B}, <b>"Pit"']
    assert user.press(user.find(C)).message == "Type the label first."


def test_the_size_is_stepped_and_cuts_nobody_off():
    user = prepared().tap("row 8, column 1", "Size: 6 by 8", *["Raise Columns"] * 10)
    assert user.disabled_reason("Raise Columns") == "Columns goes no higher."
    user.press(user.find("Lower Rows"))
    assert user.message == "Something stands or is marked on the edge. Move it first."
    assert len(squares(user.tap("Close"))) == 16 * 8
    assert len(squares(user.tap("Undo: Resize the map"))) == 6 * 8


def test_a_token_shows_its_conditions_with_the_turns_left():
    user = fighting()
    burning = replace(typed_condition("Burning"), ends=Ending(When.TURN_START, Whose.BEARER, 2))
    for each in (typed_condition("Soaked"), burning):
        added = AddCondition(ActiveCondition(each))
        give(user, commands.ChangeVitals(id_of(user, "Cliff Raider"), added))
    assert user.find(B).name == f"{B}, Cliff Raider (Soaked, Burning · 2 turns)"
    assert drawn(user, B, "data-name") == ["Burning", "Soaked"]
    assert drawn(user, B, "data-turns") == ["2", ""]
    assert drawn(user.tap("Next turn"), B, "data-turns") == ["1", ""]


def test_a_hidden_token_is_marked_for_the_gm_and_no_tap_finds_it_for_players():
    user = fighting()
    give(user, commands.Mark(id_of(user, "Cliff Raider"), "hidden", True)).tap(B)
    assert user.find(B).name == f"{B}, Cliff Raider (picked, hidden)"
    user.run(call(preferences.share_screen, True))
    assert filled(user) == [f"{A}, Bandit (acting)"]
    assert "Cliff Raider" not in user.html["main"] + user.html["map"]
    assert user.press(user.find(B)).message.startswith("Tap a token first")


def test_only_the_rows_that_change_are_sent_to_the_page():
    user = fighting()
    give(user, commands.SetMapSize(16, 16))

    def squares_sent(*taps):
        before = user.html["map"]
        return abridged(user.tap(*taps).html["map"], before).count('class="square')

    assert squares_sent("Size", "Close") == 0
    assert squares_sent("Next turn") == 16
    assert squares_sent(B, C) == 32


def drag(user, stroke):
    [frame] = user.controls("battle-map")
    return user.run(user.app.taps.get(frame.attributes["data-input"]).given(stroke))


def test_a_drag_paints_every_square_that_it_crosses_as_one_step():
    user = drag(prepared().tap("Water", A), "0,0 1,0 1,1 1,2 1,1")
    assert filled(user) == [f"{each}, Water" for each in (A, B, "row 2, column 2", C)]
    assert filled(user.tap("Undo: Mark 3 squares: Water")) == [f"{A}, Water"]


def test_terrain_and_fog_share_a_square_and_each_has_its_own_way_off():
    user = drag(drag(prepared().tap("Fog"), "0,0 1,0").tap(A, "Trees"), "0,0 1,0")
    assert filled(user) == [f"{A}, Trees, Fog", f"{B}, Trees, Fog"]
    assert filled(user.tap("Erase", A, "Lift fog", B)) == [f"{A}, Fog", f"{B}, Trees"]
    assert len(filled(user.tap("Fog", "Cover the whole map"))) == 6 * 8
    assert filled(user.tap("Lift fog", "Lift all of the fog")) == [f"{B}, Trees"]


def test_a_label_that_is_no_terrain_is_a_lettered_flag_in_the_legend():
    user = prepared().tap("Label").type("Label", "Pit").tap(A).type("Label", "Pond").tap(B)
    user.type("Label", "wall").tap(C)
    assert [drawn(user, each, "data-letter") for each in (A, B, C)] == [["P"], ["A"], []]
    assert drawn(user, C, "class") == ["square terrain-wall"]
    assert [each.text for each in user.region("map").walk() if each.tag == "li"] == ["Pit", "Pond"]


def test_a_picture_is_fitted_by_its_width_and_the_rows_follow():
    user = pick(prepared().tap("Picture under the map"), "Add a picture", jpeg())
    assert (encounter(user).map.columns, encounter(user).map.rows) == (12, 9)
    user.tap(*["Raise Width in squares"] * 4, "Close")
    assert len(squares(user)) == 16 * 12
    assert "<stored-picture" in user.html["map"]
    assert "<stored-picture" not in user.tap("Size", "Remove the picture").html["map"]


def test_on_a_phone_the_map_is_one_tap_away_and_gives_way_to_a_choice():
    user = fighting()
    user.app.device = replace(user.app.device, wide=False)
    assert squares(user.wait()) == []
    assert len(squares(user.tap("Map", "Next turn"))) == 6 * 8
    user.tap("Next turn", "Attack", "Cliff Raider")
    assert "How does Cliff Raider defend?" in user.text()
    assert squares(user) == []

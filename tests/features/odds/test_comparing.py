from dataclasses import replace

from support.campaigns import ROAD, site
from support.user import User
from tankards.mechanics import Settings

D10_AND_D6 = "#/odds?view=compare&a_sides=10&a_dc=4&a_pool=4&b_sides=6&b_dc=4&b_pool=4"


def rows(user):
    found = (each for each in user.region("main").walk() if each.tag == "tr")
    return {head: cells for head, *cells in ([cell.text for cell in row.children] for row in found)}


def test_two_trick_dice_differ_by_an_arrow_and_a_sign():
    shown = rows(User(D10_AND_D6))
    assert shown["Success"] == ["99.2%", "93.8%", "▼ −5.4 points"]
    assert shown["Upgrades"] == ["2.58", "2.12", "▼ −0.46"]
    assert shown["1"] == ["100%", "100%", "same"]
    assert shown["2"][0] == ">99.9%"


def test_either_measure_is_drawn_by_pool_too():
    user = User(D10_AND_D6).tap("Lower DC of B", "Lower DC of B", "By pool")
    assert rows(user)["1"] == ["70.0%", "83.3%", "▲ +13.3 points"]
    assert rows(user.tap("Expected upgrades"))["2"] == ["0.70", "0.83", "▲ +0.13"]


def test_the_address_holds_both_set_ups_so_another_table_sees_the_same():
    hosted = site(replace(ROAD, settings=Settings(trick_die=8)))
    user = User("#/join/road", hosted=hosted).go("#/odds").tap("Compare", "Raise Pool of B")
    address = str(user.app.view.route)
    assert address == (
        "#/odds?view=compare&a_sides=8&a_dc=4&a_pool=4&b_sides=10&b_dc=4&b_pool=5"
        "&expected=0&by_pool=0"
    )
    assert User(address).text() == user.text()


def test_the_nearest_dc_is_suggested_both_ways_and_can_be_taken():
    user = User(D10_AND_D6)
    assert "Nearest to DC 4 on a d10: DC 3 on a d6" in user.text()
    assert "Nearest to DC 4 on a d6: DC 6 on a d10" in user.text()
    assert rows(user.tap("Use in A"))["Success"] == ["93.8%", "93.8%", "same"]
    assert user.disabled_reason("Use in A") == "A has DC 6 already."
    assert "Nearest" not in User("#/odds?view=compare&a_sides=6&b_sides=6").text()


def test_the_largest_inputs_are_drawn_and_a_dc_out_of_range_is_not_taken():
    user = User("#/odds?view=compare&a_sides=2&a_dc=99&a_pool=50&b_sides=100&b_pool=50&by_pool=1")
    assert user.disabled_reason("Use in B") == "A DC can be at most 99."
    assert rows(user)["Success"] == ["<0.1%", ">99.9%", "▲ +>99.9 points"]


def test_two_rolls_are_compared_at_each_break_point():
    user = User("#/odds?view=compare").tap("2d6 rolls")
    assert rows(user)["7"] == ["58.3%", "73.1%", "▲ +14.8 points"]
    assert rows(user.tap("Snake-eyes"))["2"] == ["97.2%", "100%", "▲ +2.8 points"]


def test_two_check_dice_are_compared_at_each_number_to_meet():
    shown = rows(User("#/odds?view=compare-checks&a_bonus=2"))
    assert shown["8"] == ["50.0%", "65.0%", "▲ +15.0 points"]
    assert shown["3"] == ["100%", "90.0%", "▼ −10.0 points"]

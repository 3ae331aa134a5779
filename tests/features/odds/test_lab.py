from dataclasses import replace

from support.campaigns import ROAD, site
from support.user import User
from tankards.mechanics import Settings

D6_TABLE = site(replace(ROAD, settings=Settings(trick_die=6)))


def address(user):
    return str(user.app.view.route)


def table(route):
    rows = (each for each in User(f"{route}&table=1").region("main").walk() if each.tag == "tr")
    return {head: cells for head, *cells in ([cell.text for cell in row.children] for row in rows)}


def test_standard_against_weighted():
    rows = table("#/odds?view=roll&bonus=-2")
    assert (rows["0"], rows["5"], rows["11"]) == (["100%"] * 2, ["58%", "73%"], ["0%"] * 2)


def test_opposed_rolls_by_difference():
    assert table("#/odds?view=opposed")["0"] == ["56%", "67%", "44%", "56%"]


def test_the_heat_map_takes_any_trick_die_and_either_measure():
    assert table("#/odds?view=trick&sides=6")["7"][:4] == ["14", "26", "36", "45"]
    assert table("#/odds?view=trick&expected=1")["4"][:3] == ["0.0", "0.7", "1.6"]


def test_the_chart_holds_the_same_figures_as_its_table():
    chart = User("#/odds?view=trick").region("main")
    cells = [each.text for each in chart.walk() if "heat" in each.attributes.get("class", "")]
    assert cells == [cell for row in list(table("#/odds?view=trick").values())[1:] for cell in row]


def test_a_bad_input_in_a_link_is_named():
    assert User("#/odds?view=find&sides=1&pool=four").text().count("The link's") == 2
    assert "The link's “sides” must be a whole number from 2 to 100, so 10 is shown." in (
        User("#/odds?view=trick&sides=1").text()
    )


def test_the_wanted_chance_steps_by_fives():
    user = User("#/odds?view=find&percent=72").tap("Raise Chance", "Raise Chance", "Lower Chance")
    assert dict(user.app.view.route.query)["percent"] == "75"


def test_the_address_holds_untouched_inputs_so_another_table_sees_the_same_odds():
    user = User("#/join/road", hosted=D6_TABLE).tap("Menu", "Odds")
    assert address(user) == "#/odds?view=trick&table=0&sides=6&first_dc=1&expected=0"
    assert User(address(user)).text() == user.text()
    assert address(user.go("#/odds?view=find&pool=2")) == (
        "#/odds?view=find&table=0&pool=2&percent=75&sides=6"
    )


def test_a_bad_link_is_completed_too_and_named_until_an_input_is_set():
    user = User("#/odds?view=dice&bonus=99")
    assert address(user) == "#/odds?view=dice&table=0&bonus=99&open_ended=0&snake_eyes=0"
    assert "The link asks for a view that the lab does not have." in user.text()
    assert "The link" not in user.tap("Raise Value").text()
    assert address(user) == "#/odds?view=roll&table=0&bonus=1&open_ended=0&snake_eyes=0"


def test_each_tab_keeps_what_was_entered_on_it():
    user = User("#/odds").tap("Raise Value", "Open-ended", "Find a DC", "Lower Pool", "Table")
    assert address(user.tap("Break Point")) == (
        "#/odds?view=roll&table=0&bonus=1&open_ended=1&snake_eyes=0"
    )
    found = "#/odds?view=find&table=1&pool=3&percent=75&sides=10"
    assert address(user.tap("Find a DC")) == found
    assert address(user.tap("Rules", "Roll", "Menu", "Odds")) == found


def test_a_link_with_inputs_takes_none_from_what_was_entered_before():
    user = User("#/odds?view=find").tap("Lower Pool").go("#/odds?view=find&sides=8")
    assert address(user) == "#/odds?view=find&table=0&pool=4&percent=75&sides=8"


def test_an_input_that_was_left_alone_follows_the_campaign():
    user = User("#/join/avatar", hosted=D6_TABLE).tap("Menu", "Odds", "Find a DC", "Lower Pool")
    assert address(user.go("#/join/road").tap("Menu", "Odds")) == (
        "#/odds?view=find&table=0&pool=3&percent=75&sides=6"
    )

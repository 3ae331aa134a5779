"""Writing, ordering, finding and linking pages, and having one in play."""

from dataclasses import replace

import pytest

from support.backends import MemoryArchive
from support.campaigns import gm
from support.notebook import open_page, page_text, pages_of, selecting, texts, titles, write
from support.pictures import jpeg, pick
from support.table import AVATAR, TANKARDS
from tankards.app.platform_requests import Select
from tankards.mechanics.dice import FairDice
from tankards.model.basics.pictures import picture_of
from tankards.model.scenes.page import MAX_PAGES, Page
from tankards.shell import rendering
from tankards.storage.saves.backend import MemoryBackend


def notebook(*pages, **options):
    return write(gm("#/notebook", hosted=(TANKARDS,), **options), *pages)


def on_a_phone(user):
    user.app.device = replace(user.app.device, wide=False)
    return user.go(str(user.app.view.route))


def listed(user):
    return [each.text for each in user.region("main").walk() if "data-number" in each.attributes]


def follow(user, name):
    return user.press(user.find(name, "button"))


@pytest.mark.parametrize(
    ("text", "title", "body"),
    [
        ("# The *Old* Mill\nFlour.", "The Old Mill", "Flour."),
        ("The mill\n\nFlour.", "The mill", "Flour."),
        ("The mill\nFlour.", "The mill", "The mill Flour."),
        ("1 2 3 4 5 6 7 8 9", "1 2 3 4 5 6 7 8…", "1 2 3 4 5 6 7 8 9"),
        ("- Flour.", "Untitled page", "Flour."),
    ],
)
def test_the_first_line_is_the_title_and_is_not_repeated(text, title, body):
    user = notebook(text)
    assert (titles(user), page_text(user).text) == ([title], body)


def test_a_typed_title_stays_whatever_the_first_line_becomes():
    user = notebook("Mill").tap("Edit").type("Title", "Scene 1").type("Text", "Road")
    assert titles(user) == ["Scene 1"]


def test_typing_is_there_after_a_reload_and_a_blank_page_is_not_kept():
    backend = MemoryBackend()
    user = notebook(backend=backend).tap("New page", "Done", "New page").type("Text", "Half a wo")
    again = gm(str(user.app.view.route), hosted=(TANKARDS,), backend=backend)
    assert (again.find("Text", "textarea").text, texts(again)) == ("Half a wo", ["Half a wo"])
    assert texts(again.type("Text", "").tap("Done")) == []


def test_pages_are_moved_by_steps_or_to_a_place_and_undo_moves_them_back():
    user = notebook("A", "B", "C").tap("Change the order", "Move up: C", "Move up: C")
    assert (listed(user), user.disabled_reason("Move up: C")) == (
        ["C", "A", "B"],
        "It is the first page.",
    )
    assert titles(user.tap("Page menu").type("Its place", "2")) == ["A", "B", "C"]
    assert titles(user.tap("Close", "Undo")) == ["C", "A", "B"]


def test_a_search_finds_every_word_in_any_case_and_outlasts_opening_a_page():
    user = notebook("Mill\n\nThe **Miller’s** wife has the key.", "Road\n\nA key.", "Inn")
    assert listed(user.type("Search", "miller's KEY")) == ["Mill The Miller’s wife has the key."]
    assert listed(user.type("Search", "key").tap("Road"))[1:] == ["Road A key."]
    assert "No page has that." in user.type("Search", "dragon").text()


def test_a_notebook_that_is_full_takes_no_new_page():
    user = notebook()
    for number in range(MAX_PAGES):
        user.app.store.pages.put(str(number), Page(str(number), "tankards"))
    user.press(user.find("New page"))
    assert user.message == "A campaign's notebook holds at most 200 pages."


def test_a_link_opens_in_place_and_survives_renaming_and_a_namesake():
    user = notebook("Mill\n\nFlour.", "Road\n\nTo the [[mill]], or [[Mill|home]].")
    open_page(user, "Mill").tap("Edit").type("Title", "Ruin").tap("Done")
    route = open_page(write(user, "Mill\n\nAnother."), "Road").app.view.route
    assert page_text(user).text == "To the Ruin , or home ."
    assert ("Flour." in follow(user, "home").text("dialog"), user.app.view.route) == (True, route)


def test_a_link_to_a_missing_page_makes_it():
    user = notebook("Road\n\nTo the [[Mill]].").tap("Mill").type("Title", "Ruin").tap("Done")
    assert page_text(open_page(user, "Road")).text == "To the Ruin ."


def test_links_open_people_and_encounters():
    user = notebook("Inn\n\n[[person:Cutthroat]] starts [[Closing Time]].")
    assert user.tap("Cutthroat").text("dialog").startswith("Cutthroat")
    user.tap("Close", "Closing Time", "Open the encounter")
    (fight,) = user.app.store.encounters.all()
    assert (fight.name, user.app.view.route.path) == ("Closing Time", ("combat", fight.id))


def test_a_link_to_a_sample_leads_back_to_its_fight_while_that_is_on():
    user = notebook("Inn\n\n[[Closing Time]]").tap("Closing Time", "Open the encounter")
    user.app.dice, fight = FairDice(), user.app.view.route
    user.tap("Start the fight").go("#/notebook").tap("Closing Time", "Open the encounter")
    assert user.app.view.route == fight


def test_a_link_to_a_players_character_opens_in_place():
    user = notebook().go("#/join/tankards").tap("Brenna")
    sheet = user.app.view.route
    page = write(user, "Inn\n\n[[Brenna Oakhand]]").app.view.route
    assert user.tap("Brenna").app.view.route == page
    assert "Bring into the scene" not in user.text("dialog")
    user.tap("Health of Brenna Oakhand, 16/16", "Other damage", "3")
    assert user.tap("Brenna").find("Health of Brenna Oakhand, 13/16")
    assert user.tap("Sheet").app.view.route == sheet


def test_the_editor_inserts_links_at_the_caret_and_tells_namesakes_apart():
    user = notebook("Cutthroat", "See .").tap("Edit")
    selecting(user.tap("Link", "Cutthroat"), 4)
    selecting(user.tap("Link").tap("Cutthroat", nth=1), 0, 3)
    assert texts(user)[1] == "[[Cutthroat 2|See]] [[Cutthroat]]."
    assert pages_of(user)[1].links == {
        "cutthroat": f"page:{pages_of(user)[0].id}",
        "cutthroat 2": "person:cutthroat",
    }


@pytest.mark.parametrize(
    ("tool", "selection", "text", "selected"),
    [
        ("Heading", (), "One\nTwo\n\n## A heading\n\n", "A heading"),
        ("Passage", (0, 7), "> One\n> Two\n\n", ""),
        ("List", (0, 7), "1. One\n2. Two\n\n", ""),
        ("Loot", (4, 7), "One\n\n```loot\nTwo\n```\n\n", ""),
        ("Track", (3,), "One\n\n```track\nThe torch: 6, shown\n```\n\nTwo", "The torch: 6, shown"),
    ],
)
def test_a_tool_inserts_a_sample_to_type_over_or_takes_the_selection(
    tool, selection, text, selected
):
    user = selecting(notebook("One\nTwo").tap("Edit", tool), *selection)
    request = user.platform_request()
    assert isinstance(request, Select)
    assert (texts(user), text[request.start : request.end]) == ([text], selected)


@pytest.mark.parametrize("campaign", ["avatar", "tankards"])
def test_all_that_the_editor_inserts_works_as_it_is(campaign):
    user = gm(f"#/campaign?of={campaign}", hosted=(AVATAR, TANKARDS), archive=MemoryArchive())
    user.go("#/notebook").tap("New page")
    for tool in ("Passage", "List", "Loot", "Track", "Roll"):
        selecting(user.tap(tool))
    selecting(pick(user, "Picture", jpeg()).wait()).tap("Done")
    assert picture_of(jpeg()).id in texts(user)[0]
    assert [each.name for each in page_text(user).walk() if each.tag == "button"] == [
        "Show to the table",
        "Roll d4 on this list",
        "Give the loot",
        "Start the track",
        "Ask for this roll",
        "Show to the table",
    ]


def test_the_page_in_play_is_turned_on_the_home_screen():
    user = notebook("A\n\nFirst.", "B\n\nSecond.").go("#/party").tap("Put a page in play", "A")
    assert user.disabled_reason("Previous page") == "There is no previous page."
    assert page_text(user.tap("Next page: B")).text == "Second."
    assert "Second." not in user.tap("Page 2 of 2", "Put the page away").text()


@pytest.fixture
def fighting():
    user = notebook("A\n\nFirst.", "B\n\nSecond.").go("#/combat").tap("Closing Time")
    user.app.dice = FairDice()
    return user.tap("Start the fight")


def test_a_wide_fight_has_the_page_beside_it_and_keeps_its_own_undo(fighting):
    step = fighting.app.next_undo()
    assert page_text(fighting.tap("Read a page", "A", "Next page"), "log").text == "Second."
    assert fighting.app.next_undo() is step


def test_with_a_map_the_page_goes_below_the_fight_and_is_not_covered(fighting):
    def is_roomy():
        return "roomy" in rendering.render(fighting.app).body_class.split()

    fighting.tap("Read a page", "A")
    assert not is_roomy()
    fighting.tap("Encounter menu", "Map")
    assert (is_roomy(), page_text(fighting, "log").text) == (True, "First.")


def test_a_phone_goes_between_the_fight_and_the_page_in_one_tap(fighting):
    fight = fighting.app.view.route
    on_a_phone(fighting).tap("Read a page", "B", "Back to the fight")
    assert fighting.app.view.route == fight
    assert page_text(fighting.tap("Page in play")).text == "Second."

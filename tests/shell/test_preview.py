import re

import pytest

from support.backends import SmallBackend
from support.live import seated
from support.notebook import write
from support.photos import PHOTO
from support.sources import view_sources
from support.user import User
from tankards.app.handlers import preferences
from tankards.app.tap_meanings import meaning_of
from tankards.app.taps import TapTable, call
from tankards.shell.preview import last_screen
from tankards.site.sources import source
from tankards.storage.saves.undo_store import PREVIEW


def on_a_sheet():
    return User("#/join/avatar").tap("Nessa").rolling(3, 4)


def test_the_copy_is_what_the_next_start_draws_with_the_same_meanings():
    user = on_a_sheet()
    user.tap("Stealth")
    user.tap("Lower Health")
    copy = last_screen(user.app)
    assert (copy["route"], copy["atBareAddress"]) == (str(user.app.view.route), True)
    assert "data-tap" not in str(copy)
    assert last_screen(User("", backend=user.app.store.backend).app) == copy


def test_every_tap_on_a_sheet_has_a_meaning():
    user = on_a_sheet()
    main = last_screen(user.app)["regions"]["main"]
    assert main.count(" data-meaning=") == len(re.findall('<button type="button"', main)) > 20


def test_storing_a_copy_leaves_the_screen_and_its_undo_alone():
    user = on_a_sheet()
    user.tap("Stealth")
    view, undo = vars(user.app.view).copy(), user.app.next_undo()
    last_screen(user.app)
    assert (vars(user.app.view), user.app.next_undo()) == (view, undo)


@pytest.mark.parametrize("route", ["#/table/abc", "#/open/abc", "#/saves", "#/rules"])
def test_a_screen_that_may_hold_a_secret_or_is_only_passed_through_has_no_copy(route):
    assert last_screen(User(route).app) is None


def test_at_a_live_table_the_copy_has_no_prompts_and_no_tap_that_could_be_answered():
    user = on_a_sheet()
    user.app.store.backend.write("table/tab", "a")
    copy = last_screen(user.app)
    regions = copy["regions"]
    assert copy["kind"] == "live"
    assert "Stealth" in regions["main"]
    assert ("live" in regions, "data-meaning" in str(regions)) == (False, False)


def test_the_copy_has_no_photo():
    user = on_a_sheet().tap("Edit", "Emblem")
    field = user.find("Use a photo", "input")
    user.run(user.app.taps.get(field.attributes["data-photo"]).given(PHOTO)).tap("Close", "Done")
    assert PHOTO in user.html["photos"]
    assert PHOTO not in str(last_screen(user.app))


def test_the_copy_of_a_screen_for_players_has_no_private_note():
    user = write(User("#/run").tap("Avatar"), "The mayor did it")
    assert "The mayor did it" in str(last_screen(user.app))
    user.run(call(preferences.share_screen, True))
    assert "The mayor did it" not in str(last_screen(user.app))


def test_the_copy_gives_way_to_a_save_and_none_is_made_of_what_is_unsaved():
    backend = SmallBackend()
    user = User("#/join/avatar", backend=backend).tap("Nessa")
    backend.write(PREVIEW, "x" * 1000)
    backend.quota = backend.used
    user.tap("Lower Health")
    assert (backend.read(PREVIEW), user.app.store.unsaved) == (None, False)
    backend.quota = 0
    assert last_screen(user.tap("Lower Health").app) is None


def test_the_page_lets_through_every_element_that_a_screen_can_have():
    script = source("static/js/preview.js").read_text("utf-8")
    allowed = re.search(r"ELEMENTS = new Set\(\s*`(.*?)`", script, re.DOTALL)[1].split()
    views = view_sources()
    of_the_frame_or_photos = {"main", "dialog", "defs", "image", "img"}
    drawn = set(re.findall(r"\bh\.([a-z0-9]+)\b", views)) - {"fragment"}
    assert drawn - set(allowed) == of_the_frame_or_photos


def handler(app, *given):
    pass


def test_a_meaning_goes_by_the_handler_and_its_arguments_and_not_by_the_id():
    one, other = TapTable(), TapTable()
    taps = [call(handler, 1), call(handler, "1"), call(handler, call(handler, frozenset("ab")))]
    for tap in reversed(taps):
        other.id_of(tap)
    meanings = [[meaning_of(table, table.id_of(tap)) for tap in taps] for table in (one, other)]
    assert meanings[0] == meanings[1]
    assert len(set(meanings[0]) - {""}) == 3


def test_a_tap_that_cannot_be_named_has_no_meaning():
    table = TapTable()
    ids = [table.id_of(call(lambda app: None)), table.id_of(call(handler, object())), "99"]
    assert [meaning_of(table, each) for each in ids] == ["", "", ""]


@pytest.mark.parametrize("route", ["#/table", "#/party"])
def test_the_gms_home_has_no_copy_while_it_may_show_an_invitation(route):
    gm, _ = seated("avatar", "Nessa")
    assert last_screen(gm.go(route).app) is None
    assert last_screen(gm.tap("Close the table").app)["route"] == route

"""Two browsers are linked through a real broker."""

from playwright.sync_api import expect

from support.brokers import Aedes
from support.browser import TABLET
from support.live_pages import route_of, title, wake
from support.taps import clipboard, control, go, reloaded, tap


def test_a_character_and_a_table_follow_their_person_and_a_deletion_can_be_undone(live_app):
    with Aedes() as broker:
        open_app = live_app(broker)
        tablet = open_app("#/join/avatar", device=TABLET)
        tap(tablet, "Nessa")
        sheet = route_of(tablet.url)
        go(tablet, "#/saves")
        assert tablet.evaluate("window.tankardsLive === undefined")
        tap(tablet, "Link another device", "Copy link")
        phone = open_app(route_of(clipboard(tablet)))
        tap(phone, "Link this device")
        for page in (phone, tablet):
            expect(page.get_by_text("Last in step")).to_be_visible(timeout=20_000)

        go(reloaded(phone), sheet)
        expect(title(phone)).to_contain_text("Nessa")
        tap(phone, "More", "Delete")
        expect(control(tablet, "Bring back Nessa")).to_be_visible(timeout=20_000)

        go(tablet, "#/table")
        tap(tablet, "Open the table")
        go(phone, "#/table")
        expect(control(phone, "Run the table here")).to_be_visible(timeout=20_000)
        tap(phone, "Run the table here")
        expect(control(tablet, "Run the table here")).to_be_visible(timeout=20_000)
        wake(phone)
        tap(phone, "Copy invitation")
        player = open_app(route_of(clipboard(phone)))
        tap(player, "Join the table")
        expect(control(player, "Dorrun")).to_be_visible(timeout=20_000)

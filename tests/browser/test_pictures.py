"""What only a browser can show: files shrunk to pictures, and one crossing a real broker."""

from base64 import b64decode

from playwright.sync_api import expect

from support.brokers import Aedes
from support.browser import TABLET
from support.live_pages import open_table, route_of, sit_down, status
from support.picture_files import LOOK, files_and_looks, made
from support.taps import follow, go, reloaded, tap
from tankards.model.basics.pictures import MAX_JPEG


def pick(page, data):
    file = {"name": "picture.jpg", "mimeType": "image/jpeg", "buffer": data}
    page.get_by_label("Pick a picture").set_input_files(file)


def picture_in(scope):
    return scope.locator(".handout img[src^='data:image/jpeg']")


def bytes_of(image):
    return b64decode(image.get_attribute("src").partition(",")[2])


def test_files_become_upright_small_pictures_and_one_reaches_a_phone(live_app, check_axe):
    with Aedes() as broker:
        open_app = live_app(broker)
        gm = open_app("#/run", device=TABLET)
        tap(gm, "Tankards")
        go(gm, "#/shown")
        for data, looks in files_and_looks(gm):
            pick(gm, data)
            assert picture_in(gm).evaluate(LOOK) == looks
            assert b"at home" not in bytes_of(picture_in(gm))
            tap(gm, "Take it down")
        pick(gm, b"Dear diary")
        expect(gm.get_by_text("That is not a picture that this browser can read")).to_be_visible()

        player = sit_down(open_app(route_of(open_table(gm))), "Brenna")
        go(gm, "#/shown")
        pick(gm, made(gm, "jpeg", 1600, 1200, "green", noisy=True))
        arrived = bytes_of(picture_in(player.get_by_role("dialog")))
        assert MAX_JPEG / 2 < len(arrived) <= MAX_JPEG
        check_axe(player)
        tap(gm, "Take it down", within=status(gm))
        expect(player.get_by_role("dialog")).to_be_hidden()
        go(reloaded(player), "#/shown")
        follow(player, "A picture")
        assert bytes_of(picture_in(player)) == arrived

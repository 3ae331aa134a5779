"""What only a browser can show: files shrunk to pictures, and one crossing a real broker."""

from base64 import b64decode

from playwright.sync_api import expect

from support.brokers import Aedes
from support.browser import TABLET
from support.live_pages import open_table, route_of, sit_down, status
from support.pictures import segment
from support.taps import follow, go, reloaded, tap
from tankards.model.basics.pictures import MAX_JPEG

# A file whose left half has a colour. The rest is transparent, or with `noisy` hard to pack.
MAKE_FILE = """([type, width, height, colour, noisy]) => {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  const noise = context.createImageData(width, height);
  for (let at = 0, n = 1; noisy && at < noise.data.length; at++) {
    noise.data[at] = (n = (n * 48271) % 2147483647) % 256;
  }
  context.putImageData(noise, 0, 0);
  context.fillStyle = colour;
  context.fillRect(0, 0, width / 2, height);
  return canvas.toDataURL(type).split(",")[1];
}"""
# Its size, and its top left and bottom right corners, with 0 to 3 for each of red, green and blue.
LOOK = """async (image) => {
  await image.decode();
  const [width, height] = [image.naturalWidth, image.naturalHeight];
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const at = (x, y) =>
    context.getImageData(x, y, 1, 1).data.slice(0, 3).map((it) => it >> 6).join("");
  return [width, height, at(2, 2), at(width - 2, height - 2)];
}"""
TURNED_RIGHT = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0 at home"
SVG = b"""<?xml version="1.0"?><!-- A seal --><svg xmlns="http://www.w3.org/2000/svg"
viewBox="0 0 20 10"><style>rect { fill: blue }</style><rect width="10" height="10"/></svg>"""


def made(page, kind, width, height, colour, noisy=False):
    return b64decode(page.evaluate(MAKE_FILE, [f"image/{kind}", width, height, colour, noisy]))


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
        photo = made(gm, "jpeg", 2000, 1000, "red")
        files = [
            (photo[:2] + segment(0xE1, TURNED_RIGHT) + photo[2:], [800, 1600, "300", "000"]),
            (made(gm, "png", 300, 200, "black"), [300, 200, "000", "333"]),
            (made(gm, "webp", 300, 200, "white"), [300, 200, "333", "000"]),
            (SVG, [1600, 800, "003", "333"]),
        ]
        for data, looks in files:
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

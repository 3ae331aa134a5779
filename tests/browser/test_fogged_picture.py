"""The pixels of the map's picture, as they reach a player's phone through a real broker."""

from playwright.sync_api import expect

from support.brokers import Aedes
from support.live_pages import (
    in_app,
    open_table,
    prepare_fight,
    rolling,
    route_of,
    sit_down,
    status,
    title,
)
from support.map_pages import drag, square
from support.taps import control, tap
from tankards.mechanics.position import Square
from tankards.model.content.battle_map import BattleMap
from tankards.model.content.map_picture import fogged_boxes

# Green, 12 squares by 6, with a red secret that fills two squares of row 2 to their very edges.
PICTURE = b"""<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="600">
<rect width="1200" height="600" fill="#282"/><path d="M300 100h200v100H300z" fill="#f00"/></svg>"""
# The share of the pixels with any more red than green, and with plain green, in hundredths.
SHARES = """async (picture) => {
  const image = picture.shadowRoot?.querySelector("img");
  if (!image?.src.startsWith("data:image/jpeg")) return null;
  await image.decode();
  const [width, height] = [image.naturalWidth, image.naturalHeight];
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  let [red, green] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    red += data[at] > data[at + 1] && data[at] > data[at + 2];
    green += data[at] < 45 && data[at + 1] > 125;
  }
  return [red, green].map((count) => Math.ceil((100 * count) / (width * height)));
}"""
# Shrinks a picture that has this colour on one square of ten by ten, and covers the boxes.
COPY = """async ([colour, side, boxes]) => {
  const context = new OffscreenCanvas(side * 10, side * 10).getContext("2d");
  context.fillStyle = "#282";
  context.fillRect(0, 0, side * 10, side * 10);
  context.fillStyle = colour;
  context.fillRect(side * 3, side * 3, side, side);
  const file = new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer());
  const whole = await new Promise((made) => tankardsShrink(file, false, 1e8, 1600, 235e3, made));
  const height = Math.min(side * 10, 1600);
  return (await new Promise((made) => tankardsCover(whole, height, boxes, 235e3, made))).join();
}"""


def shares_in(page):
    picture = page.locator("#map-picture stored-picture:defined")
    expect(picture.locator("img[src^='data:image/jpeg']")).to_be_visible(timeout=20_000)
    return picture.evaluate(SHARES)


def test_no_pixel_under_fog_reaches_a_player_until_it_is_lifted(live_app, check_axe):
    with Aedes() as broker:
        open_app = live_app(broker)
        gm = open_app("#/join/tankards")
        brenna = sit_down(open_app(route_of(open_table(gm))), "Brenna")
        prepare_fight(gm, "Tankards", "Cutthroat", "Brenna")
        tap(gm, "Map", "Picture under the map")
        file = {"name": "cave.svg", "mimeType": "image/svg+xml", "buffer": PICTURE}
        gm.get_by_label("Add a picture").set_input_files(file)
        expect(control(gm, "Remove the picture")).to_be_visible(timeout=20_000)
        tap(gm, "Close", "row 5, column 1", "row 2, column 4", "Fog")
        drag(gm, (2, 4), (2, 5))
        tap(rolling(gm, 1, 2), "Start the fight")
        tap(rolling(brenna, 5, 4), "Roll Reflexes", within=status(brenna))
        expect(title(brenna)).to_have_text("Your turn")  # which puts an open map away
        tap(brenna, "Map")
        tap(gm, "Map")

        assert shares_in(gm) == [3, 98]
        assert shares_in(brenna) == [0, 97]
        expect(square(brenna, 2, 4)).to_have_accessible_name("row 2, column 4, Fog")
        check_axe(brenna)

        first = brenna.locator("#map-picture stored-picture").get_attribute("entry")
        tap(gm, "Lift fog", "Lift all of the fog")
        newer = brenna.locator(f"#map-picture stored-picture:not([entry='{first}'])")
        expect(newer).to_be_visible(timeout=20_000)
        assert shares_in(brenna) == [3, 98]
        assert in_app(brenna, "len(app.store.pictures.stubs.ids())") == 1

        one_square = BattleMap(10, 10).marked([Square(3, 3)], "Fog")
        for side in (18, 33, 49, 170):
            boxes = [list(each) for each in fogged_boxes(one_square, min(side * 10, 1600))]
            copies = {gm.evaluate(COPY, [it, side, boxes]) for it in ("#f00", "#00f", "#282")}
            assert len(copies) == 1, side

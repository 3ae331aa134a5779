"""The notebook in a real browser: the caret, files, the first download, and keeping one's place."""

import zipfile

from playwright.sync_api import expect

from support.browser import TABLET, run_python
from support.deploys import empty_http_cache, wait_until_kept
from support.taps import control, downloaded, follow, go, reloaded, tap

LONG = "# Inn\n\n" + "\n\n".join(f"Paragraph {number}." for number in range(80))


def test_a_page_is_written_imported_exported_and_then_read_with_no_signal(
    host, keeping_page, site, tmp_path
):
    page = host.open(keeping_page, "#/run")
    tap(page, "Tankards")
    expect(page.get_by_text("The page in play")).to_be_visible()
    assert run_python(page, "import sys; 'markdown_it' in sys.modules") is False

    go(page, "#/notebook")
    tap(page, "New page")
    text = page.get_by_role("textbox", name="Text")
    expect(text).to_be_focused()
    page.keyboard.insert_text("Inn 🍺\nAsk .")
    page.keyboard.press("ArrowLeft")
    tap(page, "Link", "Cutthroat")
    page.keyboard.press("End")
    tap(page, "Passage")
    page.keyboard.type("Hello")
    written = "Inn 🍺\nAsk [[Cutthroat]].\n\n> Hello\n\n"
    expect(text).to_have_value(written)
    wait_until_kept(page)
    page.go_back()
    page.go_forward()
    expect(text).to_have_value(written)
    tap(page, "Done")
    follow(page, "All pages")

    mill = "# Mill\r\n![[map.png]] ![Far](https://far.example/a.png)".encode("utf-16")
    files = {"mill.md": mill, "map.png": next(site[it] for it in site if it.endswith(".png"))}
    page.get_by_label("Import .md files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_text("Added 1 page.")).to_be_visible()
    export = downloaded(page, "Export all pages", into=tmp_path)
    inn, mill, picture = zipfile.ZipFile(export).namelist()
    assert (inn, mill, picture[-4:]) == ("Inn 🍺.md", "mill.md", ".jpg")
    page.get_by_label("Import .md files").set_input_files(export)
    expect(page.get_by_text("The notebook had 2 pages already.")).to_be_visible()

    host.close()
    empty_http_cache(page)
    follow(host.open(page, "#/notebook"), "Mill")
    expect(page.get_by_role("img", name="A picture")).to_be_visible()


def test_a_page_keeps_its_place_beside_a_fight_and_on_a_phone(open_app, new_page):
    page = open_app("#/run", new_page(TABLET))
    tap(page, "Tankards")
    go(page, "#/notebook")
    tap(page, "New page")
    page.get_by_role("textbox", name="Text").fill(LONG)
    expect(reloaded(page).get_by_role("textbox", name="Text")).to_have_value(LONG)
    tap(page, "Done", "Put in play")
    go(page, "#/combat")
    tap(page, "Closing Time", "Start the fight")
    fight, place = "#" + page.url.partition("#")[2], page.get_by_text("Paragraph 70.")

    place.scroll_into_view_if_needed()
    tap(page, "Next turn")
    go(page, "#/roll")
    go(page, fight)
    expect(place).to_be_in_viewport()
    expect(control(page, "Next turn")).to_be_in_viewport()

    page.set_viewport_size({"width": 360, "height": 740})
    follow(page, "Page in play")
    place.scroll_into_view_if_needed()
    follow(page, "Back to the fight")
    tap(page, "Next turn")
    follow(page, "Page in play")
    expect(place).to_be_in_viewport()

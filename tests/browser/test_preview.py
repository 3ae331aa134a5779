"""The stored copy of the last screen, and the welcome, while Python is held back."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from support.browser import SUB_PATH, new_context, wait_until_ready
from support.taps import control, go, tap, tray

KEY = f"tankards:{SUB_PATH}:preview"
FILL = """() => {
  for (let size = 1 << 20, n = 0; size; n++) {
    try { localStorage.setItem(`other${n}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


@contextmanager
def asleep(page, url, *, wake=True):
    """Opens the address, and keeps Python's download waiting until the block ends."""
    held = []
    page.goto("about:blank")
    page.route("**/*.wasm", lambda route: held.append(route))
    with page.expect_request("**/*.wasm"):
        page.goto(url)
    yield
    assert page.locator("html[data-ready]").count() == 0
    if wake:
        page.unroute("**/*.wasm")  # which lets it go on
        wait_until_ready(page)
    else:
        page.goto("about:blank")
        page.unroute("**/*.wasm")


@pytest.fixture(scope="module")
def left_on_a_sheet(browser, site_url):
    """The storage of a phone that rolled once on a sheet, scrolled, and left."""
    with new_context(browser) as context:
        page = context.new_page()
        page.goto(site_url + "#/join/avatar", wait_until="commit")
        tap(wait_until_ready(page), "Nessa", "Stealth")
        page.evaluate("scrollTo(0, 40)")
        page.goto(site_url + "licences.txt")
        return context.storage_state()


@pytest.fixture
def sheet(new_page, site_url, left_on_a_sheet):
    """That phone, on a file of the site that runs nothing."""
    page = new_page(storage_state=left_on_a_sheet)
    page.goto(site_url + "licences.txt")
    return page


def stored(page):
    return json.loads(page.evaluate("(key) => localStorage.getItem(key)", KEY))


def store(page, site_url, preview):
    page.goto(site_url + "licences.txt")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(preview)])


def rolls(page):
    go(page, "#/roll")
    return page.get_by_role("log").locator("> *").count()


def is_previewed(page):
    return page.locator("html[data-preview]").count() == 1


def test_the_last_screen_shows_before_python_and_one_tap_on_it_is_answered(
    sheet, site_url, check_axe
):
    page = sheet
    with asleep(page, site_url):
        expect(page.get_by_role("heading", level=1)).to_contain_text("Nessa")
        expect(page.locator("#loading").get_by_role("status")).to_have_text("Waking up…")
        expect(tray(page)).to_be_hidden()
        assert page.evaluate("scrollY") == 40
        tap(page, "Lower Health", "Stealth", "Stealth")
        expect(page.locator(".held")).to_contain_text("Stealth")
        check_axe(page)
        page.evaluate("scrollTo(0, 123)")
    expect(tray(page)).to_contain_text("Stealth")
    assert page.evaluate("scrollY") == 123
    expect(page.locator("#loading, .held, [data-meaning], [inert]")).to_have_count(0)
    assert rolls(page) == 2


def test_a_tap_is_dropped_if_its_control_has_come_to_mean_something_else(sheet, site_url):
    page, preview = sheet, stored(sheet)
    preview["regions"]["main"] = preview["regions"]["main"].replace('meaning="', 'meaning="0')
    store(page, site_url, preview)
    with asleep(page, site_url):
        tap(page, "Stealth")
    assert rolls(page) == 1


def test_a_tap_that_reaches_the_page_late_counts_only_on_an_unchanged_control(sheet, site_url):
    page, preview = sheet, stored(sheet)
    preview["regions"]["top-bar"] = preview["regions"]["top-bar"].replace('meaning="', 'meaning="0')
    store(page, site_url, preview)
    with asleep(page, site_url):
        touched_at = page.evaluate("Date.now() / 1000")

    def tap_late(name):
        box = control(page, name).bounding_box()
        touch = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            event = touch | {"type": kind, "timestamp": touched_at}
            page.context.new_cdp_session(page).send("Input.dispatchMouseEvent", event)

    tap_late("My own dice")
    expect(control(page, "My own dice")).to_have_attribute("aria-pressed", "false")
    tap_late("Lower Health")
    expect(control(page, "Undo:")).to_be_visible()


def test_the_copy_is_not_shown_for_another_route_width_build_or_save(sheet, site_url):
    page, preview = sheet, stored(sheet)

    def shows(route=""):
        with asleep(page, site_url + route, wake=False):
            return is_previewed(page)

    assert (shows(), shows(preview["route"]), shows("#/roll")) == (True, True, False)
    page.set_viewport_size({"width": 900, "height": 740})
    assert not shows()
    page.set_viewport_size({"width": 360, "height": 740})
    store(page, site_url, preview | {"build": "another"})
    assert not shows()

    store(page, site_url, preview)
    other = page.context.new_page()
    other.goto(site_url + "licences.txt")
    with asleep(page, site_url, wake=False):
        tap(page, "Stealth")
        other.evaluate("(key) => localStorage.removeItem(key)", KEY.replace("preview", "log/0"))
        expect(page.locator("main #loading")).to_be_visible()
        expect(control(page, "Stealth")).to_have_count(0)
    assert not shows()
    other.close()


def test_a_forged_copy_brings_only_plain_markup_into_the_page(sheet, site_url):
    page, preview = sheet, stored(sheet)
    forged = (
        '<a id="downloads" name="x" href="javascript:1" py-click="print"'
        ' data-tap="1" class="btn">Go</a><image href="/elsewhere" src="/elsewhere">'
    )

    def main_with(html):
        store(page, site_url, preview | {"regions": preview["regions"] | {"main": html}})
        with asleep(page, site_url, wake=False):
            return is_previewed(page) and page.locator("main").inner_html()

    assert main_with(forged.partition("<image")[0]) == '<a class="btn">Go</a>'
    for html in (forged, '<script type="py">1</script>', "<meta>", "<py-script>", "<iframe>"):
        assert main_with(html) is False


def test_the_copy_gives_way_to_a_save(sheet, open_app):
    page = open_app("", sheet)
    assert "Nessa" in stored(page)["title"]
    page.evaluate(FILL)
    tap(page, "Stealth")
    expect(tray(page)).to_contain_text("Stealth")
    expect(page.get_by_text("Not saved")).to_have_count(0)


def test_a_copy_from_a_live_table_is_grey_and_says_that_it_may_be_out_of_date(sheet, site_url):
    store(sheet, site_url, stored(sheet) | {"kind": "live"})
    with asleep(sheet, site_url, wake=False):
        expect(sheet.locator("#loading")).to_contain_text("This may be out of date.")
        expect(sheet.locator("main")).to_have_css("filter", "grayscale(1)")


@pytest.mark.cold_start
def test_a_first_visit_shows_the_welcome_and_honours_a_choice(page, site_url, check_axe):
    with asleep(page, site_url):
        expect(page.locator("#loading").get_by_role("status")).to_have_text("Downloading…")
        control(page, "Just roll", "link").click()
        check_axe(page)
    expect(page.get_by_role("textbox", name="Dice expression")).to_be_visible()


def test_on_another_day_the_screen_starts_at_its_top(sheet, site_url):
    store(sheet, site_url, stored(sheet) | {"day": "Thu Jan 01 2026"})
    with asleep(sheet, site_url):
        assert (is_previewed(sheet), sheet.evaluate("scrollY")) == (True, 0)
    assert sheet.evaluate("scrollY") == 0

"""A tour of every screen and dialog, held to axe-core, to the screen's width and to the thumb."""

import pytest
from playwright.sync_api import expect

from support.brokers import Aedes
from support.browser import PHONE, axe_findings
from support.taps import control, reloaded, tap, tray
from support.tour import tour

NARROW = {"width": 320, "height": 640}
# The dark theme changes colours alone, and these are the rules of axe-core that look at them.
COLOUR_RULES = ("color-contrast", "link-in-text-block")
TEXT_SIZE = "(size) => { document.documentElement.style.fontSize = size; }"
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .filter((box) => box.scrollWidth > Math.min(box.clientWidth, screen.width))
  .map((box) => `${box.tagName} scrolls sideways`)"""
# A map's squares shrink until all of it fits, and zooming makes them larger.
TOO_SMALL = """() => [...document.querySelectorAll("button, .btn, input, select, nav a")]
  .filter((each) => !each.matches(".square"))
  .filter((each) => each.offsetParent && Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => `${each.ariaLabel ?? each.textContent} is under 44 px`)"""
# Text that a stylesheet writes counts too, and a drawing's text is as large as it is drawn.
SMALL_TEXT = """() => [...document.querySelectorAll("#app *")].flatMap((each) => {
  if (!each.getClientRects().length) return [];
  const scale = each.matches("svg text") ? each.getScreenCTM().a : 1;
  const hasText = [...each.childNodes].some((node) => node.data?.trim());
  const written = ["::before", "::after"].map((part) => getComputedStyle(each, part));
  return written
    .filter((style) => /^".+"$/.test(style.content))
    .concat(hasText ? [getComputedStyle(each)] : [])
    .filter((style) => parseFloat(style.fontSize) * scale < 11.95)
    .map(() => `${each.outerHTML.slice(0, 60)} has text under 12 px`);
})"""
CUT_OFF = """() => [...document.querySelectorAll(".table")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => `${box.ariaLabel} is cut off`)"""
FAINT_IN_THE_DARK = """() => {
  const [sheet] = document.styleSheets;
  sheet.insertRule("@media (prefers-color-scheme: dark) { main button { color: #444 !important } }",
    sheet.cssRules.length);
}"""


def findings(page):
    checks = (TOO_WIDE, TOO_SMALL, SMALL_TEXT, CUT_OFF)
    found = axe_findings(page) + [each for check in checks for each in page.evaluate(check)]
    page.emulate_media(color_scheme="dark")
    found += [f"in the dark, {each}" for each in axe_findings(page, only=COLOUR_RULES)]
    page.emulate_media(color_scheme="light")
    return found


@pytest.mark.cold_start  # so that each screen is also imported on first use
def test_every_screen_is_reached_with_doubled_text_and_has_no_finding_on_a_narrow_phone(live_app):
    def at_a_stop(page):
        found = [f"with doubled text, {each}" for each in page.evaluate(TOO_WIDE)]
        page.evaluate(TEXT_SIZE, "100%")
        page.set_viewport_size(NARROW)
        found += findings(page)
        page.set_viewport_size(PHONE["viewport"])
        page.evaluate(TEXT_SIZE, "200%")
        return found

    with Aedes() as broker:
        page = live_app(broker)()
        page.evaluate(TEXT_SIZE, "200%")
        found = {stop: at_a_stop(page) for stop in tour(page)}
    assert {stop: each for stop, each in found.items() if each} == {}


def test_a_trick_is_played_by_keyboard_alone_and_announced(open_app):
    page = open_app("#/tricks")

    def press(name):
        target = control(page, name)
        for _ in range(80):
            if target.evaluate("each => each === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        return pytest.fail(f"Tab never reached {name}")

    for name in ("My own dice", "Attempt Wallrun", "4", "Buy 5 ft more along"):
        press(name)
    page.keyboard.press("Enter")
    expect(control(page, "Buy 5 ft more along")).to_be_focused()
    press("Confirm")
    expect(page.locator("#announcer")).to_contain_text("2 upgrades bought. 20 ft along the wall.")

    # Redo appears in front of Undo, and the focus must not slip onto it.
    press("Undo")
    control(page, "Undo").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_text("2 dice to spend")).to_be_visible()


def test_focus_stays_on_a_control_that_a_redraw_moves(open_app):
    page = open_app("#/characters")
    tap(page, "Brenna", "Lower Health", "Raise Character Tokens", "Undo")
    expect(control(page, "Undo")).to_be_focused()
    page.goto(page.url.partition("#")[0] + "#/roll")
    tap(page, "Raise Break Point")
    expect(control(page, "Raise Break Point")).to_be_focused()


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "tumble")])
def test_dice_tumble_unless_motion_is_reduced(open_app, new_page, motion, animation):
    page = open_app("#/roll", new_page(reduced_motion=motion))
    tap(page, "Standard")
    expect(tray(page).locator(".die").first).to_have_css("animation-name", animation)
    tap(page, "Raise Modifier")
    expect(tray(page).locator(".die").first).to_have_css("animation-name", "none")


def test_an_unexpected_fault_is_told_calmly_and_loses_nothing(open_app, problems, check_axe):
    page = open_app("#/characters")
    tap(page, "Brenna", "Lower Health")
    page.evaluate("""() => {
      const read = Storage.prototype.getItem;
      Storage.prototype.getItem = () => {
        Storage.prototype.getItem = read;
        throw new Error("The disk is on fire");
      };
    }""")
    tap(page, "Lower Health")
    expect(page.get_by_role("dialog", name="That did not work")).to_contain_text("disk is on fire")
    check_axe(page)
    tap(page, "Copy the details")
    assert "Traceback" in page.evaluate("navigator.clipboard.readText()")
    assert ["The disk is on fire" in each for each in problems] == [True]
    problems.clear()

    tap(page, "Close", "Melee")
    expect(tray(page)).to_contain_text("+ 4 Melee")
    expect(reloaded(page).get_by_role("group", name="Health")).to_contain_text("15/16")


def test_a_fault_of_the_dark_theme_alone_is_found(open_app):
    page = open_app("#/roll")
    page.evaluate(FAINT_IN_THE_DARK)
    assert {each.partition(" at ")[0] for each in findings(page)} == {"in the dark, color-contrast"}

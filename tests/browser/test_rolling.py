import re

import pytest
from playwright.sync_api import expect

from support.browser import LAN_HOST, PHONE, TABLET, wait_until_ready
from support.taps import bar, clipboard, control, faces, reloaded, tab, tap, tray

NOTE_ADDED_CARDS = """(log) => {
  window.addedCards = 0;
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) addedCards += addedNodes.length;
  }).observe(log, { childList: true });
}"""


def type_roll(page, text):
    page.get_by_role("textbox", name="Dice expression").fill(text)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("device", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_weighted_roll_gets_its_break_point_afterwards_and_survives_a_reload(
    open_app, new_page, check_axe, device
):
    page = open_app("#/roll", new_page(device))
    tap(page, "My own dice", "Raise Modifier", "Raise Modifier", "Weighted")
    faces(page, 3, 5)
    expect(page.get_by_role("dialog")).to_contain_text("Reroll of the 3")
    check_axe(page)
    faces(page, 1)
    expect(tray(page)).to_be_in_viewport(ratio=1)
    expect(tray(page).get_by_role("img", name="d6 showing 3, rerolled")).to_be_visible()
    tap(page, "Break Point?", within=tray(page))
    tap(page, "9")
    tap(page, "Copy as text", within=tray(page))
    assert clipboard(page) == (
        "Weighted Roll. 3 rerolled to 1: 5 + 1 + 2 = 8 vs Break Point 9. Failure, Balance -1."
    )

    reloaded(page)
    log = page.get_by_role("log")
    expect(log.locator("> *")).to_have_text([re.compile("= 8 vs Break Point 9")])
    tap(page, "Roll again", within=log)
    faces(page, 6, 6)
    expect(tray(page)).to_contain_text("A double is not rerolled: 6 + 6 + 2 = 14 vs Break Point 9")


def test_typed_rolls_use_fair_dice_and_a_mistyped_one_stays_out_of_the_log(open_app):
    page = open_app("#/roll")
    entries = page.get_by_role("log").locator("> *")
    type_roll(page, " 2D6 – 1 VS. 1 ")
    expect(entries).to_have_text(
        [re.compile(r"Success.*[1-6] \+ [1-6] - 1 = \d+ vs Break Point 1")]
    )
    expect(page.get_by_role("textbox", name="Dice expression")).to_have_value("")

    type_roll(page, "2d+x3")
    problem = page.get_by_role("alert")
    expect(problem).to_contain_text("“x” is not part of a roll. Try 2d+3 vs 9")
    expect(problem.locator("mark")).to_have_text("x")
    type_roll(page, "101d6")
    expect(problem).to_contain_text("A roll has 1 to 100 dice.")
    expect(entries).to_have_count(1)

    page.get_by_role("log").evaluate(NOTE_ADDED_CARDS)
    type_roll(page, "1d4+100")
    expect(entries).to_contain_text(["+ 100 =", "vs Break Point 1"])
    assert page.evaluate("addedCards") == 1  # the older one is not moved, to be laid out again


def test_wallrun_plays_to_both_of_its_published_results(open_app, check_axe):
    page = open_app("#/roll")
    tap(page, "My own dice")
    tab(page, "Tricks")
    tap(page, "Attempt Wallrun")
    faces(page, 4)
    expect(page.get_by_role("main").get_by_text("2 dice to spend")).to_be_visible()
    tap(page, "Buy 5 ft more along", "Buy 5 ft more along")
    expect(control(page, "Buy Jump away")).to_be_disabled()
    expect(bar(page)).to_contain_text("20 ft along the wall")
    check_axe(page)
    tap(page, "Confirm")
    expect(tray(page).locator(".effect")).to_have_text("20 ft along the wall")

    tap(page, "Attempt Wallrun")
    faces(page, 7)
    tap(page, "Buy 5 ft more along")
    reloaded(page)
    expect(page.get_by_role("main")).to_contain_text("DC 4, 3 dice: rolled 7")
    tap(page, "Buy Jump away", "Confirm")
    tap(page, "Copy as text", within=tray(page))
    assert clipboard(page) == (
        "Nessa Vey: Wallrun. DC 4, 3 dice: rolled 7. Bought: 5 ft more along, Jump away. "
        "DC met, 2 upgrades bought. 15 ft along the wall, then a jump check at -1."
    )
    tap(page, "Jump check at -1")
    faces(page, 6)
    expect(tray(page)).to_contain_text("6 + 3 Acrobatics - 1 penalty = 8")


def test_escape_puts_a_half_entered_roll_away_and_focus_returns(open_app):
    page = open_app("#/roll")
    tap(page, "My own dice")
    control(page, "Standard").focus()
    page.keyboard.press("Enter")
    faces(page, 2)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(control(page, "Standard")).to_be_focused()
    page.keyboard.press("Enter")
    faces(page, 5, 4)
    expect(page.get_by_role("log")).to_contain_text("5 + 4 = 9")
    expect(control(page, "Standard")).to_be_focused()


def test_without_a_clipboard_the_text_is_shown_to_be_copied_by_hand(page, site_url):
    page.goto(site_url.replace("127.0.0.1", LAN_HOST) + "#/roll")
    tap(wait_until_ready(page), "My own dice", "5+")
    faces(page, 5)
    tap(page, "Copy as text")
    expect(page.get_by_role("textbox", name="Text to copy")).to_have_value(
        "Chance Roll 1d/5+. Rolled 5, needing 5 or more. It happens."
    )


def test_the_log_appears_beside_a_sheet_when_the_screen_turns_wide(open_app):
    page = open_app("#/characters")
    tap(page, "Brenna", "Melee")
    expect(page.get_by_role("log")).to_have_count(0)
    page.set_viewport_size({"width": 740, "height": 360})
    expect(page.get_by_role("log")).to_contain_text("Brenna Oakhand: Melee")

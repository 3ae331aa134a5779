"""Giving in a real browser: the taps that it takes, and the sheet on screen and on paper."""

from playwright.sync_api import expect

from support.live_pages import counted_taps
from support.taps import control, follow, go, tap


def test_forty_coins_and_a_key_for_one_player_take_four_taps(open_app, check_axe):
    page = open_app("#/characters")
    tap(page, "Corvin")
    go(page, "#/characters")
    tap(page, "Brenna")
    go(page, "#/campaign")
    tap(page, "I am the GM")
    go(page, "#/party")

    taps = counted_taps(page)
    tap(page, "Give…")
    control(page, "Coins and things", "textbox").click()
    page.keyboard.type("40 coins and a key")
    check_axe(page)
    tap(page, "Brenna", "Give it")
    expect(page.get_by_text("40 coins, a key for Brenna Oakhand.").first).to_be_visible()
    assert taps() == [4]

    follow(page, "Brenna")
    tap(page, "Purse: 40 coins")
    page.get_by_label("How many coins").fill("5")
    check_axe(page)
    tap(page, "Spend")
    expect(control(page, "Purse: 35 coins")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.get_by_text("35 coins, a key")).to_be_visible()
    expect(page.get_by_label("Add coins or things")).to_be_hidden()
    page.emulate_media(media="screen")
    tap(page, "a key")
    check_axe(page)
    tap(page, "Hand to Corvin")
    go(page, "#/party")
    follow(page, "Corvin")
    expect(control(page, "a key")).to_be_visible()

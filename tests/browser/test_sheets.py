import re

from playwright.sync_api import expect

from support.browser import wait_until_ready
from support.taps import bar, control, faces, follow, go, reloaded, tab, tap, tray


def pages_printed(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter")))


def test_a_tankards_character_is_built_from_nothing_and_played(open_app, site_url, check_axe):
    page = open_app("#/characters")
    tap(page, "My own dice", "New character in Tankards", "Skip to the free editor")
    page.get_by_label("Name", exact=True).press_sequentially("Jäger <b>")
    tap(page, "Warrior", *["Raise Melee"] * 3, "Add an attack")
    page.get_by_label("Melee Focus").fill("Longsword")
    page.get_by_label("Attack name").fill("Old longsword")
    page.get_by_label("Damage").fill("1d6+2")
    page.get_by_label("Notes").press_sequentially("\nOwes the inn.")
    check_axe(page)

    # The tab closes with the cursor still in the notes, and the draft is there next time.
    page, old = page.context.new_page(), page
    old.close()
    page.goto(f"{site_url}#/characters")
    follow(wait_until_ready(page), "Finish Jäger")
    tap(page, "Weapons", "Done")
    expect(page.get_by_role("heading", level=1)).to_have_text("Jäger <b>")
    expect(page.get_by_role("main")).to_contain_text("Owes the inn.")

    tap(page, "Lower Modifier", "Lower Modifier", "Focus", "Weighted", "Break Point", "9", "Old")
    faces(page, 2, 6, 4)
    expect(tray(page)).to_contain_text(
        "2 rerolled to 4: 6 + 4 + 3 Melee + 1 Longsword - 2 modifier = 12 vs Break Point 9"
    )
    tap(page, "Melee")
    faces(page, 1, 2)
    expect(tray(page).locator(".working")).to_have_text("1 + 2 + 3 Melee = 6")
    assert pages_printed(page) == 1

    tap(page, "More", "Delete", "Undo")
    follow(page, "Jäger")
    follow(page, "Edit")
    expect(page.get_by_label("Notes")).to_have_value("\nOwes the inn.")


def test_an_avatar_character_is_built_from_nothing_and_played(open_app, check_axe):
    page = open_app("#/characters")
    tap(page, "My own dice", "New character in Avatar")
    page.get_by_label("Name", exact=True).fill("Oru")
    tap(page, "Skip to the free editor", "Raise Stance", "Raise Stance", "Earthbender")
    pool = page.get_by_role("button", name=re.compile(r"^Earthbending \d+ of"))
    pool.click()
    tap(page, "Earthbending Basics", "Ground Shaker", "Earthbending Expertise")
    expect(pool).to_contain_text("4 dice")
    expect(control(page, "Earthbending Expertise")).to_contain_text("Missing: Stance 3, level 4")
    check_axe(page)
    tap(page, "Done")
    expect(page.get_by_text("Earthbending Expertise needs Stance 3, level 4.")).to_be_visible()

    tap(page, "My turn starts", "Buildup", "Earthbending")
    faces(page, 8)
    tap(page, "Stone Shot")
    faces(page, 2, 10, 1)
    tap(page, "Buy Heavier", "Buy Guard breaker", "Confirm")
    expect(page.get_by_role("blockquote")).to_contain_text(
        "Oru attacks with Stone Shot: 4 damage, reach 1 square, +2 against Block. "
        "How do you defend?"
    )
    check_axe(page)
    tap(page, "Against Block")
    faces(page, 1)
    expect(tray(page)).to_contain_text("1 + 2 Earthbending + 2 Buildup + 2 against Block = 7")
    expect(control(page, "Retry")).to_contain_text("No Secondary is left.")
    tap(page, "End turn", "My turn starts")
    expect(control(page, "Retry at -1")).to_contain_text("80% to improve")
    tap(page, "Retry at -1")
    faces(page, 9)
    tap(page, "Accept 14", within=bar(page))
    expect(tray(page)).to_contain_text("Oru: Stone Shot, accepted")

    follow(page, "Edit")
    tap(page, "The GM allows it", "Earthbending Mastery", "Gravel Slinger", "Gate Breaker")
    tap(page, "Slate Skin", "Deep Roots", "Living Rampart", "Sand Trapper")
    expect(pool).to_contain_text(re.compile(r"10 of \d+ feats · 10 dice"))
    follow(page, "Done")
    assert pages_printed(page) == 1
    tab(page, "Tricks")
    expect(page.locator(".pool").first.locator(".die")).to_have_count(10)


def test_paper_holds_nothing_that_was_set_for_a_roll(open_app):
    page = open_app("#/characters")
    tap(page, "Brenna", "More roll options", "12 m", "Done")
    expect(control(page, "Melee")).to_contain_text("+1")
    page.emulate_media(media="print")
    expect(control(page, "Melee")).to_contain_text("+4")
    page.emulate_media(media="screen")
    expect(control(page, "Melee")).to_contain_text("+1")


def test_back_and_reload_keep_the_place(open_app):
    page = open_app("#/characters")
    tap(page, "Brenna")
    notes = page.get_by_role("heading", name="Gear")
    notes.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    follow(page, "Rules")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(notes).to_be_in_viewport()
    reloaded(page)
    assert page.evaluate("scrollY") == scrolled > 0


def test_a_field_shows_what_is_saved(open_app):
    page = open_app("#/campaign/tricks/wallrun")
    tap(page, "I am the GM")
    picker = page.get_by_label("Add a base effect")
    picker.select_option("check")
    expect(control(page, "Undo: Edit Wallrun")).to_be_visible()
    expect(picker).to_have_value("")

    go(page, "#/characters")
    tap(page, "New character in Avatar")
    who = page.get_by_role("textbox", name="Who they are")
    who.fill("x" * 90)
    expect(page.get_by_role("main")).to_contain_text("“Who they are” is full at 80 characters.")
    # A phone's keyboard can pass `maxlength` while it composes a word.
    who.evaluate("f => { f.value += 'y'; f.dispatchEvent(new Event('input', {bubbles: true})) }")
    expect(who).to_have_value("x" * 80)
    expect(reloaded(page).get_by_label("Who they are")).to_have_value("x" * 80)

"""Whole evenings of play: a GM and a player, each on a device of their own."""

from playwright.sync_api import expect

from support.browser import serving, wait_until_ready
from support.taps import (
    bar,
    clipboard,
    control,
    downloaded,
    faces,
    follow,
    reloaded,
    tab,
    tap,
    tray,
)
from tankards.site.build.whole import build_site

LAPTOP = {"viewport": {"width": 1366, "height": 768}}


def enter(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def opened(page, link):
    page.goto(link, wait_until="commit")
    return wait_until_ready(page)


def character_link(page):
    tap(page, "More", "Share, or send", "Copy link")
    link = clipboard(page)
    tap(page, "Close")
    return link


def paste(page, text, *then):
    tab(page, "Characters")
    if not control(page, "I am the GM").is_visible():  # the tab led to the last sheet
        tab(page, "Characters")
    page.locator("a[href='#/open']").click()
    enter(page, "Paste a link", text)
    tap(page, *then)


def lose_everything_and_restore(page, name, folder):
    tab(page, "Characters")
    backup = downloaded(page, "Back up", into=folder)
    expect(page.get_by_role("main")).to_contain_text("Last backup:")
    page.evaluate("localStorage.clear()")
    follow(reloaded(page), "Had a character?")
    page.get_by_label("Or pick a file").set_input_files(backup)
    tap(page, "Restore")
    follow(page, name)


def test_an_avatar_evening_with_a_home_made_trick(open_app, tablet_page, new_page, tmp_path):
    gm = open_app("#/campaign", tablet_page)
    tap(gm, "My own dice", "I am the GM")
    follow(gm, "Edit the campaign")
    name = gm.get_by_label("Name", exact=True)
    name.fill("")
    # The first key makes a copy of the starter, and clears a problem; the field must keep focus.
    name.press_sequentially("Salt Road")
    expect(gm.get_by_role("banner")).to_contain_text("Salt Road")
    expect(gm.get_by_text("Not yet published")).to_be_visible()

    follow(gm, "Tricks", gm.get_by_role("main"))
    gm.get_by_label("Start from").select_option(label="Copy of Wallrun")
    enter(gm, "New Trick", "火 <b>Dash")
    expect(gm.get_by_text("No feat grants it, so")).to_be_visible()
    gm.get_by_label("Granted by").select_option(label="Wall Runner")
    expect(gm.get_by_label("Also granted by")).to_have_value("")
    tap(gm, "Raise Trick DC", "5 ft more along", "+10: raise Amount")
    tap(gm, "Try it", "Skip the roll", "Buy 5 ft more along")
    expect(bar(gm)).to_contain_text("25 ft along the wall")
    tap(gm, "Back to editing")
    for place in ("Done", "Overview", "Foes", "Bandit"):
        follow(gm, place)
    tap(gm, "Raise Full Health")
    follow(gm, "Done")
    expect(control(gm, "Bandit", "link")).to_contain_text("9 Health")
    follow(gm, "Overview")
    file = downloaded(gm, "Publish", "Download the file", into=tmp_path)
    tap(gm, "Close")

    with serving(build_site(tmp_path)) as fork:
        player = opened(new_page(dark=True, site_url=fork), f"{fork}#/join/{file.stem}")
        expect(player.get_by_role("heading", level=1)).to_have_text("Salt Road")
        tap(player, "My own dice", "New character", "Skip to the free editor")
        player.get_by_label("Name", exact=True).fill("Ilse")
        tap(
            player,
            *["Raise Acrobatics"] * 2,
            *["Raise Melee"] * 3,
            "Acrobatics 0 of",
            "Wall Runner",
        )
        tap(player, "Add an attack")
        player.get_by_label("Attack name").fill("Spear")
        player.get_by_label("Damage").fill("4")
        tap(player, "Done")
        tap(player, "火 <b>Dash")
        faces(player, 5)
        tap(player, "Buy 5 ft more along", "Confirm")
        expect(tray(player).locator(".effect")).to_have_text("25 ft along the wall")

        paste(gm, character_link(player), "Add this character")
        tap(player, "Roll initiative")
        faces(player, 9)
        tab(gm, "Combat")
        tap(
            gm,
            "New Salt Road",
            "Add combatants",
            "Ilse",
            "Bandit",
            "Close",
            "Ilse not called",
            "11",
        )
        tap(gm, "Start the fight")
        faces(gm, 2)
        tap(player, "My turn starts", "Spear")
        faces(player, 4)
        expect(tray(player)).to_contain_text("4 + 3 Melee = 7")
        tap(gm, "Attack", "Bandit", "4", "Next turn")
        expect(gm.get_by_role("list", name="Order")).to_contain_text("5/9")
        tap(gm, "Attack", "Ilse", "Dodge")
        faces(gm, 8, 2)
        tap(gm, "Apply")
        tap(player, "End turn", "I was hit", "2")

        lose_everything_and_restore(player, "Ilse", tmp_path)
        expect(player.get_by_role("group", name="Health")).to_contain_text("14/16")
        expect(player.get_by_role("main")).to_contain_text("Initiative 11")


def test_a_tankards_evening_with_house_rules(open_app, tablet_page, page, tmp_path):
    gm = open_app("#/join/tankards", tablet_page)
    tap(gm, "My own dice", "I am the GM")
    follow(gm, "Campaign")
    tap(gm, "Open-ended", "Share", "Copy link")
    player = opened(page, clipboard(gm))
    tap(gm, "Close")

    tap(player, "My own dice", "Join this campaign", "New character", "Skip to the free editor")
    player.get_by_label("Name", exact=True).fill("Hob")
    tap(player, "Rogue", *["Raise Stealth"] * 3, "Raise Defense", "Done")
    tap(player, "Stealth")
    faces(player, 6, 2, 3)
    tap(player, "Break Point?", "12")
    expect(tray(player)).to_contain_text("6 + 2 + 3 + 3 Stealth = 14 vs Break Point 12")

    paste(gm, character_link(player), "Add this character")
    tab(gm, "Combat")
    tap(gm, "New Tankards", "Add combatants", "Hob", "Toll Ogre", "Close", "Hob not called", "4")
    tap(gm, "Start the fight")
    faces(gm, 3, 4)
    tap(player, "Defense")
    faces(player, 4, 3)
    expect(tray(player)).to_contain_text("= 8")
    tap(gm, "Attack", "Hob", "8")
    faces(gm, 2, 2, 6, 1)  # the 6 of the damage does not explode
    expect(bar(gm)).to_contain_text("Hob is hit: damage 7, Balance 0, Armor 0, Health 12")
    tap(gm, "Apply")
    tap(player, *["Lower Health"] * 7)

    lose_everything_and_restore(player, "Hob", tmp_path)
    expect(player.get_by_role("group", name="Health")).to_contain_text("5/12")
    expect(player.get_by_role("banner")).to_contain_text("(our table)")
    tab(player, "Roll")
    expect(player.get_by_role("log")).to_contain_text("Hob: Stealth")


def test_an_evening_online_by_pasted_text_alone(open_app, new_page):
    gm, player = open_app("#/campaign", new_page(LAPTOP)), open_app("#/roll")
    tap(gm, "My own dice", "I am the GM", "Share", "Copy link")
    invitation = clipboard(gm)
    tap(gm, "Close")
    tap(player, "My own dice")
    paste(player, f"Tonight at 8: {invitation}!", "Dorrun")
    paste(gm, character_link(player), "Add this character")

    tab(gm, "Combat")
    tap(
        gm,
        "New Avatar",
        "Players can see this screen",
        "Add combatants",
        "Dorrun",
        "Cliff Raider",
        "Close",
    )
    tap(gm, "Dorrun Hale not called", "11", "Start the fight")
    faces(gm, 3)
    tap(gm, "6 Cliff Raider")
    tap(gm, "Another condition")
    gm.get_by_label("Your own condition").fill("on a ledge")
    tap(gm, "Add this condition", "Copy the order")
    assert clipboard(gm) == (
        "Round 1\n▶ Dorrun Hale (11): 16/16 Health\n• Cliff Raider (6): on a ledge"
    )

    tap(player, "My turn starts", "Stone Shot")
    faces(player, 1, 6)
    tap(player, "Buy Heavier", "Buy Farther", "Confirm", "Copy this line")
    assert clipboard(player) == (
        "Dorrun Hale attacks with Stone Shot: 4 damage, reach 2 squares. How do you defend?"
    )
    tap(gm, "Attack", "Other attack", "Cliff Raider", "Compare their total", "Dodge")
    tap(player, "Against Dodge")
    faces(player, 7)
    tap(player, "Accept 10", "The whole result", "Copy as text")
    assert clipboard(player) == (
        "Dorrun Hale: Stone Shot, accepted. 7 + 3 Earthbending = 10. "
        "On a hit: 4 damage, reach 2 squares."
    )
    tap(gm, "10")
    tap(gm, "Copy as text", within=tray(gm))
    assert clipboard(gm) == "Dorrun Hale: Attack: Hit."
    tap(gm, "4")
    expect(gm.get_by_role("log")).to_contain_text("Cliff Raider: Takes damage from Dorrun Hale.")
    expect(gm.locator("#app")).not_to_contain_text("8/12")

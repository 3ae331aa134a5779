import re
from dataclasses import replace

from playwright.sync_api import expect

from support.table import AVATAR
from support.taps import bar, clipboard, control, faces, go, reloaded, tap, tray
from tankards.mechanics import Settings
from tankards.storage.exchange import links


def combatant(page, name):
    return page.get_by_role("list", name="Order").get_by_role("listitem").filter(has_text=name)


def expect_turn(page, round_, name):
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Round {round_}")
    expect(bar(page)).to_contain_text(f"{name} acts")


def test_three_rounds_of_avatar_combat(open_app, tablet_page, check_axe):
    settings = Settings(immediate_initiative=True)
    campaign = replace(AVATAR, id="quick", name="Quick counts", settings=settings)
    page = open_app(f"#/open/{links.encode(campaign)}", tablet_page)
    tap(page, "Join this campaign", "My own dice")
    go(page, "#/combat")
    tap(page, "New Quick", "Add combatants", "I am the GM", "Hired Torch", "Surprised", "Bandit")
    tap(page, "Ready characters", "Dorrun", "Close", "Details of Dorrun Hale")
    tap(page, "Plays on their own device", "Close", "Start the fight")
    faces(page, 8, 4)

    # Round 1: a Buildup, and the surprised Bandit interrupts with a count of 11 against 10.
    expect_turn(page, 1, "Hired Torch")
    expect(combatant(page, "Bandit")).to_contain_text("Must roll initiative")
    expect(control(page, "Defense check for Bandit")).to_be_disabled()
    tap(page, "Other", "Buildup", "Firebending")
    faces(page, 7)
    expect(combatant(page, "Hired Torch")).to_contain_text("Buildup +2")
    tap(page, "Roll initiative for Bandit", "Roll at +1")
    faces(page, 10)
    expect_turn(page, 1, "Bandit")
    expect(combatant(page, "Hired Torch")).to_contain_text("Interrupted")
    check_axe(page)
    tap(page, "Attack", "Dorrun Hale", "Dodge")
    faces(page, 9, 4)
    expect(tray(page)).to_contain_text("9 + 2 Melee = 11 vs Dorrun Hale's passive Dodge 6")
    expect(bar(page)).to_contain_text("damage 4, margin 5, Armor 1")
    tap(page, "Apply", "Next turn")
    expect(combatant(page, "Dorrun")).to_contain_text("13/16")

    expect_turn(page, 1, "Hired Torch")
    tap(page, "Attack", "Cinder Dart", "Raise Squares away", "Raise Squares away")
    check_axe(page)
    tap(page, "Dorrun Hale")
    faces(page, 5)
    expect(page.get_by_role("main")).to_contain_text("reaching takes 1 upgrade of range")
    tap(page, "Buy Farther", "Buy Hotter", "Confirm", "Defense check first", "Block")
    faces(page, 8)
    check_axe(page)
    tap(page, "Block")
    faces(page, 2)
    expect(control(page, "Accept 7")).to_contain_text("misses Dorrun Hale by 4")
    tap(page, "Next turn")
    expect_turn(page, 1, "Dorrun Hale")
    expect(combatant(page, "Dorrun")).to_contain_text("Secondary spent")
    tap(page, "Next turn")

    # Round 2: a borrowed Defense, a reload, and the retry of last round's check.
    expect_turn(page, 2, "Bandit")
    tap(page, "Attack", "Dorrun Hale", "Defense check first", "Borrows next turn's Secondary")
    tap(page, "Block")
    faces(page, 7)
    reloaded(page)
    tap(page, "Dodge")
    faces(page, 7)
    expect(tray(page)).to_contain_text("= 9 vs Dorrun Hale's rolled Block 10")
    expect(combatant(page, "Dorrun")).to_contain_text("next turn's borrowed")
    tap(page, "Next turn", "Retry at -1")
    faces(page, 9)
    tap(page, "Accept 13")
    expect(tray(page)).to_contain_text(
        "+ 2 Buildup - 1 retry = 13 vs Dorrun Hale's rolled Block 11"
    )
    expect(bar(page)).to_contain_text("damage 3, upgrades +1, margin 2, Armor 1")
    tap(page, "Apply", "Next turn")
    expect(combatant(page, "Dorrun")).to_contain_text("Primary left. Secondary spent. Side left.")
    tap(page, "Next turn", "Next turn", "Next turn")

    # Round 3: a blow is undone and done again, with the same dice.
    expect_turn(page, 3, "Dorrun Hale")
    tap(page, "Attack", "Bandit", "Block")
    faces(page, 10, 6)
    tap(page, "Undo: Dorrun Hale rolls the check")
    expect(page.get_by_role("log").locator("> *").first).to_contain_text("undone")
    tap(page, "Redo", "Raise Damage", "Raise Damage", "Apply and mark defeated")
    tap(page, "Copy the order")
    assert clipboard(page) == (
        "Round 3\n• Hired Torch (10)\n▶ Dorrun Hale (6): 10/16 Health\n• Bandit (defeated)"
    )


def test_three_rounds_of_tankards_and_broadswords(open_app, check_axe):
    page = open_app("#/combat")
    tap(
        page,
        "My own dice",
        "New Tankards",
        "Add combatants",
        "I am the GM",
        "Raise How many",
        "Cutthroat",
    )
    tap(page, "Ready characters", "Brenna")
    check_axe(page)
    tap(page, "Close", "One Reflexes roll", "Brenna Oakhand not called", "8", "Start the fight")
    faces(page, 3, 4)

    # Both total 8, and Brenna's Reflexes are higher. She plays on her own device.
    expect_turn(page, 1, "Brenna Oakhand")
    tap(page, "Attack", "Cutthroat 1", "12")
    faces(page, 2, 3)
    expect(tray(page)).to_contain_text("Balance +6")
    tap(page, "7", "Next turn")
    expect_turn(page, 1, "Cutthroat 2")
    tap(page, "Move or roll", "12 m")
    check_axe(page)
    tap(page, "Close", "Attack", "Brenna Oakhand", "9")
    faces(page, 5, 5, 5)
    expect(tray(page)).to_contain_text("5 + 5 + 2 Attack - 3 moved over 6 m = 9 vs Break Point 9")
    tap(page, "Apply", "Next turn")
    expect(combatant(page, "Brenna")).to_contain_text("13/16")

    tap(page, "Brenna Oakhand not called", "8", "Start round 2")
    faces(page, 6, 5)
    expect_turn(page, 2, "Cutthroat 2")
    tap(page, "Move or roll", "24 m")
    expect(control(page, "Stealth")).to_be_disabled()
    tap(page, "Avoid")
    faces(page, 1, 3)
    expect(tray(page)).to_contain_text("1 + 3 + 1 Avoid = 5")
    expect(control(page, "Attack")).to_be_disabled()
    tap(page, "Next turn", "Next turn")

    tap(page, "Start round 3", "Roll for them here")
    faces(page, 1, 2, 6, 6)
    expect_turn(page, 3, "Brenna Oakhand")
    expect(combatant(page, "Cutthroat 2")).not_to_contain_text("Moved")
    combatant(page, "Cutthroat 2").get_by_role("button").first.click()
    tap(page, "Prone", "Encounter menu", "Players can see this screen", "Close")
    expect(combatant(page, "Cutthroat 2")).to_have_text(
        re.compile(r"^4 Cutthroat 2 Next\s+Prone\s*$")
    )

from playwright.sync_api import expect

from support.browser import axe_findings
from support.live_pages import counted_taps
from support.map_pages import drag, middle, square, touch
from support.taps import control, scope, tap

A, B, C = "row 1, column 1", "row 1, column 2", "row 3, column 2"
TWENTY = [(2, 3), (2, 12), (3, 12), (3, 3)]  # the corners of a stroke
FITS = "map => map.scrollWidth <= map.clientWidth && map.scrollHeight <= map.clientHeight"


def open_encounter(open_app):
    page = open_app("#/combat")
    tap(page, "New Avatar", "Add combatants", "I am the GM", "Bandit", "Cliff Raider", "Close")
    return page


def expect_on(page, square, what):
    expect(control(page, square)).to_have_accessible_name(f"{square}, {what}")


def test_a_phone_sizes_paints_zooms_and_drags_in_few_taps(open_app):
    page = open_encounter(open_app)
    frame, walls = page.locator("battle-map:defined"), page.locator(".square.terrain-wall")
    taps = counted_taps(page)
    tap(page, "Map", "Size", "16 by 16")
    expect(page.locator(".square")).to_have_count(256)
    assert taps() == [3]
    assert frame.evaluate(FITS)

    tap(page, "Wall")
    frame.evaluate("map => map.scrollIntoView({ block: 'center' })")
    scrolled = page.evaluate("scrollY")
    touch(page, [middle(square(page, *each)) for each in TWENTY])
    expect(walls).to_have_count(20)
    assert page.evaluate("scrollY") == scrolled
    tap(page, "Undo: Mark 20 squares: Wall")
    expect(walls).to_have_count(0)
    drag(page, *TWENTY)
    expect(walls).to_have_count(20)

    side, (x, y) = square(page, 1, 1).bounding_box()["width"], middle(square(page, 8, 8))
    touch(page, [(x - 30, y), (x - 90, y)], [(x + 30, y), (x + 90, y)])
    assert round(square(page, 1, 1).bounding_box()["width"] / side) == 3
    assert page.evaluate("visualViewport.scale") == 1
    expect(walls).to_have_count(20)
    tap(page, "Move")
    frame.evaluate("map => map.scrollIntoView({ block: 'center' })")
    (x, y), left = middle(frame), frame.evaluate("map => map.scrollLeft")
    touch(page, [(x, y), (x - 100, y), (x - 100, y)])
    expect(frame).not_to_have_js_property("scrollLeft", left)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    tap(page, *["Zoom out"] * 3)
    assert frame.evaluate(FITS)

    tap(page, A, C)
    touch(page, [middle(control(page, C)), middle(control(page, A))])
    expect_on(page, A, "Bandit, Cliff Raider")
    page.mouse.move(*middle(control(page, A).locator(".piece").last))
    page.mouse.down()
    page.mouse.move(*middle(control(page, C)), steps=4)
    page.mouse.up()
    expect_on(page, C, "Cliff Raider")
    expect_on(page, A, "Bandit")

    tap(page, "Start the fight", "Map")
    expect(frame).to_be_in_viewport(ratio=0.99)
    assert frame.evaluate(FITS)


def test_the_keyboard_does_everything_and_a_tablet_keeps_the_map_through_an_attack(open_app):
    page = open_encounter(open_app)
    page.set_viewport_size({"width": 1024, "height": 768})
    frame = page.locator("#map battle-map:defined")

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    tap(page, "Map")
    expect(frame).to_be_visible()
    control(page, "Zoom in").focus()
    press("Tab Enter ArrowRight ArrowUp Enter Enter ArrowDown ArrowDown Enter")
    expect_on(page, A, "Bandit")
    expect_on(page, C, "Cliff Raider")
    expect(control(page, C)).to_be_focused()
    press("+")
    assert not frame.evaluate(FITS)
    press("0 Tab Tab Enter Shift+Tab Shift+Tab ArrowRight")
    page.keyboard.down("Shift")
    press("ArrowRight ArrowRight")
    page.keyboard.up("Shift")
    expect_on(page, B, "Fog")
    expect(control(page, "Undo: Mark 3 squares: Fog")).to_be_visible()
    press("Tab")
    expect(page.locator(".map:focus-within")).to_have_count(0)

    tap(page, "Move", "Start the fight", "Attack")
    expect(scope(page).get_by_role("group", name="Target")).to_contain_text("2 squares away")
    expect(scope(page).get_by_role("group", name="Squares away")).to_have_count(0)
    dialog = scope(page).bounding_box()
    assert dialog["x"] + dialog["width"] <= frame.bounding_box()["x"]
    assert axe_findings(page) == []
    press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)
    tap(page, "Attack")
    frame.locator(".square:has(.target)").tap()
    expect(page.get_by_role("heading", name="How does")).to_be_visible()
    expect(frame).to_be_in_viewport(ratio=0.99)

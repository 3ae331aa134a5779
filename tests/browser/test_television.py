"""What only a browser can show of the television: a real second window, its fit and its motion."""

from playwright.sync_api import expect

from support.browser import wait_until_ready
from support.live_pages import in_app, rolling
from support.taps import control, go, reloaded, tap

SIZES = ((1920, 1080), (1280, 720), (1024, 768), (844, 390), (360, 740))
# The boxes that cut something off, with the page itself if it scrolls.
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll(".television-part")]
  .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
  .map((it) => it.id || "page")"""
FITS = f"() => ({CUT_OFF})().length === 0"
MOVING = "document.getAnimations().filter((it) => it.playState === 'running').length"
NOTE_WRITES = """window.writes = [];
for (const name of ["setItem", "removeItem"]) {
  const real = Storage.prototype[name];
  Storage.prototype[name] = function (...given) {
    writes.push(given[0]);
    return real.apply(this, given);
  };
}"""
CROWD = """
from dataclasses import replace
from tankards.features.combat import encounters
from tankards.model.encounter import commands
fight = app.store.encounters.get(app.fight_in_view)
[foe] = fight.combatants
long = replace(foe.profile, name="Ser Maximilian Featherstonehaugh of the Eastern Marches")
more = tuple(replace(foe, id=f"more{n}", profile=long) for n in range(19))
encounters.command(app, fight.id, commands.Join(more))
encounters.command(app, fight.id, commands.SetOption("mapped", True))
"""
PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0h1v1z"/></svg>'


def test_a_second_window_follows_the_gms_tab(open_app, tablet_page, check_axe):
    context, asked_for = tablet_page.context, []
    context.add_init_script(NOTE_WRITES)
    context.on("request", lambda request: asked_for.append(request.url))
    gm = open_app("#/run", tablet_page)
    tap(gm, "Avatar")
    with context.expect_page() as opened:
        tap(gm, "Open the television")
    television = wait_until_ready(opened.value)
    expect(television.get_by_role("heading", level=1)).to_have_text("Avatar RPG")
    expect(television.get_by_role("link")).to_have_count(0)

    television.emulate_media(reduced_motion="no-preference")
    television.evaluate("played = []; onanimationend = (it) => played.push(it.animationName); 0")
    tap(gm, "Show my rolls")
    go(gm, "#/roll")
    rolling(gm, 6, 2).get_by_label("Dice expression").fill("1d6!")
    gm.keyboard.press("Enter")
    expect(television.locator(".television-roll.explodes")).to_contain_text("1d6! 8")
    television.wait_for_function("() => played.includes('television-burst')")
    television.wait_for_function(f"() => {MOVING} === 0")
    reloaded(gm)
    expect(control(gm, "Show my rolls")).to_have_attribute("aria-pressed", "true")
    assert television.evaluate(f"dispatchEvent(new Event('resize')), {MOVING}") == 0

    go(gm, "#/shown")
    file = {"name": "seal.svg", "mimeType": "image/svg+xml", "buffer": PICTURE}
    gm.get_by_label("Pick a picture").set_input_files(file)
    expect(television.locator(".handout img[src^='data:image/jpeg']")).to_be_visible()
    tap(gm, "Take it down")

    go(gm, "#/combat")
    tap(gm, "New Avatar", "Add combatants", "Bandit", "Close")
    rolling(gm, *[5] * 20)
    in_app(gm, CROWD)
    tap(gm, "Start the fight")
    expect(television.get_by_role("list", name="Order").get_by_role("listitem")).to_have_count(20)
    for width, height in SIZES:
        television.set_viewport_size({"width": width, "height": height})
        television.wait_for_function(FITS)
        box = television.locator(".map-board").bounding_box()
        assert box["width"] * box["height"] > width * height / 2
    check_axe(television)
    television.set_viewport_size({"width": 1024, "height": 768})
    television.evaluate("document.documentElement.style.fontSize = '200%'")
    television.evaluate("dispatchEvent(new Event('resize'))")
    assert television.evaluate(CUT_OFF) == []

    controls = television.get_by_role("group", name="Television")
    expect(controls).to_have_css("opacity", "0")
    television.keyboard.press("ArrowDown")
    expect(controls).to_have_css("opacity", "1")
    television.keyboard.press("Enter")
    television.wait_for_function("() => document.fullscreenElement !== null")
    assert television.evaluate("writes") == []
    assert [each for each in asked_for if "/live-" in each] == []
    with television.expect_event("close"):
        control(television, "Close the television").evaluate("it => setTimeout(() => it.click())")
    go(gm, "#/table")
    expect(control(gm, "Open the television")).to_be_visible()

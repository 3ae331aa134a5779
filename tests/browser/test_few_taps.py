"""The taps of a fight, counted in a browser, and the room that its bars leave on a phone."""

from playwright.sync_api import expect

from support.brokers import Aedes
from support.live_pages import (
    counted_taps,
    open_table,
    prepare_fight,
    rolling,
    route_of,
    row,
    sit_down,
    status,
    title,
)
from support.taps import control, go, tap

SIZES = ({"width": 844, "height": 390}, {"width": 360, "height": 740})
# From the top of the highest bar to the foot of the lowest, and what a bar hides by scrolling.
BARS = """() => {
  const bars = [...document.querySelectorAll("#tray, #live, #bar")].filter(
    (each) => each.offsetHeight && getComputedStyle(each).position !== "fixed");
  const boxes = bars.map((each) => each.getBoundingClientRect());
  const height = Math.max(0, ...boxes.map((each) => each.bottom))
    - Math.min(innerHeight, ...boxes.map((each) => each.top));
  const bar = document.getElementById("bar");
  return [height, bar.scrollHeight - bar.clientHeight];
}"""


def bars_are_low(*pages):
    for page in pages:
        for size in SIZES:
            page.set_viewport_size(size)
            log = expect(page.locator("#log"))
            log.not_to_be_empty() if size["width"] > 720 else log.to_be_empty()
            height, hidden = page.evaluate(BARS)
            assert (height <= size["height"] / 4, hidden) == (True, 0), (size, height)


def test_an_avatar_round_at_a_live_table(live_app, check_axe):
    with Aedes() as broker:
        open_app = live_app(broker)
        gm = open_app("#/join/avatar")
        dorrun = sit_down(open_app(route_of(open_table(gm))), "Dorrun")
        prepare_fight(rolling(gm, 1), "Avatar", "Hired Torch", "Dorrun")
        tap(gm, "Start the fight")
        tap(rolling(dorrun, 10), "Roll initiative", within=status(dorrun))

        # The GM is asked once on this device, and never again.
        tap(rolling(dorrun, 1, 1), "Mallet", "Hired Torch")
        tap(gm, "Stop asking me")
        expect(dorrun.get_by_role("region", name="Latest result")).to_contain_text("Miss")
        tap(dorrun, "End turn")

        expect(
            control(gm, "Suggested turn: Dazzle, then Cinder Dart at Dorrun Hale")
        ).to_be_visible()
        bars_are_low(gm)
        check_axe(gm)
        taps = counted_taps(gm)
        tap(rolling(gm, 9, 10), "Cinder Dart", "Dorrun", "Take the best")
        expect(dorrun.get_by_role("group", name="What is coming")).to_contain_text("damage")
        check_axe(dorrun)
        tap(dorrun, "Dodge")
        expect(row(gm, "Dorrun")).not_to_contain_text("16/16")
        assert taps() == [3]
        tap(gm, "Next turn")

        expect(title(dorrun)).to_have_text("Your turn")
        taps = counted_taps(dorrun, gm)
        tap(rolling(dorrun, 8, 9, 7), "Buildup", "Earthbending", "Stone Shot", "Hired Torch")
        tap(dorrun, "Buy Heavier", "Buy True aim", "Confirm")
        expect(control(dorrun, "Accept")).to_contain_text("hits Hired Torch")
        bars_are_low(gm, dorrun)
        tap(dorrun, "Accept")
        expect(row(dorrun, "Hired Torch")).not_to_contain_text("Unhurt")
        tap(dorrun, "End turn")
        expect(title(dorrun)).to_have_text("Hired Torch acts")
        assert taps() == [9, 0]

        taps = counted_taps(gm)
        line = control(gm, "Suggested turn").inner_text().removesuffix(" at Dorrun Hale")
        tap(rolling(gm, *[9] * 6), "Suggested turn")
        for move in line.split(", then "):
            expect(title(dorrun)).to_have_text(f"Hired Torch: {move}")
            tap(dorrun, "Dodge")
        expect(title(dorrun)).to_have_text("Your turn")
        assert taps() == [1]

        tap(gm, "Encounter menu", "Map", "Close")
        tap(dorrun, "End turn")
        expect(control(gm, "Suggested turn")).to_be_visible()
        bars_are_low(gm, dorrun)


def start_with(gm, game, foe, player, *faces):
    """Starts a fight on one device, in which the foe goes first and the player is called out."""
    go(gm, f"#/join/{game.lower()}")
    go(gm, "#/combat")
    tap(gm, f"New {game}", "Add combatants", foe)
    if not control(gm, player).count():
        tap(gm, "Ready characters")
    tap(gm, player, "Close")
    tap(gm, player, "1")
    tap(rolling(gm, *faces), "Start the fight")


def test_foes_and_numbers_on_one_device(open_app, check_axe):
    gm = open_app("#/join/avatar")
    go(gm, "#/campaign")
    tap(gm, "I am the GM")
    start_with(gm, "Avatar", "Hired Torch", "Tavi", 9)
    taps = counted_taps(gm)
    tap(rolling(gm, 9, 10), "Cinder Dart", "Tavi", "Take the best", "Dodge")
    expect(row(gm, "Tavi")).to_contain_text("Burning")
    assert taps() == [4]
    bars_are_low(gm)
    tap(gm, "The whole result")
    expect(gm.get_by_role("dialog")).to_contain_text("Firebending")
    check_axe(gm)
    tap(gm, "Close", "Next turn", "Next turn")
    tap(
        rolling(gm, 9, 10), "Attack", "Cinder Dart", "Tavi", "Same as last time", "Confirm", "Dodge"
    )
    bars_are_low(gm)
    tap(gm, "Accept")
    bars_are_low(gm)

    for game, foe, player, faces, defence in (
        ("Avatar", "Bandit", "Tavi", ((9,), (9, 9, 4)), "Dodge"),
        ("Tankards", "Cutthroat", "Corvin", ((5, 6), (5, 6, 4)), "3"),
    ):
        start_with(gm, game, foe, player, *faces[0])
        taps = counted_taps(gm)
        tap(rolling(gm, *faces[1]), "Suggested turn", defence)
        expect(row(gm, player)).to_contain_text("Acting")
        assert taps() == [2]

    go(gm, "#/join/avatar")
    tap(rolling(gm, 5, 9, 9, 7), "Dorrun", "Roll initiative", "My turn starts")
    tap(gm, "Stone Shot", "Confirm", "Against Dodge")
    bars_are_low(gm)
    tap(gm, "Accept")
    expect(control(gm, "Did it hit?")).to_be_in_viewport(ratio=0.99)
    bars_are_low(gm)

    go(gm, "#/campaign")
    taps = counted_taps(gm)
    tap(gm, "Set Trick Die, now 10")
    check_axe(gm)
    tap(gm, "20")
    expect(control(gm, "Set Trick Die")).to_have_text("20")
    assert taps() == [2]
    tap(gm, "Set Trick Die")
    gm.get_by_label("Another number").fill("-4")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("dialog")).to_contain_text("-4 is too low.")

"""An evening's recap, from the GM's page to a phone in another time zone."""

from playwright.sync_api import expect

from support.brokers import Aedes
from support.live_pages import in_app, open_table, prepare_fight, route_of, sit_down, title
from support.taps import clipboard, control, follow, go, reloaded, scope, tap

# To noon UTC on Saturday 7 March 2026, which is 04:00 in Los Angeles.
SET_CLOCK = """
import time
app.clock = lambda now=time.time, start=time.time(): now() - start + 1_772_884_800
"""
STORY = "Nessa Vey fought Bandit. After one round it ended, with no foe down."


def test_a_recap_reaches_a_phone_and_stays(live_app, check_axe):
    with Aedes() as broker:
        open_app = live_app(broker)
        gm = open_app("#/join/avatar", timezone_id="America/Los_Angeles")
        in_app(gm, SET_CLOCK)
        go(gm, "#/run")  # a long page in play, below which `open_table` must still see the code
        tap(gm, "Avatar", "Add the starter adventure")
        expect(control(gm, "Turn to")).to_be_visible()
        go(gm, "#/roll")
        nessa = sit_down(open_app(route_of(open_table(gm)), timezone_id="Europe/Berlin"), "Nessa")
        expect(control(gm, "Everyone is here")).to_be_visible()
        expect(gm.locator("#invitation .qr")).to_be_in_viewport(ratio=1)
        prepare_fight(gm, "Avatar", "Bandit", "Nessa")
        tap(gm, "Start the fight")
        tap(nessa, "Roll initiative")
        expect(title(gm)).to_contain_text("Round 1")
        tap(gm, "Encounter menu", "End the fight")
        go(gm, "#/table")
        follow(gm, "Recap")
        expect(title(gm)).to_have_text("Friday 6 March 2026")
        tap(gm, "Write")
        scope(gm).get_by_label("For the players").fill("Well done, *Bo_b*.")
        scope(gm).get_by_label("Only for you").fill("The mayor did it.")
        check_axe(gm)
        tap(gm, "Done")

        follow(nessa, "Sessions")
        expect(nessa.get_by_role("main")).to_contain_text("Well done")
        reloaded(nessa).get_by_label("Search the log").fill("well DONE")
        nessa.keyboard.press("Enter")
        expect(nessa.get_by_role("heading", name="In recaps")).to_be_visible()
        follow(nessa, "Friday 6 March")
        tap(nessa, "Copy for a chat")
        assert clipboard(nessa).endswith(f"2026**\n\nWell done, \\*Bo\\_b\\*.\n\n{STORY}")

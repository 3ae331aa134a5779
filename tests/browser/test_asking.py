"""How many taps a trap takes at a live table, and a Trick at someone in the scene."""

from playwright.sync_api import expect

from support.brokers import Aedes
from support.live_pages import counted_taps, open_table, rolling, route_of, sit_down, status
from support.taps import bar, control, go, tap, tray


def test_a_trick_at_someone_in_the_scene_and_then_a_trap(live_app, check_axe):
    with Aedes() as broker:
        open_app = live_app(broker)
        gm = open_app("#/join/avatar")
        nessa = sit_down(open_app(route_of(open_table(gm))), "Nessa")
        tap(gm, "Bring someone in", "Bandit")
        expect(control(nessa, "Bandit")).to_be_visible()

        taps = counted_taps(nessa, gm)
        tap(rolling(nessa, 9, 3), "Look Over There", "Buy Bigger audience", "Confirm")
        check_axe(nessa)
        tap(nessa, "Bandit", within=bar(nessa))
        expect(tray(nessa)).to_contain_text("Success")
        expect(tray(gm)).to_contain_text("6 vs Bandit's passive Perception 6")
        assert taps() == [4, 0]

        taps = counted_taps(gm)
        tap(rolling(gm, 4), "Ask for a roll", "Dodge", "9", "Damage")
        check_axe(gm)
        tap(gm, "Ask them")
        tap(rolling(nessa, 5), "Roll Dodge against 9", within=status(nessa))
        for page in (gm, nessa):
            expect(control(page, "Health")).to_contain_text("12/16")
        assert taps() == [5]


def test_a_trap_on_one_device_takes_five_taps_and_one_undo(open_app):
    page = open_app("#/characters")
    tap(page, "I am the GM", "Brenna")
    go(page, "#/party")
    taps = counted_taps(rolling(page, 3, 4, 5))
    tap(page, "Ask for a roll", "Avoid", "9", "Damage", "Roll for them")
    expect(control(page, "Health of Brenna")).to_contain_text("11/16")
    assert taps() == [5]
    tap(page, "Undo")
    expect(control(page, "Health of Brenna")).to_contain_text("16/16")

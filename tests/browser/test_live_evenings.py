"""Whole evenings at a live table, each device in a browser of its own, through real brokers."""

import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.brokers import Aedes
from support.browser import LAN_HOST, TABLET, run_python, wait_until_ready
from support.live_pages import (
    arrived,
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
from support.parts import part_by_module
from support.taps import control, faces, follow, go, tap, tray
from support.transports import key
from tankards.storage.exchange.invitation import Invitation

SERVE = f"""
import tankards.site.command as command
command.lan_host = lambda: "{LAN_HOST}"
command.main(["serve", "--lan", "--port", "0"])
"""
ZIPS_FETCHED = r"""
performance.getEntriesByType("resource")
  .flatMap(({ name }) => name.match(/\w+(?=-\w+\.zip$)/) ?? [])
"""
LIVE_MODULES = """
import re, sys
" ".join(filter(re.compile("tankards.(live.transport|browser.live)").match, sys.modules))
"""


def test_an_avatar_fight_on_three_devices(live_app, check_axe):
    with Aedes() as first, Aedes() as second:
        open_app = live_app(first, second)
        gm = open_app("#/join/avatar", device=TABLET)
        invitation = open_table(gm)
        assert len(invitation) <= 300
        nessa, dorrun = (
            sit_down(open_app(route_of(invitation)), name) for name in ("Nessa", "Dorrun")
        )
        expect(status(gm)).to_contain_text("2 of 2 devices here")
        check_axe(gm)
        prepare_fight(rolling(gm, 5), "Avatar", "Bandit", "Nessa", "Dorrun")
        tap(gm, "Start the fight")
        tap(rolling(nessa, 10), "Roll initiative", within=status(nessa))
        tap(dorrun, "My own dice")
        tap(dorrun, "Roll initiative", within=status(dorrun))
        faces(dorrun, 2)

        # Round 1: Nessa's plain attack, and a blow that Dorrun meets with a Defense check.
        expect(title(nessa)).to_have_text("Your turn")
        expect(title(dorrun)).to_have_text("Nessa Vey acts")
        check_axe(nessa)
        taps = counted_taps(nessa, gm)
        tap(rolling(nessa, 9, 4), "Staff", "Bandit")
        tap(gm, "Dodge")
        expect(row(gm, "Bandit")).to_contain_text("2/8")
        for player in (nessa, dorrun):
            expect(row(player, "Bandit")).to_contain_text("Badly hurt")
            expect(tray(player)).to_contain_text("Nessa Vey: Staff damage. 4 + 2 = 6.")
        assert taps() == [2, 1]
        tap(nessa, "End turn")
        tap(rolling(gm, 10, 5), "Attack", "Dorrun")
        expect(dorrun.get_by_role("main")).to_contain_text("How does Dorrun Hale defend?")
        check_axe(dorrun)
        tap(dorrun, "Defense check first", "Block")
        faces(dorrun, 7)
        tap(dorrun, "Block")
        for device in (gm, nessa, dorrun):
            expect(row(device, "Dorrun")).to_contain_text("12/16")

        # Round 2, with one broker gone: a Trick, whose spare dice Nessa spends on her own screen.
        first.kill()
        tap(gm, "Next turn")
        expect(title(dorrun)).to_have_text("Your turn")
        tap(dorrun, "End turn")
        expect(title(nessa)).to_have_text("Your turn")
        tap(rolling(nessa, 9, 8), "Vaulting Kick", "Bandit", "Confirm")
        tap(gm, "Dodge")
        expect(tray(dorrun)).to_contain_text("8 + 3 Acrobatics = 11")
        expect(row(dorrun, "Bandit")).to_contain_text("Down")
        tap(gm, "Encounter menu", "End the fight")
        expect(title(dorrun)).to_have_text("Live table")
        follow(dorrun, "Dorrun Hale")
        expect(control(dorrun, "Health 12/16")).to_be_visible()


@pytest.mark.cold_start
def test_a_tankards_fight_on_three_devices_one_of_which_pastes_its_invitation(live_app):
    with Aedes() as broker:
        open_app = live_app(broker)
        gm = open_app("#/join/tankards", device=TABLET)
        invitation = open_table(gm)
        brenna = sit_down(open_app(route_of(invitation)), "Brenna")
        corvin = open_app("#/table")
        follow(corvin, "Paste an invitation")
        corvin.get_by_role("main").get_by_role("textbox").fill(f"Come at 8! {invitation} See you")
        tap(corvin, "Open")
        expect(corvin.get_by_role("main")).to_contain_text(f"through 127.0.0.1:{broker.port}.")
        sit_down(corvin, "Corvin")
        prepare_fight(rolling(gm, 3, 4), "Tankards", "Cutthroat", "Brenna", "Corvin")
        tap(gm, "Start the fight")
        for player, rolled in ((brenna, (6, 5)), (corvin, (1, 2))):
            tap(rolling(player, *rolled), "Roll Reflexes", within=status(player))

        # Round 1: the GM rolls the foe's Defense, and Brenna her own.
        expect(title(brenna)).to_have_text("Your turn")
        taps = counted_taps(brenna, gm)
        tap(rolling(brenna, 6, 5, 3), "Broadsword", "Cutthroat")
        tap(rolling(gm, 1, 2), "Roll Defense")
        expect(row(gm, "Cutthroat")).to_contain_text("3/6")
        expect(row(corvin, "Cutthroat")).to_contain_text("Badly hurt")
        assert taps() == [2, 1]
        tap(brenna, "End turn")
        tap(rolling(gm, 6, 5, 5), "Attack", "Brenna")
        tap(rolling(brenna, 1, 3), "Roll Defense")
        for device in (gm, brenna, corvin):
            expect(row(device, "Brenna")).to_contain_text("13/16")
        tap(rolling(gm, 1, 2), "Next turn")
        expect(title(corvin)).to_have_text("Your turn")
        tap(corvin, "End turn")

        # Round 2: Reflexes are asked again, and the foe falls.
        for player, rolled in ((brenna, (6, 4)), (corvin, (2, 3))):
            tap(rolling(player, *rolled), "Roll Reflexes", within=status(player))
        expect(title(gm)).to_have_text("Round 2")
        tap(rolling(brenna, 6, 5, 6), "Broadsword", "Cutthroat")
        tap(rolling(gm, 1, 2), "Roll Defense")
        expect(row(corvin, "Cutthroat")).to_contain_text("Down")
        tap(gm, "Encounter menu", "End the fight")
        expect(title(brenna)).to_have_text("Live table")
        follow(brenna, "Brenna Oakhand")
        expect(control(brenna, "Health 13/16")).to_be_visible()

        for route in ("#/sessions", "#/shown", "#/roll", "#/campaign", "#/saves", "#/menu"):
            go(brenna, route)
        for player in (brenna, corvin):
            assert sorted(player.evaluate(ZIPS_FETCHED)) == ["app", "libraries", "stdlib", "table"]
            imported = run_python(player, "import sys; ' '.join(sys.modules)").split()
            assert {part_by_module().get(name, "app") for name in imported} == {"app", "table"}


def test_serve_invites_phones_by_its_network_address_and_loads_no_live_code_before(new_page):
    command = [sys.executable, "-c", SERVE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Serving at"))
            url = re.search(r"http://\S+", line)[0]
            on_network = url.replace("127.0.0.1", LAN_HOST)
            assert next(server.stdout).startswith(f"On this network: {on_network} or ")
            gm, phone = new_page(TABLET, site_url=url), new_page(site_url=url)
            sockets, requests = [], []
            for page in (gm, phone):
                page.on("websocket", lambda socket: sockets.append(socket.url))
            gm.on("request", lambda request: requests.append(urlsplit(request.url).path))

            gm.goto(url + "#/characters", wait_until="commit")
            tap(wait_until_ready(gm), "Brenna", "Stealth")
            go(gm, "#/combat")
            tap(gm, "New Tankards", "Add combatants", "I am the GM", "Cutthroat", "Close")
            tap(gm, "Start the fight")
            expect(title(gm)).to_have_text("Round 1")
            assert (run_python(gm, LIVE_MODULES), sockets) == ("", [])
            assert [path for path in requests if path.startswith("/live")] == []

            invitation = open_table(gm)
            assert invitation.startswith(f"{on_network}#/table/")
            phone.goto(invitation, wait_until="commit")
            expect(wait_until_ready(phone).get_by_role("main")).to_contain_text(
                "through the computer that serves this app."
            )
            sit_down(phone, "Corvin")
            tap(rolling(phone, 6, 5), "Stealth")
            arrived(phone)
            expect(gm.get_by_role("log")).to_contain_text("Corvin Quick")
            assert len([path for path in requests if path.startswith("/live")]) == 1
            assert set(sockets) == {f"ws{each[4:]}broker" for each in (url, on_network)}
        finally:
            server.kill()


def test_a_site_with_no_brokers_has_no_live_table(site, open_app):
    assert [name for name in site if name.startswith("live")] == []
    page = open_app("#/combat")
    tap(page, "New Tankards", "Add combatants", "I am the GM", "Close")
    expect(control(page, "Combat", "link", page.get_by_role("navigation"))).to_be_visible()
    go(page, "#/table")
    expect(page.get_by_role("main")).to_contain_text("The party")
    expect(control(page, "Open the table")).to_have_count(0)
    go(page, f"#/table/{Invitation(key(1), key(2))}")
    expect(page.get_by_role("main")).to_contain_text("so it has no live table.")
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)

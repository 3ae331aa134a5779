"""`make smoke`: the app in Firefox and in WebKit. Its file name keeps it out of `make test`."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from support import live_pages, taps
from support.brokers import Aedes, Mosquitto, RawClient, site_with
from support.browser import (
    IS_ARCHIVED,
    RUN_PYTHON,
    TABLET,
    WAIT_FOR_SNAPSHOT,
    chromium,
    new_context,
    serving,
    wait_until_ready,
)
from support.deploys import Host
from support.engines import (
    TIMEOUT_S,
    as_page,
    call,
    control,
    find,
    firefox,
    reload,
    shows,
    start,
    tap,
    wait_until,
    webkit,
)
from support.live_pages import rolling, row
from support.picture_files import LOOK, files_and_looks
from support.transports import Device
from tankards.live.transport import MAX_PAYLOAD
from tankards.site.brokers import EMBEDDED, parse_broker
from tankards.site.build.whole import build_site

# WebKitGTK's driver turns a finger into a mouse, and Firefox's holds a second touch back until the
# first is handled. So a script makes the events, and each is stamped by the engine as it is made.
TOUCH_TWICE = """(button, apart) => {
  const { x, y } = button.getBoundingClientRect();
  const touch = { bubbles: true, pointerType: "touch", detail: 1, clientX: x + 9, clientY: y + 9 };
  const make = () => [new PointerEvent("pointerup", touch), new MouseEvent("click", touch)];
  const after = (ms) => {
    for (const end = performance.now() + ms; performance.now() < end; );
    return make();
  };
  for (const event of [...after(apart), ...after(apart)]) button.dispatchEvent(event);
}"""

# A copy of the handout's image once that is drawn. The original can still decode as its blank.
HANDOUT = """() => {
  const image = document.querySelector(".handout stored-picture")?.shadowRoot?.querySelector("img");
  const isDrawn = image?.complete && image.currentSrc.startsWith("data:image/jpeg");
  return isDrawn ? Object.assign(new Image(), { src: image.currentSrc }) : null;
}"""
LOOK_AT_HANDOUT = f"() => {{ const image = ({HANDOUT})(); return image && ({LOOK})(image); }}"
NOTE_WHAT_IS_COPIED = "navigator.clipboard.writeText = async (text) => { window.copied = text; }"


@pytest.fixture(params=[firefox, webkit])
def driver(request, tmp_path):
    with request.param(tmp_path) as driver:
        yield driver


def roll(driver, expression):
    find(driver, "main form input").send_keys(expression, Keys.ENTER)


def totals(driver):
    shown = driver.find_elements(By.CSS_SELECTOR, "[role=log] .total")
    return [int(total.get_attribute("textContent")) for total in shown]


def go(driver, route):
    driver.execute_script("location.hash = arguments[0]", route)


def archive_a_fight(driver):
    go(driver, "#/combat")
    tap(driver, "New Avatar", "Add combatants", "Bandit", "Close")
    tap(driver, "Start the fight", "Encounter menu", "End the fight")
    wait_until(driver, lambda: call(driver, IS_ARCHIVED), "The fight is not archived")


def reads_the_fight(driver):
    go(driver, "#/combat")
    tap(driver, "Encounter 1")
    shows(driver, "h1", "The fight is over")
    shows(driver, "main", "Bandit")


def pick_a_picture(driver, file, data):
    file.write_bytes(data)
    go(driver, "#/shown")
    find(driver, ".picture-picker input").send_keys(str(file))


def handouts_look(driver):
    return wait_until(driver, lambda: call(driver, LOOK_AT_HANDOUT), "No picture is drawn")


def test_it_starts_rolls_saves_and_reloads_with_no_signal(driver):
    with Host(build_site()) as host:
        start(driver, host.url + "#/roll")
        roll(driver, "1d6+100")
        [first] = totals(driver)
        assert first in range(101, 107)

        call(driver, WAIT_FOR_SNAPSHOT, TIMEOUT_S * 1000)
        host.close()
        reload(driver)
        assert (
            call(driver, RUN_PYTHON, "import sys; 'tankards.shell.warm_up' in sys.modules") is True
        )
        roll(driver, "1d6+200")
        second, kept = totals(driver)
        assert (second in range(201, 207), kept) == (True, first)


def test_the_transport_works_through_mosquitto_and_the_embedded_broker(driver):
    with Mosquitto() as mosquitto, Aedes() as aedes:
        site = build_site(brokers=[parse_broker(mosquitto.url), EMBEDDED])
        with serving(site, broker=aedes) as url:
            start(driver, url)
            page = as_page(driver)
            gm = Device(page, 1).open().hears("connected", 2)
            aedes.kill()
            gm.hears("connected", 1).write("campaign", b"c" * MAX_PAYLOAD)
            ann = Device(page, 2).open(gm).write("sheet", b"for the GM", to=gm.key)
            ann.hears("received", gm.key, "campaign", b"c" * MAX_PAYLOAD, False)
            gm.hears("received", ann.key, "sheet", b"for the GM", True)
            gm.hears("presence", ann.key, True)
            ann.call("close", erase=True)
            gm.hears("presence", ann.key, False)


def test_a_double_tap_the_clipboard_a_download_and_the_way_back_from_the_rules(driver, tmp_path):
    with serving() as url:
        start(driver, url + "#/roll")
        for apart, rolled in ((20, 1), (500, 3)):
            call(driver, TOUCH_TWICE, control(driver, "Weighted"), apart)
            assert len(totals(driver)) == rolled

        roll(driver, "1d6+100")
        tap(driver, "Copy as text")
        shows(driver, "#toast", "Copied.")
        field = find(driver, "main form input")
        field.send_keys(Keys.CONTROL, "a", "v")
        wait_until(driver, lambda: f"= {totals(driver)[0]}." in field.get_property("value"))

        tap(driver, "Characters", "Brenna", "Menu", "Backups", "Back up")
        [backup] = wait_until(
            driver, lambda: [it for it in tmp_path.glob("tankards-*.json") if it.stat().st_size]
        )
        assert "Brenna Oakhand" in backup.read_text("utf-8")

        driver.get(url + "#/combat")
        tap(driver, "New Tankards", "Add combatants", "Ready characters", "Raise How many")
        for back in (lambda: tap(driver, "Back"), driver.back):
            go(driver, "#/rules/K5")
            find(driver, "#dialog:not([open])")
            back()
            shows(driver, "dialog[open] [role=group][aria-label='How many']", "2")


def test_a_finished_fight_and_pictures_are_read_from_indexeddb_after_a_reload(driver, tmp_path):
    with serving() as url:
        start(driver, url + "#/run")
        tap(driver, "Avatar")
        archive_a_fight(driver)
        for number, (data, look) in enumerate(files_and_looks(as_page(driver))):
            if number:
                tap(driver, "Take it down")
            pick_a_picture(driver, tmp_path / f"picture-{number}", data)
            assert handouts_look(driver) == look

        reload(driver)
        assert handouts_look(driver) == look
        tap(driver, "Take it down")
        assert call(driver, IS_ARCHIVED)
        reads_the_fight(driver)


def test_firefox_and_webkit_are_linked_and_send_each_other_a_fight_and_a_picture(tmp_path):
    with Mosquitto() as broker, serving(site_with(broker)) as url, ExitStack() as running:
        laptop, tablet = (running.enter_context(each(tmp_path)) for each in (firefox, webkit))
        start(laptop, url + "#/run")
        tap(laptop, "Avatar")
        archive_a_fight(laptop)
        go(laptop, "#/saves")
        laptop.execute_script(NOTE_WHAT_IS_COPIED)
        tap(laptop, "Link another device", "Copy link")
        start(tablet, wait_until(laptop, lambda: laptop.execute_script("return window.copied")))
        tap(tablet, "Link this device")
        for each in (laptop, tablet):
            shows(each, "main", "Last in step")

        reload(tablet)
        reads_the_fight(tablet)
        data, look = files_and_looks(as_page(tablet))[0]
        pick_a_picture(tablet, tmp_path / "photo.jpg", data)
        go(laptop, "#/shown")
        find(laptop, ".handouts a").click()
        assert [handouts_look(each) for each in (tablet, laptop)] == [look, look]


def test_firefox_and_webkit_play_a_fight_through_mosquitto(tmp_path):
    expect.set_options(timeout=TIMEOUT_S * 1000)
    with Mosquitto() as broker, serving(site_with(broker)) as url, ExitStack() as running:
        gm = new_context(running.enter_context(chromium()), TABLET).new_page()
        gm.set_default_timeout(TIMEOUT_S * 1000)
        gm.goto(url + "#/join/avatar")
        invitation = live_pages.open_table(wait_until_ready(gm))
        nessa, dorrun = (running.enter_context(each(tmp_path)) for each in (firefox, webkit))
        for player, name in ((nessa, "Nessa"), (dorrun, "Dorrun")):
            start(player, invitation)
            tap(player, "Join the table")
            shows(player, "#live", live_pages.ARRIVED)  # until then the list of characters can move
            tap(player, name)
        live_pages.prepare_fight(rolling(gm, 1), "Avatar", "Bandit", "Nessa", "Dorrun")
        taps.tap(gm, "Start the fight")
        for player, faces in ((nessa, (10, 9, 1)), (dorrun, (5, 9, 2))):
            rolling(as_page(player), *faces)
            tap(player, "Roll initiative")

        for player, weapon, left in ((nessa, "Staff", "5/8"), (dorrun, "Mallet", "3/8")):
            shows(player, "h1", "Your turn")
            tap(player, weapon, "Bandit")
            taps.tap(gm, "Dodge")
            expect(row(gm, "Bandit")).to_contain_text(left)
            tap(player, "End turn")
        taps.tap(rolling(gm, 10, 5), "Attack", "Dorrun")
        tap(dorrun, "Block")
        shows(nessa, "ol.order", "12/16")

        reload(dorrun)
        shows(dorrun, "ol.order", "12/16")
        tap(nessa, "Who is here, and leaving", "Leave the table")
        expect(live_pages.status(gm)).to_contain_text("1 of 1 device here")
        taps.go(gm, "#/table")
        with RawClient(broker) as onlooker:
            onlooker.topic("/state")
            taps.tap(gm, "Close the table")
            shows(dorrun, "#live", "The GM has closed the table.")
            onlooker.wait_until(lambda: not onlooker.retained)

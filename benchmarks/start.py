"""Times the app's start, by turns with its own runtime alone and with stock PyScript."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Page, Playwright, expect, sync_playwright

from benchmarks.floor import floor_site
from benchmarks.phone import fill_storage, new_phone, throttled
from benchmarks.saves import USUAL, saves
from benchmarks.stock import stock_site
from benchmarks.timing import in_turn
from support.browser import run_python, serving, wait_for_snapshot
from support.deploys import Hosted
from support.taps import tap, tray
from tankards.site.brokers import parse_broker
from tankards.site.build.whole import build_site
from tankards.site.serve.server import ALREADY_COMPRESSED, compressed


class Conditions(NamedTuple):
    """A CPU throttle, and a network's speed in Mbit/s if it is limited."""

    rate: int = 1
    megabits: int = 0

    def __str__(self) -> str:
        return f"{self.rate}x" + f", {self.megabits} Mbit/s" * bool(self.megabits)


# Seconds, by what was timed and under which conditions.
Times = dict[tuple[str, Conditions], list[float]]

PLAIN, SLOW_CPU, SLOW_NETWORK = Conditions(), Conditions(rate=4), Conditions(megabits=9)
OURS, GMS, PAINTED = "Return visit", "A GM's return visit", "Last screen painted"
FLOOR, STOCK = "Floor", "Stock"
FIRST, STOCK_FIRST = "First visit", "Stock's first"
# Rounds. The slower conditions vary less.
RETURN_VISITS = {PLAIN: 12, SLOW_CPU: 6}
FIRST_VISITS = {PLAIN: 4, SLOW_CPU: 2, SLOW_NETWORK: 2}
# Ours, what it is set against, the conditions, and the target for their ratio.
ROWS = (
    (OURS, FLOOR, PLAIN, 1.25),
    (OURS, FLOOR, SLOW_CPU, 1.25),
    (OURS, STOCK, PLAIN, 0.22),
    (OURS, STOCK, SLOW_CPU, 0.22),
    (GMS, STOCK, PLAIN, ""),
    (PAINTED, STOCK, SLOW_CPU, 0.05),
    (FIRST, STOCK_FIRST, PLAIN, 0.55),
    (FIRST, STOCK_FIRST, SLOW_CPU, 0.55),
    (FIRST, STOCK_FIRST, SLOW_NETWORK, ""),
)
BYTES_TARGET = 0.92
# A published site offers the live table. No visit here opens one.
UNUSED_BROKER = parse_broker("wss://broker.example")
# `paintedAt` is the end of the first frame that has the stored copy of the last screen in it.
NOTE_PAINTED = """
new MutationObserver((_, observer) => {
  if (document.documentElement.dataset.preview !== "stored") return;
  observer.disconnect();
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (window.paintedAt = performance.now());
  requestAnimationFrame(() => port2.postMessage(0));
}).observe(document, { subtree: true, attributeFilter: ["data-preview"] });
"""
# The browser's own figure includes getting that frame onto the screen.
PAINTED_AT = """
Math.max(paintedAt, performance.getEntriesByName("first-contentful-paint")[0].startTime)
"""
# A tab closed any sooner looks like a start that hung, and the snapshot is dropped.
WAIT_FOR_RECORD = """async () => {
  while ((await (await caches.match("record"))?.json())?.restoring) {
    await new Promise((again) => setTimeout(again, 10));
  }
}"""
WAS_RESTORED = "import sys; 'tankards.shell.warm_up' in sys.modules"
# Chrome keeps compiled code only from a page that stays open a while, as a player's does.
STAY_MS = 4000


def run() -> None:
    """Prints the time of each kind of visit, and the bytes of a first one."""
    site = build_site(brokers=[UNUSED_BROKER])
    sites = {OURS: site, FLOOR: floor_site(site), GMS: site, STOCK: stock_site()}
    hosts = {name: Hosted(files) for name, files in sites.items()}
    times: Times = defaultdict(list)
    with sync_playwright() as playwright, ExitStack() as servers:
        urls = {name: servers.enter_context(serving(host)) for name, host in hosts.items()}
        with ExitStack() as browsers:
            phones = {name: browsers.enter_context(new_phone(playwright)) for name in hosts}
            sheets = {it: _give_saves(phones[it], urls[it], is_gm=it == GMS) for it in (OURS, GMS)}
            hosts[OURS].requested.clear()
            _visit_and_stay(phones, urls | sheets)
            sizes = _bytes_sent(hosts[OURS]), _bytes_sent(hosts[STOCK])
            _visit_and_stay(phones, urls)
            for name, phone in phones.items():
                if not _starts_from_compiled_code(phone, urls[name]):
                    print(f"Chrome kept no compiled code for “{name}”, which is therefore slow.")
            _time_return_visits(phones, urls, times)
        _time_first_visits(playwright, {FIRST: urls[OURS], STOCK_FIRST: urls[STOCK]}, times)
    _report(times, *sizes)


def _give_saves(phone: BrowserContext, url: str, *, is_gm: bool) -> str:
    """Fills a device's storage, and gives the address of a sheet."""
    usual = saves(USUAL, is_gm=is_gm)
    phone.add_init_script(NOTE_PAINTED)
    fill_storage(phone.pages[0], url, usual)
    phone.pages[0].goto("about:blank")
    return url + usual.sheet


def _visit_and_stay(phones: dict[str, BrowserContext], urls: dict[str, str]) -> None:
    with ExitStack() as tabs:
        for name, phone in phones.items():
            page = tabs.enter_context(_visit(phone, urls[name], PLAIN, []))
            if name != STOCK:
                wait_for_snapshot(page)
        page.wait_for_timeout(STAY_MS)


def _starts_from_compiled_code(phone: BrowserContext, url: str) -> bool:
    """Says whether a visit finds its WebAssembly compiled, which saves about a seventh of it."""
    events, ended = [], []
    session = phone.new_cdp_session(phone.pages[0])
    session.on("Tracing.dataCollected", lambda data: events.extend(data["value"]))
    session.on("Tracing.tracingComplete", lambda _: ended.append(True))
    session.send("Tracing.start", {"traceConfig": {"includedCategories": ["v8.wasm"]}})
    with _visit(phone, url, PLAIN, []) as page:
        page.wait_for_timeout(STAY_MS)
        session.send("Tracing.end")
        while not ended:
            page.wait_for_timeout(50)
    return any(each["name"] == "wasm.Deserialize" for each in events)


def _time_return_visits(
    phones: dict[str, BrowserContext], urls: dict[str, str], times: Times
) -> None:
    for conditions, rounds in RETURN_VISITS.items():
        for number in range(rounds):
            for name, phone in in_turn(list(phones.items()), number):
                if not any(name in row and conditions in row for row in ROWS):
                    continue
                with _visit(phone, urls[name], conditions, times[name, conditions]) as page:
                    if name == OURS:
                        times[PAINTED, conditions].append(page.evaluate(PAINTED_AT) / 1000)
                    if name in (OURS, GMS):
                        _check_sheet(page)
                    page.evaluate(WAIT_FOR_RECORD)


def _time_first_visits(playwright: Playwright, urls: dict[str, str], times: Times) -> None:
    for conditions, rounds in FIRST_VISITS.items():
        for number in range(rounds):
            for name, url in in_turn(list(urls.items()), number):
                noted = times[name, conditions]
                with new_phone(playwright) as phone, _visit(phone, url, conditions, noted):
                    pass


@contextmanager
def _visit(
    phone: BrowserContext, url: str, conditions: Conditions, times: list[float]
) -> Iterator[Page]:
    """Opens a new tab, and adds its seconds to `times`."""
    with phone.new_page() as page:
        if conditions.megabits:
            _limit_network(page, conditions.megabits)
        with throttled(page, conditions.rate):
            page.goto(url, wait_until="commit")
            # Not by a locator, whose polling would take a share of the page's time.
            times.append(page.evaluate("readyAt") / 1000)
        yield page


def _limit_network(page: Page, megabits: int) -> None:
    session = page.context.new_cdp_session(page)
    speed = megabits * 1e6 / 8
    limits = {"latency": 0, "downloadThroughput": speed, "uploadThroughput": speed}
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", {"offline": False, **limits})


def _check_sheet(page: Page) -> None:
    """Makes sure that the start was from the snapshot, and left a sheet that answers a tap."""
    assert run_python(page, WAS_RESTORED)
    tap(page, "Stealth")
    expect(tray(page)).to_contain_text("Stealth")
    page.evaluate("dispatchEvent(new Event('pagehide'))")  # on which the app stores its screen


def _bytes_sent(site: Hosted) -> int:
    """The bytes of all requests so far, counted at the server to include the service worker's."""
    return sum(
        len(site.files[name] if name.endswith(ALREADY_COMPRESSED) else compressed(site.files[name]))
        for name in list(site.requested)
    )


def _report(times: Times, our_bytes: int, stock_bytes: int) -> None:
    print("| Start | Throttle | Ours | Against | Which takes | Ratio | Range of rounds | Target |")
    print("|---|---|---:|---|---:|---:|---:|---:|")
    for name, rival, conditions, target in ROWS:
        ours, theirs = times[name, conditions], times[rival, conditions]
        ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
        print(
            f"| {name} | {conditions} | {median(ours):.2f} s | {rival} | {median(theirs):.2f} s "
            f"| {median(ratios):.2f} | {min(ratios):.2f} to {max(ratios):.2f} | {target} |"
        )
    print(
        f"| Bytes of a first visit | | {our_bytes / 1e6:.2f} MB | {STOCK_FIRST} "
        f"| {stock_bytes / 1e6:.2f} MB | {our_bytes / stock_bytes:.3f} | | {BYTES_TARGET} |"
    )

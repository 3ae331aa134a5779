"""Times the app's start, by turns with a stock PyScript hello-world."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import BrowserContext, Page, expect, sync_playwright

from benchmarks.phone import fill_storage, new_phone, throttled
from benchmarks.saves import USUAL, saves
from benchmarks.stock import stock_site
from support.browser import (
    SNAPSHOT_CACHE,
    serving,
    wait_for_snapshot,
)
from support.deploys import Hosted
from support.taps import tap, tray
from tankards.site.brokers import parse_broker
from tankards.site.build.whole import build_site
from tankards.site.serve.server import ALREADY_COMPRESSED, compressed

# By CPU throttle. A throttled round takes three times as long.
ROUNDS = {1: 5, 4: 3}
PAINTED, NO_SNAPSHOT = "Return visit, last screen painted", "Return visit, snapshot gone"
# Ours, the stock visit that it is set against, and the target for their ratio by CPU throttle.
ROWS = (
    (PAINTED, "stock return", {4: 0.05}),
    ("Return visit", "stock return", {1: 0.22, 4: 0.22}),
    (NO_SNAPSHOT, "stock return", {1: 0.38, 4: 0.30}),
    ("First visit", "stock first", {1: 0.55, 4: 0.55}),
)
BYTES_TARGET = 0.95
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
# Chrome keeps compiled WebAssembly only from a page that stays open a while, as a player's does.
STAY_MS = 4000
PAUSE_MS = 1500  # in which the app stores its screen


def run() -> None:
    """Prints the time of each kind of visit, and the bytes of a first one."""
    ours, stock = Hosted(build_site(brokers=[UNUSED_BROKER])), Hosted(stock_site())
    with (
        serving(ours) as our_url,
        serving(stock) as stock_url,
        sync_playwright() as playwright,
        new_phone(playwright) as player,
        new_phone(playwright) as other,
    ):
        # These visits also leave the server with every file compressed.
        usual = saves(USUAL)
        player.add_init_script(NOTE_PAINTED)
        fill_storage(player.pages[0], our_url, usual)
        player.pages[0].goto("about:blank")
        ours.requested.clear()
        with _visit(player, our_url + usual.sheet, 1, []) as page:
            wait_for_snapshot(page).wait_for_timeout(STAY_MS)
        with _visit(other, stock_url, 1, []) as page:
            page.wait_for_timeout(STAY_MS)
        sizes = _bytes_sent(ours), _bytes_sent(stock)
        for device, url in 2 * [(player, our_url), (other, stock_url)]:
            with _visit(device, url, 1, []) as page:
                page.wait_for_timeout(STAY_MS)

        print("| Start | CPU | Ours | Stock | Ratio | Range of rounds | Target |")
        print("|---|---|---:|---:|---:|---:|---:|")
        for rate, rounds in ROUNDS.items():
            times: dict[str, list[float]] = defaultdict(list)
            for _ in range(rounds):
                with _visit(player, our_url, rate, times["Return visit"]) as page:
                    times[PAINTED].append(page.evaluate(PAINTED_AT) / 1000)
                    _roll(page)
                    page.evaluate(f"caches.delete({SNAPSHOT_CACHE})")
                with _visit(other, stock_url, rate, times["stock return"]):
                    pass
                with _visit(player, our_url, rate, times[NO_SNAPSHOT]) as page:
                    _roll(wait_for_snapshot(page))
                for name, url in (("First visit", our_url), ("stock first", stock_url)):
                    with new_phone(playwright) as new, _visit(new, url, rate, times[name]):
                        pass
            _report(rate, times)
    megabytes = " | ".join(f"{size / 1e6:.2f} MB" for size in sizes)
    ratio = sizes[0] / sizes[1]
    print(f"| Bytes of a first visit | | {megabytes} | {ratio:.2f} | | {BYTES_TARGET} |")


@contextmanager
def _visit(device: BrowserContext, url: str, rate: int, times: list[float]) -> Iterator[Page]:
    """Opens a new tab, and adds its seconds to `times`."""
    with device.new_page() as page:
        with throttled(page, rate):
            page.goto(url, wait_until="commit")
            # Not by a locator, whose polling would take a share of the page's time.
            times.append(page.evaluate("readyAt") / 1000)
        yield page


def _roll(page: Page) -> None:
    tap(page, "Stealth")
    expect(tray(page)).to_contain_text("Stealth")
    page.wait_for_timeout(PAUSE_MS)


def _bytes_sent(site: Hosted) -> int:
    """The bytes of all requests so far, counted at the server to include the service worker's."""
    return sum(
        len(site.files[name] if name.endswith(ALREADY_COMPRESSED) else compressed(site.files[name]))
        for name in site.requested
    )


def _report(rate: int, times: dict[str, list[float]]) -> None:
    for name, rival, targets in ROWS:
        target = f"{targets[rate]:.2f}" if rate in targets else ""
        ours, stock = median(times[name]), median(times[rival])
        ratios = [one / other for one, other in zip(times[name], times[rival], strict=True)]
        print(
            f"| {name} | {rate}x | {ours:.2f} s | {stock:.2f} s | {ours / stock:.2f} "
            f"| {min(ratios):.2f} to {max(ratios):.2f} | {target} |",
            flush=True,
        )

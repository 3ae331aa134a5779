"""Times the start and three taps after 300 evenings, by turns with the same on the first."""

from collections import defaultdict
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from benchmarks.moves import NEXT_TURN, SHEET_ROLL, THROTTLE, Move, time_move
from benchmarks.phone import FILL, fill_storage, new_phone, open_with
from benchmarks.saves import Saves
from benchmarks.start import STAY_MS
from benchmarks.timing import in_turn
from support.browser import chromium, serving, wait_for_snapshot
from support.evenings import Evenings
from support.table import AVATAR
from support.taps import control, go
from tankards.app.handlers import characters

EVENINGS = (1, 300)
START_ROUNDS = 7
TAP_ROUNDS = 21
TARGET = 1.2

WOUND = Move(
    "Lower Health",
    lambda data: data.sheet,
    "Lower Health",
    lambda page: control(page, "Raise Health").dispatch_event("click"),
)
MOVES = (SHEET_ROLL, WOUND, NEXT_TURN)
STARTS = {
    "Start on a sheet": lambda data: data.sheet,
    "Start on the list of fights": lambda _: "#/combat",
}

Times = dict[tuple[str, int], list[tuple[float, float]]]
PAUSE_MS = 1500  # in which the app stores its screen


def run() -> None:
    """Prints each time on both evenings, and their ratio."""
    data = {evenings: _saves_after(evenings) for evenings in EVENINGS}
    times: Times = defaultdict(list)
    with serving() as url:
        with sync_playwright() as playwright, new_phone(playwright) as device:
            _time_starts(device, url, data, times)
        with chromium() as browser:
            _time_taps(browser, url, data, times)
    _report(times, data)


def _saves_after(evenings: int) -> Saves:
    """Give what `localStorage` holds, with a fight under way. Nothing timed reads the archive."""
    device = Evenings().play(evenings - 1)
    fight = device.fight(AVATAR.encounters[0].id)
    characters.remember(device.app, device.party[0])
    sheet = f"#/characters/{device.party[0]}"
    return Saves(device.backend.texts, sheet, sheet, f"#/combat/{fight}")


def _by_turns(rounds: int) -> list[int]:
    """List the evenings to time, with each going first in every other round."""
    return [each for number in range(rounds) for each in in_turn(EVENINGS, number)]


def _time_starts(device: BrowserContext, url: str, data: dict[int, Saves], times: Times) -> None:
    """Swap the saves of one device, so that both evenings have its snapshot and compiled code."""
    for _ in range(3):
        with device.new_page() as page:
            page.goto(url)
            wait_for_snapshot(page).wait_for_timeout(STAY_MS)
    holder = device.pages[0]
    holder.goto(url + "licences.txt")
    for name, route in STARTS.items():
        stored = {}  # with the screen's preview, which a first visit leaves
        for evenings, saves in data.items():
            holder.evaluate("localStorage.clear()")
            fill_storage(holder, url, saves)
            with device.new_page() as page:
                _start(page, url + route(saves))
                page.wait_for_timeout(PAUSE_MS)
            stored[evenings] = holder.evaluate("({ ...localStorage })")
        for evenings in _by_turns(START_ROUNDS):
            holder.evaluate("localStorage.clear()")
            holder.evaluate(FILL, ["", stored[evenings]])
            with device.new_page() as page:
                times[name, evenings].append(_start(page, url + route(data[evenings])))


def _start(page: Page, address: str) -> tuple[float, float]:
    """Milliseconds to `data-ready`, by the clock and of the main thread's CPU."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.goto(address, wait_until="commit")
    clock = page.evaluate("readyAt")
    metrics = session.send("Performance.getMetrics")["metrics"]
    return clock, 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def _time_taps(browser: Browser, url: str, data: dict[int, Saves], times: Times) -> None:
    pages = {evenings: open_with(browser, url, it, it.sheet) for evenings, it in data.items()}
    for move in MOVES:
        for evenings, page in pages.items():
            go(page, move.route(data[evenings]))
        for evenings in _by_turns(TAP_ROUNDS):
            times[move.name, evenings].append(time_move(pages[evenings], move, THROTTLE))


def _report(times: Times, data: dict[int, Saves]) -> None:
    first, last = EVENINGS
    print(
        f"| Median of {START_ROUNDS} starts, or {TAP_ROUNDS} taps at {THROTTLE}x | Evening {first} "
        f"| Evening {last} | Ratio (target {TARGET}) | Ratio of CPU or script time |"
    )
    print("|---|---:|---:|---:|---:|")
    for name in (*STARTS, *(move.name for move in MOVES)):
        (early, early_cpu), (late, late_cpu) = (
            map(median, zip(*times[name, evenings], strict=True)) for evenings in EVENINGS
        )
        ratios = f"{late / early:.2f} | {late_cpu / early_cpu:.2f}"
        print(f"| {name} | {early:,.0f} ms | {late:,.0f} ms | {ratios} |")
    sizes = (sum(len(key + text) for key, text in each.texts.items()) for each in data.values())
    print("| Characters in `localStorage` |", " | ".join(f"{size:,}" for size in sizes), "| | |")

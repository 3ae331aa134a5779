"""Times the start and three taps after 300 evenings, by turns with the same on the first."""

from collections import defaultdict
from statistics import median

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.phone import fill_storage, new_phone, throttled
from benchmarks.saves import Saves
from benchmarks.start import PAUSE_MS, STAY_MS
from benchmarks.taps import NEXT_TURN, SHEET_ROLL, THROTTLE, Move, time_once
from support.browser import serving, wait_for_snapshot
from support.deploys import go
from support.evenings import Evenings
from support.table import AVATAR
from tankards.app.handlers import characters

EVENINGS = (1, 300)
ROUNDS = 9
TAPS_A_ROUND = 3
TARGET = 1.2

WOUND = Move("Lower Health", lambda data: data.sheet, "Lower Health", back="Raise Health")
MOVES = (SHEET_ROLL, WOUND, NEXT_TURN)
STARTS = {
    "Start on a sheet": lambda data: data.sheet,
    "Start on the list of fights": lambda _: "#/combat",
}

Times = dict[tuple[str, int], list[float]]


def run() -> None:
    """Prints each time on both evenings, and their ratio."""
    data = {evenings: _saves_after(evenings) for evenings in EVENINGS}
    times: Times = defaultdict(list)
    with (
        serving() as url,
        sync_playwright() as playwright,
        new_phone(playwright) as first,
        new_phone(playwright) as later,
    ):
        devices = dict(zip(EVENINGS, (first, later), strict=True))
        for evenings, device in devices.items():
            _install(device, url, data[evenings])
        for number in range(ROUNDS):
            for evenings in EVENINGS[:: -1 if number % 2 else 1]:
                for name, taken in _round(devices[evenings], url, data[evenings]):
                    times[name, evenings].append(taken)
    _report(times, data)


def _saves_after(evenings: int) -> Saves:
    """Give what `localStorage` holds, with a fight under way. Nothing timed reads the archive."""
    device = Evenings().play(evenings - 1)
    fight = device.fight(AVATAR.encounters[0].id)
    characters.remember(device.app, device.party[0])
    sheet = f"#/characters/{device.party[0]}"
    return Saves(device.backend.texts, sheet, sheet, f"#/combat/{fight}")


def _install(device: BrowserContext, url: str, saves: Saves) -> None:
    """Visit until the browser has the snapshot and the compiled code, as a player's has."""
    fill_storage(device.pages[0], url, saves)
    device.pages[0].goto("about:blank")
    for _ in range(3):
        with device.new_page() as page:
            page.goto(url + saves.sheet)
            wait_for_snapshot(page).wait_for_timeout(STAY_MS)


def _round(device: BrowserContext, url: str, saves: Saves) -> list[tuple[str, float]]:
    times = []
    routes = [route(saves) for route in STARTS.values()]
    # Each visit ends on the screen of the next, which therefore has its preview.
    for name, route, following in zip(STARTS, routes, routes[::-1], strict=True):
        with device.new_page() as page:
            with throttled(page, THROTTLE):
                page.goto(url + route, wait_until="commit")
                times.append((name, page.evaluate("readyAt")))
            for move in MOVES if route == saves.sheet else ():
                go(page, move.route(saves))
                times += [
                    (move.name, time_once(page, move, THROTTLE)[0]) for _ in range(TAPS_A_ROUND)
                ]
            go(page, following)
            page.wait_for_timeout(PAUSE_MS)
    return times


def _report(times: Times, data: dict[int, Saves]) -> None:
    print(
        f"| At {THROTTLE}x, median | Evening 1 | Evening {EVENINGS[1]} | Ratio (target {TARGET}) |"
    )
    print("|---|---:|---:|---:|")
    for name in (*STARTS, *(move.name for move in MOVES)):
        first, later = (median(times[name, evenings]) for evenings in EVENINGS)
        print(f"| {name} | {first:,.0f} ms | {later:,.0f} ms | {later / first:.2f} |")
    sizes = (sum(len(key + text) for key, text in each.texts.items()) for each in data.values())
    print("| Characters in `localStorage` |", " | ".join(f"{size:,}" for size in sizes), "| |")

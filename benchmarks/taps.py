"""Times taps, by turns with their HTML swapped in ready-made and with ten times the data."""

from statistics import median, quantiles

from benchmarks.moves import KEYSTROKE, MOVES, THROTTLE, Move, time_move, without_idle_work
from benchmarks.phone import open_with
from benchmarks.ready_made import Twins
from benchmarks.saves import TENFOLD, USUAL, saves
from support.browser import chromium, serving
from support.taps import go

ROUNDS = 35
WARM_UP = 2  # rounds that are not counted
TO_READY_MADE, TO_USUAL = 1.5, 1.2  # the targets

Times = tuple[float, float]


def run() -> None:
    """Prints the time of each tap, against its floor and with tenfold data."""
    print(
        f"| Tap to paint at {THROTTLE}x, median of {ROUNDS} | Ours | Middle half | In script "
        f"| Ready-made | In script | Ratio (target {TO_READY_MADE}) "
        f"| Tenfold data | To usual (target {TO_USUAL}) |"
    )
    print("|---|---:|---:|---:|---:|---:|---:|---:|---:|")
    usual, tenfold = saves(USUAL), saves(TENFOLD)
    with serving() as site_url, chromium() as browser:
        twins = Twins(browser, site_url, usual)
        large = without_idle_work(open_with(browser, site_url, tenfold, "#/roll"))
        go(twins.ours, "#/roll")
        for move in (*MOVES, KEYSTROKE):
            go(twins.ours, move.route(usual))
            go(large, move.route(tenfold))
            rounds = [
                (*twins.time(move, THROTTLE), time_move(large, move, THROTTLE))
                for _ in range(WARM_UP + ROUNDS)
            ]
            _report(move, rounds[WARM_UP:])


def _report(move: Move, rounds: list[tuple[Times, Times, Times]]) -> None:
    (ours, script), (floor, floor_script), (tenfold, _) = (
        map(median, zip(*page, strict=True)) for page in zip(*rounds, strict=True)
    )
    low, _, high = quantiles(painted for (painted, _), _, _ in rounds)
    print(
        f"| {move.name} | {ours:.0f} ms | {low:.0f} to {high:.0f} | {script:.0f} ms "
        f"| {floor:.0f} ms | {floor_script:.0f} ms | {ours / floor:.2f} "
        f"| {tenfold:.0f} ms | {tenfold / ours:.2f} |"
    )

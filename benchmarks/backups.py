"""Times a backup, its import and its restore under CPython, with usual and with tenfold data."""

import gc
from collections.abc import Iterator
from time import process_time

from benchmarks.saves import TENFOLD, USUAL, Saves, saves
from support.table import new_app
from tankards.app.app import App
from tankards.app.handlers import jobs
from tankards.app.platform_requests import Download
from tankards.app.route import to
from tankards.app.taps import Tap, call
from tankards.features.backups import making
from tankards.features.sharing.opening import imports
from tankards.storage.saves.backend import MemoryBackend

ROUNDS = 7
TASKS = ("Back up", "Import", "Restore")


def run() -> None:
    """Prints each task's growth, and the share of it for which the page cannot answer a tap."""
    devices = saves(USUAL), saves(TENFOLD)
    usual_size, tenfold_size = (sum(map(len, each.texts.values())) for each in devices)
    print(f"Least CPU time of {ROUNDS} rounds. The saves grow {tenfold_size / usual_size:.1f}x.")
    print("| Task | Usual | Tenfold | Growth | Longest step, tenfold |")
    print("|---|---:|---:|---:|---:|")
    rounds = [
        [dict(zip(TASKS, _play(each), strict=True)) for each in devices] for _ in range(ROUNDS)
    ]
    for task in TASKS:
        usual, tenfold = (min(sum(each[size][task]) for each in rounds) for size in (0, 1))
        longest = min(max(each[1][task]) for each in rounds)
        print(
            f"| {task} | {usual * 1000:.0f} ms | {tenfold * 1000:.0f} ms | {tenfold / usual:.1f}x "
            f"| {longest * 1000:.0f} ms |"
        )


def _play(device: Saves) -> Iterator[list[float]]:
    """Back up a device that has just started, and restore that on an empty one."""
    backend = MemoryBackend()
    backend.texts = dict(device.texts)
    old, new = new_app(backend=backend), new_app()
    yield _steps(old, call(making.back_up))
    [file] = [each.text for each in old.platform_requests if isinstance(each, Download)]
    new.go(to("open"))
    yield _steps(new, call(imports.open_file, file.encode()))
    yield _steps(new, call(imports.accept))
    if len(new.store.characters.all()) != len(old.store.characters.all()):
        raise RuntimeError("The backup was not restored.")


def _steps(app: App, tap: Tap) -> list[float]:
    """The CPU time of a tap, and of each step of the job that it starts."""
    app.slice_seconds = 0
    gc.collect()
    gc.freeze()  # as the page does once it has started
    times: list[float] = []
    while not times or app.job:
        began = process_time()
        app.attempt(call(jobs.advance) if times else tap, ())
        times.append(process_time() - began)
    gc.unfreeze()
    return times

"""Where Python spends a tap, in the browser. Unthrottled, and slowed by the profiler itself."""

from benchmarks.moves import KEYSTROKE, MOVES, time_move, time_tap, without_idle_work
from benchmarks.phone import open_with
from benchmarks.saves import TENFOLD, USUAL, saves
from support.browser import chromium, run_python, serving
from support.taps import go

TAPS = 20
ROWS = 28

# cProfile is trimmed from the site, but the C module beneath it is in the interpreter.
NEW_PROFILER = "import _lsprof; profiler = _lsprof.Profiler(builtins=False)"
REPORT = f"""
rows = [row for row in profiler.getstats() if not isinstance(row.code, str)]
rows = sorted(rows, key=lambda row: -row.totaltime)[:{ROWS}]
"\\n".join(
    f"{{row.totaltime * 1000 / {TAPS}:8.2f}}{{row.inlinetime * 1000 / {TAPS}:8.2f}}"
    f"{{row.callcount / {TAPS}:8.0f}}  {{row.code.co_filename}}: {{row.code.co_qualname}}"
    for row in rows
)
"""


def run() -> None:
    """Prints the costliest functions of each tap, with usual and with tenfold data."""
    with serving() as site_url, chromium() as browser:
        for name, size in (("usual", USUAL), ("tenfold", TENFOLD)):
            data = saves(size)
            page = without_idle_work(open_with(browser, site_url, data, data.sheet))
            for move in (*MOVES, KEYSTROKE):
                go(page, move.route(data))
                time_move(page, move, 1)  # the first imports and compiles
                run_python(page, NEW_PROFILER)
                for _ in range(TAPS):
                    move.prepare(page)
                    run_python(page, "profiler.enable()")
                    time_tap(page, move.button, 1, types=move.types)
                    run_python(page, "profiler.disable()")
                print(f"{move.name}, {name} data: ms in all, ms in itself and calls, for one tap")
                print(run_python(page, REPORT), end="\n\n")

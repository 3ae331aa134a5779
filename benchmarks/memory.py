"""What a page holds as the taps add up. A leak shows as a column that keeps rising."""

from playwright.sync_api import Page

from benchmarks.moves import MOVES, UPGRADE
from benchmarks.phone import open_with
from benchmarks.saves import USUAL, saves
from support.browser import chromium, run_python, serving
from support.deploys import go

TAPS = 2000
READINGS = 4
TAPS_A_SCREEN = 50

# From inside the page, as a round trip for each tap would take minutes.
TAP_BY_TURNS = """async ([names, taps]) => {
  const named = (name) => [...document.querySelectorAll("#main button, #bar button")].find(
    (button) => (button.ariaLabel ?? button.textContent).trim().startsWith(name));
  for (let tap = 0; tap < taps; tap++) {
    named(names[tap % names.length]).click();
    await new Promise((next) => setTimeout(next));
  }
}"""
IN_PYTHON = """
import gc, pyodide_js
gc.collect()
runtime = pyodide_js._module
f"{len(gc.get_objects())} {runtime._hiwire_num_refs()} {runtime.HEAP8.length}"
"""


def run() -> None:
    """Prints what the page holds at the start and after each quarter of the taps."""
    data = saves(USUAL)
    print(
        "| Taps | Listeners | DOM nodes | JavaScript objects held by Python | New Python objects "
        "| JavaScript heap | WebAssembly memory |"
    )
    print("|---:|---:|---:|---:|---:|---:|---:|")
    with serving() as site_url, chromium() as browser:
        page = open_with(browser, site_url, data, data.sheet)
        _report(page, 0)
        for visit in range(TAPS // TAPS_A_SCREEN):
            move = MOVES[visit % len(MOVES)]
            go(page, move.route(data))
            move.prepare(page)
            names = [move.button, "Take back"] if move is UPGRADE else [move.button]
            page.evaluate(TAP_BY_TURNS, [names, TAPS_A_SCREEN])
            taps = (visit + 1) * TAPS_A_SCREEN
            if taps % (TAPS // READINGS) == 0:
                go(page, data.sheet)
                _report(page, taps)


def _report(page: Page, taps: int) -> None:
    objects, held, memory = map(int, run_python(page, IN_PYTHON).split())
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    dom = session.send("Memory.getDOMCounters")
    heap = session.send("Runtime.getHeapUsage")["usedSize"]
    session.detach()
    print(
        f"| {taps:,} | {dom['jsEventListeners']} | {dom['nodes']:,} | {held} | {objects:,} "
        f"| {heap / 1e6:.1f} MB | {memory / 1e6:.0f} MB |"
    )

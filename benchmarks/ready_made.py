"""The floor of a tap: a twin of the app's page, in which JavaScript swaps in ready-made HTML."""

from playwright.sync_api import Browser, Page

from benchmarks.moves import Move, time_tap, without_idle_work
from benchmarks.phone import fill_storage
from benchmarks.saves import Saves
from support.browser import new_context, wait_until_ready

# Notes each region that the app patches, and each row that it keeps in view.
RECORD = """
window.painted = [];
let morph;
const noted = (id, html) => (painted.push([id, html]), morph(id, html));
Object.defineProperty(window, "tankardsMorph", { get: () => noted, set: (it) => (morph = it) });
const { scrollIntoView } = Element.prototype;
Element.prototype.scrollIntoView = function (options) {
  if (options?.block === "nearest") painted.push([this.id]);
  scrollIntoView.call(this, options);
};
"""
TAKE_RECORDING = "[painted.splice(0), document.body.className]"
# Python starts, and then hears of no tap. One plays the `recording` instead.
REPLAY = """
window.replay = ([painted, bodyClass]) => {
  for (const [id, html] of painted) if (html !== undefined) tankardsMorph(id, html);
  if (document.body.className !== bodyClass) document.body.className = bodyClass;
  for (const [id, html] of painted) {
    if (html === undefined) document.getElementById(id)?.scrollIntoView({ block: "nearest" });
  }
};
for (const type of ["click", "input"]) document.addEventListener(type, () => replay(recording));
document.addEventListener = () => {};
"""
SHOWN = "document.getElementById('app').innerHTML"


class Twins:
    """Two pages with the same saves: `ours` runs the app, and the other repeats what it paints."""

    def __init__(self, browser: Browser, site_url: str, saves: Saves) -> None:
        self.ours, self._floor = (_open(browser, site_url, saves, it) for it in (RECORD, REPLAY))
        self.ours.evaluate(TAKE_RECORDING)  # each has drawn its first screen itself

    def time(self, move: Move, throttle: int) -> tuple[tuple[float, float], tuple[float, float]]:
        """Gives the times of a move in our page, and then of the same HTML ready-made."""
        move.prepare(self.ours)
        self._floor.evaluate("(before) => replay(before)", self.ours.evaluate(TAKE_RECORDING))
        ours = time_tap(self.ours, move.button, throttle, types=move.types)
        self._floor.evaluate(
            "(it) => { window.recording = it }", self.ours.evaluate(TAKE_RECORDING)
        )
        floor = time_tap(self._floor, move.button, throttle, types=move.types, saves=False)
        if self._floor.evaluate(SHOWN) != self.ours.evaluate(SHOWN):
            raise SystemExit(f"{move.name}: the two pages differ.")
        return ours, floor


def _open(browser: Browser, site_url: str, saves: Saves, script: str) -> Page:
    page: Page = new_context(browser).new_page()
    fill_storage(page, site_url, saves)
    page.add_init_script(script)
    page.goto(site_url + saves.sheet)
    return without_idle_work(wait_until_ready(page))

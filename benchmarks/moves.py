"""The taps that the suites time, and the timing of one: from the touch to the painted frame."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import Page

from benchmarks.phone import throttled
from benchmarks.saves import Saves
from support.browser import run_python
from support.live_pages import in_app, wake
from support.taps import control
from tankards.app.double_taps import DOUBLE_TAP_MS

THROTTLE = 4

# Brings a control into view, and gives its middle once a touch there would not double the last.
AIM = f"""async (target, types) => {{
  target.scrollIntoView({{ block: "center" }});
  if (types) target.select();
  const wait = (window.tappedAt ?? 0) + {DOUBLE_TAP_MS} - Date.now();
  await new Promise((done) => setTimeout(done, Math.max(0, wait)));
  const {{ x, y, width, height }} = target.getBoundingClientRect();
  return [x + width / 2, y + height / 2, target.value];
}}"""
# A message posted from an animation frame arrives once that frame has been painted.
TIME_NEXT_TAP = """(type) => {
  const saved = () => JSON.stringify(Object.entries(localStorage).sort());
  const before = saved();
  window.hasSaved = () => saved() !== before;
  window.timed = new Promise((done, fail) => {
    setTimeout(fail, 20_000, new Error("The tap did not arrive."));
    let began, script;
    addEventListener(type, (event) => {
      window.tappedAt = performance.timeOrigin + event.timeStamp;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done([performance.now() - event.timeStamp, script]);
      requestAnimationFrame(() => port2.postMessage(0));
      began = performance.now();
    }, { once: true, capture: true });
    addEventListener(type, () => (script = performance.now() - began), { once: true });
  });
}"""
SETTLE = """() => new Promise((done) =>
  requestAnimationFrame(() => requestIdleCallback(() => done(), { timeout: 200 })))"""
# Lands the next Trick of the character on screen with its first die, and empties the view caches.
LAND_NEXT_TRICK = """
from itertools import cycle
from tankards.app.handlers import characters
from tankards.app.taps import call
from tankards.mechanics import ScriptedDice
from tankards.model.steps import AttemptTrick

if "spender" not in globals():
    spender = app.store.characters.get(app.view.route.part(1))
    tricks = cycle(each.id for each in characters.sheet_of(app, spender).tricks)
app.store.characters.put(spender.id, spender)
fair, app.dice = app.dice, ScriptedDice([9])
app.run(call(characters.command, spender.id, AttemptTrick(next(tricks))))
app.dice = fair
app.taps.views.clear()
"""


@dataclass(frozen=True)
class Move:
    """A tap to time.

    `prepare` comes before each one, and is not timed. A move that `types` is a letter typed into
    the field that `button` names.
    """

    name: str
    route: Callable[[Saves], str]
    button: str
    prepare: Callable[[Page], None] = lambda _: None
    types: bool = False


def _land_next_trick(page: Page) -> None:
    """Each upgrade is bought for another Trick than the last, and no cache has seen the outcome."""
    in_app(page, LAND_NEXT_TRICK)
    wake(page)  # which has the page drawn


SHEET_ROLL = Move("Sheet roll", lambda data: data.sheet, "Stealth")
UPGRADE = Move("Upgrade", lambda data: data.spender, "Buy", _land_next_trick)
NEXT_TURN = Move("Next turn", lambda data: data.fight, "Next turn")
KEYSTROKE = Move(
    "Keystroke in the overview", lambda _: "#/campaign/edit", "In one line", types=True
)
MOVES = (SHEET_ROLL, UPGRADE, NEXT_TURN)


def without_idle_work(page: Page) -> Page:
    """Puts off what a page does a second after a tap, which would fall into another's timing."""
    run_python(page, "from tankards.browser import session; session.PAUSE_MS = 10**8")
    return page


def time_move(page: Page, move: Move, throttle: int) -> tuple[float, float]:
    """Prepares a move, and gives the times of `time_tap`."""
    move.prepare(page)
    return time_tap(page, move.button, throttle, types=move.types)


def time_tap(
    page: Page, name: str, throttle: int, *, types: bool = False, saves: bool = True
) -> tuple[float, float]:
    """Milliseconds to the painted frame, and of those, in the event's listeners."""
    x, y, text = control(page, name, "textbox" if types else "button").evaluate(AIM, types)
    page.evaluate(TIME_NEXT_TAP, "input" if types else "click")
    with throttled(page, throttle):
        page.evaluate(SETTLE)
        if types:
            page.keyboard.press("b" if text == "a" else "a")
        else:
            page.touchscreen.tap(x, y)
        painted, script = page.evaluate("timed")
    if saves and not page.evaluate("hasSaved()"):
        raise SystemExit(f"{name}: the tap saved nothing.")
    return painted, script

"""Times taps at a live table of 8 players and 20 combatants, and counts the bytes that they use."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Browser, Page, expect

from benchmarks.moves import THROTTLE, time_tap, without_idle_work
from benchmarks.phone import open_with
from benchmarks.saves import USUAL, saves
from support import live_pages
from support.brokers import Aedes, Proxy, site_with
from support.browser import PHONE, TABLET, chromium, new_context, serving, wait_until_ready
from support.live_pages import arrived, rolling, route_of, status, title
from support.table import AVATAR
from support.taps import control, go, tap
from tankards.live.messages import SHARED_LOG
from tankards.site.node import node_modules

PLAYERS, COMBATANTS = 8, 20
ROUNDS = 15
TO_OFFLINE, TO_THREE_TAPS = 1.2, 1.0  # the targets
TIMEOUT_MS = 60_000
# An evening: so many rolls outside a fight, and 10 rounds in which each turn takes 4 taps.
EVENING_ROLLS, EVENING_FIGHT_TAPS = 200, 10 * COMBATANTS * 4

NOTE_CHANGE = f"""(selector) => {{
  const shown = () => document.querySelector(selector)?.innerHTML;
  const before = shown();
  window.changedAt = new Promise((done, fail) => {{
    const observer = new MutationObserver(() => {{
      if (shown() === before) return;
      observer.disconnect();
      const {{ port1, port2 }} = new MessageChannel();
      port1.onmessage = () => done(performance.timeOrigin + performance.now());
      requestAnimationFrame(() => port2.postMessage(0));
    }});
    const changes = {{ subtree: true, childList: true, characterData: true, attributes: true }};
    observer.observe(document.body, changes);
    setTimeout(fail, {TIMEOUT_MS}, new Error(`${{selector}} did not change.`));
  }});
}}"""
ECHO = """async ([url, size]) => {
  window.client ??= await mqtt.connectAsync(url);
  await client.subscribeAsync("echo");
  const payload = crypto.getRandomValues(new Uint8Array(size)), began = performance.now();
  client.publish("echo", payload, { retain: true });
  await new Promise((done) => client.once("message", done));
  const time = performance.now() - began;
  await client.unsubscribeAsync("echo");
  await client.publishAsync("echo", "", { retain: true, qos: 1 });
  return time;
}"""


@dataclass(frozen=True)
class Move:
    """A tap at the table, and the same tap on a device that is at none.

    `shows_in` selects what changes on the other player's screen. The GM takes back one to `undo`.
    """

    name: str
    player: Page
    button: str
    offline_route: str
    offline_button: str
    other: Page
    shows_in: str
    undo: bool = False


@dataclass
class Table:
    """The devices that take part in a measurement, and the figures so far by move and by kind."""

    broker: Aedes
    gm: Page
    offline: Page
    bare: Page
    figures: dict[str, dict[str, list[float]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )


def run() -> None:
    """Prints the times of three taps, and the bytes of an evening."""
    expect.set_options(timeout=TIMEOUT_MS)
    data = saves(replace(USUAL, combatants=COMBATANTS))
    with Aedes() as broker, Proxy(broker) as signal, ExitStack() as running:
        direct, by_proxy = (
            running.enter_context(serving(site_with(it))) for it in (broker, signal)
        )
        browser = running.enter_context(chromium())
        gm = _open(browser, direct + "#/join/avatar", TABLET)
        invitation = route_of(live_pages.open_table(gm))
        names = (each.name for each in cycle(AVATAR.characters))
        urls = [direct] * 2 + [by_proxy] * (PLAYERS - 2)
        players = [
            live_pages.sit_down(_open(browser, url + invitation, PHONE), name)
            for url, name in zip(urls, islice(names, PLAYERS), strict=True)
        ]
        nessa, dorrun, *rest = players
        joining = [_bytes(each) for each in (gm, nessa)]
        offline = without_idle_work(open_with(browser, direct, data, data.sheet))
        table = Table(broker, gm, offline, running.enter_context(_bare_client(browser)))

        signal.cut()
        for _ in range(SHARED_LOG):
            control(nessa, "Stealth").dispatch_event("click")
        go(dorrun, "#/table")
        roll = Move("Sheet roll", nessa, "Stealth", data.sheet, "Stealth", dorrun, "#tray")
        sheet = route_of(nessa.url)
        _measure(table, roll)

        signal.restore()
        _start_fight(gm, players, first=dorrun)
        for page in rest:
            page.close()
        go(nessa, "#/table")
        _measure(
            table, Move("End turn", dorrun, "End turn", data.fight, "Next turn", nessa, "h1", True)
        )
        go(nessa, sheet)
        _measure(table, replace(roll, name="Sheet roll in a fight"))
    _report_times(table)
    _report_bytes(table, joining)


def _open(browser: Browser, url: str, device: object) -> Page:
    page: Page = new_context(browser, device).new_page()
    page.set_default_timeout(TIMEOUT_MS)
    page.goto(url, wait_until="commit")
    return without_idle_work(wait_until_ready(page))


@contextmanager
def _bare_client(browser: Browser) -> Iterator[Page]:
    """A page with MQTT.js and nothing else."""
    script = (node_modules() / "mqtt/dist/mqtt.min.js").read_bytes()
    with serving({"index.html": b'<script src="mqtt.js"></script>', "mqtt.js": script}) as url:
        page = new_context(browser).new_page()
        page.goto(url)
        yield page


def _start_fight(gm: Page, players: list[Page], first: Page) -> None:
    foes = COMBATANTS - PLAYERS
    go(gm, "#/combat")
    tap(rolling(gm, *[4] * foes), "New Avatar", "Add everyone", "Add combatants")
    for foe in islice(cycle(AVATAR.foes), foes):
        tap(gm, foe.name)
    tap(gm, "Close", "Start the fight")
    for page in players:
        live_pages.wake(page)
        tap(rolling(page, 10 if page is first else 1), "Roll initiative", within=status(page))
        live_pages.in_app(page, "from tankards.mechanics import FairDice; app.dice = FairDice()")
    expect(title(first)).to_have_text("Your turn")
    for page in players:
        go(page, "#/table")
    expect(first.get_by_role("list", name="Order").locator("> li")).to_have_count(COMBATANTS)


def _measure(table: Table, move: Move) -> None:
    """Times a move by turns with its offline twin and a bare echo, and counts its bytes."""
    figures = table.figures[move.name]
    devices = {"gm": table.gm, "player": move.player, "other": move.other}
    go(table.offline, move.offline_route)
    for rate in (1, THROTTLE) * ROUNDS:
        arrived(move.player)
        figures[f"offline {rate}"].append(time_tap(table.offline, move.offline_button, rate)[0])
        before = {name: _bytes(page) for name, page in devices.items()}
        move.other.evaluate(NOTE_CHANGE, move.shows_in)
        figures[f"own {rate}"].append(time_tap(move.player, move.button, rate)[0])
        reached = move.other.evaluate("changedAt") - move.player.evaluate("tappedAt")
        arrived(move.player)
        for name, page in devices.items():
            figures[f"{name} bytes"].append(_bytes(page) - before[name])
        if rate == 1:
            figures["reached"].append(reached)
            size = int(figures["other bytes"][-1])
            figures["echo"].append(table.bare.evaluate(ECHO, [table.broker.url, size]))
        if move.undo:
            control(table.gm, "Undo").dispatch_event("click")
            expect(control(move.player, move.button)).to_be_visible()


def _bytes(page: Page) -> int:
    counters = page.evaluate("tankardsLive.counters")
    return int(counters["sentBytes"] + counters["receivedBytes"])


def _report_times(table: Table) -> None:
    print(
        f"| Median of {ROUNDS} | CPU | Offline | Own screen | Ratio (target {TO_OFFLINE}) "
        f"| Bare echo | Another player | To three taps and two echoes (target {TO_THREE_TAPS}) |"
    )
    print("|---|---|---:|---:|---:|---:|---:|---:|")
    for name, figures in table.figures.items():
        for rate in (1, THROTTLE):
            offline, own = (median(figures[f"{kind} {rate}"]) for kind in ("offline", "own"))
            echo, reached = median(figures["echo"]), median(figures["reached"])
            across = [
                f"{echo:.0f} ms",
                f"{reached:.0f} ms",
                f"{reached / (3 * offline + 2 * echo):.2f}",
            ]
            cells = [name, f"{rate}x", f"{offline:.0f} ms", f"{own:.0f} ms", f"{own / offline:.2f}"]
            print("|", " | ".join(cells + (across if rate == 1 else [""] * 3)), "|")
    print()


def _report_bytes(table: Table, joining: list[int]) -> None:
    def cost(move: str, device: str) -> float:
        def of(role: str) -> float:
            return median(table.figures[move][f"{role} bytes"])

        # A player makes one tap in `PLAYERS`, and hears of the rest.
        return (
            of("gm") if device == "gm" else (of("player") + (PLAYERS - 1) * of("other")) / PLAYERS
        )

    print(
        "| Sent and received, with one broker | Joining | A roll | A tap in a fight | An evening |"
    )
    print("|---|---:|---:|---:|---:|")
    for label, device, joined in zip(
        ("The GM", "A player"), ("gm", "player"), joining, strict=True
    ):
        roll = cost("Sheet roll", device)
        in_fight = max(cost(move, device) for move in ("End turn", "Sheet roll in a fight"))
        evening = joined + EVENING_ROLLS * roll + EVENING_FIGHT_TAPS * in_fight
        cells = [f"{each / 1000:.1f} KB" for each in (joined, roll, in_fight)]
        print("|", " | ".join([label, *cells, f"{evening / 1e6:.1f} MB"]), "|")

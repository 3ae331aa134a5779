"""Times “Is this fight fair?” for four against four, unthrottled, on a newly opened page."""

from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Page

from benchmarks.phone import open_with
from benchmarks.saves import Saves
from support.browser import chromium, serving
from support.table import AVATAR, TANKARDS, new_app
from support.taps import control
from tankards.features.combat import combatants, encounters
from tankards.model.content.campaign import Campaign
from tankards.storage.saves.backend import MemoryBackend

ROUNDS = 3
FOES = {
    AVATAR.id: ("hired-torch", "hired-torch", "cliff-raider", "cliff-raider"),
    TANKARDS.id: ("barrow-guard", "barrow-guard", "fen-stalker", "toll-ogre"),
}
# Gives the milliseconds to the first figure, to the first paint, and of the longest frame after.
TIME_FIRST_ANSWER = r"""(button) => new Promise((done) => {
  const began = performance.now();
  const frames = [];
  const look = () => {
    frames.push(performance.now() - began);
    if (!/wins .?\d/.test(dialog.textContent)) return requestAnimationFrame(look);
    const gaps = frames.slice(1).map((at, index) => at - frames[index]);
    done([frames.at(-1), frames[0], Math.max(0, ...gaps)]);
  };
  button.click();
  requestAnimationFrame(look);
})"""


def run() -> None:
    """Prints, for each game, how soon the first figure shows and how long the page ever waits."""
    print(
        f"| Four against four, median of {ROUNDS} | First answer (target 3 s) | Its CPU time "
        "| Dialog shown | Longest frame after |"
    )
    print("|---|---:|---:|---:|---:|")
    with serving() as site_url, chromium() as browser:
        for campaign in (AVATAR, TANKARDS):
            saves = four_against_four(campaign)
            times = [_time(open_with(browser, site_url, saves, saves.fight)) for _ in range(ROUNDS)]
            first, shown, longest, cpu = map(median, zip(*times, strict=True))
            print(
                f"| {campaign.name} | {first / 1000:.1f} s | {cpu:.1f} s | {shown:.0f} ms "
                f"| {longest:.0f} ms |"
            )


def _time(page: Page) -> tuple[float, ...]:
    """Gives the times of `TIME_FIRST_ANSWER`, and the seconds that the main thread worked."""
    session, button = page.context.new_cdp_session(page), control(page, "Is this fight fair?")
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    button.scroll_into_view_if_needed()
    before = cpu()
    times = (*button.evaluate(TIME_FIRST_ANSWER), cpu() - before)
    page.context.close()
    return times


def four_against_four(campaign: Campaign) -> Saves:
    backend = MemoryBackend()
    app = new_app(backend=backend)
    encounters.create(app, campaign.id)
    fight = app.view.route.part(1)
    for profile in islice(cycle(campaign.characters), 4):
        combatants.add_ready(app, fight, profile.id, False)
    for foe in FOES[campaign.id]:
        combatants.add_ready(app, fight, foe, True)
    return Saves(backend.texts, "", "", f"#/combat/{fight}")

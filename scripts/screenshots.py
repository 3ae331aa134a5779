"""Takes the manual's pictures by playing the built site with fixed dice: `make screenshots`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect

from support.brokers import Aedes, site_with
from support.browser import LAN_HOST, PHONE, chromium, new_context, serving, wait_until_ready
from support.live_pages import in_app, prepare_fight, rolling, sit_down, status, title
from support.map_pages import drag
from support.taps import go, tap

FOLDER = Path(__file__).parents[1] / "docs" / "screenshots"
SHARP_PHONE = PHONE | {"device_scale_factor": 1.5}
TABLET = PHONE | {"viewport": {"width": 1024, "height": 768}}
TELEVISION = {"width": 1280, "height": 720}

Opener = Callable[..., Page]


def main() -> None:
    with Aedes() as broker, serving(site_with(broker)) as address, chromium() as browser:

        def open_app(route: str, device: dict[str, Any] = SHARP_PHONE, dark: bool = False) -> Page:
            page = new_context(browser, device, dark).new_page()
            # By a network's name, or the invitation would warn that phones cannot open it.
            page.goto(address.replace("127.0.0.1", LAN_HOST) + route, wait_until="commit")
            return wait_until_ready(page)

        for play in (_tankards, _avatar, _fight, _live_table):
            play(open_app)
            for context in browser.contexts:
                context.close()


def _save(page: Page, name: str) -> None:
    page.evaluate("document.activeElement.blur(); document.fonts.ready")
    page.screenshot(path=FOLDER / f"{name}.jpg", quality=85, animations="disabled")
    print(name)


def _tankards(open_app: Opener) -> None:
    page = open_app("#/join/tankards")
    _save(page, "characters")
    tap(page, "Brenna", "Break Point", "9", "Weighted")
    tap(rolling(page, 3, 5, 4), "Broadsword")
    _save(page, "sheet")


def _avatar(open_app: Opener) -> None:
    page = open_app("#/join/avatar")
    tap(page, "Dorrun", "My turn starts")
    tap(rolling(page, 2, 7), "Stone Shot", "Buy Big wind-up")
    page.evaluate("scrollTo(0, 0)")
    _save(page, "spender")
    page.emulate_media(color_scheme="dark")
    go(page, "#/odds")
    tap(page, "Trick DC")
    _save(page, "odds")


def _fight(open_app: Opener) -> None:
    gm = open_app("#/run", TABLET)
    tap(gm, "Avatar")
    with gm.context.expect_page() as opened:
        tap(gm, "Open the television")
    television = wait_until_ready(opened.value)
    television.set_viewport_size(TELEVISION)
    go(gm, "#/combat")
    tap(gm, "Trouble at the Ford")
    _paint(gm, "Water", (5, 1), (4, 1), (4, 2))
    _paint(gm, "Trees", (6, 6), (8, 6), (8, 5))
    _paint(gm, "Fog", (1, 1), (1, 6), (2, 6), (2, 4))
    _save(gm, "map")
    tap(rolling(gm, 9, 3, 6, 4, 5, 2, 1, 8), "Move", "Start the fight")
    tap(rolling(gm, 8, 4), "Attack", "Bandit", "Dodge", "Apply", "Next turn")
    _save(gm, "fight")
    expect(television.locator(".television-roll")).to_contain_text("Nessa")
    _save(television, "television")
    go(gm, "#/campaign/tricks/wallrun")
    _save(gm, "editor")


def _paint(page: Page, tool: str, *corners: tuple[int, int]) -> None:
    tap(page, tool, within=page.get_by_role("group", name="Tools"))
    page.locator("battle-map:defined").scroll_into_view_if_needed()
    drag(page, *corners)


def _live_table(open_app: Opener) -> None:
    gm = open_app("#/run", TABLET)
    tap(gm, "Avatar", "Add the starter adventure", "Turn to The Dry Ford", "Open the table")
    expect(status(gm)).to_contain_text("Live")
    gm.evaluate("scrollTo(0, 0)")
    _save(gm, "live-table")
    invitation = "#/table/" + in_app(gm, "str(app.live.invitation)")
    nessa = sit_down(open_app(invitation, dark=True), "Nessa")
    tavi = sit_down(open_app(invitation, dark=True), "Tavi")
    expect(status(gm)).to_contain_text("2 of 2 devices here")
    tap(gm, "Everyone is here", "Ansa Reed", "Bring into the scene", "Close")
    gm.evaluate("scrollTo(0, 0)")
    _save(gm, "home")
    prepare_fight(rolling(gm, 5), "Avatar", "Bandit", "Nessa", "Tavi")
    tap(gm, "Start the fight")
    tap(rolling(nessa, 2), "Roll initiative", within=status(nessa))
    tap(rolling(tavi, 9), "Roll initiative", within=status(tavi))
    expect(title(tavi)).to_have_text("Your turn")
    tap(tavi, "Put the result away")
    _save(tavi, "live-turn")


if __name__ == "__main__":
    main()

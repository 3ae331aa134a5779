"""What the browser suites do to a page: fill its storage and slow it down."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from benchmarks.saves import Saves
from support.browser import SUB_PATH, new_context, wait_until_ready

FILL = """([prefix, texts]) => {
  for (const [key, text] of Object.entries(texts)) localStorage.setItem(prefix + key, text);
}"""


def fill_storage(page: Page, site_url: str, saves: Saves) -> None:
    page.goto(site_url + "licences.txt")
    page.evaluate(FILL, [f"tankards:{SUB_PATH}:", saves.texts])


def open_with(browser: Browser, site_url: str, saves: Saves, route: str) -> Page:
    page = new_context(browser).new_page()
    fill_storage(page, site_url, saves)
    page.goto(site_url + route)
    return wait_until_ready(page)


@contextmanager
def throttled(page: Page, rate: int) -> Iterator[None]:
    """Only for as long as needed: a throttled page keeps a core busy even while it is idle."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    yield
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()

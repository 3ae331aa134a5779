"""What the browser suites do to a page: fill its storage, slow it down and reach its Python."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.saves import Saves
from support.browser import SUB_PATH, new_context, wait_until_ready

FILL = """([prefix, texts]) => {
  for (const [key, text] of Object.entries(texts)) localStorage.setItem(prefix + key, text);
}"""
# Importing PyScript a second time gives the copy that is running.
INTERPRETER = """async () => {
  const { whenDefined } = await import(document.querySelector('link[href$="/core.js"]').href);
  return (await whenDefined("py")).interpreter;
}"""


def fill_storage(page: Page, site_url: str, saves: Saves) -> None:
    page.goto(site_url + "licences.txt")
    page.evaluate(FILL, [f"tankards:{SUB_PATH}:", saves.texts])


def open_with(browser: Browser, site_url: str, saves: Saves, route: str) -> Page:
    page = new_context(browser).new_page()
    fill_storage(page, site_url, saves)
    page.goto(site_url + route)
    return wait_until_ready(page)


def go(page: Page, route: str) -> None:
    page.evaluate(
        """(route) => location.hash === route || new Promise((done) => {
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = route;
        })""",
        route,
    )


def run_python(page: Page, code: str) -> Any:
    return page.evaluate_handle(INTERPRETER).evaluate("(py, code) => py.runPython(code)", code)


@contextmanager
def throttled(page: Page, rate: int) -> Iterator[None]:
    """Only for as long as needed: a throttled page keeps a core busy even while it is idle."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    yield
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()

"""Plays the app in a browser as a person would: by the names of its controls."""

import re

from playwright.sync_api import expect

from support.browser import wait_until_ready


def scope(page):
    """The topmost dialog, or else the whole page, whichever it is each time that it is used."""
    return page.locator("body, dialog[open]").last


def control(page, name, role="button", within=None):
    """The first control whose name starts with these words."""
    escaped = re.escape(name).replace("/", r"\/")  # Playwright ends a pattern at a bare slash
    words = re.compile(rf"^\s*{escaped}(?!\w)")
    return (within or scope(page)).get_by_role(role, name=words).first


def tap(page, *names, within=None):
    for name in names:
        control(page, name, within=within).click()


def follow(page, name, within=None):
    """Follows a link, and waits until the app has drawn where it leads."""
    link = control(page, name, "link", within)
    link.evaluate(
        "link => new Promise(done => {"
        " addEventListener('hashchange', () => done(), { once: true }); link.click(); })"
    )


def go(page, route):
    page.evaluate(
        """(route) => location.hash === route || new Promise((done) => {
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = route;
        })""",
        route,
    )


def reloaded(page):
    page.reload(wait_until="commit")
    return wait_until_ready(page)


def tab(page, name):
    """Taps a tab, or else finds the screen in the menu. "Characters" is first a player's sheet."""
    tabs = page.get_by_role("navigation")
    shown = [each.strip() for each in tabs.get_by_role("link").all_text_contents()]
    if name == "Characters" and "My sheet" in shown and "#/characters" not in page.url:
        follow(page, "My sheet", tabs)
    elif name in shown:
        follow(page, name, tabs)
    else:
        follow(page, "Menu", tabs)
        follow(page, name, page.get_by_role("main"))


def faces(page, *rolled):
    """Enters physical dice; "My own dice" must be on."""
    for face in rolled:
        page.get_by_role("group", name="Faces").get_by_role(
            "button", name=str(face), exact=True
        ).click()


def tray(page):
    return page.get_by_role("region", name="Latest result")


def bar(page):
    return page.get_by_role("region", name="Quick actions")


def clipboard(page):
    expect(page.get_by_text("Copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(page, *taps, into):
    with page.expect_download() as download:
        tap(page, *taps)
    file = into / download.value.suggested_filename
    download.value.save_as(file)
    return file

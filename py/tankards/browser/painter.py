"""Writes a rendered page into the DOM, touching only the regions that changed."""

from dataclasses import replace
from typing import Any

from pyscript import document, window
from pyscript.ffi import to_js

from tankards.app.route import Route
from tankards.shell.rendering import Page
from tankards.ui.view_cache import abridged


class Painter:
    """Writes pages into the document. `scrolled` keeps each screen's scroll position."""

    def __init__(self, scrolled: dict[str, int]) -> None:
        self.scrolled = scrolled
        self.keeps_scroll = False  # at the first paint, since a preview may have been scrolled
        self._painted: dict[str, str] = {}
        self._entered_in = ""
        self._page = Page("", {}, "", "", "", "")
        self._morph = window.tankardsMorph
        window.history.scrollRestoration = "manual"

    def paint(self, page: Page) -> None:
        """Show a page, and restore its scroll position if it is another screen than the last."""
        before, moved = self._page, page.scroll_key != self._page.scroll_key
        if moved:
            self.note_scroll()
        self._page = page
        self.paint_regions(page.regions)
        if page.title != before.title:
            document.title = page.title
        if page.body_class != before.body_class:
            document.body.className = page.body_class
        if moved:
            self._arrive(page, first=not before.scroll_key)
        elif page.follow and page.follow != before.follow:
            document.getElementById(page.follow).scrollIntoView(to_js({"block": "nearest"}))

    def paint_regions(self, regions: dict[str, str]) -> None:
        """Patch each region whose HTML differs from what was last painted there."""
        for name, html in regions.items():
            if (painted := self._painted.get(name)) != html or name == self._entered_in:
                self._painted[name] = html
                self._morph(name, abridged(html, painted or ""))
        self._entered_in = ""

    def note_input(self, field: Any) -> None:
        """Force the next paint to patch a field's region, which clears a refused entry."""
        self._entered_in = field.closest("main, #map, dialog, #dock > *").id

    def note_scroll(self) -> None:
        """Remember how far this screen is scrolled, unless it is a stage such as the spender."""
        if self._page.scroll_key.endswith(" "):
            self.scrolled[self._page.scroll_key] = int(window.scrollY)

    def forget_scroll(self) -> None:
        """Forget this screen's scroll position, so that it reopens at the top."""
        self.scrolled.pop(self._page.scroll_key, None)
        self._page = replace(self._page, scroll_key="left")

    def _arrive(self, page: Page, *, first: bool) -> None:
        if first and self.keeps_scroll:
            return
        if page.anchor and (anchor := document.getElementById(page.anchor)):
            anchor.scrollIntoView()
        else:
            window.scrollTo(0, self.scrolled.get(page.scroll_key, 0))
        if not first:
            window.tankardsFocus()


def show_address(route: Route) -> bool:
    """Put a route in the address bar, and say whether that added to the browser's history.

    Only a change of path does.
    """
    current, history = Route.parse(window.location.hash), window.history
    new_stop = current.path not in (route.path, ())
    if route != current:
        (history.pushState if new_stop else history.replaceState)(None, "", str(route))
    return new_stop

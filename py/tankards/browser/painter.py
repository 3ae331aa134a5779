"""Brings the document in line with a rendered page, touching only the regions that changed."""

from pyscript import document, window
from pyscript.ffi import to_js

from tankards.app.route import Route
from tankards.ui.shell import Page


class Painter:
    def __init__(self, scrolled: dict[str, int]) -> None:
        self.scrolled = scrolled
        self._painted: dict[str, str] = {}
        self._page = Page("", {}, "", "", "", "")
        self._morph = window.tankardsMorph
        window.history.scrollRestoration = "manual"

    def paint(self, page: Page) -> None:
        before, moved = self._page, page.place != self._page.place
        if moved:
            self.note_scroll()
        self._page = page
        self.paint_regions(page.regions)
        if page.title != before.title:
            document.title = page.title
        if page.looks != before.looks:
            document.body.className = page.looks
        if moved:
            self._arrive(page, first=not before.place)
        elif page.follow and page.follow != before.follow:
            document.getElementById(page.follow).scrollIntoView(to_js({"block": "nearest"}))

    def paint_regions(self, regions: dict[str, str]) -> None:
        for name, html in regions.items():
            if self._painted.get(name) != html:
                self._painted[name] = html
                self._morph(name, html)

    def note_scroll(self) -> None:
        """Each address keeps its position; a passing stage, such as the spender, does not."""
        if self._page.place.endswith(" "):
            self.scrolled[self._page.place] = int(window.scrollY)

    def _arrive(self, page: Page, *, first: bool) -> None:
        if page.anchor and (anchor := document.getElementById(page.anchor)):
            anchor.scrollIntoView()
        else:
            window.scrollTo(0, self.scrolled.get(page.place, 0))
        if not first:
            window.tankardsFocus()


def show_address(route: Route) -> None:
    """Only a change of path is a new stop for the Back button."""
    current = Route.parse(window.location.hash)
    if route != current:
        history = window.history
        same_stop = current.path in (route.path, ())
        (history.replaceState if same_stop else history.pushState)(None, "", str(route))

"""Plays the app without a browser: renders the page, finds a control by name and runs its tap."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser

from support.table import new_app
from tankards.app.handlers import jobs
from tankards.app.handlers.saving import archiving
from tankards.app.route import Route
from tankards.app.taps import call
from tankards.mechanics import ScriptedDice
from tankards.shell import rendering
from tankards.shell.arrival import arrive

VOID = {"br", "input"}
BLOCKS = {"p", "div", "section", "li", "h1", "h2", "h3", "button", "a", "td", "th", "br", "label"}


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)
    parent: "Element | None" = field(default=None, repr=False)

    def walk(self):
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child.walk()

    def _raw(self):
        inner = "".join(each if isinstance(each, str) else each._raw() for each in self.children)
        in_line = self.tag not in BLOCKS or self.attributes.get("class") == "term"
        return inner if in_line else f" {inner} "

    @property
    def text(self):
        return " ".join(self._raw().split())

    @property
    def name(self):
        if self.parent and self.parent.tag == "label":
            return self.parent.children[0].text
        return self.attributes.get("aria-label") or self.text


class _Tree(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self._open = Element("div", {})
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs), parent=self._open)
        self._open.children.append(element)
        self._open = self._open if tag in VOID else element

    def handle_endtag(self, tag):
        self._open = self._open.parent

    def handle_data(self, data):
        self._open.children.append(data)


@lru_cache(maxsize=256)  # most regions stay the same from one tap to the next
def _parsed(html):
    return _Tree(html).root


class User:
    """Someone who reads the page and works its controls, by their names."""

    def __init__(self, route="#/roll", app=None, **options):
        self.app = app or new_app(**options)
        self.go(route)

    def run(self, tap):
        self.app.run(tap)
        return self._draw()

    def _draw(self):
        self.app.live.sync()
        if self.app.television:
            self.app.television.sync()
        self.html = rendering.render(self.app).regions
        return self

    def go(self, route):
        return self.run(call(arrive, Route.parse(route)))

    def slowly(self):
        """Make each step of a job a slice. Otherwise a job ends in its tap, as the clock stands."""
        self.app.slice_seconds = 0
        return self

    def wait(self, slices=None):
        """Let the job do so many slices, or all of them."""
        while self.app.job and slices != 0:
            self.app.attempt(call(jobs.advance), ())
            slices = slices and slices - 1
        return self._draw()

    def pause(self):
        """Leave the page alone for a second, in which it saves undo and makes room."""
        self.app.saved_undo.save()
        archiving.make_room(self.app)
        self.app.store.refresh()
        return self._draw()

    def rolling(self, *faces):
        self.app.dice = ScriptedDice(faces)
        return self

    def region(self, name):
        return _parsed(self.html[name])

    def text(self, name="main"):
        return self.region(name).text

    def controls(self, *tags):
        """List the controls that can be reached: an open dialog covers the rest."""
        covering = [name for name in ("prompt", "dialog") if self.html[name]][:1]
        regions = covering or [
            "live",
            "bar",
            "tray",
            "toast",
            "main",
            "map",
            "top-bar",
            "saving",
            "log",
            "tabs",
        ]
        return [e for name in regions for e in self.region(name).walk() if e.tag in tags]

    def find(self, name, *tags, nth=0):
        starts = re.compile(rf"{re.escape(name)}(?!\w)")
        every = self.controls(*(tags or ("button", "a")))
        found = [each for each in every if starts.match(each.name)]
        assert found, f"No “{name}” among {[each.name for each in every]}"
        return found[nth]

    def tap(self, *names, nth=0):
        for name in names:
            control = self.find(name, nth=nth)
            assert "aria-disabled" not in control.attributes, control.attributes["title"]
            self.press(control)
            assert not (self.app.view.message and self.app.view.message.error), self.message
        return self

    def press(self, control):
        if control.tag == "a":
            return self.go(control.attributes["href"])
        return self.run(self.app.taps.get(control.attributes["data-tap"]))

    def disabled_reason(self, name):
        """The reason that a disabled control gives."""
        return self.find(name).attributes.get("title")

    def type(self, name, text, nth=0):
        found = self.find(name, "input", "textarea", "select", nth=nth)
        return self.run(self.app.taps.get(found.attributes["data-input"]).given(text))

    def submit(self, name, text):
        form = self.find(name, "input")
        while form.tag != "form":
            form = form.parent
        return self.run(self.app.taps.get(form.attributes["data-submit"]).given(text))

    def pick_file(self, data):
        return self.run(
            self.app.taps.get(self.find("Or pick", "input").attributes["data-file"]).given(data)
        )

    def platform_request(self):
        return self.app.platform_requests.pop()

    @property
    def message(self):
        return self.app.view.message.text

    @property
    def said(self):
        """The latest results, as a screen reader and a chat get them."""
        return self.text("announcer")

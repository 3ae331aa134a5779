"""`Screen` and `Dialog`: what a feature's view returns for the shell to frame."""

from dataclasses import dataclass

import htpy as h


@dataclass(frozen=True)
class Screen:
    """One screen of the app, ready for the shell to put in its frame.

    `bar` holds the controls that stay in view, just above the tabs.
    `stage` tells apart views that share an address, each of which keeps its own scroll position.
    A screen that `draws_result` shows the latest roll itself, so a phone hides its result tray.
    A `roomy` one has columns of its own, so a tablet puts the log below it and not beside it.
    One that is `without_log` gets none beside it, even on a wide page.
    `anchor` is the id to scroll to on arriving; `follow` is one to bring into view when it changes.
    `css_class` goes on the page's body. `beside` stands above the log, in its column.
    One that stands `alone` gets no frame. With `photos`, only those with these ids are drawn.
    A fight's `map` has a region of its own, which a dialog leaves in view and in reach.
    """

    title: str
    body: h.Node
    bar: h.Node = None
    stage: str = ""
    draws_result: bool = False
    with_log: bool = False
    without_log: bool = False
    roomy: bool = False
    anchor: str = ""
    follow: str = ""
    css_class: str = ""
    beside: h.Node = None
    alone: bool = False
    photos: tuple[str, ...] | None = None
    map: h.Node = None


@dataclass(frozen=True)
class Dialog:
    """A dialog's title and contents. The shell adds its frame and its Close button."""

    title: h.Node
    body: h.Node

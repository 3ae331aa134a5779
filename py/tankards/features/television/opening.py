"""The GM's controls for the television window."""

import htpy as h

from tankards.app import television_window
from tankards.app.app import App
from tankards.app.handlers.controls import ask_platform
from tankards.app.platform_requests import OpenWindow
from tankards.app.route import to
from tankards.app.taps import call
from tankards.ui import shown_rolls
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chips, heading, hint

TITLE = "Television"


def screen(app: App) -> Screen:
    """Draw `#/television` in a tab that did not start at that address."""
    return Screen(TITLE, [heading(TITLE), controls(app)])


def controls(app: App) -> h.Node:
    """Draw the button that opens the window, or while that is open, what the GM can set."""
    if app.live.is_a_players:
        return hint("This device is at someone else's table, where “Just watch” makes it one.")
    if app.television is None:
        about = "A second window, for a screen on a cable. It shows only what players may see"
        return choice([icon("tv"), "Open the television"], about, call(_open))
    return card(
        TITLE,
        not app.live.is_on and chips(shown_rolls.rolls_switch(app)),  # else the table's card has it
        button([icon("x"), "Close the television"], call(_close)),
    )


def status(app: App) -> h.Node:
    """Draw the line above the tabs, for a window with no live table."""
    if app.table.shared is None:
        return None
    words = h.span[f"Television · {shown_rolls.rolls_text(app)}"]
    return [h.p(class_="live-status")[icon("tv"), words], shown_rolls.offer_to_show(app)]


def _open(app: App) -> None:
    ask_platform(app, OpenWindow(str(to(*television_window.PATH))))
    app.say("Drag the new window to the television. If none has opened, allow pop-ups here.")


def _close(app: App) -> None:
    from tankards.features.television.feed import Feed  # it is here only once a window is open

    if isinstance(app.television, Feed):
        app.television.close_windows()

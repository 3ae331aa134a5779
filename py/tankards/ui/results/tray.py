"""The result tray, which shows the latest roll large."""

from functools import partial

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls
from tankards.app.taps import call
from tankards.mechanics.errors import IllegalMove
from tankards.model.rolls.log import LogEntry, entries_seen_by
from tankards.ui.results.cards import (
    aside,
    aside_entries,
    describe_main,
    entry_emblem,
    guarded,
    main_entry,
    repeat_cost,
    result_body,
    result_card,
    result_title,
    today_text,
    tone,
    tools,
)
from tankards.ui.screen import Dialog
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, icon_button, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.terms import Vocabulary, vocabulary
from tankards.ui.wording.results import plain_text

ASIDES = 3


def tray(app: App) -> h.Node:
    """Draw the result tray: the latest roll large, and a line for each entry that came with it."""
    shown = tuple(entries_seen_by(app.viewer, app.view.shown))
    if not shown:
        return None
    return guarded(lambda: _tray(vocabulary(app), repeat_cost(app, main_entry(shown)), *shown))


def announcements(app: App) -> h.Node:
    """The new results, for a screen reader."""

    def said(entry: LogEntry) -> h.Node:
        return h.p(id=f"said-{entry.id}")[plain_text(entry)]

    return [guarded(partial(said, each)) for each in entries_seen_by(app.viewer, app.view.shown)]


@cached_by_identity
def _tray(words: Vocabulary, again: str | None, *shown: LogEntry) -> h.Node:
    main = main_entry(shown)
    described = describe_main(main, shown)
    others = aside_entries(main, described, shown)[-ASIDES:]
    close = icon_button("x", "Put the result away", call(controls.put_away_result))
    return h.div(id=f"shown-{main.amends or main.id}", class_=f"result {tone(described)}")[
        h.div(class_="result-head")[
            entry_emblem(main),
            h.b(class_="two-lines")[result_title(main, described)],
            tools(main, again),
            button(
                icon("chevron-up"),
                opens(call(_whole)),
                "bare whole-result",
                label="The whole result",
            ),
            close,
        ],
        result_body(main, described, words, "thrown-now"),
        [aside(each, words) for each in others],
    ]


def _whole(app: App) -> Dialog:
    """The tray's result in full, for a phone in a fight, whose tray has room only for its gist."""
    shown = tuple(entries_seen_by(app.viewer, app.view.shown))
    if not shown:
        raise IllegalMove("That result has been put away.")
    again = repeat_cost(app, main_entry(shown))
    drawn = result_card("whole", False, today_text(app), vocabulary(app), again, *shown)
    return Dialog("Latest result", drawn)

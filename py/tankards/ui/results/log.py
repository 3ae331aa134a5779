"""The log: a window of cards, the newest first."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby, islice

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, controls
from tankards.app.handlers.campaign_log import CampaignLog
from tankards.app.route import to
from tankards.app.taps import call
from tankards.model.rolls.evenings import evening_of
from tankards.model.rolls.log import Line, LogEntry, cards, entries_seen_by
from tankards.storage.saves.archive import Lacking
from tankards.ui.archive_status import archive_status
from tankards.ui.results.cards import guarded, main_entry, repeat_cost, result_card, today_text
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import empty
from tankards.ui.widgets.terms import vocabulary
from tankards.ui.wording.evenings import evening_name

Card = tuple[Line, ...]  # the lines of one roll or attack


def campaign_log(app: App, *, even_if_empty: bool) -> h.Node:
    """Draw the active campaign's log."""
    lacks: list[Lacking] = []
    entries = CampaignLog(app, campaigns.active(app)).entries(lacks.append)
    shown = _window(app, entries_seen_by(app.viewer, entries))
    if not (shown or lacks or even_if_empty):
        return None
    return [_log_head(), _with_ends(app, shown, "Roll log", "entry", lacks, by_evening=True)]


def log_cards(
    app: App,
    newest_first: Iterable[LogEntry],
    label: str,
    id_prefix: str,
    lacks: Sequence[Lacking] = (),
    *,
    by_evening: bool = False,
) -> h.Node:
    """Draw a window of these entries, with one card for each roll or attack.

    `lacks` says, once they have been read, why older ones are not among them.
    """
    shown = _window(app, newest_first)
    return _with_ends(app, shown, label, id_prefix, lacks, by_evening=by_evening)


def drawn_cards(
    app: App, shown: Iterable[Card], label: str, id_prefix: str, *, by_evening: bool = False
) -> h.Node:
    """Draw cards as a log, perhaps with a link to each evening above its cards."""
    today, words = today_text(app), vocabulary(app)

    def drawn(card: Card) -> h.Node:
        entries = tuple(line.entry for line in card)
        again = repeat_cost(app, main_entry(entries))
        return result_card(id_prefix, card[0].undone, today, words, again, *entries)

    parts: list[h.Node] = []
    for evening, group in groupby(shown, lambda card: evening_of(card[0].entry)):
        parts.append(by_evening and _evening_link(evening))
        parts.append([guarded(partial(drawn, each)) for each in group])
    # The first link stands outside, so that the log begins with its newest card.
    return [parts[:1], h.div(role="log", aria_label=label, aria_live="off")[parts[1:]]]


def _window(app: App, newest_first: Iterable[LogEntry]) -> list[Card]:
    """Read the cards that are to be drawn, and one more if there is one."""
    return list(islice(cards(newest_first), app.view.log_window + 1))


def _with_ends(
    app: App,
    shown: list[Card],
    label: str,
    id_prefix: str,
    lacks: Sequence[Lacking],
    *,
    by_evening: bool,
) -> h.Node:
    """Draw a window of cards, followed by the way to older ones or why there is none."""
    window = app.view.log_window
    return [
        drawn_cards(app, shown[:window], label, id_prefix, by_evening=by_evening),
        [archive_status(each, "some older rolls") for each in dict.fromkeys(lacks)],
        None if shown or lacks else empty("dices", "Nothing rolled yet. Every roll is kept here."),
        len(shown) > window and button("Show older rolls", call(controls.show_more_log), "wide"),
    ]


@cached_by_value
def _log_head() -> h.Node:
    return h.div(class_="log-head")[h.h2["Log"], link("Sessions", to("sessions"), "bare")]


@cached_by_value
def _evening_link(evening: str) -> h.Node:
    address = str(to("sessions", evening))
    return h.a(href=address, class_="evening-start")[evening_name(evening), icon("chevron-right")]

"""`#/sessions`: the active campaign's evenings, and the search of its log."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, controls
from tankards.app.handlers.campaign_log import this_evening
from tankards.app.route import to
from tankards.app.taps import call, with_input
from tankards.features.sessions import evening_screen, recaps, search
from tankards.features.sessions.search import Found, Search
from tankards.mechanics.field_types import MAX_NAME
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.evenings import is_evening
from tankards.model.scenes.evening import Evening
from tankards.ui.archive_status import archive_status
from tankards.ui.results.log import log_cards
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice_link
from tankards.ui.widgets.fields import entry_form
from tankards.ui.widgets.layout import empty, heading, hint, stack
from tankards.ui.widgets.progress import progress_bar
from tankards.ui.wording.evenings import evening_name

_FIRST_WORDS = 90  # characters of a recap, in the list


def screen(app: App) -> Screen:
    campaign, evening = campaigns.active(app), app.view.route.part(1)
    if is_evening(evening):
        return evening_screen.screen(app, campaign, evening)
    form = app.draft(Search)
    typed, submit = with_input(search.type_words), with_input(search.start, campaign.id)
    found = form.found
    if app.job and app.job.title == search.TITLE:
        below: h.Node = progress_bar(app.job)
    elif found and (found.campaign, found.viewer) == (campaign.id, app.viewer):
        below = _found(app, campaign, found)
    else:
        below = _every_evening(app, campaign)
    body = [
        heading("Sessions", campaign.name),
        entry_form("Search the log", form.typed, typed, submit, "Search", MAX_NAME),
        below,
    ]
    return Screen("Sessions", body, without_log=True)


def _every_evening(app: App, campaign: Campaign) -> h.Node:
    evenings, window = recaps.evenings(app, campaign), app.view.log_window
    if app.store.preferences.gm:  # who may write on an evening with no rolls
        evenings = sorted({*evenings, this_evening(app)}, reverse=True)
    if not evenings:
        return empty("scroll-text", "Each evening of play will be kept here, with its recap.")
    return [
        _links(app, campaign, evenings[:window]),
        len(evenings) > window
        and button("Show earlier evenings", call(controls.show_more_log), "wide"),
    ]


def _found(app: App, campaign: Campaign, found: Found) -> h.Node:
    is_nothing = not (found.evenings or found.entries)
    return stack(
        button("Show all evenings", call(search.type_words, "")),
        h.div(role="status")[is_nothing and hint(f"Nothing has “{found.words}”.")],
        [archive_status(each, "some older rolls") for each in found.lacks],
        bool(found.evenings) and [h.h2["In recaps"], _links(app, campaign, list(found.evenings))],
        bool(found.entries)
        and [
            h.h2["In the log"],
            log_cards(app, found.entries, "Found", "found", by_evening=True),
        ],
        found.is_cut and hint(f"These are the latest {search.MOST_FOUND}. Add a word for others."),
    )


def _links(app: App, campaign: Campaign, evenings: list[str]) -> h.Node:
    saved = recaps.received(app, campaign) | recaps.written(app, campaign)
    return stack(
        [
            choice_link(evening_name(each), _first_words(saved.get(each)), to("sessions", each))
            for each in evenings
        ]
    )


def _first_words(evening: Evening | None) -> str:
    text = " ".join((evening.words.strip() or evening.story).split()) if evening else ""
    return text if len(text) <= _FIRST_WORDS else f"{text[:_FIRST_WORDS].rsplit(' ', 1)[0]}…"

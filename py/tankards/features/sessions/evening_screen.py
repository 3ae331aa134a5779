"""`#/sessions/DATE`: one evening's recap and log."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls
from tankards.app.handlers.campaign_log import CampaignLog
from tankards.app.platform_requests import Copy
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.merging.conflicts import offers
from tankards.features.sessions import recaps, writing
from tankards.features.sessions.chat import markdown
from tankards.features.sessions.recaps import Recap
from tankards.model.basics.participants import GM
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.log import entries_seen_by
from tankards.model.scenes.evening import GM_ONLY, PLAYERS
from tankards.storage.saves.archive import Lacking
from tankards.ui.archive_status import archive_status
from tankards.ui.results.log import log_cards
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, link, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, hint, pair, stack
from tankards.ui.wording.evenings import evening_name


def screen(app: App, campaign: Campaign, evening: str) -> Screen:
    name = evening_name(evening)
    lacks: list[Lacking] = []
    seen = entries_seen_by(app.viewer, CampaignLog(app, campaign, evening).entries(lacks.append))
    log = log_cards(app, seen, "The evening's log", "evening", lacks)
    body = [
        heading(
            name, campaign.name, link([icon("chevron-left"), "Sessions"], to("sessions"), "bare")
        ),
        h.div(class_="evening")[
            stack(_recap(app, campaign, evening)), h.section(class_="stack")[h.h2["Log"], log]
        ],
    ]
    return Screen(name, body, without_log=True)


def _recap(app: App, campaign: Campaign, evening: str) -> h.Node:
    recap = recaps.recap_of(app, campaign, evening)
    saved, received = recap.saved, recaps.received(app, campaign).get(evening)
    if received and not app.store.evenings.get(saved.id):
        return _to_read(campaign, evening, received.words, received.story)
    lacking = [archive_status(each, "part of this evening") for each in dict.fromkeys(recap.lacks)]
    if app.store.preferences.gm and app.viewer is GM:
        return [lacking, _players_part(app, campaign, recap), _gms_part(app, campaign, recap)]
    return [lacking, _to_read(campaign, evening, saved.words, recap.players_story)]


def _to_read(campaign: Campaign, evening: str, *texts: str) -> h.Node:
    if not any(map(str.strip, texts)):
        return card("Recap", hint("None yet. The GM's comes at the live table."))
    copy = _copy("Copy for a chat", markdown(campaign.name, evening, texts))
    return card("Recap", _prose(*texts), copy)


def _players_part(app: App, campaign: Campaign, recap: Recap) -> h.Node:
    saved = recap.saved
    texts = saved.words, recap.players_story
    is_empty = not any(map(str.strip, texts))
    write = opens(call(writing.dialog, campaign.id, saved.day))
    return card(
        "Recap for the players",
        hint("Fights, finds and levels will show here.") if is_empty else _prose(*texts),
        offers(app, app.store.evenings, saved.id, f"texts/{PLAYERS}"),
        pair(
            button([icon("pencil"), "Write"], write, "main"),
            not is_empty
            and _copy("Copy for a chat", markdown(campaign.name, saved.day, texts), recap),
        ),
        not is_empty and app.brokers is not None and _delivery(app, campaign, recap),
    )


def _delivery(app: App, campaign: Campaign, recap: Recap) -> h.Node:
    """Say whether the players' phones get this recap, or offer to send it."""
    evening = recap.saved.day
    if evening not in recaps.evenings_sent(app, campaign):
        return hint("It is too long ago to be sent at the live table.")
    if recap.goes_to_players:
        return hint("Their phones get this whenever they are at your table.")
    return button("Send it at the live table", call(writing.share, campaign.id, evening), "bare")


def _gms_part(app: App, campaign: Campaign, recap: Recap) -> h.Node:
    saved = recap.saved
    untold = [each.whole for each in recap.passages if each.has_secrets or not each.is_told]
    conflicts = offers(app, app.store.evenings, saved.id, f"texts/{GM_ONLY}")
    if not (untold or saved.private_words.strip() or conflicts):
        return None
    whole = markdown(
        campaign.name, saved.day, (saved.words, recap.whole_story), saved.private_words
    )
    return card(
        [icon("lock"), writing.LABELS[GM_ONLY]],
        _prose(saved.private_words, *untold),
        conflicts,
        _copy("Copy with your secrets", whole, recap),
        css_class="private",
    )


def _prose(*texts: str) -> h.Node:
    paragraphs = (each.strip() for text in texts for each in text.split("\n\n"))
    return h.div(class_="recap")[[h.p[each] for each in paragraphs if each]]


def _copy(label: str, text: str, recap: Recap | None = None) -> h.Node:
    is_waiting = recap and Lacking.WAITING in recap.lacks
    return button(
        [icon("copy"), label],
        call(controls.ask_platform, Copy(text)),
        disabled_reason="Part of the evening is still being fetched." if is_waiting else None,
    )

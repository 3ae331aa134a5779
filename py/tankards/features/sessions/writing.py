"""The dialog in which the GM writes on an evening, and picks what the players get."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, controls
from tankards.app.handlers.saving import backup_reminders
from tankards.app.history import Change
from tankards.app.taps import call, with_input
from tankards.features.sessions import recaps
from tankards.features.sessions.story import Passage
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.basics.limits import require_length
from tankards.model.basics.participants import GM
from tankards.model.scenes.evening import GM_ONLY, PLAYERS, Evening, evening_id
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, toggle
from tankards.ui.widgets.fields import text_area
from tankards.ui.wording.evenings import evening_name

LABELS = {PLAYERS: "For the players", GM_ONLY: "Only for you"}


def dialog(app: App, campaign_id: str, evening: str) -> Dialog:
    if app.viewer is not GM:
        raise IllegalMove("Players can see this screen.")
    recap = recaps.recap_of(app, campaigns.required(app, campaign_id), evening)
    choices = [_choice(recap.saved, each) for each in recap.passages if each.for_players]
    body = [
        _field(recap.saved, PLAYERS, rows=5),
        choices and h.fieldset(class_="passages")[h.legend["They also get"], choices],
        _field(recap.saved, GM_ONLY, rows=3),
        button("Done", call(controls.close_dialog), "main"),
    ]
    return Dialog(evening_name(evening), body)


def share(app: App, campaign_id: str, evening: str) -> None:
    """Have live tables send the recap of an evening that was played without one."""
    _change(app, campaign_id, evening, "Send the recap", lambda it: replace(it, shared=True))


def _field(saved: Evening, reader: str, rows: int) -> h.Node:
    typed = with_input(_write, saved.campaign, saved.day, reader)
    return text_area(LABELS[reader], saved.texts.get(reader, ""), typed, rows)


def _choice(saved: Evening, passage: Passage) -> h.Node:
    return toggle(
        passage.for_players,
        passage.is_told,
        lambda on: call(_tell, saved.campaign, saved.day, passage.entries, on),
    )


def _write(app: App, campaign_id: str, evening: str, reader: str, text: str) -> None:
    require_length(LABELS[reader], text, MAX_TEXT)

    def with_text(saved: Evening) -> Evening:
        shared = saved.shared or (reader == PLAYERS and bool(text.strip()))
        return replace(saved, texts={**saved.texts, reader: text}, shared=shared)

    _change(app, campaign_id, evening, "Write the recap", with_text, reader)


def _tell(app: App, campaign_id: str, evening: str, entries: tuple[str, ...], on: bool) -> None:
    def with_choice(saved: Evening) -> Evening:
        return replace(saved, told={**saved.told, **dict.fromkeys(entries, on)})

    _change(app, campaign_id, evening, "Change what the recap tells", with_choice)


def _change(
    app: App,
    campaign_id: str,
    evening: str,
    label: str,
    changed: Callable[[Evening], Evening],
    merge_key: Hashable = None,
) -> None:
    repository, its_id = app.store.evenings, evening_id(campaign_id, evening)
    repository.reload(its_id)
    if repository.is_damaged(its_id):
        raise IllegalMove("The saved recap cannot be opened, and is not written over.")
    # From a blank one, so that undo does not delete what has been written elsewhere since.
    before = recaps.saved(app, campaign_id, evening)
    change = Change(repository, its_id, before, changed(before))
    app.commit(label, change, merge_key=merge_key and (its_id, merge_key))
    backup_reminders.start(app)

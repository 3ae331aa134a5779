"""Keeps the recaps that the GM's device sends. None of it is a step of undo."""

from tankards.app.app import App
from tankards.live.recaps import SentRecaps
from tankards.model.invariants import broken_invariants
from tankards.model.rolls.evenings import is_evening
from tankards.model.scenes.evening import PLAYERS, Evening, evening_id
from tankards.storage.converter import from_data
from tankards.storage.exchange.exports import require
from tankards.ui.wording.evenings import evening_name


def take(app: App, data: object) -> None:
    """Save each recap in place of its earlier version, or raise `Unreadable`."""
    sent, repository = from_data(data, SentRecaps), app.store.evenings
    require(broken_invariants(sent))
    for recap in (each for each in sent.recaps if is_evening(each.day)):
        its_id = evening_id(sent.campaign, recap.day, received=True)
        held = repository.reload(its_id)
        texts = {PLAYERS: recap.words}
        new = Evening(its_id, sent.campaign, recap.day, texts, received=True, story=recap.story)
        if new != held and (held or recap.words or recap.story):
            repository.put(its_id, new)
            if recap.words and not (held and held.words):
                app.say(f"The GM's recap of {evening_name(recap.day)} is under Sessions.")

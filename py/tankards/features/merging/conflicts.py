"""Offering the other value of a conflict, in a line, until someone chooses or writes again."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any

import htpy as h

from tankards.app.app import App
from tankards.app.history import merge_change
from tankards.app.taps import Tap, call
from tankards.features.merging.wording import change_lines
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.basics.limits import require_length
from tankards.model.character.state import Character
from tankards.model.invariants import broken_invariants
from tankards.storage.merging.dots import is_by_gm, is_by_site
from tankards.storage.merging.replica import Conflict, Replica
from tankards.storage.saves.replicas import Replicas
from tankards.ui.widgets.buttons import button
from tankards.ui.wording.words import health_text

_TEXTS = {
    "profile.gear": "other gear",
    "profile.notes": "other notes",
    "notes": "other private notes",
    "text": "another text",
    "texts/players": "other words for the players",
    "texts/gm": "other private words",
    "note": "another table note",
}


def offers(app: App, repository: Replicas[Any], document_id: str, path: str = "") -> h.Node:
    """Draw a line for each value that was written apart from the one in use, or those at `path`."""
    replica = repository.replica(document_id)
    if replica is None:
        return None
    return [
        _offer(app, repository, replica, each)
        for each in replica.conflicts
        if path in ("", each.path)
    ]


def _offer(
    app: App, repository: Replicas[Any], replica: Replica[Any], conflict: Conflict
) -> h.Node:
    document, path = replica.document, conflict.path
    other = replica.layout.changed(document, {path: conflict.value})
    who = _writer(app, repository, document, conflict)
    if path in _TEXTS:
        said: h.Node = [
            f"{who} had {_TEXTS[path]}: ",
            h.span(class_="written")[f"“{conflict.value}”"],
        ]
    elif (
        isinstance(other, Character)
        and other.health != document.health
        and other.profile is document.profile
    ):
        said = f"{who} had {health_text(other)} Health."
    elif lines := change_lines(app, document, other):
        said = f"{who} had it otherwise. {'; '.join(lines)}."
    else:
        return None

    def chooses(choice: _Choice) -> Tap:
        return call(_choose, repository, document.id, conflict.path, conflict.dot, choice)

    return h.div(class_="notice calm offer screen-only")[
        h.p[said],
        button("Use that", chooses(_Choice.OTHER)),
        path in _TEXTS and button("Keep both", chooses(_Choice.BOTH)),
        button("Keep this", chooses(_Choice.IN_USE)),
    ]


class _Choice(Enum):
    IN_USE = auto()
    OTHER = auto()
    BOTH = auto()  # of two texts


def _writer(app: App, repository: Replicas[Any], document: Any, conflict: Conflict) -> str:
    if repository.wrote(document.id, conflict):
        return "This device"
    if is_by_site(conflict.dot):
        return "The site's copy"
    if is_by_gm(conflict.dot) == app.store.preferences.gm:
        return "Another device"
    return "The GM's device" if is_by_gm(conflict.dot) else "The player's device"


def _choose(
    app: App, repository: Replicas[Any], document_id: str, path: str, dot: str, choice: _Choice
) -> None:
    repository.reload(document_id)
    held = repository.replica(document_id)
    conflict = (
        next((each for each in held.conflicts if (each.path, each.dot) == (path, dot)), None)
        if held
        else None
    )
    if not (held and conflict):
        raise IllegalMove("That has been settled already.")
    document = held.document
    if choice is _Choice.OTHER:
        document = held.layout.changed(document, {path: conflict.value})
    elif choice is _Choice.BOTH:
        both = "\n\n".join(filter(None, (held.layout.values(document)[path], conflict.value)))
        require_length("The two together", both, MAX_TEXT)
        document = held.layout.changed(document, {path: both})
    if problems := broken_invariants(document):
        raise IllegalMove(f"That no longer fits: {problems[0]}")
    settled = repository.rewritten(held, document, [path])
    # Any third value stays on offer.
    rest = (
        each
        for each in held.dots.others
        if each.path == path and each.value not in ("", _text_of(held, dot, path))
    )
    dots = replace(settled.dots, others=(*settled.dots.others, *rest))
    settled = Replica(settled.document, dots)
    app.commit("Choose between two versions", merge_change(repository, settled))
    app.say("That is settled.", undo=True)


def _text_of(replica: Replica[Any], dot: str, path: str) -> str:
    """Return a value that is on offer, as the text in which it is stored."""
    return next(each.value for each in replica.dots.others if (each.path, each.dot) == (path, dot))

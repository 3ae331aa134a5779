"""What an arrival will change, as a list to read or, where it has no dots, to pick from."""

from dataclasses import dataclass
from typing import Any

import htpy as h

from tankards.app.app import App
from tankards.app.history import Change, Merge
from tankards.features.merging.arrivals import Arrival
from tankards.features.merging.wording import change_lines
from tankards.storage.merging.documents import completed, layout_of
from tankards.ui.widgets.buttons import button, toggle
from tankards.ui.widgets.layout import hint
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.words import counted


@dataclass(frozen=True)
class Picks:
    """The choices that were switched from how they start, each as an arrival's key and a path."""

    switched: frozenset[tuple[str, str]] = frozenset()


def picked(app: App, arrival: Arrival[Any]) -> set[str]:
    """Return the paths that are to be taken from an arrival that has no dots."""
    return arrival.additions ^ {
        path for key, path in app.draft(Picks).switched if key == arrival.key
    }


def told(app: App, arrival: Arrival[Any], changes: list[Change]) -> h.Node:
    """Draw what an arrival does to the document that is here. Nothing, if it changes nothing."""
    change, *copies = changes
    if change.before is None:
        return None
    if choices := _choices(app, arrival):
        return choices
    lines = change_lines(app, change.before, change.after)
    lines += [f"The other fight is kept as {each.after.name}" for each in copies]
    if isinstance(change, Merge) and change.replica_before and change.replica_after:
        new = [
            it for it in change.replica_after.conflicts if it not in change.replica_before.conflicts
        ]
        if new and not copies:
            both = f"Both sides changed {counted(len(new), 'thing')}"
            lines.append(f"{both}: the later value stands, and the other is offered")
    return lines and h.ul(class_="told")[[h.li[each] for each in lines]]


def _choices(app: App, arrival: Arrival[Any]) -> h.Node:
    held, chosen, switched = arrival.held, picked(app, arrival), app.draft(Picks).switched
    if held is None:
        return None
    layout, sent = layout_of(arrival.document), arrival.document

    def option(path: str, value: object) -> h.Node:
        lines = change_lines(app, held, completed(layout.changed(held, {path: value}), held, sent))
        switches = sets(Picks(switched ^ {(arrival.key, path)}))
        return lines and toggle("; ".join(lines), path in chosen, lambda _: switches)

    options = [it for each in arrival.choices.items() if (it := option(*each))]
    if not options:
        return None
    rest = {(arrival.key, path) for path in arrival.choices if path not in chosen}
    return [
        hint("It does not say which side is newer. Tick what to take from it."),
        h.div(class_="stack picks")[options],
        bool(rest) and button("Tick them all", sets(Picks(switched ^ rest)), "quiet"),
    ]

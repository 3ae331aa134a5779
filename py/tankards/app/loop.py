"""The app itself: runs a tap, saves what it changed, and logs what was rolled."""

import os
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, cast

from tankards.app.device import Device
from tankards.app.errands import Errand
from tankards.app.history import Change, History, Step
from tankards.app.route import Route
from tankards.app.taps import Tap
from tankards.app.view import Asking, Message, View
from tankards.mechanics.dice import Dice, FairDice, ScriptedDice
from tankards.mechanics.errors import OutOfFaces, RulesError
from tankards.storage.errors import Unreadable
from tankards.storage.store import Store
from tankards.table.campaign import Campaign
from tankards.table.log import Entry
from tankards.table.pack import Pack
from tankards.table.records import Record, Scribe

T = TypeVar("T")


class App:
    """A handler rolls all its dice before it commits, so one that is refused changes nothing."""

    def __init__(
        self,
        store: Store,
        hosted: Sequence[Campaign | Pack],
        *,
        dice: Dice | None = None,
        clock: Callable[[], float] = time.time,
        saving: bool = True,
        address: str = "",
    ) -> None:
        self.store = store
        self.hosted = {each.id: each for each in hosted if isinstance(each, Campaign)}
        self.packs = {each.id: each for each in hosted if isinstance(each, Pack)}
        self.dice = dice or FairDice()
        self.clock = clock
        self.saving = saving
        self.address = address  # of the site, for links
        self.device = Device()
        self.view = View()
        self.history = History()
        self.errands: list[Errand] = []
        self.scribe = Scribe(self.dice)

    def run(self, tap: Tap) -> None:
        self.show(message=None)
        self.attempt(tap, ())
        self.store.save_again()

    def attempt(self, tap: Tap, given: tuple[tuple[int, int], ...]) -> None:
        """With the player's own dice, a tap that lacks a face asks for it and is tried again."""
        before = self.view
        own = self.store.preferences.own_dice
        self.scribe = Scribe(ScriptedDice(face for _, face in given) if own else self.dice)
        try:
            tap(self)
        except OutOfFaces as need:
            self.view = replace(before, asking=Asking(tap, given, need.sides, need.why, need.whose))
        except (RulesError, Unreadable) as refusal:
            self.view = replace(before, message=Message(str(refusal), error=True))

    def commit(
        self, label: str, *changes: Change, run: Hashable = None, character: str = ""
    ) -> None:
        """Save the changes and log what the scribe took down, as one step of undo."""
        if not self.scribe.records and all(each.before == each.after for each in changes):
            return
        for change in changes:
            if change.after is not change.before:
                change.shelf.put(change.id, change.after)
        last = self.history.continued_by(run, changes)
        entries = self.log(character, amends=last.entries[-1] if last and last.entries else "")
        self.history.push(Step(label, changes, tuple(entry.id for entry in entries), run))

    def log(self, character: str = "", amends: str = "") -> tuple[Entry, ...]:
        """Write down what the scribe holds, and put it in the result tray."""
        entries = tuple(self.entry(record, character, amends) for record in self.scribe.records)
        self.scribe.records.clear()
        self.store.log.append(entries)
        if entries:
            self.show(shown=entries)
        return entries

    def entry(self, record: Record, character: str = "", amends: str = "") -> Entry:
        at = int(self.clock())
        return Entry(
            new_id(), at, record.who, record.what, record.result, character, amends, record.secret
        )

    def show(self, **changes: Any) -> None:
        self.view = replace(self.view, **changes)

    def say(self, text: str, *, undo: bool = False) -> None:
        self.show(message=Message(text, undo=undo))

    def go(self, route: Route) -> None:
        """Options set for one place never follow to another."""
        if route.path != self.view.route.path:
            self.show(dialog=None, asking=None, drafts={}, shown=())
        self.show(route=route)

    def prefer(self, **changes: Any) -> None:
        self.store.preferences = replace(self.store.preferences, **changes)

    def draft(self, kind: type[T]) -> T:
        return cast(T, self.view.drafts.get(kind) or _blank(cast(Hashable, kind)))

    def set_draft(self, draft: object) -> None:
        self.show(drafts={**self.view.drafts, type(draft): draft})

    def clear_draft(self, kind: type) -> None:
        self.show(drafts={each: d for each, d in self.view.drafts.items() if each is not kind})


def new_id() -> str:
    # From the system, like the dice: a restored memory image must not repeat ids.
    return os.urandom(6).hex()


@cache
def _blank(kind: Callable[[], object]) -> object:
    """One object for each untouched form, so that views remembered by identity are reused."""
    return kind()

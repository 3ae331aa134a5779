"""The app itself: runs a tap, saves what it changed, and logs what was rolled."""

import os
import time
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from typing import TypeVar, cast

from tankards.app.device import Device, RoomChecks
from tankards.app.history import Change, History, Merge, UndoStep
from tankards.app.job import Job
from tankards.app.linking import Linking
from tankards.app.live_table import Brokers, LiveTable
from tankards.app.parts import DOWNLOADING, PartDownloads, PartMissing, why_not_downloaded
from tankards.app.platform_requests import LoadPart, PlatformRequest
from tankards.app.route import Route, screen_to_reopen
from tankards.app.saved_undo import SavedUndo
from tankards.app.shrinking import Cover, Shrink, cannot_cover, leave_as_it_is
from tankards.app.taps import Tap, TapTable, with_input
from tankards.app.view import Entered, Message, PendingDie, View
from tankards.mechanics.dice import Dice, FairDice, ScriptedDice
from tankards.mechanics.errors import OutOfFaces, RulesError
from tankards.model.basics.participants import GM, ONLOOKER, Participant
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.pack import Pack
from tankards.model.encounter.saved_characters import is_fighting
from tankards.model.rolls.evenings import evening_at
from tankards.model.rolls.log import LogEntry, numbered
from tankards.model.rolls.recorder import Record, Recorder
from tankards.storage.errors import Unreadable
from tankards.storage.saves.store import Store

T = TypeVar("T")

SLICE_SECONDS = 0.03


class App:
    """The state of one open page: its saves, its view, its undo history and its dice.

    A handler rolls all its dice before it commits, so one that is refused changes nothing.
    """

    def __init__(
        self,
        store: Store,
        hosted: Sequence[Campaign | Pack],
        *,
        dice: Dice | None = None,
        clock: Callable[[], float] = time.time,
        saving: bool = True,
        address: str = "",
        upload_page: str = "",
        bases: Sequence[str] = (),
    ) -> None:
        self.store = store
        self.hosted = {each.id: each for each in hosted if isinstance(each, Campaign)}
        self.packs = {each.id: each for each in hosted if isinstance(each, Pack)}
        self.hosted_content: Mapping[str, Content] = {**self.packs, **self.hosted}
        self.dice = dice or FairDice()
        self.clock = clock
        store.author.clock = lambda: self.clock()
        store.campaigns.follow_site(self.hosted)
        self.saving = saving
        self.address = address  # of the site, for links
        self.upload_page = upload_page  # where a file is added to the site, if the build was told
        self.bases = bases  # the names of those that the site keeps for short links
        self.fetched: dict[str, object] = {}  # by path, what came of asking the site for a file
        self.device = Device()
        self.room = RoomChecks()
        self.shrink: Shrink = leave_as_it_is
        self.cover: Cover = cannot_cover
        self.sync_in: Callable[[float], None] = lambda _: None  # the live table, in so many seconds
        self.live = LiveTable()
        self.television: LiveTable | None = None  # while a television window is open
        self.linking = Linking()
        self.brokers: Brokers | None = None  # of a site that offers the live table
        self.downloads = PartDownloads()
        self.view = View()
        self.history = History()
        self.saved_undo = SavedUndo(store, self.history)
        self.taps = TapTable()
        self.platform_requests: list[PlatformRequest] = []
        self.job: Job | None = None
        self.slice_seconds = SLICE_SECONDS  # how long a job works before the page has its turn
        self.recorder = Recorder(self.dice)
        self.just_rolled = False  # the last tap rolled dice, which only then may be seen to fall
        self._last_handler: object = None

    @property
    def viewer(self) -> Participant:
        """Whom the screen is drawn for: the GM, or an onlooker while players can see it."""
        return ONLOOKER if self.store.preferences.shared_screen else GM

    @property
    def table(self) -> LiveTable:
        """Where rolls and handouts go: to the live table, through any television window."""
        return self.television if self.television and not self.live.is_a_players else self.live

    @property
    def stays_awake(self) -> bool:
        """Whether the screen is to be kept on."""
        return self.store.preferences.keep_awake or self.table.keeps_awake

    @property
    def fight_in_view(self) -> str:
        """The id of the encounter on screen, if any. Undo and redo then offer only its steps."""
        match self.view.route.path:
            case ("combat", encounter_id) if self.store.encounters.get(encounter_id):
                return encounter_id
        return ""

    @property
    def chosen_campaign(self) -> Campaign | None:
        """The campaign last used, or None on a device where none has been picked or played yet."""
        return self.last_used_campaign() if self.store.preferences.campaigns else None

    def last_used_campaign(
        self, wanted: Callable[[Campaign], bool] = lambda _: True
    ) -> Campaign | None:
        """Find the campaign last used among the wanted ones, or failing that the site's first."""
        found = map(self.store.campaigns.in_use, (*self.store.preferences.campaigns, *self.hosted))
        return next((each for each in found if each and wanted(each)), None)

    def next_undo(self) -> UndoStep | None:
        """Return the step that Undo would take back, first loading a fight's saved one."""
        fight = self.fight_in_view
        if fight and not self.history.next_undo(fight):
            self.saved_undo.restore_next(fight)
        return self.history.next_undo(fight)

    def run(self, tap: Tap) -> None:
        """Run a tap from the page, then try again to save whatever did not fit."""
        self.view.message = None
        if tap.handler != self._last_handler:
            self.history.end_burst()
        self._last_handler = tap.handler
        self.attempt(tap, ())
        self.store.save_again()

    def attempt(self, tap: Tap, given: tuple[tuple[int, int], ...]) -> None:
        """Run a tap with the physical dice `given` so far, each as its sides and its face.

        A tap that lacks a face asks for it, and is attempted again. One that is refused leaves the
        view as it was, with the reason as its message. One that lacks a part of the code waits.
        """
        before = copy(self.view)
        own = self.store.preferences.own_dice
        self.recorder = Recorder(
            ScriptedDice(face for _, face in given) if own else self.dice, new_id()
        )
        self.just_rolled = False
        try:
            tap(self)
            self.just_rolled = self.recorder.gave_dice and not self.view.pending_die
        except OutOfFaces as need:
            self.view = replace(
                before, pending_die=PendingDie(tap, given, need.sides, need.why, need.whose)
            )
        except (RulesError, Unreadable) as refusal:
            self.view = replace(before, message=Message(str(refusal), error=True))
        except PartMissing as missing:
            self.view = replace(before, message=Message(DOWNLOADING))
            self.downloads.tap = tap
            then = with_input(App._attempt_waiting, tap, self.view.route)
            self.platform_requests.append(LoadPart(missing.part, then))

    def _attempt_waiting(self, tap: Tap, route: Route, downloaded: bool) -> None:
        """Run a tap whose part has come, once, and only on the screen where it was made."""
        if tap != self.downloads.tap:
            return
        self.downloads.tap = None
        if not downloaded:
            self.refuse(why_not_downloaded(self.device))
        elif route.path == self.view.route.path:
            self.attempt(tap, ())

    def commit(
        self,
        label: str,
        *changes: Change,
        merge_key: Hashable = None,
        character: str = "",
        amends: str = "",
        id_prefix: str = "",
    ) -> None:
        """Save the changes and log the recorder's records, as one step of undo.

        A `merge_key` names one stepper or field. A quick burst of commits with it makes one step.
        `amends` is the id of a log entry that the records stand in for.
        """
        if not self.recorder.records and not any(each.is_noticeable for each in changes):
            for change in changes:
                if isinstance(change, Merge):  # what a copy has seen counts, though nothing differs
                    change.save()
            return
        for change in changes:
            change.save()
            if change.after is not change.before:
                self.view.close_left_dialogs()
        now = self.clock()
        last = self.history.continued_by(merge_key, changes, now)
        amends = last.entries[-1] if last and last.entries else amends
        entries = self.log(character, amends, id_prefix)
        logged = tuple(entry.id for entry in entries)
        step = UndoStep(label, changes, logged, self._fight_of(changes), merge_key is not None)
        self.history.push(step, merge_key, now)

    def _fight_of(self, changes: tuple[Change, ...]) -> str:
        """The id of the encounter that these changes are about, or else of the one on screen.

        A change to a character whom a running fight has changed is a step of that fight, wherever
        it was made: the fight's own step can be undone only after it.
        """
        fights = [each for each in changes if each.repository is self.store.encounters]
        if len(fights) == 1 and fights[0] is changes[0]:
            return fights[0].id
        sheets = [it.id for it in changes if it.repository is self.store.characters]
        if self.fight_in_view or not sheets or any(isinstance(it, Merge) for it in changes):
            return self.fight_in_view
        for fight in self.store.encounters.all():
            fighters = {each for each in sheets if is_fighting(each, fight)}
            follows = any(each.id == fight.id for each in fights)  # as when someone falls
            if fighters and (follows or fighters & self.saved_undo.characters_changed(fight.id)):
                return fight.id
        return ""

    def log(
        self, character: str = "", amends: str = "", id_prefix: str = ""
    ) -> tuple[LogEntry, ...]:
        """Move the recorder's records to the log, and show them in the result tray.

        With `id_prefix` their ids are numbered from it, so that two devices arrive at the same.
        """
        entries = tuple(self.entry(record, character, amends) for record in self.recorder.records)
        entries = numbered(entries, id_prefix) if id_prefix else entries
        self.recorder.records.clear()
        if entries:
            entries = self.add_to_log(entries)
            self.view.show(entries)
        return entries

    def add_to_log(self, entries: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
        """Give entries that were made here their audiences, save them, and send them to those."""
        entries = self.save_in_log(self.table.with_audiences(entries))
        self.table.send(entries)
        return entries

    def save_in_log(self, entries: Iterable[LogEntry], campaign: str = "") -> tuple[LogEntry, ...]:
        """Log each entry under its fight's campaign, or else the one given, or the chosen one.

        One that another device made keeps the evening that it has.
        """

        def placed(entry: LogEntry) -> LogEntry:
            fight = self.store.encounters.get(entry.encounter) if entry.encounter else None
            wanted = fight.campaign if fight else campaign
            home = (wanted and self.store.campaigns.in_use(wanted)) or self.chosen_campaign
            evening = entry.evening or evening_at(entry.at, next(self.store.log.recent(), None))
            return replace(entry, campaign=home.id if home else "", evening=evening)

        saved = tuple(map(placed, entries))
        self.store.log.append(saved)
        return saved

    def entry(self, record: Record, character: str = "", amends: str = "") -> LogEntry:
        """Make a log entry from a record, with a new id and the time."""
        at = int(self.clock())
        return LogEntry(
            new_id(),
            at,
            record.who,
            record.what,
            record.result,
            record.character or character,
            amends,
            record.secret,
            record.hidden,
            record.move,
            record.encounter,
            record.emblem,
        )

    def say(self, text: str, *, undo: bool = False) -> None:
        """Show a message until the next tap, with an Undo button if asked."""
        self.view.message = Message(text, undo=undo)

    def refuse(self, reason: str) -> None:
        """Show an error until the next tap. It is for a refusal that comes after its tap ended."""
        self.view.message = Message(reason, error=True)

    def go(self, route: Route) -> None:
        """Move to an address. A new path starts afresh: no dialog, blank forms, an empty tray."""
        if route.path != self.view.route.path:
            view = self.view
            view.entered, view.meaning = Entered(), None
            view.left = {key: each for key, each in view.left.items() if key[0] != route.path}
            if path := screen_to_reopen(route):
                self.store.preferences = replace(self.store.preferences, last_screen=path)
        self.view.route = route

    def draft(self, kind: type[T]) -> T:
        """Return what has been entered in the form of this type, or a blank form."""
        return cast(T, self.view.drafts.get(kind) or _blank(cast(Hashable, kind)))

    def set_draft(self, draft: object) -> None:
        """Keep what has been entered in a form, in place of the last draft of its type."""
        self.view.drafts = {**self.view.drafts, type(draft): draft}

    def clear_draft(self, kind: type) -> None:
        self.view.drafts = {each: d for each, d in self.view.drafts.items() if each is not kind}


def new_id() -> str:
    # From the system, like the dice: a restored memory image must not repeat ids.
    return os.urandom(6).hex()


@cache
def _blank(kind: Callable[[], object]) -> object:
    """Return the same blank draft each time, so that views cached by identity are reused."""
    return kind()

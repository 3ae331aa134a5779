"""What the GM's device holds of its table: the seats, their sheets, and the shared log."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.live_table import Brokers
from tankards.features.live.devices.connection import Connection
from tankards.live import messages
from tankards.live.messages import SheetCopy
from tankards.live.published import published_entries
from tankards.live.saves import GmTable, Saved, Seat
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Undone
from tankards.storage.exchange.invitation import Invitation


class GmState(Connection):
    """The GM's connection with its table. `table` is saved before anything is sent."""

    def __init__(self, app: App, brokers: Brokers, table: GmTable) -> None:
        super().__init__(app, brokers, table.epoch)
        self._saved = Saved(app.store, GmTable)
        self.table = replace(table, epoch=self.epoch)
        self.sheets: dict[str, SheetCopy] = {}  # the latest from each device

    @property
    def invitation(self) -> Invitation | None:
        return Invitation(self.table.secret, self.key) if self.key else None

    @property
    def seats(self) -> list[Seat]:
        return [each for each in self.table.seats if not each.left]

    @property
    def encounter(self) -> Encounter | None:
        """The fight that the players see."""
        encounter = self.app.store.encounters.get(self.table.fight)
        return encounter if encounter and encounter.is_on else None

    def seat(self, device: str) -> Seat | None:
        return next((each for each in self.table.seats if each.device == device), None)

    def put_seat(self, seat: Seat) -> None:
        if seat != self.seat(seat.device):
            seats = {each.device: each for each in (*self.table.seats, seat)}
            self.table = replace(self.table, seats=tuple(seats.values()))

    def is_seated(self, character_id: str) -> bool:
        return any(each.character == character_id != "" for each in self.seats)

    def save(self) -> None:
        self._saved.write(self.table)

    def share(self, entries: tuple[LogEntry, ...], *, with_numbers: bool = False) -> None:
        """Add entries to the log that the players get."""
        shared = (*self.table.log, *published_entries(entries, with_numbers=with_numbers))
        log = tuple({each.id: each for each in shared}.values())[-messages.SHARED_LOG :]
        self.table = replace(self.table, log=log)

    def share_log(self) -> None:
        """Share those of this device's new entries that the players are meant to see."""
        if self.last_logged == self.table.logged_to:
            return
        encounter = self.app.store.encounters.get(self.table.fight)
        for entry in self.logged_since(self.table.logged_to):
            if entry.encounter:
                if encounter and entry.encounter == encounter.id:
                    self.share((entry,), with_numbers=encounter.shows_numbers)
            elif self._is_public(entry):
                self.share((replace(entry, who=entry.who or "The GM"),))
        self.table = replace(self.table, logged_to=self.last_logged)

    def _is_public(self, entry: LogEntry) -> bool:
        """Outside a fight the GM's entries are secret, unless they are about a player or a roll."""
        if isinstance(entry.result, Undone):
            return any(each.id in entry.result.entries for each in self.table.log)
        if entry.amends:
            return any(entry.amends in (each.id, each.amends) for each in self.table.log)
        about_player = any(each.character == entry.character != "" for each in self.seats)
        return about_player or self.table.shows_rolls

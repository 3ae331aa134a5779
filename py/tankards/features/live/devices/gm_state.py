"""What the GM's device holds of its table: the seats, their sheets, and the shared log."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import publishing, scenes
from tankards.app.live_table import Brokers
from tankards.features.live.devices.connection import Connection
from tankards.live import messages
from tankards.live.messages import SentTap, SheetCopy
from tankards.live.saves import GmTable, Saved, Seat
from tankards.live.shared import Shared
from tankards.model.asking.call import RollCall
from tankards.model.character.state import Character
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.log import LogEntry
from tankards.storage.exchange.invitation import Invitation


class GmState(Connection):
    """The GM's connection with its table. `table` is saved before anything is sent."""

    def __init__(self, app: App, brokers: Brokers, table: GmTable) -> None:
        super().__init__(app, brokers, table.epoch)
        self._saved = Saved(app.store, GmTable)
        self.table = replace(table, epoch=self.epoch)
        self.sheets: dict[str, SheetCopy] = {}  # the latest from each device
        self.asked_for: dict[str, str] = {}  # by device, the id of a character that it wants
        self.declined: set[tuple[str, str]] = set()  # such requests that the GM has put aside
        self.players_tap: SentTap | None = None  # while one is being played
        self.call_read = ""  # the id of a call whose every answer has been on the screen
        self.fight_sent = self.encounter.id if self.encounter else ""  # in the last state

    @property
    def keeps_awake(self) -> bool:
        return True  # the table stalls while this device sleeps

    @property
    def shared(self) -> Shared:
        table = self.table
        return Shared(table.campaign, table.fight, table.log, table.shows_rolls)

    @property
    def seated(self) -> list[Character]:
        played = (each.character for each in self.seats if each.character)
        return list(filter(None, map(self.app.store.characters.get, played)))

    @property
    def invitation(self) -> Invitation | None:
        return Invitation(self.table.secret, self.key, self.table.own_broker) if self.key else None

    @property
    def campaign_id(self) -> str:
        return self.table.campaign

    @property
    def seats(self) -> list[Seat]:
        return [each for each in self.table.seats if not each.left]

    @property
    def encounter(self) -> Encounter | None:
        """The fight that the players see."""
        return publishing.running_fight(self.app, self.shared)

    @property
    def call(self) -> RollCall | None:
        return scenes.of(self.app, self.campaign_id).call

    @property
    def away(self) -> frozenset[str]:
        return frozenset(it.character for it in self.seats if it.device not in self.here) - {""}

    def seat(self, device: str) -> Seat | None:
        return next((each for each in self.table.seats if each.device == device), None)

    def wanted_by(self, seat: Seat) -> Character | None:
        """Return the character of another seat that a device with none has asked for."""
        wanted = self.asked_for.get(seat.device, "")
        is_open = not seat.character and self.is_seated(wanted)
        return self.app.store.characters.get(wanted) if is_open else None

    def put_seat(self, seat: Seat) -> None:
        if seat != self.seat(seat.device):
            seats = {each.device: each for each in (*self.table.seats, seat)}
            self.table = replace(self.table, seats=tuple(seats.values()))

    def is_seated(self, character_id: str) -> bool:
        return any(each.character == character_id != "" for each in self.seats)

    def save(self) -> None:
        call = self.call if self.table.is_open and self.call and self.call.waiting else None
        self._saved.write(replace(self.table, call=call))

    def follow_the_fight(self) -> None:
        """Make the table's fight the one that the GM is playing, or else has in view."""
        fight = publishing.fight_to_follow(self.app, self.shared)
        if fight != self.table.fight:
            self.table = replace(self.table, fight=fight)

    def show_rolls(self, on: bool) -> None:
        self.table = replace(self.table, shows_rolls=on)

    def with_audiences(self, entries: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
        party = {each.character for each in self.seats if each.character}
        is_secret = self.players_tap.for_gm if self.players_tap else None
        return publishing.with_audiences(
            self.app, self.shared, entries, party, self.fight_sent, is_secret
        )

    def send(self, entries: tuple[LogEntry, ...]) -> None:
        self.table = replace(self.table, log=self.shared.log_with(entries, messages.SHARED_LOG))

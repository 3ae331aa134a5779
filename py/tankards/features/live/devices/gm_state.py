"""What the GM's device holds of its table: the seats, their sheets, and the shared log."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import scenes
from tankards.app.live_table import Brokers
from tankards.features.live.devices.connection import Connection
from tankards.live import audience, messages
from tankards.live.audience import Occasion
from tankards.live.messages import SentTap, SheetCopy
from tankards.live.published import published_entries
from tankards.live.saves import GmTable, Saved, Seat
from tankards.model.asking.call import RollCall
from tankards.model.basics.participants import Role
from tankards.model.character.state import Character
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.log import Audience, LogEntry
from tankards.storage.exchange.invitation import Invitation


class GmState(Connection):
    """The GM's connection with its table. `table` is saved before anything is sent."""

    keeps_awake = True  # the table stalls while this device sleeps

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
        encounter = self.app.store.encounters.get(self.table.fight)
        return encounter if encounter and encounter.is_on else None

    @property
    def call(self) -> RollCall | None:
        return scenes.of(self.app, self.campaign_id).call

    @property
    def away(self) -> frozenset[str]:
        return frozenset(it.character for it in self.seats if it.device not in self.here) - {""}

    def seat(self, device: str) -> Seat | None:
        return next((each for each in self.table.seats if each.device == device), None)

    def wanted_by(self, seat: Seat) -> Character | None:
        """Give the character of another seat that a device with none has asked for."""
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
        self._saved.write(self.table)

    def follow_the_fight(self) -> None:
        """Make the table's fight the one that the GM is playing, or else has in view."""
        app, table = self.app, self.table
        in_view = app.store.encounters.get(app.fight_in_view)
        if in_view and in_view.is_on and in_view.campaign == table.campaign:
            played = app.history.done and app.history.done[-1].fight == in_view.id
            if in_view.id != table.fight and (played or not self.encounter):
                self.table = replace(table, fight=in_view.id)

    def with_audiences(self, entries: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
        shown = {each.id for each in self.table.log}
        earlier = [
            replace(each, audience=Audience.TABLE)  # the GM has shown it since
            if each.audience is Audience.DEVICE and each.id in shown
            else each
            for each in self.latest_entries()
        ]
        tap = self.players_tap
        occasion = Occasion(
            Role.PLAYER if tap else Role.GM,
            tap.for_gm if tap else not self.table.shows_rolls,
            {each.character for each in self.seats if each.character},
            self._fight_seen_of(entries),
            earlier,
            self.call.id if self.call else "",
        )
        given = audience.with_audiences(entries, occasion)
        return tuple(replace(each, read_only=each.audience is Audience.GM) for each in given)

    def send(self, entries: tuple[LogEntry, ...]) -> None:
        shared = (*self.table.log, *published_entries(entries))
        log = tuple({each.id: each for each in shared}.values())[-messages.SHARED_LOG :]
        self.table = replace(self.table, log=log)

    def _fight_seen_of(self, entries: tuple[LogEntry, ...]) -> Encounter | None:
        """Give the fight that a tap was made in, if the players saw it before or see it after."""
        app = self.app
        fight = app.store.encounters.get(next((it.encounter for it in entries if it.encounter), ""))
        if fight is None or fight.id == self.fight_sent:
            return fight
        is_played = fight.id in (self.table.fight, app.fight_in_view)
        return (
            fight if is_played and fight.is_on and fight.campaign == self.table.campaign else None
        )

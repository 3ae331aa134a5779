"""The GM's device at a live table: it takes the players' taps, and tells everyone the state."""

from dataclasses import replace
from operator import is_

from tankards.app.app import App
from tankards.app.handlers import campaigns, scenes
from tankards.app.live_table import Brokers
from tankards.features.giving import deliveries
from tankards.features.live.devices import (
    gm_calls,
    gm_following,
    gm_order_rolls,
    gm_sheets,
    gm_taps,
    sheets,
)
from tankards.features.live.devices.gm_campaign import CampaignSender
from tankards.features.live.devices.gm_handouts import HandoutSender
from tankards.features.live.devices.gm_map import MapCopier
from tankards.features.live.devices.gm_pictures import PictureSender
from tankards.features.live.devices.gm_recaps import RecapSender
from tankards.features.live.devices.gm_state import GmState
from tankards.live import messages, reading, wire
from tankards.live.messages import (
    Member,
    Outbox,
    PrivateNotice,
    SecretCheck,
    SheetCopy,
    TableState,
    TableStatus,
)
from tankards.live.published import published_fight, without_secret_checks
from tankards.live.saves import GmTable, Seat
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.memo import memo
from tankards.model.content.campaign import STARTERS
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.encounter.visibility import SeenFight
from tankards.model.scenes.seen_party import party_member
from tankards.model.scenes.seen_people import MAX_IN_SCENE, seen_person
from tankards.storage.exchange.invitation import new_key

MOST_SEATS = 4 * messages.MAX_DEVICES  # those that were left count too

_published_fight = memo(published_fight)


class GmDevice(GmState):
    """The table as the GM's device runs it.

    `unsent` says why the fight or a character could not go to the players.
    """

    def __init__(self, app: App, brokers: Brokers, table: GmTable) -> None:
        super().__init__(app, brokers, table)
        self.unsent: dict[str, str] = {}
        self._outboxes: dict[str, Outbox] = {}
        self._new_sheets: set[str] = set()
        self.campaign_sender = CampaignSender(self)
        self._handout_sender = HandoutSender(self)
        self._picture_sender = PictureSender(self)
        self._map_copier = MapCopier(self)
        self._recap_sender = RecapSender(self)
        self._notices: dict[str, tuple[tuple[object, ...], PrivateNotice]] = {}
        gm_calls.take_over_saved(self)
        self.save()
        self.open(self.table)

    @property
    def members(self) -> tuple[Member, ...]:
        return tuple(map(self._member, self.seats))

    @property
    def showing(self) -> str:
        return self._handout_sender.up

    def take(self, sender: str, topic: str, envelope: wire.Envelope, private: bool) -> None:
        seat = self.seat(sender) or Seat(sender, left=True)
        last = {messages.OUTBOX: seat.outbox_revision, messages.SHEET: seat.sheet_revision}
        if not private or topic not in last or envelope.revision < last[topic]:
            return
        self.versions[sender] = envelope.version
        if envelope.version != wire.VERSION:
            return
        if topic == messages.OUTBOX:
            outbox = reading.read_outbox(envelope.data())
            if outbox.left:  # its sender has gone, and cannot clear it
                for each in envelope.topics(messages.OUTBOX):
                    self.transport.erase(each, sender)
            if not (outbox.left and seat.left) and self._admits(seat):
                self._outboxes[sender] = outbox
                self.campaign_sender.digests_held[sender] = outbox.campaign_digest
                self._picture_sender.lacking[sender] = outbox.pictures_lacking
                self.asked_for[sender] = outbox.asks_for
                self.put_seat(replace(seat, outbox_revision=envelope.revision, left=False))
        elif self._admits(seat):
            self.sheets[sender] = reading.read_sheet(envelope.data())
            self._new_sheets.add(sender)
            self.put_seat(replace(seat, sheet_revision=envelope.revision))

    def sync(self) -> None:
        if not self.is_current:
            return
        self._follow_the_campaign()
        self.follow_the_fight()
        gm_calls.end_if_done(self)
        self.fight_sent = self.encounter.id if self.encounter else ""
        self._sync_sheets()
        if self._outboxes:
            for device in list(self._outboxes):
                self._take_outbox(device)
            self._sync_sheets()
        deliveries.deliver(self.app, [each.character for each in self.seats])
        if self.encounter:
            gm_following.follow_health(self.app, self.encounter)
        gm_order_rolls.count(self)
        self.save()
        self.campaign_sender.sync()
        self._recap_sender.sync()
        fight = self.encounter and with_characters(self.encounter, self.app.store.characters.get)
        seen = _published_fight(fight) if fight else None
        public = without_secret_checks(seen, self.latest_entries) if seen else None
        for seat in self.seats:
            self._publish_notice(seat, _secret_check(seat, seen, public))
        self._publish_state(TableStatus.FULL if self._is_full else TableStatus.OPEN, public)
        self._sync_pictures()

    def replace_invitation(self, without: str = "") -> None:
        """Move to a new secret, and tell it to every device but the one that is removed."""
        if not self.brokers:
            raise IllegalMove("No broker is connected, so the players cannot be told yet.")
        seats = tuple(each for each in self.table.seats if each.device != without)
        self.table = replace(self.table, secret=new_key(), seats=seats)
        self.save()
        for seat in self.seats:
            notice = PrivateNotice(self.table.secret)
            self.publish(messages.PRIVATE + seat.device, notice, seat.device)
        for topic in (messages.CAMPAIGN, messages.SHOWING, messages.PICTURE, messages.RECAPS):
            self.withdraw(topic)
        self.withdraw(messages.PRIVATE + without)
        self.publish(messages.STATE, TableState(TableStatus.REPLACED))
        for held in (self.sheets, self._outboxes):
            held.pop(without, None)
        self.open(self.table)

    def close(self) -> None:
        """Tell the players, and clear the brokers. The same invitation can be opened again.

        If a device is away, the news stays on the brokers for it, and nothing else does.
        """
        seats = tuple(replace(each, on_trial="") for each in self.table.seats)
        self.table = replace(self.table, is_open=False, log=(), seats=seats)
        self.save()
        self.publish(messages.STATE, TableState(TableStatus.CLOSED))
        someone_is_away = any(each.device not in self.here for each in self.seats)
        self.end(erase=True, keep=messages.STATE if someone_is_away else "")

    @property
    def _is_full(self) -> bool:
        return len(self.seats) >= messages.MAX_DEVICES

    def _admits(self, seat: Seat) -> bool:
        """Whether there is room for a device. One that is away with no character makes way."""
        if seat.left and self._is_full:
            idle = (it for it in self.seats if not it.character and it.device not in self.here)
            if not (gone := next(idle, None)):
                return False
            self.put_seat(replace(gone, left=True))
        if self.seat(seat.device) is None and len(self.table.seats) >= MOST_SEATS:
            oldest = next(each for each in self.table.seats if each.left)
            seats = tuple(each for each in self.table.seats if each is not oldest)
            self.table = replace(self.table, seats=seats)
            self.sheets.pop(oldest.device, None)
        return True

    def _follow_the_campaign(self) -> None:
        """Move the table to the copy of an edited starter, or from a campaign that is gone."""
        app, table = self.app, self.table
        if table.campaign in STARTERS or not campaigns.find(app, table.campaign):
            active = campaigns.active(app)
            if active.based_on == table.campaign or not campaigns.find(app, table.campaign):
                self.table = replace(table, campaign=active.id)

    def _sync_pictures(self) -> None:
        copier = self._map_copier
        copier.sync()
        offered = self._handout_sender.sync(copier.copy, copier.pictures)
        self._picture_sender.sync(offered, copier.copy)

    def _sync_sheets(self) -> None:
        for seat in self.seats:
            sheet, copy = (
                self.sheets.get(seat.device),
                self.app.store.characters.get(seat.character),
            )
            if sheet and (seat.device in self._new_sheets or copy is None):
                self._new_sheets.discard(seat.device)
                gm_sheets.take_sheet(self, seat, sheet)

    def _take_outbox(self, device: str) -> None:
        seat, outbox = self.seat(device), self._outboxes[device]
        sheet = self.sheets.get(device, SheetCopy())
        offered = sheet.sent.character.id if sheet.sent else ""
        if seat and outbox.character not in ("", seat.character, offered) and not outbox.left:
            return  # its character is still on the way
        del self._outboxes[device]
        for tap in outbox.taps:
            if (seat := self.seat(device)) and tap.number > seat.taken:
                gm_taps.take(self, seat, tap)
                self.save()
        if outbox.left and (seat := self.seat(device)):
            last = outbox.last_sheet.sent if outbox.last_sheet else None
            if last and last.character.id == seat.character:
                sheets.take_in(self.app, last)
            deliveries.deliver(self.app, [seat.character])
            self.put_seat(replace(gm_sheets.vacated(seat), left=True))
            self.sheets.pop(device, None)

    def _member(self, seat: Seat) -> Member:
        character, sheet = (
            self.app.store.characters.get(seat.character),
            self.sheets.get(seat.device),
        )
        wanted = sheet.sent.character if sheet and sheet.sent and not seat.character else None
        wanted = wanted or self.wanted_by(seat)
        named = character or wanted
        return Member(
            seat.device,
            seat.character,
            named.name if named else "",
            seat.device in self.here,
            seat.taken,
            seat.refusal,
            wanted is not None,
        )

    def _publish_state(self, standing: TableStatus, seen: SeenFight | None) -> None:
        table = self.table
        there = scenes.people_in(self.app, table.campaign)[:MAX_IN_SCENE]
        state = TableState(
            standing,
            table.campaign,
            self.members,
            seen,
            table.log,
            gm_calls.for_players(self),
            self.campaign_sender.digest,
            tracks=scenes.of(self.app, table.campaign).shown_tracks,
            people=tuple(map(seen_person, there)),
            party=tuple(map(party_member, self.seated)),
        )
        self.unsent.pop(messages.STATE, None)
        for smaller in (state, replace(state, log=()), replace(state, log=(), fight=None)):
            try:
                return self.publish(messages.STATE, smaller)
            except wire.TooLarge as cause:
                what = "log" if smaller.log else "fight"
                self.unsent[messages.STATE] = f"The {what} is too large for the players. {cause}"
        return None

    def _publish_notice(self, seat: Seat, check: SecretCheck | None) -> None:
        replica = self.app.store.characters.replica(seat.character)
        made_from = (replica and replica.dots, self.sheets.get(seat.device), seat.handed)
        last = self._notices.get(seat.device)
        if last is None or not all(map(is_, last[0], made_from)):
            last = self._notices[seat.device] = made_from, gm_sheets.notice_for(self, seat)
        topic = messages.PRIVATE + seat.device
        self.unsent.pop(topic, None)
        if replica is None:
            self.withdraw(topic)
            return
        try:
            self.publish(topic, replace(last[1], check=check), seat.device, in_pieces=True)
        except wire.TooLarge as cause:
            self.unsent[topic] = f"{replica.document.name} is too large to be sent. {cause}"


def _secret_check(
    seat: Seat, seen: SeenFight | None, public: SeenFight | None
) -> SecretCheck | None:
    """Return the open check that a seat's player is making, if the public fight lacks it."""
    who = seen.encounter.played_by(seat.character) if seen else None
    if who and who.is_live and who.turn.move and public and who.id in public.secret_checks:
        return SecretCheck(who.turn.move, seat.taken)
    return None

"""A player's device at a live table: it sends its character and taps, and follows the GM's."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from tankards.app.app import App, new_id
from tankards.app.live_table import Brokers
from tankards.features.live.devices import player_fight, player_recaps, player_saves, sheets
from tankards.features.live.devices.player_handouts import HandoutReceiver
from tankards.features.live.devices.player_joining import PlayerJoining
from tankards.live import messages, reading, wire
from tankards.live.messages import Member, Outbox, SentTap, SheetCopy, TableStatus
from tankards.live.published import with_own_check
from tankards.live.saves import PlayerTable
from tankards.mechanics.moves import Move
from tankards.model.asking.call import card_of
from tankards.model.basics.participants import Participant
from tankards.model.character.commands import CharacterCommand
from tankards.model.encounter.commands import EncounterCommand
from tankards.model.encounter.visibility import SeenFight
from tankards.model.rolls.log import Audience, LogEntry, cards
from tankards.model.rolls.results import Noted, Undone
from tankards.model.scenes.aiming import AimedMove
from tankards.model.scenes.handout import EVENING_SECONDS
from tankards.model.scenes.seen_people import SeenPerson
from tankards.storage.errors import Unreadable

_SPARE = 10  # of the places for waiting taps, which rolls leave free for a fight


class PlayerDevice(PlayerJoining):
    """The table as a player's device or a television follows it.

    `unsent` says why the character could not go to the GM.
    """

    def __init__(self, app: App, brokers: Brokers, table: PlayerTable) -> None:
        super().__init__(app, brokers, table)
        self.unsent = ""
        self._reader = reading.StateReader()
        self._campaign_revision = self._showing_revision = self._recaps_revision = 0
        self._handouts = HandoutReceiver(self)
        self._to_send: list[LogEntry] = []
        self._public_state: messages.TableState | None = None
        # Its open secret check, by the number of the tap that left it so.
        self._checks: dict[int, Move] = {}
        self._logged: set[str] | None = None
        self._seen_by_gm: Mapping[str, int] = {}
        self.save()
        self.connect(only_listens=table.state_revision > 0 and not table.is_open)

    @property
    def gm_is_older(self) -> bool:
        return self.table.gm_key in self.older

    def fight(self, encounter_id: str) -> tuple[SeenFight, Participant] | None:
        prediction = self.prediction
        if prediction is None or prediction.seen.encounter.id != encounter_id:
            return None
        return prediction.seen, self.participant

    def give(self, commands: Sequence[EncounterCommand]) -> None:
        player_fight.give(self, commands)

    def plays_live(self, character_id: str) -> bool:
        return character_id == self.table.character and self.combatant is not None

    def is_fighting(self, character_id: str) -> bool:
        prediction = self.prediction
        return bool(prediction and prediction.seen.encounter.played_by(character_id))

    def takes_over(self, character_id: str, commands: Sequence[CharacterCommand]) -> bool:
        return self.plays_live(character_id) and player_fight.from_sheet(self, commands)

    def send(self, entries: tuple[LogEntry, ...]) -> None:
        self._to_send += (each for each in entries if each.audience is not Audience.DEVICE)

    def people_for(self, character_id: str) -> tuple[SeenPerson, ...] | None:
        if not (self.table.is_open and character_id == self.table.character):
            return None
        return self.state.people if self.state and self.participant.character else ()

    def companions_of(self, character_id: str) -> tuple[SeenPerson, ...] | None:
        if self.people_for(character_id) is None:
            return None
        members = self.state.members if self.state and self.participant.character else ()
        others = (each for each in members if each.character not in ("", character_id))
        return tuple(SeenPerson(each.character, each.name) for each in others)

    def why_not_send(self) -> str | None:
        is_full = len(self.table.taps) >= messages.MAX_WAITING - _SPARE
        return "Too many are waiting for the GM's device." if is_full else None

    def aim(self, aimed: AimedMove) -> None:
        self.send_log(aimed=aimed)

    def send_log(self, call: str = "", aimed: AimedMove | None = None) -> None:
        """Queue the entries of the last tap for the GM's device, as the answer to any `call`."""
        table, entries = self.table, self._to_send[-messages.MAX_PER_TAP :]
        self._to_send = []
        if not ((entries or aimed) and table.is_open):
            return
        try:
            if reason := self.why_not_send():
                raise wire.TooLarge(reason)
            sent = SentTap(new_id(), entries=tuple(entries), call=call, aimed=aimed)
            self.queue(replace(sent, for_gm=table.rolls_for_gm))
        except wire.TooLarge as cause:
            self.app.say(f"That roll stays on this device. {cause}")

    def sync(self) -> None:
        if not self.is_current:
            return
        player_saves.take_seat(self)
        if self.table.asks_for and self.character:
            self.table = replace(self.table, asks_for="")
        self._drop_outdated_rolls()
        self.send_log()
        self._handouts.sync()
        self.save()
        # Nothing is written to a table that is not known to be open, so a closed one stays clear.
        if self.only_listens:
            return
        if self.newer or self.gm_is_older or (self.state and self.table.is_open):
            self._publish_sheet()
            outbox = Outbox(
                self.table.character if self._is_sent else "",
                self.table.taps,
                campaign_digest=self.campaign_digest,
                asks_for=self.table.asks_for,
                pictures_lacking=self._handouts.pictures_lacking,
            )
            self.publish(messages.OUTBOX, outbox, self.table.gm_key)

    def _drop_outdated_rolls(self) -> None:
        """Keep an earlier evening's rolls out of this one."""
        if 0 < self.table.tapped_at < self.app.clock() - EVENING_SECONDS and self._drop_rolls():
            self.app.say("Your last evening's rolls never reached the GM, and stay in your log.")

    def _drop_rolls(self) -> bool:
        """Stop sending the taps that only tell of rolls, and say whether there were any.

        Any other waits until the GM's device applies it, or says why it cannot.
        """
        waiting = self.table.taps
        kept = tuple(each for each in waiting if not _is_only_rolls(each))
        if kept != waiting:
            self.table = replace(self.table, taps=kept)
        return kept != waiting

    def leave(self) -> None:
        """Tell the GM's device, and stop rejoining. The character stays as it last was.

        At an open table the message stays on the brokers, since the GM's device may be asleep.
        """
        was_open = self.table.is_open
        self.withdraw(messages.SHEET)
        self.transport.erase(messages.SHEET)  # even if an earlier connection wrote it
        for last in (self._sheet(), None):
            with suppress(wire.TooLarge):
                self.publish(
                    messages.OUTBOX,
                    Outbox(left=True, last_sheet=last),
                    self.table.gm_key,
                    in_pieces=True,
                )
                break
        player_saves.store_turn(self, None)
        self.table = replace(self.table, joined=False, is_open=False, taps=())
        self.save()
        self.end(erase=not was_open)

    def take(self, sender: str, topic: str, envelope: wire.Envelope, private: bool) -> None:
        table = self.table
        last = {
            messages.STATE: table.state_revision,
            messages.CAMPAIGN: self._campaign_revision,
            messages.RECAPS: self._recaps_revision,
            messages.SHOWING: self._showing_revision,
            messages.PICTURE: 0,  # its id says what it is
            messages.PRIVATE + self.key: table.notice_revision,
        }
        if sender != table.gm_key or topic not in last:
            return
        if envelope.revision < last[topic]:
            if topic == messages.STATE and self.state is None:
                self.try_other_invitation(is_wrong=True)
            return
        if topic == messages.STATE:
            readable = envelope.version == wire.VERSION
            state = self._reader.read(envelope.data()) if readable else None
            self.versions[sender] = envelope.version
            self.table = replace(table, state_revision=envelope.revision)
            self._public_state, self.is_vacant = state, False
            self._follow(self._with_own_check(state))
        elif envelope.version != wire.VERSION:
            return
        elif topic == messages.CAMPAIGN:
            player_saves.take_campaign(self.app, envelope.data())
            self._campaign_revision = envelope.revision
            if envelope.pieces > 1:
                revision = self.campaign.revision if self.campaign else 0
                self.table = replace(
                    self.table, campaign_digest=envelope.digest, campaign_revision=revision
                )
        elif topic == messages.SHOWING:
            self._handouts.take(reading.read_showing(envelope.data()))
            self._showing_revision = envelope.revision
        elif topic == messages.PICTURE:
            self._handouts.take_picture(reading.read_picture(envelope.data()))
        elif topic == messages.RECAPS:
            if not table.watching:  # a television may be one of the GM's own linked devices
                player_recaps.take(self.app, envelope.data())
            self._recaps_revision = envelope.revision
        elif private:
            self._take_notice(reading.read_notice(envelope.data()), envelope.revision)
        self.save()

    def _take_notice(self, notice: messages.PrivateNotice, revision: int) -> None:
        is_new, self._seen_by_gm = revision > self.table.notice_revision, notice.sheet.seen
        self.table = replace(self.table, notice_revision=revision)
        if sent := notice.sheet.sent:
            player_saves.take_sheet(self, sent, is_handed_over=notice.is_handed_over and is_new)
        if check := notice.check:
            taken = self.member.taken if self.member else 0
            kept = {number: each for number, each in self._checks.items() if number >= taken}
            self._checks = kept | {check.taken: check.move}
            if self._public_state:
                self._follow(self._with_own_check(self._public_state))
        if notice.secret and is_new:
            self.table = replace(self.table, secret=notice.secret)
            self.state = self._public_state = None
            self.save()
            self.withdraw(messages.OUTBOX)
            self.withdraw(messages.SHEET)
            self.connect()

    def _with_own_check(self, state: messages.TableState | None) -> messages.TableState | None:
        """Join the state and this player's secret check, which arrive apart and in either order."""
        member = state.member(self.key) if state else None
        if state and state.fight and member and (move := self._checks.get(member.taken)):
            return replace(state, fight=with_own_check(state.fight, move))
        return state

    def _follow(self, state: messages.TableState | None) -> None:
        """Take in the GM's state: what it acknowledges, logs and does to this character."""
        waited_for = player_fight.waits_for(self)
        known_or_full = self.member or (self.state and self.state.status is TableStatus.FULL)
        self.state, self.on_its_own = state, False
        is_open = state is None or state.status in (TableStatus.OPEN, TableStatus.FULL)
        if is_open and self.only_listens:
            self.connect()
        if state is None:
            return
        if state.status is not TableStatus.REPLACED:
            self.table = replace(self.table, other_invitation=None)
        self.table = replace(self.table, is_open=is_open)
        if state.status is TableStatus.CLOSED:
            self._drop_rolls()
            player_saves.store_turn(self, None)
            self.wait_for_opening()
        if not is_open:
            return
        sent = [each.text for each in self.table.taps]
        if member := self.member:
            self._acknowledge(member)
            sheets.set_is_copy(self.app, self.participant.character, False)
        elif known_or_full and state.status is TableStatus.OPEN:  # there is room to come in again
            self.sheet_of = None
            self.withdraw(messages.SHEET)
            self.withdraw(messages.OUTBOX)
        player_saves.store_turn(self, state.fight)
        self._log(state.log, sent)
        if player_fight.waits_for(self) not in (None, waited_for):
            self._handouts.make_way()
        player_fight.alert(self, waited_for)

    def _acknowledge(self, member: Member) -> None:
        table, refusal = self.table, member.refusal
        if refusal and table.refusal_told < refusal.number <= table.taps_made:
            self.app.refuse(f"Your last tap did not count. {refusal.reason}")
            self.app.view.shown = ()
            table = replace(table, refusal_told=refusal.number, answered="")
        waiting = tuple(each for each in table.taps if each.number > member.taken)
        self.table = replace(table, taps=waiting, taps_made=max(table.taps_made, member.taken))

    def _log(self, shared: tuple[LogEntry, ...], sent: list[str]) -> None:
        """Log the table's new entries. `sent` are the taps that were waiting until now."""
        log = self.app.store.log
        known = self._logged is not None
        if self._logged is None:
            self._logged = {each.id for each in self.latest_entries()}
        self._logged |= {each.id for each in islice(log.newest_first(), messages.SHARED_LOG)}
        new = tuple(
            replace(each, audience=Audience.TABLE, read_only=True)
            for each in shared
            if each.id not in self._logged
        )
        if not new:
            return
        self._logged |= {each.id for each in new}
        self.app.save_in_log(new, self.campaign_id)
        if known:  # what happened before the page was opened is no news
            self._show(new[-1], sent)
            self._show_outcome(new)

    def _show(self, last: LogEntry, sent: list[str]) -> None:
        """Put the log's newest card in the tray, on the table's screen or if it is one's own."""
        view = self.app.view
        if isinstance(last.result, Undone):
            view.shown = tuple(each for each in view.shown if each.id not in last.result.entries)
            return
        card = tuple(line.entry for line in next(cards(self.app.store.log.newest_first()), ()))
        own = any(last.id.partition("-")[0] in text for text in sent)
        rolled = any(not isinstance(each.result, Noted) for each in card)
        if rolled and (own or view.route.part(0) == "table"):
            view.show(card)

    def _show_outcome(self, new: tuple[LogEntry, ...]) -> None:
        """Add to the tray what has come of this player's answer to a call for a roll."""
        view, card = self.app.view, card_of(self.table.answered, self.table.character)
        if outcome := tuple(it for it in new if it.move == card and it not in view.shown):
            view.show((*view.shown, *outcome))

    @property
    def _is_sent(self) -> bool:
        return self.character is not None and not self.unsent

    def _sheet(self) -> SheetCopy:
        replica = self.app.store.characters.replica(self.table.character)
        return sheets.sheet_copy(self.app, replica, self._seen_by_gm) if replica else SheetCopy()

    def _publish_sheet(self) -> None:
        replica = self.app.store.characters.replica(self.table.character)
        made_from = (replica and replica.dots, self.campaign, self._seen_by_gm)
        if self.sheet_of == made_from:
            return
        self.sheet_of, self.unsent = made_from, ""
        try:
            self.publish(messages.SHEET, self._sheet(), self.table.gm_key, in_pieces=True)
        except wire.TooLarge as cause:
            self.unsent = f"This character is too large for the table. {cause}"
            self.publish(messages.SHEET, SheetCopy(), self.table.gm_key)


def _is_only_rolls(waiting: messages.NumberedTap) -> bool:
    """Whether a tap only tells the table of rolls. One that is damaged is the GM's to refuse."""
    with suppress(Unreadable):
        tap = reading.read_tap(waiting.text)
        return not (tap.commands or tap.call or tap.aimed)
    return False

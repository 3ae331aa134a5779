"""What a player's device holds of a table: the GM's last state, and its own waiting taps."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.live_table import Brokers
from tankards.features.live.devices.connection import Connection
from tankards.live import audience, messages, reading, wire
from tankards.live.audience import Occasion
from tankards.live.messages import Member, NumberedTap, Outbox, SentTap, moment_of
from tankards.live.prediction import Prediction, predict
from tankards.live.saves import PlayerTable, Saved
from tankards.mechanics.dice import ScriptedDice
from tankards.mechanics.errors import IllegalMove, RulesError
from tankards.model.asking.call import RollCall
from tankards.model.basics.participants import Participant, Role
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.encounter.commands import EncounterCommand
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.visibility import SeenFight
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.recorder import Recorder
from tankards.storage.converter import to_data, to_json
from tankards.storage.errors import Unreadable

if TYPE_CHECKING:
    from tankards.features.television.moments import Moments


class PlayerState(Connection):
    """A player's connection with its table. `state` is the GM's last, and is never saved."""

    is_a_players = True

    def __init__(self, app: App, brokers: Brokers, table: PlayerTable) -> None:
        super().__init__(app, brokers, table.epoch)
        self._saved = Saved(app.store, PlayerTable)
        self.table = replace(table, epoch=self.epoch)
        self.state: messages.TableState | None = None
        self.shown = messages.Showing()  # likewise
        self.on_its_own = False  # the player has put the fight aside until the GM is heard again
        # While a character is being picked or made for the table, the ids that are not it.
        self.not_picked: set[str] | None = None
        self.rolled_unasked = ""  # the id of the last move for which this device rolled by itself
        self.moments: Moments | None = None  # while it is a television
        self._prediction: Prediction | None = None
        self._predicted_from: tuple[object, Participant, tuple[NumberedTap, ...]] | None = None

    @property
    def keeps_awake(self) -> bool:
        return self.table.watching and self.table.is_open

    @property
    def character(self) -> Character | None:
        return self.app.store.characters.get(self.table.character)

    @property
    def campaign_id(self) -> str:
        return self.state.campaign if self.state else ""

    @property
    def campaign(self) -> Campaign | None:
        """The table's campaign, once it is on this device."""
        return campaigns.find(self.app, self.state.campaign) if self.state else None

    @property
    def campaign_digest(self) -> int:
        """The digest of the last campaign that came in pieces, or 0 if it is no longer here."""
        table, campaign = self.table, self.campaign
        is_held = campaign and campaign.revision >= table.campaign_revision
        return table.campaign_digest if is_held else 0

    @property
    def campaign_progress(self) -> tuple[int, int] | None:
        """While a large campaign is on its way: how many pieces have come, and of how many."""
        if self.state is None or self.state.campaign_digest in (0, self.campaign_digest):
            return None
        return self.pieces.progress(self.table.gm_key, messages.CAMPAIGN)

    @property
    def showing(self) -> str:
        return self.shown.up if self.table.is_open else ""

    def map_picture(self, encounter_id: str) -> str:
        copies = self.shown.map
        ids = copies.ids if copies and copies.fight == encounter_id else ()
        return next(filter(self.app.store.pictures.has, ids), "")

    def sends_handout(self, handout_id: str) -> bool:
        return self.table.is_open and any(each.id == handout_id for each in self.shown.handouts)

    @property
    def member(self) -> Member | None:
        return self.state.member(self.key) if self.state else None

    @property
    def participant(self) -> Participant:
        """Whom this device plays, as far as the GM's agrees."""
        member = self.member
        seated = member is not None and member.character == self.table.character
        return Participant(Role.PLAYER, self.table.character if seated else "")

    @property
    def gm_is_here(self) -> bool:
        return bool(self.brokers) and self.table.gm_key in self.here

    @property
    def prediction(self) -> Prediction | None:
        """The GM's fight with this device's waiting taps applied."""
        seen, made = self._seen, self._predicted_from
        if seen is None or self.on_its_own:
            return None
        if not (made and made[0] is seen and made[1:] == (self.participant, self.table.taps)):
            self.keep_prediction(self._replayed(seen))
        return self._prediction

    @property
    def combatant(self) -> Combatant | None:
        """The combatant that this device plays live."""
        prediction = self.prediction
        who = prediction and prediction.seen.encounter.played_by(self.participant.character)
        return who if who and who.is_live else None

    @property
    def call(self) -> RollCall | None:
        """The GM's call for a roll, if it waits for this player."""
        call = self.state.call if self.state else None
        asked = (
            call and call.id != self.table.answered and call.waits_for(self.participant.character)
        )
        return call if asked else None

    def just_picked(self) -> Character | None:
        """Return the character that the picker's tap has led to, once its sheet is open."""
        route, others = self.app.view.route, self.not_picked
        if others is None or route.path[:2] == ("characters", "new"):
            return None
        self.not_picked = None
        is_open = route.part(0) == "characters" and route.part(1) not in others
        return self.app.store.characters.get(route.part(1)) if is_open else None

    def save(self) -> None:
        self._saved.write(self.table)

    def with_audiences(self, entries: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
        table, prediction = self.table, self.prediction
        occasion = Occasion(
            Role.PLAYER,
            table.rolls_for_gm,
            {table.character} - {""},
            prediction.seen.encounter if prediction else None,
            self.latest_entries(),
        )
        return audience.with_audiences(entries, occasion) if table.is_open else entries

    def queue(self, tap: SentTap) -> NumberedTap:
        """Save a tap, to be sent until the GM's device acknowledges it."""
        table = self.table
        if len(table.taps) >= messages.MAX_WAITING:
            raise IllegalMove(f"{len(table.taps)} taps are waiting for the GM's device already.")
        numbered = NumberedTap(table.taps_made + 1, to_json(to_data(tap)))
        wire.pack(Outbox(table.character, (*table.taps, numbered)), 0)
        taps, now = (*table.taps, numbered), int(self.app.clock())
        self.table = replace(table, taps=taps, taps_made=numbered.number, tapped_at=now)
        self.save()
        return numbered

    def predict(
        self, before: Prediction, commands: Sequence[EncounterCommand], recorder: Recorder
    ) -> Prediction:
        context = EncounterContext(campaigns.of(self.app, before.seen.encounter), recorder)
        return predict(before, self.participant, commands, context)

    def keep_prediction(self, prediction: Prediction) -> None:
        """Note the prediction for the state and the waiting taps as they now are."""
        self._predicted_from = self._seen, self.participant, self.table.taps
        self._prediction = prediction

    @property
    def _seen(self) -> SeenFight | None:
        return self.state.fight if self.state else None

    def _replayed(self, seen: SeenFight) -> Prediction:
        who, own = seen.encounter.played_by(self.participant.character), self.character
        if not (who and own):
            return Prediction(seen)
        with_content = seen.encounter.updated(replace(who, cached_content=own.cached_content))
        prediction = Prediction(
            replace(seen, encounter=with_content), waits=who.id in seen.secret_checks
        )
        for each in self.table.taps:
            with suppress(RulesError, Unreadable):  # the GM's device will refuse it too
                tap = reading.read_tap(each.text)
                if tap.commands and tap.moment == moment_of(seen, who):
                    recorder = Recorder(ScriptedDice(tap.faces), tap.id)
                    prediction = self.predict(prediction, tap.commands, recorder)
        return prediction

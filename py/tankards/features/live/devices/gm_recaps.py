"""Sends the players' part of the latest recaps from the GM's device."""

from tankards.app.handlers import campaigns
from tankards.features.live.devices.gm_state import GmState
from tankards.features.sessions import recaps
from tankards.live import messages
from tankards.live.recaps import SentRecap, SentRecaps
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.content.campaign import Campaign
from tankards.storage.saves.archive import Lacking


class RecapSender:
    """Keeps the recaps on the brokers, and makes them anew only when one may have changed."""

    def __init__(self, gm: GmState) -> None:
        self._gm = gm
        self._made_from: object = None
        self._message: SentRecaps | None = None

    def sync(self) -> None:
        app = self._gm.app
        campaign = campaigns.find(app, self._gm.table.campaign)
        is_writing = app.view.route.part(0) == "sessions" and app.view.dialog
        if campaign and any(each.device in self._gm.here for each in self._gm.seats):
            recaps.note_players(app, campaign)
        if campaign and not is_writing:
            self._prepare(campaign)
        if self._message and self._message.recaps:
            self._gm.publish(messages.RECAPS, self._message, in_pieces=True)
        else:
            self._gm.withdraw(messages.RECAPS)

    def _prepare(self, campaign: Campaign) -> None:
        app = self._gm.app
        version = campaign.id, recaps.version(app)
        if version == self._made_from:
            return
        every = [recaps.recap_of(app, campaign, it) for it in recaps.evenings_sent(app, campaign)]
        if any(Lacking.WAITING in each.lacks for each in every):
            return  # the archive's answer leads here again
        sent = tuple(
            SentRecap(each.saved.day, each.saved.words.strip(), each.players_story[:MAX_TEXT])
            for each in every
            # Part of a story must not replace the whole one that a player may have.
            if each.goes_to_players and not each.lacks
        )
        self._made_from, self._message = version, SentRecaps(campaign.id, sent)

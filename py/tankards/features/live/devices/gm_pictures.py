"""Sends pictures from the GM's device to the players who lack them."""

from collections.abc import Sequence

from tankards.features.live.devices.gm_state import GmState
from tankards.live import messages, wire
from tankards.live.transport import MAX_PAYLOAD
from tankards.model.basics.pictures import MAX_JPEG, Picture
from tankards.storage.saves.archive import Lacking

_MOST_PIECES = MAX_JPEG // MAX_PAYLOAD + 2
_RETRY_SECONDS = 10  # after the archive has failed to give a picture


class PictureSender:
    """Keeps one picture at a time on the brokers, for as long as a device that is here lacks it."""

    def __init__(self, gm: GmState) -> None:
        self.lacking: dict[str, Sequence[str]] = {}  # by device, as its last outbox said
        self._gm = gm
        self._sending: Picture | None = None
        self._failed_at: dict[str, float] = {}
        self._is_new = True

    def sync(self, offered: Sequence[str], unstored: Picture | None) -> None:
        """Send the first of the `offered` pictures that is wanted. No other ever leaves.

        One of them may be `unstored`, and so not in the archive.
        """
        gm = self._gm
        if self._is_new and offered:  # a reload may have left pieces behind
            for name in wire.piece_topics(messages.PICTURE, _MOST_PIECES):
                gm.transport.erase(name)
        self._is_new = False
        here = (each.device for each in gm.seats if each.device in gm.here)
        wanted = {each for device in here for each in self.lacking.get(device, ())}
        self._sending = self._first_at_hand([each for each in offered if each in wanted], unstored)
        if self._sending:
            gm.publish(messages.PICTURE, self._sending, in_pieces=True)
        else:
            gm.withdraw(messages.PICTURE)

    def _first_at_hand(self, ids: list[str], unstored: Picture | None) -> Picture | None:
        """Return the first picture that the archive has. None while it is being read."""
        now = self._gm.app.clock()
        for picture_id in ids:
            for held in filter(None, (self._sending, unstored)):
                if held.id == picture_id:
                    return held
            if abs(now - self._failed_at.get(picture_id, 0)) >= _RETRY_SECONDS:
                picture = self._gm.app.store.pictures.fetch(picture_id)
                if isinstance(picture, Picture):
                    return picture
                if picture is Lacking.WAITING:
                    return None
                self._failed_at[picture_id] = now
        return None

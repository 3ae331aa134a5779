"""Sends what the GM has shown this evening to the players."""

from tankards.app.handlers import scenes
from tankards.features.live.devices.gm_state import GmState
from tankards.live import messages
from tankards.live.messages import MapPictures, Showing
from tankards.mechanics.marks import View
from tankards.model.basics.pictures import Picture
from tankards.model.basics.redaction import redacted
from tankards.model.scenes.handout import EVENING_SECONDS, Handout


class HandoutSender:
    """Keeps the evening's handouts on the brokers, for a device that sleeps or joins later."""

    def __init__(self, gm: GmState) -> None:
        self._gm = gm
        self._sent: tuple[str, ...] = ()
        self._taken_back: tuple[str, ...] = ()

    @property
    def up(self) -> str:
        """The id of the handout that is up, if any."""
        app = self._gm.app
        showing = scenes.of(app, self._gm.table.campaign).showing
        handout = app.store.handouts.get(showing) if showing else None
        return showing if handout and self._is_tonights(handout) else ""

    def sync(self, map_copy: Picture | None, map_pictures: MapPictures | None) -> tuple[str, ...]:
        """Publish the handouts and the map's copies. Return the pictures on offer, by urgency."""
        up = self.up
        tonights = filter(self._is_tonights, self._gm.app.store.handouts.all())
        by_urgency = sorted(tonights, key=lambda each: (each.id != up, -each.sent_at))
        handouts = by_urgency[: messages.MAX_HANDOUTS]
        ids = tuple(each.id for each in handouts)
        undone = (each for each in self._sent if each not in ids and self._was_undone(each))
        taken_back = (each for each in (*undone, *self._taken_back) if each not in ids)
        self._sent, self._taken_back = ids, tuple(taken_back)[: messages.MAX_HANDOUTS]
        offered = [each.picture for each in handouts]
        offered.insert(1 if up else 0, map_copy.id if map_copy else "")
        pictures = tuple(dict.fromkeys(filter(None, offered)))
        sent = tuple(redacted(each, View.SENT) for each in handouts)
        self._gm.publish(
            messages.SHOWING,
            Showing(sent, up, self._taken_back, pictures, map_pictures),
            in_pieces=True,
        )
        return pictures

    def _is_tonights(self, handout: Handout) -> bool:
        since = max(0, self._gm.app.clock() - EVENING_SECONDS)
        return handout.sent_at > since and handout.campaign == self._gm.table.campaign

    def _was_undone(self, handout_id: str) -> bool:
        """Say whether Undo has taken back the only time that a handout went to the players."""
        app = self._gm.app
        handout, document = app.store.handouts.get(handout_id), (app.store.handouts, handout_id)
        is_undone = any(document in step.documents for step in app.history.undone)
        return is_undone and not (handout and handout.sent_at)

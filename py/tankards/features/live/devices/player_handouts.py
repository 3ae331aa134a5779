"""What a player's device does with the handouts and pictures that the GM sends."""

from tankards.app.taps import call
from tankards.features.live.devices.player_fight import waits_for
from tankards.features.live.devices.player_state import PlayerState
from tankards.features.showing import views
from tankards.live.messages import Showing
from tankards.model.basics.pictures import Picture
from tankards.storage.saves.archive import Lacking

_DIALOG = call(views.dialog)


class HandoutReceiver:
    """Keeps each handout, and opens the one that is up unless the player is busy."""

    def __init__(self, player: PlayerState) -> None:
        self._player = player
        self._offered_to_open = ""  # the handout that has had its chance to open by itself
        self._map_drawn = ""
        self._checked: set[str] = set()  # pictures that the archive has been asked for

    @property
    def pictures_lacking(self) -> tuple[str, ...]:
        has = self._player.app.store.pictures.has
        return tuple(each for each in self._player.shown.pictures if not has(each))

    def take(self, showing: Showing) -> None:
        self._player.shown, kept = showing, self._player.app.store.handouts
        for handout in showing.handouts:
            own = kept.reload(handout.id)
            if own is None or own.campaign != handout.campaign:
                kept.put(handout.id, own.moved_to(handout.campaign) if own else handout)
        for handout_id in filter(kept.get, showing.taken_back):
            kept.put(handout_id, None)

    def take_picture(self, picture: Picture) -> None:
        """Keep a picture even before it is named, since the messages come in any order."""
        app = self._player.app
        if not app.store.pictures.has(picture.id):
            app.store.pictures.put(picture, int(app.clock()))

    def sync(self) -> None:
        player = self._player
        if player.showing != self._offered_to_open:
            self._offered_to_open = player.showing
            if player.showing and self._is_idle:
                player.app.view.dialog = _DIALOG
        self._remove_old_maps()
        for picture_id in set(player.shown.pictures[:1]) - self._checked:
            self._forget_if_erased(picture_id)

    def make_way(self) -> None:
        """Close the handout, since the table now waits for this player."""
        if self._player.app.view.dialog == _DIALOG:
            self._player.app.view.dialog = None

    @property
    def _is_idle(self) -> bool:
        """Whether the player is on a screen of play, with nothing open and nothing asked."""
        app, character = self._player.app, self._player.character
        if character is None or character.turn.move or waits_for(self._player):
            return False
        view = app.view
        screens = (("characters", character.id), ("roll",), ("tricks",), ("table",))
        is_covered = view.dialog or view.pending_die or view.picker or view.meaning or app.job
        return view.route.path in screens and not is_covered

    def _remove_old_maps(self) -> None:
        """Keep only the copy of the map's picture that is drawn, or they would fill the archive."""
        player, copies = self._player, self._player.shown.map
        if copies and (drawn := player.map_picture(copies.fight)):
            pictures = player.app.store.pictures
            old = {self._map_drawn, *copies.ids} - {drawn, *player.shown.pictures}
            for picture_id in filter(pictures.has, old):
                pictures.in_memory.pop(picture_id, None)
                pictures.stubs.remove(picture_id)
            self._map_drawn = drawn

    def _forget_if_erased(self, picture_id: str) -> None:
        """Remove the stub of a picture that the browser has erased, so that it is asked for."""
        pictures = self._player.app.store.pictures
        found = pictures.fetch(picture_id)
        if found is not Lacking.WAITING:
            self._checked.add(picture_id)
        if found is Lacking.GONE:
            pictures.stubs.remove(picture_id)

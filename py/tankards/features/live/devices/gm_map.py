"""Makes the copy of the map's picture that players are sent, with the fog painted into it."""

from dataclasses import dataclass
from functools import partial

from tankards.app.shrinking import Unshrunk
from tankards.features.live.devices.gm_state import GmState
from tankards.live.messages import MapPictures
from tankards.mechanics.position import Square
from tankards.model.basics import jpegs
from tankards.model.basics.pictures import Picture, picture_of
from tankards.model.content.battle_map import BattleMap
from tankards.model.content.map_picture import fogged_boxes, height_in_grid
from tankards.storage.saves.archive import Lacking

PAUSE_SECONDS = 4  # between two copies, since each is a whole picture to send
_RETRY_SECONDS = 30  # after a picture could not be read or drawn
_REMEMBERED = 20  # of the copies' ids


@dataclass(frozen=True)
class _Subject:
    """All that a copy depends on. Copies that differ only in their fog have the same `layout`."""

    layout: tuple[str, str, int, int]
    fog: frozenset[Square]


class MapCopier:
    """Keeps a copy that matches the fog. The picture itself is never offered, even with no fog."""

    def __init__(self, gm: GmState) -> None:
        self._gm = gm
        self._wanted: _Subject | None = None
        self._made: tuple[_Subject, Picture] | None = None
        self._ids: tuple[str, ...] = ()
        self._is_drawing = False
        self._next_at = 0.0

    @property
    def copy(self) -> Picture | None:
        """The latest copy, unless fog has since come over something that it shows."""
        if not (self._made and self._wanted):
            return None
        subject, picture = self._made
        is_safe = subject.layout == self._wanted.layout and subject.fog >= self._wanted.fog
        return picture if is_safe else None

    @property
    def pictures(self) -> MapPictures | None:
        """The copies that fit the map, for a device to draw the newest that it has."""
        if self._made and self._wanted and self._made[0].layout == self._wanted.layout:
            return MapPictures(self._wanted.layout[0], self._ids)
        return None

    def sync(self) -> None:
        encounter, app = self._gm.encounter, self._gm.app
        if not (encounter and encounter.mapped and encounter.map.picture):
            self._wanted = None
            return
        battle_map = encounter.map
        layout = encounter.id, battle_map.picture, battle_map.columns, battle_map.rows
        self._wanted = _Subject(layout, battle_map.fog)
        if self._is_drawing or (self._made and self._made[0] == self._wanted):
            return
        wait = self._next_at - app.clock()
        if 0 < wait <= _RETRY_SECONDS:  # any more, and the clock has been put back
            app.sync_in(wait)
        else:
            self._draw(self._wanted, battle_map)

    def _draw(self, subject: _Subject, battle_map: BattleMap) -> None:
        app = self._gm.app
        whole = app.store.pictures.fetch(battle_map.picture)
        if isinstance(whole, Picture):
            data = whole.data
            height, width = jpegs.size_of(data) or (1, 1)
            self._is_drawing = True
            kept, boxes = height_in_grid(battle_map, width, height), fogged_boxes(battle_map, width)
            app.cover(data, kept, boxes, partial(self._take, subject))
        elif whole is not Lacking.WAITING:
            self._next_at = app.clock() + _RETRY_SECONDS

    def _take(self, subject: _Subject, drawn: bytes | Unshrunk) -> None:
        picture = picture_of(drawn) if isinstance(drawn, bytes) else None
        self._is_drawing = False
        self._next_at = self._gm.app.clock() + (PAUSE_SECONDS if picture else _RETRY_SECONDS)
        if picture:
            fits = self._made and self._made[0].layout == subject.layout
            earlier = dict.fromkeys((picture.id, *(self._ids if fits else ())))
            self._made, self._ids = (subject, picture), tuple(earlier)[:_REMEMBERED]

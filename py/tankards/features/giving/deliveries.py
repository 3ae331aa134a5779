"""What the GM's device does with the parcels on its players' sheets."""

from collections.abc import Iterable
from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.features.giving import repeats
from tankards.features.giving.carrying import LEDGER_PATH, handed_record
from tankards.model.character import parcels
from tankards.model.character.belongings import Parcel


def deliver(app: App, character_ids: Iterable[str]) -> None:
    """Pass on whatever these characters have handed over, outside undo."""
    for character_id in character_ids:
        giver = app.store.characters.get(character_id)
        for parcel in giver.belongings.parcels if giver else ():
            _deliver(app, character_id, parcel)
            repeats.take_back(app)


def _deliver(app: App, giver_id: str, parcel: Parcel) -> None:
    """Move one parcel, or give it back if its taker is gone.

    The taker is saved first. A parcel that stays behind is delivered again, which adds nothing.
    """
    saved = app.store.characters
    giver, taker = saved.reload(giver_id), saved.reload(parcel.to)
    if giver is None or parcel not in giver.belongings.parcels:
        return
    left = parcels.without_parcel(giver.belongings, parcel)
    if taker is None or taker is giver or parcels.has_come_back(left, parcel):
        left = parcels.with_contents(left, parcel)
    elif (belongings := parcels.with_contents(taker.belongings, parcel)) != taker.belongings:
        saved.put(taker.id, replace(taker, belongings=belongings))
        record = handed_record(giver, taker, parcels.contents(parcel), parcel.account)
        app.add_to_log((app.entry(record),))
    elif parcel.coins:
        # Another copy has entered it too, and may yet undo that. This write then stands.
        held = characters.required_replica(app, taker.id)
        path = LEDGER_PATH + parcels.receipt_key(parcel)
        saved.keep(taker.id, saved.rewritten(held, held.document, [path]))
    if not app.store.unsaved:
        saved.put(giver.id, replace(giver, belongings=left))

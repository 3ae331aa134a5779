"""One fight's own log, read from the fight on a screen with no room for the whole log."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.model.encounter.visibility import seen_by
from tankards.model.rolls.results import Undone
from tankards.storage.saves.archive import Lacking
from tankards.ui.results.log import log_cards
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import icon_button, opens


def opener(encounter_id: str) -> h.Node:
    return icon_button("scroll-text", "This fight's log", opens(call(_dialog, encounter_id)))


def _dialog(app: App, encounter_id: str) -> Dialog:
    lacks: list[Lacking] = []
    newest = app.store.log.looking_back(lacks.append, lambda volume: encounter_id in volume.fights)
    own = (e for e in newest if e.encounter == encounter_id or isinstance(e.result, Undone))
    seen = seen_by(app.viewer, encounters.required(app, encounter_id), own)
    cards = log_cards(app, seen.log, "This fight's log", "fight", lacks)
    return Dialog("This fight's log", cards)

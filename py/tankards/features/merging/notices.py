"""What a screen says of copies that have met: the values on offer, and what the GM changed."""

from dataclasses import replace
from typing import Any

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.history import Change
from tankards.app.taps import call
from tankards.model.character.state import Character
from tankards.storage.saves.replicas import Replicas
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card


def conflict_offers(
    app: App, repository: Replicas[Any], document_id: str, path: str = ""
) -> h.Node:
    if not repository.conflicts(document_id):
        return None
    from tankards.features.merging.conflicts import offers  # few starts meet one

    return offers(app, repository, document_id, path)


def news_card(character: Character) -> h.Node:
    """Draw what the GM has changed on a sheet, until its player has read it."""
    return bool(character.news) and card(
        "From the GM",
        h.ul(class_="told")[[h.li[line] for line in character.news.values()]],
        button([icon("check"), "Got it"], call(_put_away, character.id)),
        css_class="news screen-only",
    )


def _put_away(app: App, character_id: str) -> None:
    before = characters.required(app, character_id)
    change = Change(app.store.characters, before.id, before, replace(before, news={}))
    app.commit("Put away what the GM changed", change)

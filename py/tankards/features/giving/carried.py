"""A sheet's purse and things carried. The dialogs that change them are imported on first use."""

from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import type_into
from tankards.app.taps import call, with_input
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.character.belongings import Belongings
from tankards.model.character.parcels import contents
from tankards.model.content.loot import Amount, amount_text
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.fields import entry_form
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chips, hint


@dataclass(frozen=True)
class _Form:
    """The text in the form that adds to what is carried."""

    text: str = ""


def carried_card(app: App, character_id: str, belongings: Belongings) -> h.Node:
    return _card(character_id, belongings, app.draft(_Form).text)


@cached_by_identity
def _card(character_id: str, belongings: Belongings, typed: str) -> h.Node:
    purse = amount_text(Amount.COINS, belongings.coins)
    goods = belongings.goods
    buttons = chips(
        button([icon("coins"), purse], call(_open, character_id, None), label=f"Purse: {purse}"),
        [button(each.text, call(_open, character_id, each.name)) for each in goods],
    )
    on_their_way = [
        hint(f"On its way to {each.to_name}, by the GM's device: {contents(each).text}.")
        for each in belongings.parcels
    ]
    form = entry_form(
        "Add coins or things",
        typed,
        with_input(type_into, _Form),
        with_input(_add, character_id),
        "Add",
        MAX_TEXT,
    )
    on_paper = ", ".join((purse, *(each.text for each in goods)))
    return [
        card("Carried", buttons, on_their_way, form, css_class="carried screen-only"),
        bool(goods or belongings.coins)
        and h.div(class_="print-only")[h.h2["Carried"], h.p[on_paper]],
    ]


def _add(app: App, character_id: str, text: str) -> None:
    from tankards.features.giving import carrying

    carrying.add(app, character_id, text)
    app.clear_draft(_Form)


def _open(app: App, character_id: str, name: str | None) -> None:
    """Open the dialog of the things with this name, or of the purse."""
    from tankards.features.giving import carried_dialogs

    if name is None:
        carried_dialogs.open_purse(app, character_id)
    else:
        carried_dialogs.open_goods(app, character_id, name)

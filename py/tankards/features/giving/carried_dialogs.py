"""The dialogs of a sheet's purse, and of one kind of thing that it carries."""

import re
from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.controls import open_dialog
from tankards.app.taps import call, with_input
from tankards.features.giving import carrying
from tankards.model.character.belongings import LONGEST_NAME
from tankards.model.character.parcels import why_not_spend
from tankards.model.character.state import Character
from tankards.model.content.loot import MOST_OF_A_KIND, Amount, Goods, amount_text
from tankards.ui.screen import Dialog
from tankards.ui.tap_ids import tap_id
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.fields import entry_form
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, hint, pair, row
from tankards.ui.widgets.steppers import sets, stepper

_DIGITS = len(str(MOST_OF_A_KIND))


@dataclass(frozen=True)
class _Form:
    """What is entered: a number of coins or a thing's new name, and how many to hand over."""

    text: str = ""
    handed: int = 1


def open_purse(app: App, character_id: str) -> None:
    open_dialog(app, call(_purse, character_id), _Form())


def open_goods(app: App, character_id: str, name: str) -> None:
    open_dialog(app, call(_goods, character_id, name), _Form(name))


def _purse(app: App, character_id: str) -> Dialog:
    character, typed = characters.required(app, character_id), app.draft(_Form).text
    coins = int(typed) if re.fullmatch(rf"\s*[0-9]{{1,{_DIGITS}}}\s*", typed) else 0
    no_number = None if coins else "First type a number of coins."
    too_few = no_number or why_not_spend(character.belongings, coins)
    field = h.input(
        type="text",
        inputmode="numeric",
        autocomplete="off",
        maxlength=_DIGITS,
        value=typed,
        data_input=tap_id(with_input(_type)),
    )
    spend, gain = (call(carrying.change_purse, character_id, it) for it in (-coins, coins))
    return Dialog(
        f"Purse: {amount_text(Amount.COINS, character.belongings.coins)}",
        [
            h.label(class_="field")[h.span["How many coins"], field],
            pair(
                button([icon("minus"), "Spend"], spend, disabled_reason=too_few),
                button([icon("plus"), "Gain"], gain, disabled_reason=no_number),
            ),
            _hand_over(app, character, coins, too_few),
        ],
    )


def _goods(app: App, character_id: str, name: str) -> Dialog:
    character, form = characters.required(app, character_id), app.draft(_Form)
    count = character.belongings.count_of(name)
    if not count:
        return Dialog(name, hint("This is no longer on the sheet."))
    handed = min(form.handed, count)
    carried = stepper(
        "Number carried",
        count,
        lambda number: call(carrying.count, character_id, name, number - count),
        1,
        MOST_OF_A_KIND,
    )
    to_hand = stepper(
        "Number to hand over", handed, lambda number: sets(replace(form, handed=number)), 1, count
    )
    rename = with_input(carrying.rename, character_id, name)
    return Dialog(
        Goods(name, count).text,
        [
            row("Carried", carried),
            _hand_over(app, character, Goods(name, handed), None, count > 1 and to_hand),
            entry_form("Called", form.text, with_input(_type), rename, "Rename", LONGEST_NAME),
            button([icon("trash"), "Remove"], call(carrying.drop, character_id, name), "danger"),
        ],
    )


def _hand_over(
    app: App, character: Character, what: Goods | int, why_not: str | None, number: h.Node = None
) -> h.Node:
    buttons = [
        button(
            f"Hand to {name}",
            call(carrying.hand_over, character.id, what, to),
            disabled_reason=why_not,
        )
        for to, name in carrying.companions(app, character).items()
    ]
    return bool(buttons) and [number and row("To hand over", number), chips(buttons)]


def _type(app: App, text: str) -> None:
    app.set_draft(replace(app.draft(_Form), text=text))

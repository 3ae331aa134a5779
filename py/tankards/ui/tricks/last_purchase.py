"""Remembering what was last bought for each Trick on this device, and buying it again."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.mechanics.spending import Spending, buy, why_not_buy
from tankards.model import steps
from tankards.model.preferences import RECENT, Purchase
from tankards.ui.turn.handle import TakesSteps
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.icons import icon


def remembering(spending: Spending, confirm: Tap) -> Tap:
    """Make a tap that confirms a spending, and then remembers it unless it is empty."""
    if not (spending.bought or spending.form_id):
        return confirm
    return call(_confirm, confirm, Purchase(spending.trick.id, spending.form_id, spending.bought))


def repeat_button(app: App, handle: TakesSteps, spending: Spending) -> h.Node:
    """Draw the button that buys what was bought last time, as far as these dice go."""
    known = (each for each in app.store.preferences.purchases if each.id == spending.trick.id)
    last = next(known, None)
    if last is None or not (words := purchase_text(again := _repeated(last, spending))):
        return None
    to_take = steps_to(again, spending)
    return choice(
        "Same as last time",
        words,
        handle.take(*to_take) if to_take else call(App.say, "That is bought already."),
        picture=icon("repeat" if to_take else "check"),
    )


def purchase_text(spending: Spending) -> str:
    """Word what is bought, as in "Hotter ×2, Farther", after any form that there is a choice of."""
    form = [spending.form.name] if spending.form and len(spending.trick.forms) > 1 else []
    bought = (each.name + f" ×{times}" * (times > 1) for each, times in spending.purchases)
    return ", ".join([*form, *bought])


def steps_to(wanted: Spending, now: Spending) -> list[steps.Step]:
    """List the steps that turn one spending into another."""
    form = [steps.ChooseForm(wanted.form.id)] if wanted.form and wanted.form != now.form else []
    if wanted.purchases == now.purchases:
        return [*form]
    return [*form, *map(steps.TakeBack, now.bought), *map(steps.Buy, wanted.bought)]


def _repeated(last: Purchase, spending: Spending) -> Spending:
    again = replace(spending, form_id=last.form, bought=())
    for upgrade in last.bought:
        again = again if why_not_buy(again, upgrade) else buy(again, upgrade)
    return again


def _confirm(app: App, confirm: Tap, purchase: Purchase) -> None:
    confirm(app)
    preferences = app.store.preferences
    others = (each for each in preferences.purchases if each.id != purchase.id)
    app.store.preferences = replace(preferences, purchases=(purchase, *others)[:RECENT])

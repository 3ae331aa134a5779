"""K5: spending the dice that a landed Trick did not roll."""

import htpy as h

from tankards.app.taps import Tap
from tankards.app.terms import Term
from tankards.mechanics import turns
from tankards.mechanics.effects import base_effect, effect_of
from tankards.mechanics.spending import Spending, buy, why_not_buy
from tankards.mechanics.tricks import CostInitiative, Upgrade
from tankards.model import steps
from tankards.model.content.sheet import Sheet
from tankards.ui.tricks.last_purchase import remembering
from tankards.ui.turn.handle import TakesSteps
from tankards.ui.view_cache import cached_by_value
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.dice import dice
from tankards.ui.widgets.emblems import element_class
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, hint, pair, row, rule
from tankards.ui.widgets.number_pad import NumberInput
from tankards.ui.widgets.steppers import frame, pickable
from tankards.ui.widgets.terms import Vocabulary, marked, term, trick_words
from tankards.ui.wording.effects import effect_text, gain_text, limit_text
from tankards.ui.wording.results import attempt_faces, attempt_text
from tankards.ui.wording.words import counted, sentence


def spender(handle: TakesSteps, sheet: Sheet, spending: Spending, note: h.Node = None) -> h.Node:
    trick, attempt = spending.trick, spending.attempt
    left = f"{counted(spending.left, 'die', 'dice')} to spend" if spending.left else "No dice left"
    return [
        _heading(trick.name, sheet.name, attempt_text(attempt)),
        h.div(class_=["spender-pool", element_class(sheet.element(trick.skill))])[
            dice(attempt_faces(attempt, len(spending.bought)), "thrown-now"),
            h.b(role="status")[left],
        ],
        note,
        len(trick.forms) > 1 and _forms(handle, sheet, spending),
        bool(trick.upgrades)
        and card(
            term(Term.UPGRADES, "Upgrades"),
            [_upgrade(handle, sheet, spending, upgrade) for upgrade in trick.upgrades],
            _costs_initiative(spending)
            and not sheet.settings.shifting_counts
            and hint(
                "Initiative costs are ignored, since ", rule("Shifting counts", "C8"), " is off."
            ),
        ),
    ]


def confirm_bar(
    handle: TakesSteps, sheet: Sheet, spending: Spending, text: str = "Confirm"
) -> h.Node:
    effect = effect_text(turns.as_charged(effect_of(spending), sheet.settings), sheet.skill_name)
    said = trick_words(spending.trick, sheet).marked(sentence(effect) or spending.trick.text)
    return h.div(class_="cluster fill")[
        h.p(class_="effect", role="status")[said],
        button(text, remembering(spending, handle.take(steps.Confirm())), "main fixed"),
    ]


@cached_by_value
def _heading(trick: str, who: str, attempt: str) -> h.Node:
    return heading(f"{trick} works", [f"{who} · ", marked(attempt)])


@cached_by_value
def _form(name: str, text: str, tap: Tap, chosen: bool) -> h.Node:
    return choice([chosen and icon("check"), name], text, tap, pressed=chosen)


def _forms(handle: TakesSteps, sheet: Sheet, spending: Spending) -> h.Node:
    options = [
        _form(
            form.name,
            form.text or effect_text(base_effect(spending.trick, form), sheet.skill_name),
            handle.take(steps.ChooseForm(form.id)),
            form is spending.form,
        )
        for form in spending.trick.forms
    ]
    return h.div(role="group", aria_label="Base effect")[pair(options)]


def _upgrade(handle: TakesSteps, sheet: Sheet, spending: Spending, upgrade: Upgrade) -> h.Node:
    count = spending.bought.count(upgrade.id)
    return _upgrade_row(
        trick_words(spending.trick, sheet),
        upgrade.name,
        count,
        gain_text(upgrade, spending.trick, effect_of(spending), sheet.skill_name, count + 1),
        limit_text(upgrade, spending.trick),
        why_not_buy(spending, upgrade.id),
        handle,
        upgrade.id,
        count + _room_for(spending, upgrade),
    )


def _room_for(spending: Spending, upgrade: Upgrade) -> int:
    """Count how many more times an upgrade can be bought."""
    room = 0
    while why_not_buy(spending, upgrade.id) is None:
        spending, room = buy(spending, upgrade.id), room + 1
    return room


@cached_by_value
def _upgrade_row(
    words: Vocabulary,
    name: str,
    count: int,
    gain: str,
    limit: str,
    disabled_reason: str | None,
    handle: TakesSteps,
    upgrade_id: str,
    most: int,
) -> h.Node:
    def set_to(new: int) -> Tap:
        step = steps.Buy(upgrade_id) if new > count else steps.TakeBack(upgrade_id)
        return handle.take(*[step] * abs(new - count))

    fewer, more = set_to(count - 1), set_to(count + 1)
    none = None if count else "None has been bought."
    counter = frame(
        name,
        button(icon("minus"), fewer, label=f"Take back {name}", disabled_reason=none),
        pickable(NumberInput(name, 0, most, (fewer, more), set_to), count, str(count)),
        button(icon("plus"), more, "main", label=f"Buy {name}", disabled_reason=disabled_reason),
    )
    state = [icon("lock"), disabled_reason] if disabled_reason else limit
    return row(h.b[name], counter, [words.marked(gain), h.span(class_="line state")[" ", state]])


def _costs_initiative(spending: Spending) -> bool:
    return any(isinstance(effect, CostInitiative) for effect in spending.trick.every_effect)

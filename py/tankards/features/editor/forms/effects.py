"""Editing a list of effects: a Trick's own, a form's or an upgrade's."""

from typing import assert_never

import htpy as h

from tankards.app.handlers.profiles import blank_sheet
from tankards.app.taps import with_input
from tankards.features.editor import edits
from tankards.features.editor.bindings import (
    Binding,
    amount,
    member_of,
    number,
    one_of,
    picker,
    skill_options,
    words,
)
from tankards.mechanics.tricks import (
    OF_AN_ATTACK,
    Add,
    AttackBonus,
    CostInitiative,
    Effect,
    GiveCondition,
    GrantCheck,
    PlainText,
    Recipient,
    RestoreHealth,
    Trick,
)
from tankards.model.authoring.templates import EFFECT_KINDS
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.validation.rules import ADDED_TO_ATTACK
from tankards.ui.widgets.buttons import icon_button
from tankards.ui.widgets.fields import select, with_missing
from tankards.ui.widgets.layout import hint, row
from tankards.ui.wording.conditions import summary_text


def effect_list(
    effects: Binding[tuple[Effect, ...]],
    campaign: Campaign,
    trick: Trick,
    label: str = "Add an effect",
) -> h.Node:
    """Draw a box for each effect, and a list of the kinds that can be added."""
    usable = {
        Add: bool(trick.attack or trick.quantities),
        AttackBonus: bool(trick.attack),
        CostInitiative: campaign.game.has.actions,
    }
    kinds = ((key, _title(kind)) for key, kind in EFFECT_KINDS.items() if usable.get(kind, True))
    boxes = [
        _box(effects.item(n, each), campaign, trick)
        for n, each in enumerate(effects.value)
        if usable[CostInitiative] or not isinstance(each, CostInitiative)
    ]
    add = with_input(edits.add_effect, campaign.id, trick.id, effects.path)
    return [h.div(class_="slot")[boxes], picker(label, kinds, add)]


def _title(kind: type[Effect]) -> str:
    if issubclass(kind, Add):
        return "More of something"
    if issubclass(kind, AttackBonus):
        return "A bonus to hit"
    if issubclass(kind, GrantCheck):
        return "A follow-up check"
    if issubclass(kind, CostInitiative):
        return "An initiative cost"
    if issubclass(kind, PlainText):
        return "Words"
    if issubclass(kind, GiveCondition):
        return "A condition"
    if issubclass(kind, RestoreHealth):
        return "Healing"
    assert_never(kind)


def _box(binding: Binding[Effect], campaign: Campaign, trick: Trick) -> h.Node:
    title = _title(type(binding.value))
    remove = icon_button("x", f"Remove the effect: {title.lower()}", binding.drops())
    return h.div(class_="box stack", role="group", aria_label=title)[
        row(h.b[title], remove), _fields(binding, campaign, trick)
    ]


def _fields(binding: Binding[Effect], campaign: Campaign, trick: Trick) -> h.Node:
    effect, skills = binding.value, skill_options(campaign)
    match effect:
        case Add():
            return _addition(binding.narrowed(effect), trick)
        case AttackBonus():
            bonus = binding.narrowed(effect)
            against = bonus.field(lambda it: it.against)
            return [
                number(bonus.field(lambda it: it.amount), "Bonus"),
                campaign.game.has.passives
                and one_of(against, "Against", [("", "Any defence"), *skills]),
            ]
        case GrantCheck():
            check = binding.narrowed(effect)
            return [
                words(check.field(lambda it: it.name), "Name of the check"),
                one_of(check.field(lambda it: it.skill), "Rolled with", skills),
                one_of(
                    check.field(lambda it: it.against),
                    "Against their passive"
                    if campaign.game.has.passives
                    else "Against their roll of",
                    [("", "Whichever the player picks"), *skills],
                ),
                number(
                    check.field(lambda it: it.penalty),
                    "Penalty",
                    detail="It grows with each one bought.",
                ),
            ]
        case CostInitiative():
            cost = binding.narrowed(effect).field(lambda it: it.cost)
            return number(cost, "Cost", detail="With Shifting counts on.")
        case PlainText():
            text = binding.narrowed(effect).field(lambda it: it.text)
            return words(text, "What happens")
        case GiveCondition():
            return _condition(binding.narrowed(effect), campaign, trick)
        case RestoreHealth():
            healing = binding.narrowed(effect)
            return [
                one_of(healing.field(lambda it: it.amount), "How much", _measures(trick)),
                _recipients(
                    healing.field(lambda it: it.to), healing.field(lambda it: it.count), trick
                ),
            ]
        case _:
            assert_never(effect)


def _addition(binding: Binding[Add], trick: Trick) -> h.Node:
    measures = [(each, each) for each in OF_AN_ATTACK if trick.attack]
    measures += _measures(trick)
    added = binding.field(lambda it: it.amount)
    return [
        one_of(binding.field(lambda it: it.quantity), "Of what", measures),
        number(added, "Amount", within=ADDED_TO_ATTACK)
        if binding.value.quantity in OF_AN_ATTACK
        else amount(added, "Amount"),
    ]


def _condition(binding: Binding[GiveCondition], campaign: Campaign, trick: Trick) -> h.Node:
    effect, measures = binding.value, _measures(trick)
    condition = campaign.conditions_by_id.get(effect.condition)
    listed = ((each.id, named(each.name)) for each in campaign.conditions)
    choose = with_input(edits.give_condition, campaign.id, binding.path)
    strength, turns = binding.field(lambda it: it.strength), binding.field(lambda it: it.turns)
    has_turns = bool(effect.turns or (condition and condition.ends.is_timed))
    return [
        select("Condition", with_missing(listed, effect.condition), effect.condition, choose),
        hint(summary_text(condition, blank_sheet(campaign).skill_name)) if condition else None,
        words(binding.field(lambda it: it.text), "How the result says it"),
        _recipients(binding.field(lambda it: it.to), binding.field(lambda it: it.count), trick),
        one_of(strength, "Multiply its numbers by", [("", "1"), *measures]),
        has_turns and one_of(turns, "Turns it lasts", [("", "The condition's own"), *measures]),
        hint("Choose a measure for what upgrades should raise. While it is 0, nothing is given."),
    ]


def _recipients(to: Binding[Recipient], count: Binding[str], trick: Trick) -> h.Node:
    names = {
        Recipient.USER: "Its user",
        Recipient.TARGETS: "Those it hits" if trick.attack else "Targets, picked afterwards",
        Recipient.ALLY: "Allies, picked afterwards",
    }
    picked = to.value is Recipient.ALLY or (to.value is Recipient.TARGETS and not trick.attack)
    return [
        member_of(to, "Who gets it", names),
        bool(picked or count.value) and one_of(count, "How many", [("", "One"), *_measures(trick)]),
    ]


def _measures(trick: Trick) -> list[tuple[str, str]]:
    return [(each.id, each.text.replace("{n}", "…")) for each in trick.quantities]

"""The lists inside a Trick: what it measures, its forms, its upgrades and their shared limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.taps import call, with_input
from tankards.features.editor import edits, entries
from tankards.features.editor.bindings import Binding, amount, number, one_of, order_buttons, words
from tankards.features.editor.forms.effects import effect_list
from tankards.mechanics.effects import base_effect
from tankards.mechanics.marks import range_of
from tankards.mechanics.tricks import Form, Limit, Quantity, SharedLimit, Trick, Upgrade
from tankards.model.authoring.parts import PartKind, TrickPart, parts_of
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.fields import add_form
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, row
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.effects import effect_text, first_gain, limit_text

P = TypeVar("P", bound=TrickPart)


@dataclass(frozen=True)
class Parts:
    """The views of one Trick's lists of parts: a fold for each part, and a form to add one."""

    app: App
    campaign: Campaign
    binding: Binding[Trick]

    @property
    def trick(self) -> Trick:
        return self.binding.value

    def quantities(self) -> h.Node:
        folds = [self._quantity(each) for each in self.trick.quantities]
        return self._list(PartKind.QUANTITIES, "New measure, such as “10 ft up the wall”", folds)

    def forms(self) -> h.Node:
        return self._list(
            PartKind.FORMS, "New form", [self._form(each) for each in self.trick.forms]
        )

    def upgrades(self) -> h.Node:
        folds = [self._upgrade(each) for each in self.trick.upgrades]
        return self._list(PartKind.UPGRADES, "New upgrade", folds)

    def shared_limits(self) -> h.Node:
        folds = [self._shared_limit(each) for each in self.trick.shared_limits]
        return self._list(PartKind.SHARED_LIMITS, "New shared limit", folds)

    def _quantity(self, quantity: Quantity) -> h.Node:
        def fields(binding: Binding[Quantity]) -> h.Node:
            return [
                words(
                    binding.field(lambda it: it.text),
                    "Wording, with {n} for the number",
                ),
                words(binding.field(lambda it: it.one), "Wording for 1, if it differs"),
                amount(binding.field(lambda it: it.base), "Starts at"),
            ]

        title = quantity.text.replace("{n}", str(quantity.base or "…"))
        return self._fold(PartKind.QUANTITIES, quantity, title, "", fields)

    def _form(self, form: Form) -> h.Node:
        def fields(binding: Binding[Form]) -> h.Node:
            return [
                words(binding.field(lambda it: it.name), "Name of the form"),
                words(binding.field(lambda it: it.text), "Remark"),
                effect_list(binding.field(lambda it: it.effects), self.campaign, self.trick),
            ]

        does = effect_text(base_effect(self.trick, form), blank_sheet(self.campaign).skill_name)
        return self._fold(PartKind.FORMS, form, form.name, does, fields)

    def _upgrade(self, upgrade: Upgrade) -> h.Node:
        trick = self.trick

        def fields(binding: Binding[Upgrade]) -> h.Node:
            shared = [("", "None"), *((each.id, named(each.name)) for each in trick.shared_limits)]
            return [
                words(binding.field(lambda it: it.name), "Name of the upgrade"),
                effect_list(binding.field(lambda it: it.effects), self.campaign, trick),
                row("Limit", _limit(binding.field(lambda it: it.limit)), "Times it can be bought."),
                len(shared) > 1
                and one_of(binding.field(lambda it: it.shared_limit), "Shared limit", shared),
            ]

        sheet = blank_sheet(self.campaign)
        played = sheet.as_played(trick)
        gain = first_gain(played.upgrades[trick.upgrades.index(upgrade)], played, sheet)
        does = f"{gain or 'no effect'} ({limit_text(upgrade, trick)})"
        return self._fold(PartKind.UPGRADES, upgrade, upgrade.name, does, fields)

    def _shared_limit(self, shared: SharedLimit) -> h.Node:
        def fields(binding: Binding[SharedLimit]) -> h.Node:
            name = words(binding.field(lambda it: it.name), "Name of the limit")
            return [name, number(binding.field(lambda it: it.limit), "In all")]

        return self._fold(
            PartKind.SHARED_LIMITS, shared, shared.name, f"{shared.limit} in all", fields
        )

    def _list(self, kind: PartKind, label: str, folds: Sequence[h.Node]) -> h.Node:
        add = with_input(entries.add_part, self.campaign.id, self.trick.id, kind)
        return [h.div(class_="slot parts")[folds], add_form(self.app, label, add)]

    def _fold(
        self, kind: PartKind, part: P, name: str, does: str, fields: Callable[[Binding[P]], h.Node]
    ) -> h.Node:
        parts = self.binding.field(lambda it: parts_of(it, kind))
        binding = parts.item(part.id, part)

        def content() -> h.Node:
            tap = call(edits.remove_part, self.campaign.id, binding.path)
            remove = button([icon("trash"), "Remove"], tap, "danger", label=f"Remove {named(name)}")
            peers = [each.id for each in parts.value]
            order = order_buttons(self.campaign.id, parts.path, part.id, peers)
            return [fields(binding.narrowed(part)), h.div(class_="cluster fill")[order, remove]]

        title = [named(name), " ", h.small(class_="line")[does]]
        return fold(entries.fold_at(binding.path), title, self.app.view.folds, content)


def _limit(limit: Binding[int | None]) -> h.Node:
    """Draw an upgrade's limit as a stepper, on which one step below 1 is no limit."""
    text = None if limit.value else h.small["none"]
    return stepper(
        "Limit", limit.value or 0, lambda n: limit.sets(n or None), 0, range_of(Limit)[1], text=text
    )

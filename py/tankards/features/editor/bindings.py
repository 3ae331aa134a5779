"""Controls that write to one place in a campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

import htpy as h

from tankards.app.route import Route
from tankards.app.taps import Tap, call, with_input
from tankards.features.editor import edits
from tankards.mechanics.feats import Feat
from tankards.mechanics.marks import Between, field_types, length_of, range_of
from tankards.mechanics.tricks import Trick
from tankards.model.authoring.paths import CampaignPath
from tankards.model.basics.field_paths import field_name
from tankards.model.basics.limits import clamped
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.validation import FINISHED
from tankards.ui.widgets.buttons import button, icon_button, switch
from tankards.ui.widgets.fields import select, text_field, with_missing
from tankards.ui.widgets.layout import chips, row
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.words import sentence

LEAP = 10
SUGGESTED = 8

Choices = Iterable[tuple[str, str]]
T = TypeVar("T")
V = TypeVar("V")
E = TypeVar("E", bound=Enum)


@dataclass(frozen=True)
class Binding(Generic[T]):
    """A place in a campaign, with the value that a control shows for it.

    `declared` is the type of the field that it is, whose marks give a control its bounds.
    """

    campaign: str
    path: CampaignPath[T]
    value: T
    declared: Any = None

    def field(self, pick: Callable[[T], V]) -> "Binding[V]":
        """Bind one field of the value, as in `trick.field(lambda it: it.dc)`."""
        owner: type = type(self.value)
        declared = field_types(owner)[field_name(pick)]
        return Binding(self.campaign, self.path.field(pick), pick(self.value), declared)

    def item(self: "Binding[tuple[V, ...]]", id_or_position: str | int, value: V) -> "Binding[V]":
        """Bind one item of the list."""
        return Binding(self.campaign, self.path.item(id_or_position), value)

    def narrowed(self, value: V) -> "Binding[V]":
        """Bind the same place, once its value is known to be one member of a union."""
        return Binding(self.campaign, CampaignPath(self.path.steps), value)

    def sets(self, value: T) -> Tap:
        return call(edits.put, self.campaign, self.path, value)

    def types(self: "Binding[str]") -> Tap:
        """Make the tap that writes what is typed or chosen."""
        return with_input(edits.write, self.campaign, self.path)

    def includes(self: "Binding[tuple[str, ...]]") -> Tap:
        """Make the tap that adds what is chosen to the list."""
        return with_input(edits.include, self.campaign, self.path)

    def excludes(self: "Binding[tuple[str, ...]]", name: str) -> Tap:
        return call(edits.exclude, self.campaign, self.path, name)

    def drops(self) -> Tap:
        """Make the tap that takes the value out of its list or mapping."""
        return call(edits.drop, self.campaign, self.path)


def words(text: Binding[str], label: str) -> h.Node:
    """Draw a text field, with what is wrong with its text."""
    problem = sentence(next(map(str, FINISHED.problems(text.value, text.declared)), ""))
    most = length_of(text.declared)
    return text_field(label, text.value, text.types(), most=most, problem=problem)


def number(
    bound: Binding[int], label: str, detail: h.Node = None, within: Between | None = None
) -> h.Node:
    """Draw a row with a stepper. It keeps to its field's bounds, or `within` narrower ones."""
    least, most = (within.least, within.most) if within else range_of(bound.declared)
    return row(label, stepper(label, bound.value, bound.sets, least, most), detail)


def amount(bound: Binding[int], label: str) -> h.Node:
    """Draw a stepper that also goes by tens, for feet and the like."""
    least, most = range_of(bound.declared)

    def leap(by: int, verb: str) -> h.Node:
        to = clamped(bound.value + by, least, most)
        return button(f"{by:+d}", bound.sets(to), "leap", label=f"{by:+d}: {verb} {label}")

    control = stepper(label, bound.value, bound.sets, least, most)
    return row(label, h.div(class_="cluster")[leap(-LEAP, "lower"), control, leap(LEAP, "raise")])


def flag(on: Binding[bool], label: str, detail: h.Node = None) -> h.Node:
    """Draw a row with a switch."""
    return row(label, switch(label, on.value, on.sets), detail)


def one_of(chosen: Binding[str], label: str, options: Choices) -> h.Node:
    """Draw a drop-down list. A value that is not among the options is shown as missing."""
    return select(label, with_missing(options, chosen.value), chosen.value, chosen.types())


def member_of(chosen: Binding[E], label: str, names: Mapping[E, str]) -> h.Node:
    """Draw a drop-down list of an enum's members."""
    options = [(each.value, name) for each, name in names.items()]
    tap = with_input(edits.choose, chosen.campaign, chosen.path)
    return select(label, options, chosen.value.value, tap)


def picker(label: str, options: Choices, tap: Tap) -> h.Node:
    """Draw a drop-down list that adds what is chosen, if there is anything to choose."""
    listed = list(options)
    return h.div(class_="slot")[listed and select(label, [("", "Choose…"), *listed], "", tap)]


def picked(name: str, remove: Tap, route: Route | None = None) -> h.Node:
    """Draw a row for something that was added, with a button that removes it."""
    label = h.a(href=str(route))[named(name)] if route else named(name)
    return row(label, icon_button("x", f"Remove {named(name)}", remove))


def order_buttons(
    campaign_id: str, path: CampaignPath[tuple[T, ...]], item_id: str, peers: Sequence[str]
) -> list[h.Node]:
    """Draw Move up and Move down for an item. `peers` are the ids shown with it, in order."""
    here = peers.index(item_id)
    before, after = peers[max(here - 1, 0)], peers[min(here + 1, len(peers) - 1)]
    first, last = here == 0, here == len(peers) - 1
    return [
        icon_button(
            "chevron-up",
            "Move up",
            call(edits.swap, campaign_id, path, item_id, before),
            disabled_reason="It is first." if first else None,
        ),
        icon_button(
            "chevron-down",
            "Move down",
            call(edits.swap, campaign_id, path, item_id, after),
            disabled_reason="It is last." if last else None,
        ),
    ]


def skill_options(campaign: Campaign) -> list[tuple[str, str]]:
    return [(each.id, named(each.name)) for each in campaign.skills]


def nearest_first(campaign: Campaign, listed: Iterable[Feat | Trick], skill_id: str) -> Choices:
    """List the skill's own entries, then the others, each with the name of its skill."""
    skills = dict(skill_options(campaign))
    for entry in sorted(listed, key=lambda each: each.skill != skill_id):
        whose = "" if entry.skill == skill_id else f" ({skills.get(entry.skill, entry.skill)})"
        yield entry.id, named(entry.name) + whose


def suggestions(chosen: Binding[str], names: Iterable[str]) -> h.Node:
    """Draw the names already in use as buttons, to spare typing one again exactly."""
    others = [name for name in dict.fromkeys(names) if name.strip() and name != chosen.value]
    return chips([button(name, chosen.sets(name), "toggle") for name in others[:SUGGESTED]])

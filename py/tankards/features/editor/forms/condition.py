"""Editing a condition."""

import htpy as h

from tankards.app.handlers.navigation import in_campaign
from tankards.app.taps import with_input
from tankards.features.editor import edits
from tankards.features.editor.bindings import (
    Binding,
    flag,
    member_of,
    number,
    one_of,
    picker,
    words,
)
from tankards.features.editor.frame import entry_screen, entry_tools
from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import (
    OF_A_SKILL,
    Condition,
    Ending,
    Stat,
    StatChange,
    When,
    Whose,
)
from tankards.model.authoring.paths import CONDITIONS
from tankards.model.content.campaign import Campaign, changeable_skills
from tankards.model.content.entry_kinds import EntryKind
from tankards.model.content.profile import named
from tankards.model.validation.rules import DAMAGE_EACH_TURN
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import choice_link, icon_button, segmented
from tankards.ui.widgets.layout import card, hint, row, rule
from tankards.ui.wording.conditions import ending_text

_STATS = {
    Stat.ARMOR: "Armor",
    Stat.CHECKS: "Every roll",
    Stat.SKILL: "One skill",
    Stat.DEFENCE: "Defence",
    Stat.DAMAGE: "Damage each turn",
}
_ENDS = {
    When.TURN_START: "At the start of a turn",
    When.TURN_END: "At the end of a turn",
    When.USE: "Once it has been used",
    When.ACTION: "When its bearer spends an action",
    When.FIGHT: "With the fight",
    When.REMOVAL: "When someone removes it",
}
_WHOSE = {Whose.SOURCE: "Its giver's", Whose.BEARER: "Its bearer's"}


def screen(campaign: Campaign, condition: Condition) -> Screen:
    binding = Binding(campaign.id, CONDITIONS.item(condition.id), condition)
    peers = [each.id for each in campaign.conditions if each.common is condition.common]
    givers = _givers(campaign, condition)
    note = "Once it is removed, what gives it keeps only its words." if givers else ""
    return entry_screen(
        campaign,
        EntryKind.CONDITIONS,
        condition,
        card(
            None,
            words(binding.field(lambda it: it.name), "Name"),
            flag(binding.field(lambda it: it.common), "Common", "Anyone can add it in two taps."),
        ),
        card(
            rule("What it does", "S2"),
            _changes(binding.field(lambda it: it.changes), campaign),
            words(binding.field(lambda it: it.text), "Reminder in words"),
            hint("For what the table applies. Write {n} for its strength."),
        ),
        card(rule("How it ends", "S3"), _ending(binding.field(lambda it: it.ends), campaign)),
        givers and card("Given by", givers),
        entry_tools(campaign, EntryKind.CONDITIONS, condition, peers, note),
    )


def _changes(changes: Binding[tuple[StatChange, ...]], campaign: Campaign) -> h.Node:
    boxes = [_change(changes.item(n, each), campaign) for n, each in enumerate(changes.value)]
    stats = [(each.value, name) for each, name in _STATS.items()]
    add = with_input(edits.add_change, campaign.id, changes.path)
    return [h.div(class_="slot")[boxes], picker("Change a number", stats, add)]


def _change(binding: Binding[StatChange], campaign: Campaign) -> h.Node:
    stat, title = binding.value.stat, _STATS[binding.value.stat]
    skills = [(each.id, named(each.name)) for each in changeable_skills(campaign).values()]
    options = [("", "Every defence"), *skills] if stat is Stat.DEFENCE else skills
    narrower = DAMAGE_EACH_TURN if stat is Stat.DAMAGE else None
    remove = icon_button("x", f"Remove the change: {title.lower()}", binding.drops())
    return h.div(class_="box stack", role="group", aria_label=title)[
        row(h.b[title], remove),
        stat in OF_A_SKILL and one_of(binding.field(lambda it: it.skill), "Which", options),
        number(binding.field(lambda it: it.amount), "Amount", within=narrower),
    ]


def _ending(binding: Binding[Ending], campaign: Campaign) -> h.Node:
    ends = binding.value
    whose, action = binding.field(lambda it: it.whose), binding.field(lambda it: it.action)
    return [
        member_of(binding.field(lambda it: it.when), "It ends", _ENDS),
        ends.is_timed
        and [
            member_of(whose, "Whose turn", _WHOSE),
            number(binding.field(lambda it: it.turns), "Turns", detail="1 is the next."),
        ],
        ends.when is When.ACTION
        and [
            words(binding.field(lambda it: it.name), "Name of the action, such as “Get up”"),
            campaign.game.has.actions
            and segmented("Action", [(a, a.label) for a in Action], ends.action, action.sets),
        ],
        hint(f"It lasts {ending_text(ends)}."),
    ]


def _givers(campaign: Campaign, condition: Condition) -> list[h.Node]:
    """Link to each Trick, ready character and foe that gives the condition."""
    found = [
        (EntryKind.TRICKS, trick.id, trick.name)
        for trick in campaign.tricks
        if condition.id in trick.conditions_given
    ]
    sheets = {EntryKind.CHARACTERS: campaign.characters, EntryKind.FOES: campaign.foes}
    found += (
        (kind, each.id, each.name)
        for kind, profiles in sheets.items()
        for each in profiles
        if condition.id in each.conditions_given
    )
    return [
        choice_link(named(name), None, in_campaign(campaign.id, kind, entry_id))
        for kind, entry_id, name in found
    ]

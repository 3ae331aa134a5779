"""A campaign's problems in the editor's words, with names where its file has keys and ids."""

from itertools import pairwise
from typing import assert_never

from tankards.model.basics.field_paths import Field, FieldPath, Item, Key
from tankards.model.basics.problems import (
    Cycle,
    Missing,
    NotDice,
    Problem,
    Statement,
    cause_text,
    quoted,
)
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import entries_of
from tankards.model.content.profile import named
from tankards.model.validation import campaign_problems, entry_with

# What one entry of a list is called, where dropping the "s" does not give it.
_ITEMS = {"quantities": "measure", "abilities": "special ability", "armor": "armor"}
# What the editor calls a field, where that is not its name in the file.
_FIELDS = {
    "about": "one-line description",
    "against": "defence",
    "dc": "Trick DC",
    "ends.when": "way it ends",
    "grants": "list of Tricks",
    "group": "heading",
    "kind": "effect",
    "needs.feats": "list of needed feats",
    "needs.level": "needed level",
    "needs.ranks": "list of needed ranks",
    "note": "table note",
    "one": "wording for 1",
    "parent": "parent skill",
    "quantity": "measure",
    "text": "wording",
}


def in_words(problem: Problem) -> str:
    """Word a problem in an entry, as in "Upgrade “Echo”, effect 1: the name cannot be blank"."""
    places = [
        _place(listed.name, item)
        for listed, item in pairwise(problem.path)
        if isinstance(listed, Field) and isinstance(item, Item)
    ]
    text = ": ".join(filter(None, (", ".join(places), _sentence(problem))))
    return text[:1].upper() + text[1:]


def located_in_words(problem: Problem, campaign: Campaign) -> tuple[str, str]:
    """Return the name of the entry that a problem is in, or of the campaign, and the problem."""
    if (entry := entry_with(problem)) is None:
        return named(campaign.name), in_words(problem)
    kind, entry_id = entry
    names = {each.id: named(each.name) for each in entries_of(campaign, kind)}
    cause = problem.cause
    if isinstance(cause, Cycle):
        cause = Cycle(tuple(names[each] for each in cause.ids))
    return names[entry_id], in_words(Problem(problem.path[2:], cause))


def first_problem(campaign: Campaign, before: Campaign | None = None) -> str:
    """Word a campaign's first problem that it did not have `before`, or give "" if it has none."""
    old = set(map(str, campaign_problems(before))) if before else set()
    for problem in campaign_problems(campaign):
        if str(problem) not in old:
            name, text = located_in_words(problem, campaign)
            return f"{quoted(name)} has a mistake. {text}"
    return ""


def _place(listed: str, item: Item) -> str:
    noun = _ITEMS.get(listed) or listed.removesuffix("s").replace("_", " ")
    if isinstance(item.label, int):
        return f"{noun} {item.label}"
    name = getattr(item.value, "name", "") or getattr(item.value, "text", "") or item.label
    return f"{noun} {quoted(name)}"


def _sentence(problem: Problem) -> str:
    cause = problem.cause
    match cause:
        case Statement(text):
            return text
        case Missing():
            noun = _FIELDS.get(cause.noun, cause.noun)
            article = "an" if noun[0] in "aeiou" else "a"
            return f"it uses {article} {noun} that does not exist, {quoted(cause.id)}."
        case NotDice(typed, reason):
            return f"the {_field(problem.path)} cannot be read as {quoted(typed)}. {reason}"
        case str() | Cycle():
            return f"the {_field(problem.path)} {cause_text(cause)}"
        case _:
            assert_never(cause)


def _field(path: FieldPath) -> str:
    """Name the field at the end of a path, by the steps that follow its last item of a list."""
    start = max((n for n, step in enumerate(path, 1) if isinstance(step, Item)), default=0)
    names = [step.name for step in path[start:] if isinstance(step, Field)]
    keys = [quoted(step.key) for step in path[start:] if isinstance(step, Key)]
    return " ".join([_FIELDS.get(".".join(names)) or " ".join(names).replace("_", " "), *keys])

"""A campaign's problems in the editor's words, for someone who has never seen its file.

A check words a problem as a path of fields and ids, then its cause. Here names stand for the ids.
"""

import re

from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import entries_of
from tankards.model.content.profile import named
from tankards.model.validation import Problem, located_problems
from tankards.model.validation.fields import quoted

_STEP = re.compile(r"(?:budget, )?(?P<list>\w+) (?:“(?P<id>.*?)”|entry (?P<number>\d+)), ")
_FIELD = re.compile(r"(?P<field>[\w., ]+?)(?P<key> “.*?”)?: ")
_MISSING = re.compile(r"there is no (?P<kind>.+?) (?P<id>“.*”)\.")
_CYCLE = re.compile(r"(?<=cycle, ).*(?=\.)")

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


def in_words(problem: str, entry: object) -> str:
    """Word a problem in an entry, as in "Upgrade “Echo”, effect 1: the name cannot be blank"."""
    places = []
    while step := _STEP.match(problem):
        problem, items = problem[step.end() :], getattr(entry, step["list"], ())
        what = _ITEMS.get(step["list"]) or step["list"].removesuffix("s").replace("_", " ")
        if step["number"]:
            places.append(f"{what} {step['number']}")
        else:
            entry = next((each for each in items if getattr(each, "id", "") == step["id"]), None)
            name = getattr(entry, "name", None) or getattr(entry, "text", "") or step["id"]
            places.append(f"{what} {quoted(name)}")
    text = ": ".join(filter(None, (", ".join(places), _cause(problem))))
    return text[:1].upper() + text[1:]


def located_in_words(problem: Problem, campaign: Campaign) -> tuple[str, str]:
    """Give the name of the entry that a problem is in, or of the campaign, and the problem."""
    if problem.kind is None:
        return named(campaign.name), in_words(problem.text, campaign)
    entries = {each.id: each for each in entries_of(campaign, problem.kind)}

    def name_of(entry_id: str) -> str:
        return named(entries[entry_id].name) if entry_id in entries else entry_id

    text = _CYCLE.sub(lambda ids: " → ".join(map(name_of, ids[0].split(" → "))), problem.text)
    return name_of(problem.entry), in_words(text, entries.get(problem.entry))


def first_problem(campaign: Campaign, before: Campaign | None = None) -> str:
    """Word a campaign's first problem that it did not have `before`, or give "" if it has none."""
    old = set(located_problems(before)) if before else set()
    for problem in located_problems(campaign):
        if problem not in old:
            name, text = located_in_words(problem, campaign)
            return f"{quoted(name)} has a mistake. {text}"
    return ""


def _cause(problem: str) -> str:
    """Make a sentence of a field and what is wrong with it."""
    start = _FIELD.match(problem)
    if start is None:
        return problem
    cause = problem[start.end() :]
    if missing := _MISSING.fullmatch(cause):
        kind = _FIELDS.get(missing["kind"], missing["kind"])
        article = "an" if kind[0] in "aeiou" else "a"
        return f"it uses {article} {kind} that does not exist, {missing['id']}."
    if not cause.startswith(("can", "must", "is ", "holds", "lists", "goes", "adds", "belongs")):
        return cause  # a sentence already
    field = _FIELDS.get(start["field"]) or re.sub(r"[._]|, ", " ", start["field"])
    return f"the {field}{start['key'] or ''} {cause.replace('cannot read', 'cannot be read as')}"

"""How a campaign now differs from what a sheet last saw of it, in words."""

from collections.abc import Iterator
from dataclasses import replace

from tankards.mechanics.feats import Element, Feat, Skill
from tankards.mechanics.origin import Origin
from tankards.mechanics.tricks import GiveCondition, PlainText, Trick
from tankards.model.basics.differences import (
    Added,
    Changed,
    Difference,
    Removed,
    Reordered,
    differences,
)
from tankards.model.content.campaign import Campaign, outline_of, with_budget_of, without_budget
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet


def changes(sheet: Sheet, seen: Campaign | None) -> list[str]:
    """List what changed, as in "Wallrun: DC 4 → 5". `seen` is the outline that the sheet holds."""
    now, copies = sheet.campaign, sheet.cached_content
    # The sheet's feats, since they go on granting any Tricks that the campaign has lost.
    in_use = copies.preferring(
        Content(skills=now.skills, feats=sheet.feats, tricks=now.tricks, conditions=now.conditions)
    )
    found = [*(_in_outline(seen, outline_of(now)) if seen else ()), *differences(copies, in_use)]
    found = [each for each in found if not (isinstance(each, Reordered) or _is_of_colour(each))]
    found = [each for each in found if not _is_now_a_condition(each, found)]
    found = [each for each in found if not _follows_from_an_edit(each, found)]
    return [*(_news(seen, now) if seen else ()), *_lines(found, sheet)]


def _lines(found: list[Difference], sheet: Sheet) -> Iterator[str]:
    if found:
        from tankards.ui.wording.differences import difference_lines  # most starts find no change

        yield from difference_lines(found, sheet)


def missing(sheet: Sheet) -> list[Skill | Feat | Trick]:
    """What the sheet has only its own copy of."""
    cached_content, now = sheet.cached_content, sheet.campaign
    return [
        *(each for each in cached_content.skills if each.id not in now.skills_by_id),
        *(each for each in cached_content.feats if each.id not in now.feats_by_id),
        *(each for each in cached_content.tricks if each.id not in now.tricks_by_id),
    ]


def _news(seen: Campaign, now: Campaign) -> Iterator[str]:
    """Return what the campaign says of the revisions since the one that the sheet saw."""
    if seen.id == now.id:
        yield from (each.text for each in now.news if seen.revision < each.revision <= now.revision)


def _in_outline(seen: Campaign, now: Campaign) -> Iterator[Difference]:
    """Compare all but which campaign it is, and its skills, of which the sheet has copies."""
    if seen.id != now.id:
        seen = replace(seen, id=now.id, name=now.name)
    if not (seen.about or seen.note):
        # An outline from a link or from format 1 has no texts, which does not make them new.
        # Another revision's table note may be, and can hold rulings, so that is shown.
        note = now.note if seen.revision == now.revision else ""
        seen = replace(seen, about=now.about, note=note)
        if seen == without_budget(seen):  # which such an outline lacks too
            seen = with_budget_of(seen, now)
    seen = replace(seen, revision=now.revision, based_on=now.based_on, skills=now.skills)
    return differences(seen, now)


def _is_now_a_condition(difference: Difference, found: list[Difference]) -> bool:
    """Whether these are removed words that a new condition still says, so that nothing is lost."""
    if not (isinstance(difference, Removed) and isinstance(difference.item, PlainText)):
        return False
    added = (it.item for it in found if isinstance(it, Added) and it.path == difference.path)
    return any(isinstance(it, GiveCondition) and it.text == difference.item.text for it in added)


def _follows_from_an_edit(difference: Difference, found: list[Difference]) -> bool:
    """Whether this only says that what was edited is now the table's own, as it always is."""
    entry = difference.path[:-1]
    edits = (each for each in found if each.path[: len(entry)] == entry)
    return _is_of_origin(difference) and not all(map(_is_of_origin, edits))


def _is_of_origin(difference: Difference) -> bool:
    return isinstance(difference, Changed) and isinstance(difference.new, Origin)


def _is_of_colour(difference: Difference) -> bool:
    """Whether only a skill's colour and sign changed, which no rule reads."""
    return isinstance(difference, Changed) and isinstance(difference.new, Element)

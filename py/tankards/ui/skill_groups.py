"""Skills under their headings, as sheets, editors and dialogs list them."""

from collections.abc import Iterable

from tankards.mechanics.feats import Skill


def by_group(skills: Iterable[Skill]) -> list[tuple[str, list[Skill]]]:
    """Group skills under their headings, in the order in which those first appear."""
    groups: dict[str, list[Skill]] = {}
    for skill in skills:
        groups.setdefault(skill.group.strip() or "Skills", []).append(skill)
    return list(groups.items())

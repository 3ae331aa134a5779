"""The title that a page's own words suggest."""

import re

from tankards.features.notebook.markdown.references import WIKI_LINK
from tankards.mechanics.field_types import MAX_NAME

_HEADING = re.compile(r"#{1,6}[ \t]+(.*?)(?:[ \t]+#+)?")
_PROSE = re.compile(r"(?!\d+[.)] )(?:[*_\"“'‘]*\w|\[\[)")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_MARKS = re.compile(r"[*`]|~~|\b_+|_+\b")
_MOST_WORDS = 8  # of a title that is taken from a paragraph


def suggested_title(text: str) -> str:
    """Return the first line if it is a heading, and its first words if it is prose."""
    line = _first_line(text)
    if heading := _HEADING.fullmatch(line):
        return without_marks(heading[1])[:MAX_NAME]
    words = without_marks(line).split() if _PROSE.match(line) else []
    return " ".join(words[:_MOST_WORDS])[: MAX_NAME - 1] + "…" * (len(words) > _MOST_WORDS)


def main_heading(text: str) -> str:
    """Return the first line if it is a heading of the first level."""
    return suggested_title(text) if _first_line(text).startswith("# ") else ""


def _first_line(text: str) -> str:
    return text.lstrip().partition("\n")[0].strip()[: 10 * MAX_NAME]


def without_marks(line: str) -> str:
    line = WIKI_LINK.sub(lambda found: found[3] or found[2], line)
    return _MARKS.sub("", _LINK.sub(r"\1", line)).strip()

"""Writes reference/rules.md from the app's rules reference. Run it after editing reference.toml."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import fill

from tankards.features.rules.reference import Rule, sections
from tankards.mechanics.settings import DEFAULTS

PAGE = Path(__file__).parent / "reference" / "rules.md"
OPENING = """\
<!-- Written by docs/write_rules.py from py/tankards/features/rules/reference.toml. -->

# The rules

The authors' rules in our words, at the default settings, and then our own sample rules. A
**ruling** is our own reading, where a rule is silent or the posts disagree. A GM can change a
setting in the app or in a [campaign file](campaign-format.md#settings)."""


def page() -> str:
    blocks = [OPENING]
    for section in sections(DEFAULTS):
        blocks += [f"## {section.title}", _wrapped(section.credit)]
        for rule in section.rules:
            blocks += _blocks(rule)
    return "\n\n".join(blocks) + "\n"


def _blocks(rule: Rule) -> Iterator[str]:
    yield f"### {rule.id} {rule.title}"
    yield from map(_wrapped, rule.text.split("\n\n"))
    if rule.rulings:
        yield "\n".join(_wrapped(f"- **Ruling:** {each}", indent="  ") for each in rule.rulings)


def _wrapped(text: str, indent: str = "") -> str:
    return fill(text, width=100, subsequent_indent=indent, break_on_hyphens=False)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")

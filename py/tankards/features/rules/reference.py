"""The rules reference in reference.toml, worded for one campaign's settings."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib.resources import files

from tankards.mechanics.settings import SWITCHES, Settings


@dataclass(frozen=True)
class Rule:
    """One rule of the reference.

    `text` is the rule itself, with a blank line between paragraphs; `rulings` are ours.
    """

    id: str
    title: str
    text: str
    rulings: tuple[str, ...]


@dataclass(frozen=True)
class Section:
    """A group of rules, with the credit to their author."""

    title: str
    credit: str
    rules: tuple[Rule, ...]


def sections(settings: Settings) -> tuple[Section, ...]:
    """Return the whole reference, with these settings written into its text."""
    values = _values(settings)
    return tuple(
        replace(section, rules=tuple(_filled(rule, values) for rule in section.rules))
        for section in _unfilled()
    )


def with_settings(text: str, settings: Settings) -> str:
    """Write settings into a text, which names them in braces."""
    return text.format_map(_values(settings))


def _values(settings: Settings) -> Mapping[str, object]:
    values = asdict(settings)
    return values | {name: "on" if values[name] else "off" for name in SWITCHES}


def _filled(rule: Rule, values: Mapping[str, object]) -> Rule:
    rulings = tuple(ruling.format_map(values) for ruling in rule.rulings)
    return replace(rule, text=rule.text.format_map(values), rulings=rulings)


@cache
def _unfilled() -> tuple[Section, ...]:
    source = files("tankards.features.rules").joinpath("reference.toml").read_text("utf-8")
    return tuple(
        Section(
            section["title"],
            section["credit"],
            tuple(
                Rule(rule["id"], rule["title"], rule["text"], tuple(rule["rulings"]))
                for rule in section["rules"]
            ),
        )
        for section in tomllib.loads(source)["sections"]
    )

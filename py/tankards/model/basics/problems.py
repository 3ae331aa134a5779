"""What is wrong in a document, as a path and a cause, and how that reads for someone with its file.

`validation/wording.py` words the same problems for the editor.
"""

from dataclasses import dataclass, fields
from typing import assert_never

from tankards.mechanics.field_types import MAX_NAME
from tankards.mechanics.marks import BROKEN_CHARACTER
from tankards.model.basics.field_paths import Field, FieldPath, Item, Key, key_of

# Small tables, whose keys a campaign file writes with a dot, as in `needs.level = 3`.
_DOTTED = ("needs", "attack", "ends", "map")


@dataclass(frozen=True)
class Missing:
    """An id names nothing. `noun` is what it should name, such as "skill"."""

    noun: str
    id: str


@dataclass(frozen=True)
class Cycle:
    """Entries depend on each other in a ring. The first id comes again at the end."""

    ids: tuple[str, ...]


@dataclass(frozen=True)
class NotDice:
    """A text is neither a number nor a dice expression."""

    typed: str
    reason: str


@dataclass(frozen=True)
class Statement:
    """A cause that is a sentence by itself, such as "an attack can never be a Side action."."""

    text: str


# A plain text goes on from the field's name, as "cannot be blank." does.
Cause = str | Missing | Cycle | NotDice | Statement


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong, and where."""

    path: FieldPath
    cause: Cause

    def under(self, *steps: Field | Key | Item) -> "Problem":
        """Return the same problem, with a path that starts further out."""
        return Problem((*steps, *self.path), self.cause)

    def __str__(self) -> str:
        """Word it with the file's keys and ids, as in "tricks “shove”, dc: must be…"."""
        place, cause = _place(self.path), cause_text(self.cause)
        return f"{place}: {cause}" if place else cause


def quoted(words: str) -> str:
    """Quote a user's text for a message, shortened and with broken characters replaced."""
    short = words if len(words) <= MAX_NAME else f"{words[:MAX_NAME]}…"
    return f"“{BROKEN_CHARACTER.sub('?', short)}”"


def cause_text(cause: Cause) -> str:
    match cause:
        case str(text) | Statement(text):
            return text
        case Missing():
            return f"there is no {cause.noun} {quoted(cause.id)}."
        case Cycle(ids):
            return f"goes round in a cycle, {' → '.join(ids)}."
        case NotDice(typed, reason):
            return f"cannot read {quoted(typed)}. {reason}"
        case _:
            assert_never(cause)


def _place(path: FieldPath) -> str:
    place, separator = "", ""
    for step in path:
        match step:
            case Field(owner, name):
                keys = (key_of(each) for each in fields(owner) if each.name == name)
                place += separator + next(keys, name)
                separator = "." if name in _DOTTED else ", "
            case Key(label) | Item(_, label):
                place += f" {quoted(label)}" if isinstance(label, str) else f" entry {label}"
            case _:
                assert_never(step)
    return place.lstrip()

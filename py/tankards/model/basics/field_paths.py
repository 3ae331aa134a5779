"""Naming the fields of a document, and the way from the document to a value inside it."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from tankards.mechanics.marks import StoredAs, marks_of

T = TypeVar("T")


@dataclass(frozen=True)
class Field:
    """A step into a field of a dataclass."""

    owner: type
    name: str


@dataclass(frozen=True)
class Key:
    """A step into a mapping."""

    key: str


@dataclass(frozen=True)
class Item:
    """A step into one item of a list. In a problem, `label` is its key, or its number from 1."""

    value: object
    label: str | int = ""


FieldPath = tuple[Field | Key | Item, ...]


def key_of(field: dataclasses.Field[Any]) -> str:
    """Return the key under which a field is stored."""
    return next((each.key for each in marks_of(field.type, StoredAs)), field.name)


class _FieldNames:
    """A stand-in for any dataclass, whose every field holds its own name."""

    def __getattr__(self, name: str) -> str:
        return name


def field_name(pick: Callable[[Any], object]) -> str:
    """Return the name of the field that `pick` reads. It must read one, and do nothing else."""
    return cast(str, pick(_FieldNames()))


def field_of(owner: type[T], read: Callable[[T], object]) -> Field:
    """Name a field so that mypy checks it, as in `field_of(Trick, lambda trick: trick.dc)`."""
    return Field(owner, field_name(read))

"""The names of a document's fields: in the code, and where it is stored."""

from collections.abc import Callable, Mapping
from dataclasses import Field
from typing import Any, cast

_KEY = "stored_as"


def stored_as(key: str) -> Mapping[str, str]:
    """Field metadata that gives the field's key in saves, files and links."""
    return {_KEY: key}


def key_of(field: Field[Any]) -> str:
    """The key under which a field is stored."""
    return str(field.metadata.get(_KEY, field.name))


class _FieldNames:
    """A stand-in for any dataclass, whose every field holds its own name."""

    def __getattr__(self, name: str) -> str:
        return name


def field_name(pick: Callable[[Any], object]) -> str:
    """Give the name of the field that `pick` reads. It must read one, and do nothing else."""
    return cast(str, pick(_FieldNames()))

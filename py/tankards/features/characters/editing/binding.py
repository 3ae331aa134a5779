"""Connects the sheet editor's controls to the profile that they edit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from tankards.app.handlers import profiles
from tankards.app.taps import Tap, call, with_input
from tankards.model.character.edits import Edit, SetText, TextField

T = TypeVar("T")


@dataclass(frozen=True)
class SheetBinding:
    """Makes the taps that edit one profile, wherever it is kept."""

    location: profiles.ProfileLocation

    def tap(self, edit: Edit) -> Tap:
        """Make the tap of a button that applies this edit."""
        return call(profiles.change, self.location, edit)

    def text(self, field: TextField) -> Tap:
        """Make the tap of the field that holds one of the profile's own texts."""
        return self.input(SetText, field)

    def input(self, edit_of: Callable[[T, str], Edit], subject: T) -> Tap:
        """Make the tap of a field, which applies `edit_of(subject, text)`."""
        return with_input(profiles.write, self.location, edit_of, subject)

"""What a tap asks of the platform. These run while the tap still counts as a gesture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Copy:
    text: str


@dataclass(frozen=True)
class Download:
    name: str
    text: str


@dataclass(frozen=True)
class Print:
    pass


Errand = Copy | Download | Print

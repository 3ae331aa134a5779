"""What a player chooses for one Standard Roll of Tankards and Broadswords."""

from dataclasses import dataclass, replace
from typing import ClassVar


@dataclass(frozen=True)
class Options:
    """What a player can set for one Standard Roll from a sheet."""

    modifier: int = 0
    weighted: bool = False
    focus: bool = False
    break_point: int | None = None

    def against(self, break_point: int | None) -> "Options":
        return replace(self, break_point=break_point)


PLAIN = Options()


@dataclass(frozen=True)
class Resisting:
    """The other side of an opposed roll, whose total is the Break Point (T2)."""

    bonus: int = 0
    weighted: bool = False


@dataclass(frozen=True)
class SheetRoll:
    """Roll one value or attack from a sheet.

    With `token`, a Character Token is spent to make it a Weighted Roll.
    """

    kind: ClassVar[str] = "sheet-roll"
    value: str = ""
    attack: str = ""
    options: Options = PLAIN
    token: bool = False
    resisting: Resisting | None = None

    @property
    def options_with_token(self) -> Options:
        return replace(self.options, weighted=self.options.weighted or self.token)

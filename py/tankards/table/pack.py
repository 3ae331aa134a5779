"""An add-on pack: feats and Tricks, with any skills they need, to be merged into a campaign."""

from dataclasses import dataclass

from tankards.table.library import Library


@dataclass(frozen=True, kw_only=True)
class Pack(Library):
    id: str
    name: str
    about: str = ""

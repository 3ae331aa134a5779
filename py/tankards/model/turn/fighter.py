"""What a character on its sheet and a combatant in the tracker have in common."""

from dataclasses import KW_ONLY, dataclass, field

from tankards.mechanics.field_types import InParts, Local, Public
from tankards.mechanics.limited_uses import Limited, why_used_up
from tankards.mechanics.turns import Turn
from tankards.model.content.profile import Profile, named
from tankards.model.turn.vitals import Vitals, armor_total


@dataclass(frozen=True)
class Fighter:
    """A profile in play: how hurt it is, and what it holds in a fight."""

    id: Public[str]
    profile: Public[InParts[Profile]]
    _: KW_ONLY
    vitals: Public[InParts[Vitals]] = field(default_factory=Vitals)
    turn: Public[Local[Turn]] = field(default_factory=Turn)

    @property
    def name(self) -> str:
        return named(self.profile.name)

    @property
    def health(self) -> int:
        return self.vitals.health(self.profile)

    @property
    def is_out(self) -> bool:
        return self.vitals.is_out(self.profile)

    @property
    def armor(self) -> int:
        return armor_total(self.vitals.armor(self.profile))

    def why_used_up_on(self, limited: Limited | None, target: "Fighter") -> str | None:
        """S5: why it can use something on this target no more."""
        return why_used_up(self.vitals.use_counts, limited, target.identity, target.name)

    @property
    def identity(self) -> str:
        """The id by which conditions know it, which is the same on a sheet and in a fight."""
        return self.id

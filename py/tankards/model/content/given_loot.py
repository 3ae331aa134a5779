"""Records of loot that was given, and how two devices that gave the same loot count it once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tankards.mechanics.field_types import DocumentId, SavedText
from tankards.model.content.loot import Loot

_NOTHING = Loot()


@dataclass(frozen=True)
class Share:
    """What one character got of some loot. `things` are the ids that those have on its sheet."""

    character: SavedText
    name: SavedText
    loot: Loot
    things: tuple[SavedText, ...] = ()


@dataclass(frozen=True)
class GivenLoot:
    """A record that some of a page's or an encounter's loot was given.

    `earlier` has the ids of the records of its `source` that the device then had, and `before` is
    all that those had given.
    """

    id: DocumentId
    source: SavedText
    loot: Loot
    shares: tuple[Share, ...] = ()
    earlier: tuple[SavedText, ...] = ()
    before: Loot = _NOTHING

    def is_apart_from(self, other: "GivenLoot") -> bool:
        """Say whether two devices gave of the same loot, with neither knowing of the other."""
        known = self.id == other.id or self.id in other.earlier or other.id in self.earlier
        return self.source == other.source and not known

    def repeated_among(self, records: Iterable["GivenLoot"]) -> Loot:
        """Return the part of this that was also given apart, by a record that takes precedence.

        Every device works out the same, and a record that arrives later can only add to it.
        """
        reached = self.before
        for other in filter(self.is_apart_from, records):
            if (len(other.earlier), other.id) < (len(self.earlier), self.id):
                reached = reached.plus(other.before.plus(other.loot).without(reached))
        return self.loot.without(self.loot.without(reached.without(self.before)))

    def parts_of(self, repeated: Loot) -> list[Loot]:
        """Return each share's part of what was repeated. Coins stay evenly shared."""
        if self.loot.is_for_each:
            return [repeated] * len(self.shares)
        coins, odd = divmod(abs(self.loot.coins - repeated.coins), max(1, len(self.shares)))
        parts, things = [], Loot(things=repeated.things)
        for place, share in enumerate(self.shares):
            kept = share.loot.without(things)
            taken = share.loot.without(kept)
            things = things.without(taken)
            kept_coins = (coins + (place < odd)) * (-1 if self.loot.coins < 0 else 1)
            parts.append(
                replace(repeated, coins=share.loot.coins - kept_coins, things=taken.things)
            )
        return parts

    def without(self, repeated: Loot) -> "GivenLoot":
        """Return the record as it stands once what was repeated is taken back."""
        pairs = zip(self.shares, self.parts_of(repeated), strict=True)
        shares = (replace(share, loot=share.loot.without(part)) for share, part in pairs)
        kept = tuple(each for each in shares if each.loot)
        return replace(self, loot=self.loot.without(repeated), shares=kept)


@dataclass(frozen=True)
class Repeat:
    """What was taken back of the gift with this `id`, which outlasts an undo made meanwhile."""

    id: DocumentId
    loot: Loot
    shares: tuple[Share, ...] = ()

"""What the tracker holds about a fight."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import (
    MAX_ITEMS,
    ById,
    Count,
    DocumentId,
    PartyOnly,
    PartyOrScreen,
    Public,
    ScreenOnly,
    Total,
)
from tankards.mechanics.initiative import Place, Round
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.marks import Size, StoredAs, Strictness
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.moves import Target
from tankards.mechanics.position import Square, distance
from tankards.mechanics.rolls import Roll
from tankards.mechanics.sums import Sum
from tankards.mechanics.turns import PlayMode
from tankards.model.basics.memo import memo
from tankards.model.content.battle_map import BattleMap
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import without_photo
from tankards.model.rolls.results import AddedUp
from tankards.model.turn.fighter import Fighter

_joined = memo(Content.joined)


@dataclass(frozen=True, kw_only=True)
class Combatant(Fighter):
    """A fighter in one encounter.

    One that was added from a saved character keeps its id in `character`, shares its Health and
    conditions, and has in `cached_content` those of its copies that the encounter lacks.
    """

    character: PartyOrScreen[str] = ""
    cached_content: ScreenOnly[Annotated[Content | None, StoredAs("kept")]] = None
    follows_sheet: PartyOrScreen[bool] = False  # it takes its sheet's changes until it is overruled
    foe: PartyOrScreen[bool] = True
    surprised: PartyOrScreen[bool] = False
    hidden: PartyOrScreen[bool] = False  # from the players, until it attacks or is attacked
    hidden_by_fog: bool = False  # and not by the GM, so it is revealed once it is out of the fog
    in_fog: Public[bool] = False  # it is a foe on a square of fog, which players are not told
    defeated: Public[bool] = False
    fell: Public[bool] = False  # it is defeated for want of Health, so healing brings it back (S1)
    # it fights on from format 2, and its saved character has yet to say so
    left_standing: PartyOrScreen[bool] = False
    square: Public[Square | None] = None
    # initiative or Reflexes, for the round about to start
    called_total: PartyOrScreen[Total | None] = None
    # `called_total` was rolled on its player's phone, and is logged
    rolled_total: PartyOrScreen[bool] = False
    # the GM's overruling, which lasts while the count does. It holds the rival's modifier
    won_tie: Place | None = None
    # this round, with a roll that movement would have changed
    has_rolled: PartyOrScreen[bool] = False
    # S7: this round. Each takes the place of the other.
    has_attacked: PartyOrScreen[bool] = False
    has_tried_trick: PartyOrScreen[bool] = False
    # with its best passive defence, or in T&B a plain Defense roll
    defends_unasked: PartyOrScreen[bool] = False
    # how often its mode was changed, or the GM chose for its live player
    takeovers: PartyOrScreen[Count] = 0

    @property
    def is_live(self) -> bool:
        return self.turn.mode is PlayMode.LIVE

    def without_total(self) -> "Combatant":
        """The combatant with no initiative or Reflexes waiting for a round to start."""
        if self.called_total is None:
            return self
        return replace(self, called_total=None, rolled_total=False)

    def for_new_round(self) -> "Combatant":
        """The combatant without all that held for one round."""
        return replace(
            self.without_total(),
            won_tie=None,
            has_rolled=False,
            has_attacked=False,
            has_tried_trick=False,
        )

    def for_new_fight(self) -> "Combatant":
        """The combatant with the uses that are counted by the fight whole again (S5)."""
        vitals = self.vitals.for_new_fight()
        return self if vitals is self.vitals else replace(self, vitals=vitals)

    def __post_init__(self) -> None:
        # A fight holds each foe many times over, and saves them all at every tap.
        if self.profile.photo:
            object.__setattr__(self, "profile", without_photo(self.profile))

    @property
    def identity(self) -> str:
        return self.character or self.id

    @property
    def targets(self) -> tuple[Target, ...]:
        """The targets of its open move."""
        return self.turn.move.targets if self.turn.move else ()


Combatants = Annotated[ById[Combatant], Size(MAX_ITEMS, Strictness.SAVED)]


@dataclass(frozen=True)
class Hit:
    """A hit whose damage the GM has yet to apply. `attacker` and `target` are combatants' ids."""

    attacker: str
    attack: str
    target: str
    damage: Total | None  # None until the attacker has called it out
    upgrades: Count
    margin: Total
    adjustment: Total = 0  # what the GM adds or takes off, after Armor
    armor: tuple[Modifier, ...] = ()  # the target's, as it was at the hit (S1)
    move: str = ""


@dataclass(frozen=True)
class OpenAttack:
    """A T&B attack that is rolled, and waits for its target's Defense roll.

    Its damage is rolled already, and counts only on a hit. With no `roll`, `total` was announced.
    A Trick has an `effect` in place of `damage`, and can have `later` targets, who roll in turn.
    """

    attacker: Public[str]
    target: Public[str]
    name: Public[str]
    total: PartyOnly[Total] = 0
    roll: PartyOnly[Roll | None] = None
    damage: str = ""
    damage_roll: Sum | None = None
    lasting: tuple[LastingEffect, ...] = ()
    move: Public[str] = ""
    effect: AddedUp = None
    added_damage: Total = 0  # by upgrades
    later: tuple[str, ...] = ()

    def without(self, combatant_id: str) -> "OpenAttack | None":
        """What is left of the attack once this combatant has defended, fallen or left."""
        left = [each for each in (self.target, *self.later) if each != combatant_id]
        if combatant_id == self.attacker or not left:
            return None
        return replace(self, target=left[0], later=tuple(left[1:]))


@dataclass(frozen=True)
class PlannedMove:
    """A weapon or Trick that is yet to be used, and its target if it attacks. Both are ids."""

    source: str
    is_trick: bool
    target: str = ""


@dataclass(frozen=True)
class TurnPlan:
    """What the GM has left to the simulator of `who`'s turn in this round.

    A `whole_turn` makes every choice of the foe's and ends the turn. Otherwise only the open attack
    is checked, accepted and applied.
    """

    who: str
    round: Count
    whole_turn: bool = False
    moves: tuple[PlannedMove, ...] = ()


@dataclass(frozen=True)
class Preparation:
    """The combatants and map as they were before the fight began, kept to run it again."""

    combatants: Combatants = ()
    map: BattleMap = field(default_factory=BattleMap)


@dataclass(frozen=True)
class Encounter:
    """One fight, from its preparation on. In round 0 it is being prepared, or is over.

    `combatants` are in the GM's order for ties. `cached_content` keeps the fight whole if its
    campaign changes or goes. `notes` and `loot` are for the GM alone, and `name` is sent to no
    player.
    """

    id: Public[DocumentId]
    name: ScreenOnly[str]
    campaign: Public[str]
    game: Public[Game]
    combatants: Public[Combatants] = ()
    round: Public[Round] = field(default_factory=Round)
    hits: ScreenOnly[tuple[Hit, ...]] = ()
    # identities of those who had a turn this round and left
    left_after_turn: ScreenOnly[tuple[str, ...]] = ()
    cached_content: ScreenOnly[Annotated[Content, StoredAs("kept")]] = field(
        default_factory=Content
    )
    mapped: Public[bool] = False
    map: Public[BattleMap] = field(default_factory=BattleMap)
    group_roll: Public[bool] = False
    notes: str = ""
    loot: str = ""  # as it was typed
    prepared: Preparation | None = None  # kept from the start of the fight until it is run again
    rounds_fought: Public[Count] = 0  # once the fight is over
    open_attack: Public[OpenAttack | None] = None
    # it starts as soon as every player's initiative or Reflexes is in
    awaits_totals: Public[bool] = False
    shows_numbers: Public[bool] = False  # of its foes, at the live table
    # the GM applies even those that a live combatant deals or takes
    confirms_hits: Public[bool] = False
    plan: TurnPlan | None = None

    @property
    def is_on(self) -> bool:
        """Whether it has started, or is asking for the totals to start with."""
        return self.started or self.awaits_totals

    @property
    def over(self) -> bool:
        return self.rounds_fought > 0

    @property
    def started(self) -> bool:
        return self.round.number > 0

    @property
    def standing(self) -> tuple[Combatant, ...]:
        """Those who are not defeated."""
        return tuple([each for each in self.combatants if not each.defeated])

    @property
    def acting(self) -> Combatant | None:
        acting = self.round.acting
        return self.find(acting) if acting else None

    def find(self, combatant_id: str) -> Combatant | None:
        for each in self.combatants:
            if each.id == combatant_id:
                return each
        return None

    def played_by(self, character_id: str) -> Combatant | None:
        """The combatant that is this saved character."""
        found = (each for each in self.combatants if each.character == character_id != "")
        return next(found, None)

    def get(self, combatant_id: str) -> Combatant:
        """The combatant with this id, or `IllegalMove` if it has left."""
        combatant = self.find(combatant_id)
        if combatant is None:
            raise IllegalMove("That combatant has left the fight.")
        return combatant

    def updated(self, new: Combatant) -> "Encounter":
        """Replace the combatant that has `new`'s id."""
        if new is self.find(new.id):
            return self
        return replace(self, combatants=self.combatants_with(new))

    def combatants_with(self, new: Combatant) -> tuple[Combatant, ...]:
        """The combatants with `new` in its place. A change of count cancels a won tie."""
        if new.won_tie and new.won_tie.count != new.turn.count:
            new = replace(new, won_tie=None)
        return tuple([new if each.id == new.id else each for each in self.combatants])

    def content_of(self, combatant: Combatant) -> Content:
        """The copies that a combatant can use: the encounter's, and any of its own."""
        own = combatant.cached_content
        return self.cached_content if own is None else _joined(self.cached_content, own)

    def distance(self, one: Combatant, other: Combatant) -> int | None:
        """The squares between two combatants, if the map is in use and both are on it."""
        if self.mapped and one.square and other.square:
            return distance(one.square, other.square)
        return None

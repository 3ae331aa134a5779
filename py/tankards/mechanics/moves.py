"""K7 and C10: a Trick, attack or check from its declaration until its result is accepted."""

from dataclasses import dataclass, replace
from enum import Enum

from tankards.mechanics.actions import Action, Payment
from tankards.mechanics.checks import Check, Defence
from tankards.mechanics.effects import NO_EFFECT, TrickEffect, base_effect, effect_of
from tankards.mechanics.field_types import ById, Count, PartyOnly, PartyOrScreen, Public, Total
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.modifiers import Modifier, unless_zero
from tankards.mechanics.rolls import Roll
from tankards.mechanics.spending import Spending

RETRY = "retry"
FROM_UPGRADES = "from upgrades"
MODIFIER = "modifier"  # the name of whatever the GM adds or takes off


class Phase(Enum):
    """How far a move has come."""

    SPENDING = "spending"  # the Trick has landed, and upgrades are being bought
    AIMING = "aiming"  # the target is choosing a defence
    DECIDING = "deciding"  # a check is made: accept it, or concentrate and retry


@dataclass(frozen=True)
class Target:
    """A combatant at whom a move is aimed.

    C5: once `defence` is fixed, it stands for the first check and every retry.
    """

    id: str
    distance: Count = 0
    defence: Defence | None = None


@dataclass(frozen=True)
class Move:
    """A Trick, attack or check that is under way, with all that has been settled about it.

    `modifiers` come from the sheet and the rules, and `modifier` from the GM. Both go to the check
    and to each retry, never to Trick Dice. In the tracker a move has `targets`; on a sheet it can
    only have a number `to_meet`.
    """

    name: Public[str]
    skill: PartyOrScreen[str]
    phase: Public[Phase]
    modifiers: PartyOnly[tuple[Modifier, ...]] = ()
    attack: Public[bool] = False
    damage: PartyOnly[str] = ""
    retries: PartyOrScreen[bool] = False
    spending: PartyOrScreen[Spending | None] = None
    checks: PartyOnly[tuple[Check, ...]] = ()
    checked_this_turn: PartyOrScreen[bool] = False
    modifier: PartyOrScreen[Total] = 0
    to_meet: PartyOrScreen[Total | None] = None
    targets: Public[ById[Target]] = ()
    id: Public[str] = ""  # which its entries in the log share
    lasting: PartyOrScreen[tuple[LastingEffect, ...]] = ()  # for each target that it hits
    action: PartyOrScreen[Action] = Action.PRIMARY
    paid: PartyOrScreen[tuple[Payment, ...]] = ()  # for it and its retries
    attack_id: PartyOrScreen[str] = ""  # of a weapon on the sheet
    announced: PartyOrScreen[bool] = False  # its total will be called out, and not rolled here
    # it takes no more targets, though it may have room for them
    all_targeted: PartyOrScreen[bool] = False
    roll: PartyOnly[Roll | None] = None  # S7: its check, where that is a Standard Roll

    @property
    def is_skill_check(self) -> bool:
        """Whether it is a plain check, and neither an attack nor a Trick."""
        return not (self.attack or self.spending)

    @property
    def effect(self) -> TrickEffect:
        return effect_of(self.spending) if self.spending else NO_EFFECT

    @property
    def on_hit(self) -> TrickEffect | None:
        """A Trick's effect on its target: no attack bonus, follow-up or initiative cost."""
        if self.spending is None:
            return None
        effect = self.effect
        return TrickEffect(effect.measures, effect.attack, remarks=effect.remarks)

    @property
    def added_damage(self) -> int:
        """What upgrades have added to a Trick's damage."""
        spending, grown = self.spending, self.effect.attack
        base = spending and base_effect(spending.trick, spending.form).attack
        return grown.damage - base.damage if base and grown else 0

    @property
    def best(self) -> Check:
        """The best check so far, which is the one that counts (C10 ruling)."""
        return max(self.checks, key=lambda check: check.total)

    @property
    def next_modifiers(self) -> tuple[Modifier, ...]:
        """All that the next check adds. C10: the first retry is at -1, the next at -2."""
        retry = unless_zero(RETRY, -len(self.checks))
        return (*self.modifiers, *unless_zero(MODIFIER, self.modifier), *retry)

    def best_against(self, defence_skill: str, name: str = "") -> Check:
        """K7: the best check so far, plus the upgrades' bonus against this defence.

        The bonus is a modifier called `name`. An announced total is final, and gets none.
        """
        bonus = unless_zero(name, self.effect.bonus_against(defence_skill)) if defence_skill else ()
        if not bonus:
            return self.best
        checks = (
            each if each.face is None else replace(each, modifiers=(*each.modifiers, *bonus))
            for each in self.checks
        )
        return max(checks, key=lambda each: each.total)


def with_check(move: Move, check: Check) -> Move:
    checks = (*move.checks, check)
    return replace(move, phase=Phase.DECIDING, checks=checks, checked_this_turn=True)

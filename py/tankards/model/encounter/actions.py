"""What a fighter can do now: the one list behind every menu, and behind the simulator's choices.

To add an action, give it a step in `model/steps.py` and a line here. A screen draws an action that
it does not know as a button with its name and cost, and asks for a target if it has any.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple, assert_never

from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import ActiveCondition, When
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.rounds import why_no_trick, why_not_roll
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import Cost, Turn
from tankards.model import steps
from tankards.model.content.games import Game
from tankards.model.content.profile import Attack, named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.targeting import (
    why_not_act,
    why_not_attack,
    why_not_initiative,
    why_not_trick,
)
from tankards.model.turn.vitals_commands import RemoveCondition

OTHER_ATTACK = "Other attack"  # one that is not on the sheet
_COSTS = {each: Cost(each) for each in Action}


class Group(Enum):
    """Where menus put an action."""

    ATTACKS = auto()  # weapons, and Tricks that attack
    TRICKS = auto()
    OTHER = auto()


class FightAction(NamedTuple):
    """One thing that a fighter can do. `step` starts it, before any skill or option is picked."""

    name: str
    step: steps.Step | RemoveCondition
    cost: Cost | None = None  # None if the game counts no actions
    why_closed: str | None = None
    group: Group = Group.OTHER
    targets: tuple[str, ...] | None = None  # combatants' ids; None if none is to be picked
    source: Attack | Trick | ActiveCondition | None = None  # what it uses or ends
    urgent: bool = False  # it stands before the attacks

    @property
    def is_immediate(self) -> bool:
        """C3: whether it can be taken on anyone's turn."""
        return self.cost.immediate if self.cost else self.group is Group.OTHER

    def why_not_at(self, actor: Combatant, target: Combatant) -> str | None:
        """Why it is closed, whether altogether or for this one of its targets (S5)."""
        limited = self.source.limited if isinstance(self.source, Trick) else None
        return self.why_closed or actor.why_used_up_on(limited, target)


def actions_of(
    sheet: Sheet, turn: Turn, encounter: Encounter | None = None, who: str = ""
) -> list[FightAction]:
    """List a fighter's actions, the closed ones too: on a sheet, or as the combatant `who`.

    Without an encounter there are no targets, and no action that only picks a skill to roll:
    a sheet has a button for each skill.
    """
    fight = _InFight(encounter, encounter.get(who)) if encounter else None
    match game := sheet.campaign.game:
        case Game.TANKARDS:
            listed = list(_tankards(sheet, turn, fight))
        case Game.AVATAR:
            listed = list(_avatar(sheet, turn, fight))
        case _:
            assert_never(game)
    reason = fight and why_not_act(fight.encounter, fight.actor)
    reason = reason or (f"{sheet.name} is out of the fight." if sheet.is_out else None)
    return [each._replace(why_closed=reason) for each in listed] if reason else listed


def action_for(actions: Iterable[FightAction], step: object) -> FightAction | None:
    """Find the action that a step belongs to, whatever options have been set on it."""
    return next((each for each in actions if _key_of(each.step) == _key_of(step)), None)


def required_action(actions: Iterable[FightAction], step: object) -> FightAction:
    """Find a step's action, or raise `IllegalMove` if the fighter has lost it."""
    action = action_for(actions, step)
    if action is None:
        raise IllegalMove("That is no longer on the sheet.")
    return action


def _key_of(step: object) -> object:
    match step:
        case steps.DeclareAttack(attack) | steps.AttemptTrick(attack):
            return type(step), attack
        case steps.StandardRoll(value, attack):
            return type(step), value, attack
    return type(step)


class _InFight:
    """A combatant with its encounter, and the ids of its possible targets."""

    def __init__(self, encounter: Encounter, actor: Combatant) -> None:
        self.encounter = encounter
        self.actor = actor
        self.targets = tuple([each.id for each in encounter.standing if each.id != actor.id])


def _trick(
    sheet: Sheet,
    trick: Trick,
    cost: Cost | None,
    why_closed: str | None,
    targets: tuple[str, ...] | None,
) -> FightAction:
    attempt, reason = steps.AttemptTrick(trick.id), sheet.why_used_up(trick) or why_closed
    group, aimed_at = (Group.ATTACKS, targets) if trick.attack else (Group.TRICKS, None)
    return FightAction(trick.name, attempt, cost, reason, group, aimed_at, trick)


def _tankards(sheet: Sheet, turn: Turn, fight: _InFight | None) -> Iterator[FightAction]:
    targets = fight.targets if fight else None
    reason = fight and why_not_attack(fight.encounter, fight.actor)
    reason = reason or why_not_roll(turn.movement, defending=False)
    for each in sheet.profile.attacks:
        roll = steps.StandardRoll(attack=each.id)
        yield FightAction(named(each.name), roll, None, reason, Group.ATTACKS, targets, each)
    if sheet.tricks:
        closed = fight and why_not_trick(fight.encounter, fight.actor)
        closed = closed or turns.why_busy(turn) or why_no_trick(turn.movement)
        yield from (_trick(sheet, each, None, closed, targets) for each in sheet.tricks)
    if fight and not sheet.profile.attacks:
        yield FightAction(OTHER_ATTACK, steps.StandardRoll(), None, reason, Group.ATTACKS, targets)
    if fight:
        yield FightAction("Move or roll", steps.SetMovement(turn.movement))


def _avatar(sheet: Sheet, turn: Turn, fight: _InFight | None) -> Iterator[FightAction]:
    targets, tracked = fight.targets if fight else None, turn.mode.is_tracked
    closed = {each: turns.why_not_spend(turn, cost) for each, cost in _COSTS.items()}

    def paid(name: str, step: steps.Step | RemoveCondition, cost: Cost) -> FightAction:
        return FightAction(name, step, cost, turns.why_not_spend(turn, cost))

    def attack(name: str, step: steps.Step, weapon: Attack | None = None) -> FightAction:
        cost, reason = _COSTS[Action.PRIMARY], closed[Action.PRIMARY]
        return FightAction(name, step, cost, reason, Group.ATTACKS, targets, weapon)

    for weapon in sheet.profile.attacks:
        yield attack(named(weapon.name), steps.DeclareAttack(weapon.id), weapon)
    for trick in sheet.tricks:
        yield _trick(sheet, trick, _COSTS[trick.action], closed[trick.action], targets)
    is_armed = sheet.profile.attacks or any(each.attack for each in sheet.tricks)
    if fight and not (tracked and is_armed):
        yield attack(OTHER_ATTACK, steps.DeclareAttack())
    if tracked:
        yield paid("Buildup", steps.BuildUp(""), turns.BUILDUP_COST)
        yield defense_check(turn)
    for held in sheet.conditions:
        if held.ends.when is When.ACTION:
            ending = RemoveCondition(*held.key, by_action=True)
            ends = paid(held.ends.action_name, ending, turns.ending_cost(held.ends))
            yield ends._replace(source=held, urgent=True)
    if fight and tracked and turn.move:
        yield FightAction(
            "Announce a retry", steps.Retry(), turns.RETRY_COST, turns.why_not_retry(turn)
        )
    if fight:  # a free check is open at any time
        yield FightAction(
            "Make a check", steps.DeclareCheck(""), _COSTS[Action.PRIMARY], targets=targets
        )
    else:
        yield paid("Side check", steps.DeclareCheck("", Action.SIDE), _COSTS[Action.SIDE])
    roll = paid("Roll initiative", steps.RollInitiative(), turns.initiative_cost(sheet.settings))
    reason = roll.why_closed or (why_not_initiative(fight.encounter) if fight else None)
    yield roll._replace(why_closed=reason, urgent=turn.must_roll)


def defense_check(turn: Turn) -> FightAction:
    """C5: the Defense check, which is also offered to whoever is asked how they defend."""
    cost = turns.DEFENSE_COST
    return FightAction("Defense check", steps.Defend(""), cost, turns.why_not_spend(turn, cost))

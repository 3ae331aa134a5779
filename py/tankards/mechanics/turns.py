"""C2-C10: one combatant's state in a fight, and how each event changes it.

A character sheet's turn panel and the GM's tracker both keep a `Turn`, and both change it here.
"""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import assert_never

from tankards.mechanics.actions import Action, Actions, pay, payments, refresh, why_not_pay
from tankards.mechanics.checks import Defence, better_defence, buildup_bonus
from tankards.mechanics.conditions import Ending
from tankards.mechanics.effects import FollowUp, TrickEffect
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.field_types import Count, PartyOrScreen, Public, Total
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.modifiers import Modifier
from tankards.mechanics.moves import Move, Phase
from tankards.mechanics.rounds import Movement
from tankards.mechanics.settings import Settings

BUILDUP = "Buildup"
SIDE_PENALTY = Modifier("Side action", -2)

_MUST_ROLL = "Initiative must be rolled before anything else."


class PlayMode(Enum):
    """How a combatant is played."""

    HERE = "here"  # on this device, which rolls its dice
    CALLED_OUT = "called-out"  # on a player's own device or on paper, and its totals are told
    LIVE = "live"  # on a player's device at the live table, which sends each step and its dice

    @property
    def is_tracked(self) -> bool:
        """Whether this device knows each step, and so counts actions, retries and damage dice."""
        match self:
            case PlayMode.HERE | PlayMode.LIVE:
                return True
            case PlayMode.CALLED_OUT:
                return False
            case _:
                assert_never(self)


@dataclass(frozen=True)
class Turn:
    """All that one combatant holds in a fight: its count, its actions and its open move.

    Outside a fight it can still hold a move, but actions are not counted. `follow_up_modifier` is
    the GM's modifier for the follow-up checks, which outlast the move that granted them.
    """

    fighting: Public[bool] = False
    mode: PartyOrScreen[PlayMode] = PlayMode.HERE
    acting: Public[bool] = False
    actions: PartyOrScreen[Actions] = field(default_factory=Actions)
    count: Public[Total] = 0
    must_roll: Public[bool] = False
    buildup: Public[Count] = 0
    defense: PartyOrScreen[Defence | None] = None
    move: Public[Move | None] = None
    follow_ups: PartyOrScreen[tuple[FollowUp, ...]] = ()
    follow_up_modifier: PartyOrScreen[Total] = 0
    # waiting for their recipients to be picked
    unassigned: PartyOrScreen[tuple[LastingEffect, ...]] = ()
    movement: PartyOrScreen[Movement] = Movement.WALK  # T9

    @property
    def counts_actions(self) -> bool:
        return self.fighting and self.mode.is_tracked

    @property
    def mid_action(self) -> bool:
        """Whether a move is declared and not yet checked, when nothing else can happen."""
        return self.move is not None and self.move.phase is not Phase.DECIDING


@dataclass(frozen=True)
class Cost:
    """The action that something takes.

    `initiative` marks the initiative check, which is all that "must roll" allows. With
    `starts_move`, paying also drops the previous move's follow-up checks.
    """

    action: Action
    immediate: bool = False
    initiative: bool = False
    starts_move: bool = True


BUILDUP_COST = Cost(Action.SECONDARY, starts_move=False)
RETRY_COST = Cost(Action.SECONDARY)
DEFENSE_COST = Cost(Action.SECONDARY, immediate=True, starts_move=False)


def ending_cost(ending: Ending) -> Cost:
    """S3: what it takes to end a condition by an action."""
    return Cost(ending.action, starts_move=False)


def initiative_cost(settings: Settings) -> Cost:
    return Cost(
        Action.SECONDARY,
        immediate=settings.immediate_initiative,
        initiative=True,
        starts_move=False,
    )


def enter_fight(count: int | None, mode: PlayMode = PlayMode.HERE) -> Turn:
    """C7: join a fight at this count. With None the combatant is surprised, and "must roll"."""
    return Turn(fighting=True, mode=mode, count=count or 0, must_roll=count is None)


def with_mode(turn: Turn, mode: PlayMode) -> Turn:
    """Change how a combatant is played, and keep the rest of the turn, even an open move."""
    move = turn.move
    if move and turn.mid_action:
        move = replace(move, announced=not mode.is_tracked)
    return replace(turn, mode=mode, move=move)


def why_not_spend(turn: Turn, cost: Cost) -> str | None:
    if turn.mid_action or not turn.fighting:
        return why_busy(turn)
    if turn.must_roll and not cost.initiative:
        return _MUST_ROLL
    if not turn.acting and not cost.immediate:
        return "Only Immediate actions can be taken on someone else's turn."
    if not turn.counts_actions:
        return None
    return why_not_pay(turn.actions, cost.action, immediate=cost.immediate)


def spend(turn: Turn, cost: Cost, *, borrow: bool = False) -> Turn:
    """Pay for an action, which loses any move being concentrated on (C10).

    `borrow` settles the one real choice: borrowing where a Primary could be traded down.
    """
    refuse(why_not_spend(turn, cost))
    turn = after_losses(turn, cost)
    if not turn.counts_actions:
        return turn
    ways = payments(turn.actions, cost.action, immediate=cost.immediate)
    return replace(turn, actions=pay(turn.actions, ways[-1] if borrow else ways[0]))


def after_losses(turn: Turn, cost: Cost) -> Turn:
    """Drop what paying this cost interrupts: the open move, and perhaps follow-up checks."""
    return give_up(turn) if cost.starts_move else lose_move(turn)


def lose_move(turn: Turn) -> Turn:
    """Drop the open move, if there is one, with the follow-up checks that it granted."""
    return give_up(turn) if turn.move else turn


def give_up(turn: Turn) -> Turn:
    """Drop the open move and any follow-up checks."""
    if not (turn.move or turn.follow_ups):
        return turn
    return replace(turn, move=None, follow_ups=(), follow_up_modifier=0)


def with_follow_ups(turn: Turn, waiting: tuple[FollowUp, ...], modifier: int = 0) -> Turn:
    if not (waiting or turn.follow_ups):
        return turn
    return replace(turn, follow_ups=waiting, follow_up_modifier=modifier if waiting else 0)


def spend_on_move(turn: Turn, action: Action, *, attack: bool) -> tuple[Turn, tuple[Modifier, ...]]:
    """Pay for a Trick, attack or check, and get the modifiers that its action brings (C4, C6)."""
    if attack and action is Action.SIDE:
        raise IllegalMove("An attack can never be a Side action.")
    turn = spend(turn, Cost(action))
    match action:
        case Action.PRIMARY if turn.buildup:
            return replace(turn, buildup=0), (Modifier(BUILDUP, turn.buildup),)
        case Action.PRIMARY | Action.SECONDARY:
            return turn, ()
        case Action.SIDE:
            return turn, (SIDE_PENALTY,)
        case _:
            assert_never(action)


def hold_buildup(turn: Turn, total: int) -> Turn:
    """Hold a Buildup check's bonus. C4 ruling: only the better of the old and new is kept."""
    return replace(turn, buildup=max(turn.buildup, buildup_bonus(total)))


def hold_defense(turn: Turn, skill: str, total: int, conditions: tuple[Modifier, ...] = ()) -> Turn:
    """Hold a Defense roll. C5 ruling: it replaces any that was held."""
    return replace(turn, defense=Defence(skill, total, rolled=True, conditions=conditions))


def use_defence(turn: Turn, passive: Defence) -> tuple[Turn, Defence]:
    """C5: use up any held Defense roll, and return the better of it and the passive defence.

    C7: in "must roll", only the passive defence applies.
    """
    if turn.must_roll or turn.defense is None:
        return turn, passive
    return replace(turn, defense=None), better_defence(passive, turn.defense)


def take_count(turn: Turn, count: int) -> Turn:
    return replace(turn, count=count, must_roll=False)


def lose_count(turn: Turn) -> Turn:
    """C7: drop to count 0, in "must roll"."""
    return replace(turn, count=0, must_roll=True)


def pay_initiative(turn: Turn, points: int, settings: Settings) -> Turn:
    """C8: lower the count by `points` if counts shift. It may go below 0."""
    if points and turn.fighting and settings.shifting_counts:
        return replace(turn, count=turn.count - points)
    return turn


def as_charged(effect: TrickEffect, settings: Settings) -> TrickEffect:
    """C8: remove a Trick's initiative cost from its effect, unless counts shift."""
    is_waived = effect.initiative_cost and not settings.shifting_counts
    return replace(effect, initiative_cost=0) if is_waived else effect


def take_hit(turn: Turn, *, same_square: bool, solid: bool, settings: Settings) -> Turn:
    """Apply a hit: lose the move (C10), and perhaps Buildup (C9) and the count (C8)."""
    turn = lose_move(turn)
    if turn.buildup and same_square and settings.close_hit_disrupts:
        turn = replace(turn, buildup=0)
    if solid and settings.shifting_counts and turn.fighting:
        turn = lose_count(turn)
    return turn


def start_turn(turn: Turn) -> Turn:
    """C2: start a turn, restoring its actions. Follow-up checks end unless their move is open."""
    move = turn.move and replace(turn.move, checked_this_turn=False)
    turn = replace(turn, move=move) if move else give_up(turn)
    return replace(turn, acting=True, actions=refresh(turn.actions))


def why_busy(turn: Turn) -> str | None:
    if turn.move and turn.mid_action:
        return f"Finish {turn.move.name} first."
    return None


def end_turn(turn: Turn) -> tuple[Turn, Move | None]:
    """End the turn. C10: an open move with no check this turn is accepted, and returned."""
    refuse(why_busy(turn))
    if turn.move and not turn.move.checked_this_turn:
        return replace(turn, acting=False, move=None), turn.move
    return replace(turn, acting=False), None


def why_not_accept(turn: Turn) -> str | None:
    if turn.move is None or turn.mid_action:
        return "There is no check to accept."
    if turn.fighting and not turn.acting:
        return "A result is accepted on one's own turn."
    return None


def why_not_retry(turn: Turn) -> str | None:
    if turn.move is None or turn.mid_action:
        return "There is no check to retry."
    if turn.fighting and not turn.acting:
        return "A retry is made on one's own turn."
    return why_not_spend(turn, RETRY_COST)


def why_not_follow_up(turn: Turn) -> str | None:
    if not turn.follow_ups:
        return "No follow-up check is waiting."
    return _MUST_ROLL if turn.must_roll else None


def fall(turn: Turn) -> Turn:
    """C7: drop all that a defeated combatant held. The count and borrowed actions stay."""
    actions = replace(turn.actions, held=()) if turn.actions.had_first_turn else turn.actions
    return replace(
        give_up(turn), acting=False, actions=actions, buildup=0, defense=None, unassigned=()
    )

"""C2 and C3: three actions a turn, trading down, and borrowing for an Immediate action."""

from dataclasses import dataclass, replace
from enum import Enum


class Action(Enum):
    """One of a turn's three actions. Each can be traded for one that is listed after it."""

    PRIMARY = "primary"
    SECONDARY = "secondary"
    SIDE = "side"

    @property
    def label(self) -> str:
        return self.value.title()


ALL_ACTIONS = tuple(Action)


@dataclass(frozen=True)
class Actions:
    """The actions that a combatant has left, and those borrowed from their next turn.

    A combatant enters a fight holding the first turn's actions.
    """

    held: tuple[Action, ...] = ALL_ACTIONS
    borrowed: tuple[Action, ...] = ()
    had_first_turn: bool = False


@dataclass(frozen=True)
class Payment:
    """One way to pay a cost: which action is used, and whether it is borrowed from next turn."""

    action: Action
    borrowed: bool = False


def payments(actions: Actions, cost: Action, *, immediate: bool) -> tuple[Payment, ...]:
    """List the ways to pay `cost`.

    There are two only where the player must choose between trading down and borrowing.
    """
    if cost in actions.held:
        return (Payment(cost),)
    better = [each for each in ALL_ACTIONS[: ALL_ACTIONS.index(cost)] if each in actions.held]
    ways = [Payment(better[-1])] if better else []
    if immediate and actions.had_first_turn and cost not in actions.borrowed:
        ways.append(Payment(cost, borrowed=True))
    return tuple(ways)


def why_not_pay(actions: Actions, cost: Action, *, immediate: bool) -> str | None:
    """Say why `cost` cannot be paid, or None if it can."""
    if payments(actions, cost, immediate=immediate):
        return None
    spent = f"No {cost.label} action is left"
    if not immediate:
        return f"{spent}."
    if not actions.had_first_turn:
        return f"{spent}, and none can be borrowed before the first turn."
    return f"{spent}, and the next turn's is already borrowed."


def pay(actions: Actions, payment: Payment) -> Actions:
    if payment.borrowed:
        return replace(actions, borrowed=(*actions.borrowed, payment.action))
    return replace(actions, held=tuple(each for each in actions.held if each != payment.action))


def paid_between(before: Actions, after: Actions) -> tuple[Payment, ...]:
    """List the payments that led from one state of the actions to another."""
    spent = (Payment(each) for each in before.held if each not in after.held)
    owed = (Payment(each, borrowed=True) for each in after.borrowed if each not in before.borrowed)
    return *spent, *owed


def refresh(actions: Actions) -> Actions:
    """Restore the actions as a turn starts, except those that were borrowed from it.

    Ruling: the first turn refreshes nothing.
    """
    if not actions.had_first_turn:
        return replace(actions, had_first_turn=True)
    held = tuple(each for each in ALL_ACTIONS if each not in actions.borrowed)
    return Actions(held, had_first_turn=True)

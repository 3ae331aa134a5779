"""K5: buying upgrades with the dice that were not rolled."""

from dataclasses import dataclass, replace

from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.trick_dice import Attempt
from tankards.mechanics.tricks import Form, Trick, Upgrade


@dataclass(frozen=True)
class Spending:
    """A landed Trick, and what has been bought for it so far: one upgrade id for each die."""

    trick: Trick
    attempt: Attempt
    form_id: str = ""
    bought: tuple[str, ...] = ()

    @property
    def left(self) -> int:
        """The number of dice still to spend."""
        return self.attempt.upgrades - len(self.bought)

    @property
    def form(self) -> Form | None:
        """The chosen base effect: the first, until the player picks another."""
        chosen = [form for form in self.trick.forms if form.id == self.form_id]
        return next(iter(chosen or self.trick.forms), None)

    @property
    def purchases(self) -> tuple[tuple[Upgrade, int], ...]:
        """Each upgrade bought and how often, in the Trick's order and not that of the taps."""
        counts = ((upgrade, self.bought.count(upgrade.id)) for upgrade in self.trick.upgrades)
        return tuple((upgrade, count) for upgrade, count in counts if count)


def why_not_buy(spending: Spending, upgrade_id: str) -> str | None:
    """Say why an upgrade cannot be bought, or None if it can."""
    trick = spending.trick
    upgrade = next((each for each in trick.upgrades if each.id == upgrade_id), None)
    if upgrade is None:
        return f"{trick.name} has no such upgrade."
    if upgrade.limit is not None and spending.bought.count(upgrade.id) >= upgrade.limit:
        return f"Limit of {upgrade.limit} reached."
    for shared in trick.shared_limits:
        taken = sum(n for each, n in spending.purchases if each.shared_limit == shared.id)
        if shared.id == upgrade.shared_limit and taken >= shared.limit:
            return f"{shared.name}: shared limit of {shared.limit} reached."
    if spending.left <= 0:
        return "No dice left to spend."
    return None


def buy(spending: Spending, upgrade_id: str) -> Spending:
    """Spend one die on an upgrade, or raise `IllegalMove`."""
    refuse(why_not_buy(spending, upgrade_id))
    return replace(spending, bought=(*spending.bought, upgrade_id))


def take_back(spending: Spending, upgrade_id: str) -> Spending:
    """Cancel one purchase of an upgrade, which frees its die."""
    if upgrade_id not in spending.bought:
        raise IllegalMove("That upgrade was not bought.")
    bought = list(spending.bought)
    bought.remove(upgrade_id)
    return replace(spending, bought=tuple(bought))


def choose_form(spending: Spending, form_id: str) -> Spending:
    if all(form.id != form_id for form in spending.trick.forms):
        raise IllegalMove(f"{spending.trick.name} has no such form.")
    return replace(spending, form_id=form_id)

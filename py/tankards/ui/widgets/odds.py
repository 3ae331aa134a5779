"""A chance in small type, beside the choice that it is about."""

from fractions import Fraction
from functools import cache

import htpy as h
from markupsafe import Markup

from tankards.mechanics import odds
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.odds import checks, tricks
from tankards.mechanics.requests import PairRequest
from tankards.model.content.campaign import Campaign
from tankards.model.steps import Resisting
from tankards.model.turn.standard_rolls import resisting_request
from tankards.ui.wording.words import percent


def badge(chance: Fraction, what: str = "") -> h.Element:
    """Draw a chance as a percentage, followed by `what` it is the chance of."""
    return h.small(class_="odds")[f" {percent(chance)} {what}".rstrip()]


def pair_odds(request: PairRequest, campaign: Campaign) -> h.Node:
    """Draw a Standard or Weighted Roll's chance, once its Break Point is known."""
    if request.break_point is None or not campaign.show_odds:
        return None
    bonus, settings = total_of(request.modifiers), campaign.settings
    return badge(odds.break_point(bonus, request.break_point, request.weighted, settings=settings))


def opposed_odds(rolling: PairRequest, resisting: PairRequest, campaign: Campaign) -> h.Node:
    """Draw the chance that the rolling side wins."""
    if not campaign.show_odds:
        return None
    bonuses = total_of(rolling.modifiers), total_of(resisting.modifiers)
    weights = rolling.weighted, resisting.weighted
    return badge(odds.opposed(*bonuses, *weights, settings=campaign.settings))


def roll_odds(request: PairRequest, resisting: Resisting | None, campaign: Campaign) -> h.Node:
    """Draw a sheet's chance against the other side's roll, or else against its Break Point."""
    if resisting:
        return opposed_odds(request, resisting_request(resisting), campaign)
    return pair_odds(request, campaign)


def check_odds(bonus: int, target: int | None, campaign: Campaign, what: str = "") -> h.Node:
    """Draw a check's chance, once its target is known."""
    if target is None or not campaign.show_odds:
        return None
    return badge(checks.against(bonus, target, campaign.settings), what)


def trick_odds(dc: int, pool: int, campaign: Campaign, upgrades: bool = True) -> h.Node:
    """Draw the chance that a Trick works, and how many dice it is likely to leave for upgrades.

    The picture shows the median number, counting only successes.
    """
    if not campaign.show_odds:
        return None
    works, *more = tricks.at_least(dc, pool, campaign.settings.trick_die)
    left = sum(2 * chance >= works for chance in more)
    picture = upgrades and pool > 1 and [" · ", _dice_left(left, pool)]
    return h.small(class_="odds")[f" {percent(works)} success", picture]


@cache
def _dice_left(left: int, pool: int) -> Markup:
    """Draw a pool as diamonds: hollow for the dice that are rolled, and solid for those left."""

    def diamonds(places: range) -> str:
        return "".join(f"M{10 * place + 5} 1l4 5-4 5-4-5z" for place in places)

    picture = h.svg(viewBox=f"0 0 {10 * pool} 12", width=10 * pool, height=12)[
        h.path(d=diamonds(range(pool - left))),
        h.path(class_="left", d=diamonds(range(pool - left, pool))),
    ]
    label = f"likely {left} of {pool} dice left for upgrades"
    return Markup(
        h.span(class_="dice-left", role="img", aria_label=label)[picture, f" likely {left} left"]
    )

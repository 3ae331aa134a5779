"""The designer's figures, worked out a second time in Icepool."""

from fractions import Fraction
from functools import cache
from itertools import permutations

import icepool
import pytest

from support.campaigns import PACK, SWAGGER
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.mechanics.odds import tricks
from tankards.model.content.pack import merged
from tankards.ui.wording.words import percent


@cache
def trick_die(sides):
    die = icepool.d(sides)
    for _ in range(12):
        die = icepool.Die([*range(1, sides), sides - 1 + die])
    return die


@cache
def upgrades(dc, pool, sides):
    """The die of the upgrades won, with -1 for a failure."""
    return (trick_die(sides) >= dc).if_else(pool - 1, upgrades(dc, pool - 1, sides)) if pool else -1


def figures(dc, pool, sides):
    won = upgrades(dc, pool, sides)
    return won.probability(">=", 0), won.map(lambda n: max(n, 0)).mean()


def as_shown(dc, pool, sides):
    chance, mean = figures(dc, pool, sides)
    return [percent(Fraction(chance)), f"{float(mean):.1f}"]


@pytest.mark.parametrize("sides", [4, 6, 10, 20])
def test_success_and_expected_upgrades(sides):
    for dc in range(1, 15):
        for pool in (1, 2, 5, 10):
            ours = tricks.success(dc, pool, sides), tricks.expected_upgrades(dc, pool, sides)
            assert ours == figures(dc, pool, sides)


@pytest.mark.parametrize(("sides", "other"), list(permutations([4, 6, 10, 20], 2)))
def test_the_nearest_dc_is_the_lowest_with_the_closest_chance(sides, other):
    chances = {dc: trick_die(other).probability(">=", dc) for dc in range(1, 5 * other)}
    for dc in range(1, 2 * sides):
        wanted = trick_die(sides).probability(">=", dc)
        nearest = min(chances, key=lambda each: abs(chances[each] - wanted))
        assert tricks.nearest_dc(dc, sides, other) == nearest


@pytest.mark.parametrize("campaign", [merged(AVATAR, PACK), merged(TANKARDS, SWAGGER)])
def test_every_figure_in_the_chart_of_feats(campaign):
    user = User(f"#/join/{campaign.id}", hosted=(campaign,)).go("#/odds?view=feats")
    sides, cap = campaign.settings.trick_die, campaign.settings.pool_cap
    for skill in (campaign.skills_by_id[each] for each in {it.skill for it in campaign.tricks}):
        dcs = [each.dc for each in campaign.tricks if each.skill == skill.id]
        feats = sum(each.skill in (skill.id, skill.parent) for each in campaign.feats)
        expected = [
            [text for dc in sorted({min(dcs), max(dcs)}) for text in as_shown(dc, pool, sides)]
            for pool in range(1, min(feats + 1, cap) + 1)
        ]
        rows = [each for each in user.tap(skill.name).region("main").walk() if each.tag == "tr"]
        shown = [[cell.text.strip("()") for cell in row.children] for row in rows[2:]]
        assert [row[-len(expected[0]) :] for row in shown] == expected
        user.tap(skill.name)

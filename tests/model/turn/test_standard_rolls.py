"""A Standard Roll on a sheet: Character Tokens, and the condition that an ability gives."""

from dataclasses import replace

import pytest

from support.arena import BRAWLER, tavern
from support.fights import Panel
from support.lasting import PRONE
from tankards.mechanics.errors import IllegalMove
from tankards.model.content.profile import Ability
from tankards.model.steps import Resisting, StandardRoll


def test_a_token_is_spent_once_and_not_again_on_a_repeat():
    panel = Panel(replace(BRAWLER, tokens=2), tavern())
    panel.do(StandardRoll("stealth", token=True), 1, 5, 4)
    assert (panel.results[0].roll.total, panel.character.profile.tokens) == (11, 1)
    assert panel.results[0].step == StandardRoll("stealth")


def test_a_token_that_is_not_there_cannot_be_spent():
    with pytest.raises(IllegalMove, match="No Character Token is left"):
        Panel(BRAWLER, tavern()).do(StandardRoll("stealth", token=True))


@pytest.mark.parametrize(("resisted", "given"), [((4, 5), [(PRONE,)]), ((5, 5), [])])
def test_an_opposed_ability_gives_its_condition_only_if_it_wins(resisted, given):
    wrestler = replace(BRAWLER, abilities=(Ability("trip", "Trip", 2, condition="prone"),))
    panel = Panel(wrestler, replace(tavern(), conditions=(PRONE,)))
    panel.do(StandardRoll("trip", resisting=Resisting()), 3, 4, *resisted)
    assert [each.conditions for each in panel.turn.unassigned] == given

"""The commands that the GM's device gives by itself."""

import pytest

from support.fights import avatar_fight, fighter
from tankards.mechanics.turns import PlayMode
from tankards.model.encounter import commands
from tankards.model.encounter.automatic import next_automatic
from tankards.model.encounter.play.context import EncounterContext


@pytest.mark.parametrize("foe", [True, False])
def test_a_live_players_hit_is_applied_and_defeats_a_foe_or_a_friend_alike(foe):
    player = fighter("A", mode=PlayMode.LIVE, foe=False)
    fight = avatar_fight(player, fighter("B", foe=foe), counts=(9, 6)).attack("A", "B", 9)
    context = EncounterContext(fight.campaign, None)
    assert next_automatic(fight.encounter, None, context) == commands.ApplyDamage(defeats=True)

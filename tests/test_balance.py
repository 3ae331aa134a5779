"""The script that balances a campaign."""

from dataclasses import replace

from balance import encounter_table, trick_table
from support.arena import BOULDER, QUAKE, arena, tavern
from support.table import AVATAR
from tankards.mechanics.feats import Feat
from tankards.mechanics.tricks import PlainText, TrickAttack
from tankards.model.content.budget import Budget
from tankards.model.content.profile import Attack, Profile
from tankards.model.content.sample_encounters import FoeGroup, SampleEncounter
from trick_choices import specialist


def test_an_encounters_row_has_its_wins_rounds_and_falls():
    ranks = {"melee": 30, "reflexes": 30}
    giant = Profile("giant", "Giant", ranks=ranks, attacks=(Attack("club", "Club", "melee", "10"),))
    rout = SampleEncounter("rout", "Rout", foes=(FoeGroup("rat", 3),), party=("giant",))
    campaign = replace(
        tavern(), characters=(giant,), foes=(Profile("rat", "Rat"),), encounters=(rout,)
    )
    assert list(encounter_table(campaign, 10))[2:] == [
        "| Rout | 100% ± 28 | 100% | 100% | 3.0 ± 0.0 | 0% ± 28 | Giant, 0% ± 28 |"
    ]


def test_a_trick_that_another_outdoes_in_every_way_is_never_the_best_choice():
    boulder = replace(BOULDER, attack=TrickAttack(damage=3, reach=3), upgrades=())
    pebble = replace(boulder, id="pebble", name="Pebble", dc=9, effects=(PlainText("stings"),))
    campaign = replace(
        arena(),
        budget=Budget(level=3, feats=1),
        feats=(Feat("earth", "Earth", "earth", grants=("pebble", "boulder", "quake")),),
        tricks=(pebble, boulder, QUAKE),
        foes=(Profile("rat", "Rat"),),
    )
    assert list(trick_table(campaign))[2:] == [
        "| Earthbending | Primary | Boulder 100%, Pebble† 0% |",
        "\n2 of the 3 Tricks are ranked.",
    ]


def test_a_specialist_has_the_pool_rank_and_tricks_of_its_level():
    novice, master = (specialist(AVATAR, "earthbending", level) for level in (3, 10))
    assert [(s.pool("earthbending"), s.rank("earthbending")) for s in (novice, master)] == [
        (4, 3),
        (10, 5),
    ]
    assert ["landslide" in {each.id for each in s.tricks} for s in (novice, master)] == [
        False,
        True,
    ]

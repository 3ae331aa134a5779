"""What players may see of a fight. B is a player's Bender, and the foe's numbers vary."""

from dataclasses import replace

import pytest

from support.arena import BENDER, ranked
from support.fights import SPEAR, avatar_fight, fighter
from tankards.model import steps
from tankards.model.basics.participants import GM, ONLOOKER
from tankards.model.content.profile import Attack
from tankards.model.encounter import commands
from tankards.model.encounter.visibility import seen_by
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Withheld

STRONGER = replace(
    ranked(BENDER, dodge=3, earth=4, strike=5),
    health=30,
    armor=2,
    notes="Afraid of geese.",
    attacks=(Attack("spear", "Spear", "strike", "9", 1),),
)


def against(foe, name="A"):
    return avatar_fight(replace(fighter(name, foe), id="A"), fighter("B", foe=False), counts=(9, 6))


def log_of(fight):
    return [LogEntry("", 0, r.who, r.what, r.result, secret=r.secret) for r in fight.records]


def test_the_gm_sees_the_fight_itself():
    fight = against(BENDER)
    seen = seen_by(GM, fight.encounter, log_of(fight))
    assert (seen.encounter, seen.log, seen.redacted) == (fight.encounter, tuple(log_of(fight)), ())


def test_foes_that_differ_only_in_their_numbers_look_the_same_at_every_step():
    script = [
        (commands.Act("A", steps.BuildUp("earth")), 6),
        (commands.Begin("A", steps.AttemptTrick("boulder"), "B"), 4),
        (commands.Act("A", steps.Confirm()),),
        (commands.ChooseDefence("A", "B", "dodge"),),
        (commands.Act("A", steps.RollCheck()), 8),
        (commands.Act("A", steps.Accept()),),
        (commands.ApplyDamage(),),
        (commands.NextTurn(),),
        (commands.Begin("B", SPEAR, "A"),),
        (commands.Act("A", steps.Defend("dodge")), 7),
        (commands.ChooseDefence("B", "A", "dodge"),),
        (commands.Act("B", steps.RollCheck()), 10),
    ]
    fights = against(BENDER), against(STRONGER)
    for step in script:
        weak, strong = (
            seen_by(ONLOOKER, each.do(*step).encounter, log_of(each)) for each in fights
        )
        assert weak == strong
    assert (weak.log[0].result, weak.order) == (Withheld(True, attack=True), ("A", "B"))


def test_the_order_of_a_tie_is_kept_without_the_modifiers_that_broke_it():
    quick = fighter("A", replace(BENDER, initiative=2))
    fight = avatar_fight(fighter("B", foe=False), quick, counts=(5, 3))
    assert seen_by(ONLOOKER, fight.encounter).order == ("A", "B")


@pytest.mark.parametrize("name", ["B", "Spear", ""])
def test_a_foes_name_makes_nobody_elses_roll_secret(name):
    fight = against(BENDER, name).act("B", steps.FreeCheck("stealth"), 5)
    assert [each.secret for each in fight.records] == [False]
    assert [each.secret for each in fight.act("A", steps.FreeCheck("stealth"), 5).records] == [True]

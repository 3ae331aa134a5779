"""What the starters' Tricks and monsters leave behind, played through the tracker."""

import re

import pytest

from support.fights import Fight, fighter
from support.masters import (
    WITH_PACK,
    a_round_on,
    armor,
    defences,
    held,
    sheet,
    three_masters,
    use,
    wounds,
)
from support.table import AVATAR, TANKARDS
from tankards.mechanics.conditions import ActiveCondition, When
from tankards.mechanics.tricks import GiveCondition, PlainText, RestoreHealth
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import AddCondition, RemoveCondition, TakeDamage

DURATION = re.compile(r"\b(until (?!they would)|lasts|next (?!time)|each turn|a day|rounds?)\b")
LASTING = re.compile(rf"{DURATION.pattern}|\bprone\b")


def test_coat_of_slate_raises_armor_for_as_many_rounds_as_were_bought():
    fight = use(three_masters(), "coat-of-slate", "thicker", "spikes", "longer")
    assert (armor(fight, "A"), held(fight, "A")) == (3, ["Coat of Slate", "Slate spikes"])
    assert armor(a_round_on(fight), "A") == 3
    assert (armor(a_round_on(fight), "A"), held(fight, "A")) == (1, [])


def test_cinder_dart_burns_past_armor_until_it_is_beaten_out():
    fight = use(three_masters(), "cinder-dart", "set-alight", "set-alight")
    before = wounds(fight, "B")
    assert (fight.next(), wounds(fight, "B") - before) == ("B", 2)
    assert wounds(a_round_on(fight), "B") - before == 4
    fight.do(commands.ChangeVitals("B", RemoveCondition("burning", fight["A"].identity, True)))
    assert wounds(a_round_on(fight), "B") - before == 4


def test_cinder_dart_does_not_burn_without_its_upgrade():
    assert held(use(three_masters(), "cinder-dart"), "B") == []


@pytest.mark.parametrize(("check", "left"), [(5, [3, 3, 3]), (4, [5, 5, 5])])
def test_tremor_knocks_prone_only_on_a_hit(check, left):
    assert defences(use(three_masters(), "tremor", check=check), "B") == left


def test_soothe_heals_each_patient_up_to_full_health():
    fight = three_masters()
    fight.do(commands.ChangeVitals("B", TakeDamage(9)))
    fight.do(commands.ChangeVitals("C", TakeDamage(2)))
    use(fight, "soothe", "deeper", "another-patient")
    fight.do(commands.Assign("A", "B")).do(commands.Assign("A", "C"))
    assert (wounds(fight, "B"), wounds(fight, "C"), fight["A"].turn.unassigned) == (3, 0, ())


def test_draw_the_venom_heals_only_what_was_bought():
    assert use(three_masters(), "draw-the-venom")["A"].turn.unassigned == ()
    fight = three_masters().do(commands.ChangeVitals("B", TakeDamage(9)))
    use(fight, "draw-the-venom", "ease-the-ache").do(commands.Assign("A", "B"))
    assert wounds(fight, "B") == 7


def test_crosswind_covers_its_user_and_a_friend_until_the_users_next_turn():
    fight = use(three_masters(), "crosswind", "stronger", "cover-a-friend")
    fight.do(commands.Assign("A", "C"))
    assert [defences(fight, each) for each in "ABC"] == [[7, 5, 5], [5, 5, 5], [7, 5, 5]]
    assert (fight.next(), fight.next(), held(fight, "C")) == ("B", "C", ["Crosswind"])
    assert (fight.next(), held(fight, "A"), held(fight, "C")) == ("A", [], [])


def test_goad_lowers_the_defences_of_whoever_is_picked():
    fight = use(three_masters(), "goad", "seeing-red", "seeing-red").do(commands.Assign("A", "B"))
    assert (held(fight, "B"), defences(fight, "B")) == (["Goaded", "Seeing red"], [3, 3, 3])


def test_take_root_firms_only_its_users_stance():
    fight = use(three_masters(), "take-root", "firmer", "anchor-a-friend")
    fight.do(commands.Assign("A", "B"))
    assert (defences(fight, "A"), defences(fight, "B")) == ([5, 5, 6], [5, 5, 5])
    assert held(fight, "B") == ["Rooted"]


def test_dazzle_spoils_one_check():
    fight = use(three_masters(), "dazzle", "brighter")
    assert (fight.next(), sheet(fight, "B").check_bonus("melee")) == ("B", -3)
    fight.act("B", steps.DeclareCheck("athletics")).act("B", steps.RollCheck(), 5)
    assert held(fight, "B") == []


def test_thicker_ice_makes_the_shackles_harder_to_break():
    fight = use(three_masters(), "ice-shackles", "thicker-ice", "thicker-ice", form="wrists")
    assert held(fight, "B") == ["Tight hold", "Wrists bound"]
    assert sheet(fight, "B").check_bonus("athletics") == -2


@pytest.mark.parametrize(
    ("trick", "upgrade"), [("tumble-past", "stay-low"), ("skim", "throw-up-spray")]
)
def test_an_upgrade_adds_one_to_dodge_for_a_round(trick, upgrade):
    fight = use(three_masters(), trick, upgrade)
    assert defences(fight, "A") == [6, 5, 5]
    assert defences(a_round_on(fight), "A") == [5, 5, 5]


@pytest.mark.parametrize(
    ("trick", "upgrades", "bearer", "reminder", "turns"),
    [
        ("gravel-storm", ["dust-in-the-eyes"], "B", "take 2 off the next attack", 2),
        ("hail-of-needles", ["numbing-cold"], "B", "has no Side action", 2),
        ("eye-of-the-gale", ["keep-it-turning"], "A", "no missile gets through", 3),
        ("bell-of-silence", ["longer"], "A", "smoke, gas and sound stop at the dome", 6),
        ("fog-bank", ["longer"], "A", "nobody in the fog sees beyond their own square", 9),
        ("burning-line", ["hotter"], "A", "crossing the line deals 6 damage", 6),
        ("command-flame", ["billow-smoke"], "A", "smoke hides the area of the fire", 3),
        ("swallow-the-blaze", [], "A", "stops 4 damage of the next fire that strikes", 3),
        ("hold-all-of-you", ["longer"], "A", "nobody fights while the parley lasts", 6),
    ],
)
def test_a_reminder_has_its_numbers_and_ends_on_time(trick, upgrades, bearer, reminder, turns):
    fight = use(three_masters(), trick, *upgrades)
    for _ in range(turns):
        assert [each.condition.text for each in fight[bearer].vitals.conditions] == [reminder]
        fight.next()
    assert held(fight, bearer) == []


def test_dust_devil_takes_its_grit_off_every_check_for_as_long_as_it_lasts():
    fight = use(three_masters(), "dust-devil", "more-grit", "longer")
    bonuses = [sheet(fight, "B").check_bonus("melee")]
    bonuses += [sheet(a_round_on(fight), "B").check_bonus("melee") for _ in range(2)]
    assert bonuses == [-3, -3, 0]


@pytest.mark.parametrize(
    ("trick", "left"), [("sinkhole", [3, 3, 3]), ("twist-of-the-wrist", [5, 3, 5])]
)
def test_someone_sunk_or_disarmed_defends_worse(trick, left):
    assert defences(use(three_masters(), trick), "B") == left


def monster_against_brenna(foe_id, ability):
    """The monster, A, acts first and uses its ability on Brenna, B, who wears Armor 2."""
    foe = next(each for each in TANKARDS.foes if each.id == foe_id)
    fight = Fight(TANKARDS, fighter("A", foe, foe=True), fighter("B", TANKARDS.characters[0]))
    fight.do(commands.StartRound(), 6, 6, 1, 2)
    return fight.do(commands.Act("A", steps.StandardRoll(ability)), 4, 5, 6).do(
        commands.Assign("A", "B")
    )


def test_drag_under_deals_two_each_turn_past_armor():
    fight = monster_against_brenna("fen-stalker", "drag-under")
    assert (fight.next(), wounds(fight, "B")) == ("B", 2)
    assert (fight.next(6, 6, 1, 2), fight.next(), wounds(fight, "B")) == ("A", "B", 4)


def test_unblinking_gaze_lasts_through_the_victims_next_turn():
    fight = monster_against_brenna("serpent-priest", "unblinking-gaze")
    assert (fight.next(), held(fight, "B")) == ("B", ["Entranced"])
    assert (fight.next(6, 6, 1, 2), held(fight, "B")) == ("A", [])


def test_a_prone_brawler_can_get_up():
    fight = monster_against_brenna("serpent-priest", "unblinking-gaze")
    prone = ActiveCondition(TANKARDS.conditions_by_id["prone"])
    fight.do(commands.ChangeVitals("A", AddCondition(prone)))
    assert sheet(fight, "A").defense_bonus("defense") == 2
    fight.do(commands.ChangeVitals("A", RemoveCondition("prone", "", True)))
    assert sheet(fight, "A").defense_bonus("defense") == 3


@pytest.mark.parametrize("trick", WITH_PACK.tricks, ids=lambda trick: trick.id)
def test_nothing_that_lasts_or_heals_is_left_as_bare_text(trick):
    effects = trick.every_effect
    given = [each for each in effects if isinstance(each, GiveCondition)]
    used = {quantity for each in given for quantity in (each.strength, each.turns)}
    used |= {each.amount for each in effects if isinstance(each, RestoreHealth)}
    bare = [each.text for each in effects if isinstance(each, PlainText)]
    bare += [] if given else [trick.text]
    unused = [f"{each.text} {each.one}" for each in trick.quantities if each.id not in used]
    assert [each for each in bare if LASTING.search(each)] == []
    assert [each for each in unused if DURATION.search(each) or "restores" in each] == []


def test_a_monster_whose_ability_lasts_names_a_condition():
    lasting = [foe for foe in TANKARDS.foes if LASTING.search(foe.notes)]
    assert [[each.condition for each in foe.abilities] for foe in lasting] == [
        ["dragged-under"],
        ["entranced"],
        ["held"],
        ["shaken"],
        ["burning"],
    ]


def test_a_count_of_rounds_goes_to_a_condition_that_counts_its_givers_turns():
    effects = (each for trick in WITH_PACK.tricks for each in trick.every_effect)
    timed = (each for each in effects if isinstance(each, GiveCondition) and each.turns)
    ends = [WITH_PACK.conditions_by_id[each.condition].ends for each in timed]
    assert {(each.when, each.whose.value) for each in ends} == {(When.TURN_START, "source")}


def test_each_game_has_six_common_conditions():
    assert [[c.name for c in each.conditions if c.common] for each in (AVATAR, TANKARDS)] == [
        ["Prone", "Burning", "Held", "Dazzled", "Helped", "In cover"],
        ["Prone", "Burning", "Held", "Poisoned", "Helped", "In cover"],
    ]

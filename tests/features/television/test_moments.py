"""A roll, a hit, a fall and a victory on a television."""

import pytest

from support.live import combatant, fighting, join, seated
from support.television import moments, part
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.model.character.edits import SetText
from tankards.model.encounter import commands
from tankards.model.steps import StandardRoll
from tankards.model.turn.vitals_commands import TakeDamage

DEFENDS = StandardRoll("defense")


def watching(gm):
    television = join(gm).tap("Just watch")
    assert moments(television) == {}
    return television


def give(gm, command):
    return gm.run(call(encounters.command, gm.live.table.fight, command))


@pytest.fixture
def avatar():
    gm, nessa = fighting("avatar", ["Nessa"], ["Bandit"], [(9,), (1,)])
    return gm, nessa, watching(gm)


@pytest.fixture
def tankards():
    gm, brenna = fighting("tankards", ["Brenna"], ["Cutthroat"], [(5, 5), (1, 2)])
    return gm, brenna, watching(gm)


def test_a_hit_is_one_line_and_marks_its_target_without_a_number(avatar):
    gm, nessa, television = avatar
    nessa.rolling(7, 1).tap("Staff", "Bandit")
    gm.tap("Dodge")
    assert part(television, "latest") == "7 Nessa Vey: Staff 10 Hit 3 damage"
    assert part(television, "side").endswith("Bandit Hurt Hit")
    assert part(television, "centre") == "12 Nessa Vey 16/16 2 Bandit Hurt Hit"


def test_whoever_was_hit_is_no_target_of_the_next_to_act():
    gm, nessa, _ = fighting("avatar", ["Nessa", "Dorrun"], ["Bandit"], [(9,), (7,), (1,)])
    television = watching(gm)
    nessa.rolling(7, 1).tap("Staff", "Bandit")
    gm.tap("Dodge")
    assert "Bandit" in part(television, "centre")
    nessa.tap("End turn")
    assert part(television, "centre") == "9 Dorrun Hale 16/16"


def test_a_redraw_and_a_reconnection_keep_each_moment_and_a_reload_has_none(avatar):
    gm, nessa, television = avatar
    nessa.rolling(7, 1).tap("Staff", "Bandit")
    gm.tap("Dodge")
    before = moments(television)
    assert set(before) == {"television-roll", "television-verdict", "television-wound"}
    assert moments(television.signal(False).signal(True)) == before
    assert moments(television.reload()) == {}


def test_the_last_foes_fall_is_a_victory_until_it_is_undone(avatar):
    gm, nessa, television = avatar
    nessa.rolling(7, 6).tap("Staff", "Bandit")
    gm.tap("Dodge")
    assert part(television, "heading") == "Victory! Round 1"
    assert part(television, "latest").endswith("Bandit falls")
    assert {"fall", "victory"} <= set(moments(television))
    gm.tap("Undo")
    assert part(television, "heading") == "Nessa Vey acts Round 1"
    assert not {"fall", "victory", "television-wound"} & set(moments(television))


def test_hiding_the_last_foe_is_no_victory(avatar):
    gm, _, television = avatar
    give(gm, commands.Mark(combatant(gm, "Bandit").id, "hidden", True))
    assert (part(television, "heading"), moments(television)) == ("Nessa Vey acts Round 1", {})


def test_a_foes_attack_shows_only_the_dice_that_answer_it(tankards):
    gm, brenna, television = tankards
    brenna.tap("End turn")
    gm.rolling(5, 5, 4).tap("Attack", "Brenna")
    brenna.rolling(1, 2).tap("Roll Defense")
    assert part(television, "latest") == "Cutthroat: Cudgel against Brenna Oakhand's Defense 6 Hit"
    assert part(television, "side").startswith("12 Brenna")
    assert "14/" in part(television, "side")


def test_an_attack_that_is_rolled_with_a_foes_defense_shows_the_attackers_dice(tankards):
    gm, _, television = tankards
    brenna, foe = combatant(gm, "Brenna Oakhand"), combatant(gm, "Cutthroat")
    swing = StandardRoll(attack=brenna.profile.attacks[0].id)
    give(gm.rolling(6, 5, 1, 2, 1), commands.RollAttack(brenna.id, foe.id, swing, DEFENDS))
    assert part(television, "latest") == "Brenna Oakhand: Broadsword 15 Hit 2 damage"
    kinds = [each.result.kind for each in television.live.state.log[-4:]]
    assert kinds == ["roll", "sum", "withheld", "note"]


def test_a_foes_attack_that_is_rolled_with_the_defense_shows_the_defenders_dice(tankards):
    gm, player, television = tankards
    brenna, foe = combatant(gm, "Brenna Oakhand"), combatant(gm, "Cutthroat")
    player.tap("End turn")
    swing = StandardRoll(attack=foe.profile.attacks[0].id)
    give(gm.rolling(5, 5, 1, 2, 4), commands.RollAttack(foe.id, brenna.id, swing, DEFENDS))
    assert part(television, "latest") == "Cutthroat: Cudgel against Brenna Oakhand's Defense 6 Hit"


def test_a_hit_marks_its_target_and_not_a_namesake(avatar):
    gm, _, television = avatar
    foe = combatant(gm, "Bandit").id
    give(gm, commands.EditProfile(foe, SetText("name", "Nessa Vey")))
    assert part(television, "side") == "12 Nessa Vey 16/16 2 Nessa Vey Unhurt"
    give(gm, commands.ChangeVitals(foe, TakeDamage(1)))
    assert part(television, "side") == "12 Nessa Vey 16/16 2 Nessa Vey Hurt Hit"


def test_an_exploding_die_has_its_badge():
    gm, brenna = seated("tankards", "Brenna")
    television = watching(gm)
    brenna.go("#/roll").rolling(6, 6, 3).submit("Dice expression", "1d6!")
    assert 'data-words="2 explosions!"' in television.html["main"]
    assert "television-roll" in moments(television)


def test_a_watching_device_says_what_is_wrong_and_can_stop():
    gm, _ = seated("tankards", "Brenna")
    television = watching(gm)
    assert [each.name for each in television.controls("button", "a")] == [
        "Full screen",
        "Stop watching",
    ]
    gm.signal(False)
    assert "The GM's device is away." in television.text()
    gm.signal(True)
    assert "away" not in television.text()
    assert "Pick a character" in television.tap("Stop watching").text()
    assert not television.app.stays_awake

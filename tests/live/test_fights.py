"""Fights at a live table, in both games."""

import pytest

from support.fights import clash
from support.live import combatant, fighting, join, logged, seated
from support.television import part
from tankards.app.platform_requests import Vibrate
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.combat.map import handlers
from tankards.mechanics.position import Square
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.encounter import commands


@pytest.fixture
def avatar():
    """Nessa acts at 12, then a Bandit at 6, then Dorrun at 3."""
    return fighting("avatar", ["Nessa", "Dorrun"], ["Bandit"], [(9,), (1,), (5,)])


@pytest.fixture
def tankards():
    """Brenna acts at 12, then a Cutthroat at 8, then Corvin at 6."""
    return fighting("tankards", ["Brenna", "Corvin"], ["Cutthroat"], [(5, 5), (1, 2), (3, 4)])


def order(device):
    return next(each for each in device.region("main").walk() if each.tag == "ol").text


def test_nothing_of_a_prepared_fight_reaches_the_players_until_it_starts():
    gm, nessa = seated("avatar", "Nessa")
    gm.go("#/combat").tap("New Avatar", "Add everyone", "Add combatants", "Bandit", "Close")
    assert "Bandit" not in nessa.all_heard
    gm.tap("Start the fight")
    assert "Waiting for Nessa Vey." in gm.text("bar")
    assert nessa.find("Roll initiative").text == "Roll initiative +3"


def test_the_last_initiative_roll_starts_the_fight_and_the_first_player_is_told(avatar):
    _, nessa, dorrun = avatar
    assert order(dorrun) == "12 Nessa Vey Acting 16/16 6 Bandit Next Unhurt 3 Dorrun Hale 16/16"
    assert nessa.text().startswith("Your turn")
    assert nessa.app.platform_requests[-1] == Vibrate()
    assert "Your turn: go to the fight" in nessa.go("#/rules").text("live")


def test_a_plain_attack_takes_the_player_two_taps_and_the_gm_one(avatar):
    gm, nessa, dorrun = avatar
    nessa.rolling(7, 3).tap("Staff", "Bandit")
    gm.tap("Dodge")
    assert combatant(gm, "Bandit").health == 3
    assert "Bandit Next Badly hurt" in order(dorrun)
    assert logged(dorrun)[-4:] == [
        "Nessa Vey: Staff. 7 + 3 Melee = 10.",
        "Nessa Vey: Staff damage. 3 + 2 = 5.",
        "Nessa Vey: Staff: Hit.",
        "Bandit: Takes damage from Nessa Vey.",
    ]


def test_a_foe_can_defend_unasked_and_the_damage_dice_of_a_miss_are_never_logged(avatar):
    gm, nessa, _ = avatar
    nessa.tap("My own dice", "Staff", "Bandit")
    gm.tap("Stop asking me")
    assert "Bandit defends with Dodge." in nessa.text()
    assert "%" not in nessa.text()
    nessa.tap("2", "6")
    assert logged(nessa)[-2:] == ["Nessa Vey: Staff. 2 + 3 Melee = 5.", "Nessa Vey: Staff: Miss."]
    assert combatant(gm, "Bandit").health == 8


def test_the_die_is_on_the_players_screen_before_the_verdict_comes(avatar):
    gm, nessa, _ = avatar
    nessa.tap("My own dice", "Staff", "Bandit")
    gm.tap("Dodge").signal(False)
    nessa.tap("7", "3")
    assert nessa.said == "Nessa Vey: Staff. 7 + 3 Melee = 10."
    assert "Bandit Next Unhurt" in order(nessa)
    assert nessa.text("bar") == "Waiting for the GM's device."


def test_physical_dice_are_entered_on_the_players_phone(avatar):
    gm, nessa, _ = avatar
    nessa.tap("My own dice", "Staff", "Bandit")
    gm.tap("My own dice", "Dodge")
    nessa.tap("7", "6")
    assert combatant(gm, "Bandit").defeated


def test_the_targets_player_chooses_the_defence_and_the_wound_lands_on_their_sheet(avatar):
    gm, nessa, _ = avatar
    nessa.tap("End turn")
    gm.tap("Attack", "Nessa").rolling(9, 4)
    assert "Nessa Vey is choosing a defence" in gm.text()
    nessa.rolling(8).tap("Defense check first", "Dodge")
    nessa.tap("Dodge")
    assert (
        logged(gm)[-2]
        == "Bandit: Club. 9 + 2 Melee = 11 vs Nessa Vey's rolled Dodge 11. Hit, margin 0."
    )
    assert nessa.live.character.health == 13


def test_shown_numbers_bring_the_odds_with_them(avatar):
    gm, nessa, _ = avatar
    gm.tap("Encounter menu", "Show players the foes' numbers", "Close")
    assert "Dodge 6 · Block 6 · Stance 5 · Armor 0 8/8" in order(nessa)
    nessa.tap("End turn")
    gm.tap("Attack", "Nessa")
    assert nessa.find("Dodge").text == "Dodge passive · 50% to hit 8"


def test_the_gm_can_ask_to_adjust_each_hit_first(avatar):
    gm, nessa, _ = avatar
    gm.tap("Encounter menu", "Let me adjust each hit first", "Close")
    nessa.rolling(7, 3).tap("Staff", "Bandit")
    gm.tap("Dodge")
    gm.tap("Lower Damage", "Apply")
    assert combatant(gm, "Bandit").health == 4


def test_nobody_is_asked_to_defend_until_a_tricks_last_target_is_picked():
    gm, dorrun = fighting("avatar", ["Dorrun"], ["Bandit", "Cliff Raider"], [(9,), (1, 1)])
    dorrun.rolling(*[6] * 4).tap("Tremor", "Bandit")
    upgrades = combatant(gm, "Dorrun Hale").turn.move.spending.trick.upgrades
    wider = next(each for each in upgrades if "targets" in repr(each.effects))
    dorrun.tap(f"Buy {wider.name}", "Confirm")
    assert "How does" not in gm.text()
    dorrun.tap("Cliff Raider")
    assert "How does Bandit defend?" in gm.text()
    assert "How does Cliff Raider defend?" in gm.tap("Stance").text()


def test_a_player_moves_their_own_token_and_no_other(avatar):
    gm, nessa, _ = avatar
    gm.tap("Encounter menu", "Map", "Close")
    nessa.tap("row 2, column 3")
    assert combatant(gm, "Nessa Vey").square == Square(2, 1)
    bandit = combatant(gm, "Bandit").id
    nessa.run(call(handlers.move, gm.live.table.fight, bandit, Square(0, 0)))
    assert nessa.message == "Only the GM or the player of Bandit can do that."


def test_the_sheet_plays_in_the_fight_too(avatar):
    gm, nessa, _ = avatar
    nessa.tap("Sheet", "Lower Health")
    assert (combatant(gm, "Nessa Vey").health, nessa.live.character.health) == (15, 15)
    assert "My turn starts" not in nessa.text() + nessa.text("bar")
    assert nessa.tap("Sling").text().startswith("Sling At whom?")


@pytest.mark.parametrize(
    ("button", "last_tap"), [("Call it out", "10"), ("Play it here", "Roll at")]
)
def test_the_gm_takes_over_in_mid_attack_with_nothing_lost(avatar, button, last_tap):
    gm, nessa, _ = avatar
    nessa.tap("My own dice", "Staff", "Bandit")
    gm.tap("Dodge", button).rolling(7, 3).tap(last_tap)
    assert [(each.attack, each.margin) for each in gm.live.encounter.hits] == [("Staff", 4)]


def test_live_called_out_and_gm_run_combatants_mix():
    gm, nessa = seated("avatar", "Nessa")
    gm.go("#/combat").tap("New Avatar", "Add everyone", "Add combatants", "Bandit")
    gm.tap("Ready characters", "Tavi", "Close", "Start the fight")
    nessa.rolling(4).tap("Roll initiative")
    gm.rolling(1).tap("Tavi Orsk", "9")
    modes = {each.name: (each.turn.mode, each.turn.count) for each in gm.live.encounter.combatants}
    assert modes == {
        "Nessa Vey": (PlayMode.LIVE, 7),
        "Bandit": (PlayMode.HERE, 2),
        "Tavi Orsk": (PlayMode.CALLED_OUT, 9),
    }


def test_the_end_of_the_fight_leaves_the_wounds_on_the_sheet_and_takes_the_turn(avatar):
    gm, nessa, _ = avatar
    gm.tap("Health of Nessa Vey", "Other damage", "4", "Encounter menu", "End the fight")
    assert (nessa.live.character.health, nessa.live.character.turn.fighting) == (12, False)


def test_the_gms_undo_still_works_after_a_player_has_edited_their_sheet(avatar):
    gm, nessa, _ = avatar
    gm.tap("Health of Nessa Vey", "Other damage", "4")
    nessa.tap("Sheet", "Edit").type("Name", "Nessa the Bold")
    gm.tap("Undo")
    assert (nessa.live.character.name, nessa.live.character.health) == ("Nessa the Bold", 16)


def test_a_free_check_counts_though_the_turn_has_passed(avatar):
    gm, _, dorrun = avatar
    check = commands.Act(combatant(gm, "Dorrun Hale").id, steps.FreeCheck("perception"))
    dorrun.signal(False).rolling(5).run(call(encounters.command, gm.live.table.fight, check))
    gm.tap("Next turn")
    dorrun.signal(True)
    assert logged(gm)[-1] == "Dorrun Hale: Perception. 5 + 2 Perception = 7."


def test_a_television_shows_the_order(avatar):
    newcomer = join(avatar[0])
    assert "Nessa Vey acts" in newcomer.text()
    assert order(newcomer) == order(avatar[2])
    television = newcomer.tap("Just watch")
    assert television.text().startswith("Nessa Vey acts")
    assert part(television, "side") == "12 Nessa Vey 16/16 6 Bandit Unhurt 3 Dorrun Hale 16/16"


def test_a_tankards_attack_takes_the_player_two_taps_and_the_gm_one(tankards):
    gm, brenna, _ = tankards
    brenna.rolling(4, 5, 2).tap("Broadsword", "Cutthroat")
    gm.rolling(1, 2).tap("Roll Defense")
    assert combatant(gm, "Cutthroat").health == 4
    assert "13 Hit 4 + 5 + 4 Melee = 13" in brenna.text("tray")


def test_a_tankards_player_rolls_their_own_defense(tankards):
    gm, brenna, _ = tankards
    brenna.tap("End turn")
    gm.rolling(5, 5, 4).tap("Attack", "Brenna")
    assert "12" not in brenna.text()
    brenna.rolling(1, 2).tap("Roll Defense")
    assert brenna.live.character.health == 14


def test_a_character_token_weights_the_attack_and_comes_off_the_sheet(tankards):
    gm, brenna, _ = tankards
    brenna.rolling(1, 5, 4, 2).tap("Broadsword", "Spend a Character Token", "Cutthroat")
    assert (gm.live.encounter.open_attack.total, brenna.live.character.profile.tokens) == (13, 2)


def test_each_tankards_round_asks_each_phone_for_reflexes(tankards):
    gm, brenna, corvin = tankards
    brenna.tap("End turn")
    gm.tap("Next turn").rolling(1, 2)
    corvin.tap("End turn").rolling(5, 4).tap("Roll Reflexes")
    brenna.rolling(2, 3).tap("Roll Reflexes")
    assert corvin.text().startswith("Your turn Sheet Round 2")


def test_a_foes_trick_is_told_once_to_its_target():
    gm, nessa = fighting("avatar", ["Nessa"], ["Hired Torch"], [(1,), (9,)])
    gm.rolling(9).tap("Attack", "Cinder Dart", "Nessa").tap("Confirm")
    assert nessa.text("tray") == "Hired Torch: Cinder Dart DC met."


def test_undoing_an_attack_gives_back_the_token_that_it_spent(tankards):
    gm, brenna, _ = tankards
    tokens = brenna.live.character.profile.tokens
    brenna.rolling(4, 4, 3, 3).tap("Broadsword", "Spend a Character Token", "Cutthroat")
    assert brenna.live.character.profile.tokens == tokens - 1
    gm.tap("Undo")
    assert brenna.live.character.profile.tokens == tokens


def test_a_player_cannot_roll_the_targets_defense(tankards):
    gm, brenna, _ = tankards
    attack = clash(combatant(gm, "Brenna Oakhand").id, "broadsword", combatant(gm, "Cutthroat").id)
    brenna.run(call(encounters.command, gm.live.table.fight, attack))
    assert brenna.message == "Only the GM can do that."


@pytest.mark.parametrize(
    ("game", "name"), [("avatar", "Nessa Vey"), ("tankards", "Brenna Oakhand")]
)
def test_a_player_who_falls_is_told_and_skipped_until_the_gm_says_otherwise(game, name, request):
    gm, player, _ = request.getfixturevalue(game)
    who, fight = combatant(gm, name), gm.app.store.encounters.all()[0].id
    gm.run(call(encounters.command, fight, commands.SetValue(who.id, "health", -3)))
    assert "You are out of the fight until healed above 0 Health." in player.text()
    assert "Your turn" not in player.text()
    assert f"{who.name} is out of the fight" in player.tap("Sheet").text()
    gm.run(call(encounters.command, fight, commands.Mark(who.id, "defeated", False)))
    assert "out of the fight" not in player.text()


def test_the_order_follows_a_called_out_player_who_falls_and_gets_up_on_their_own_sheet(avatar):
    gm, nessa, _ = avatar
    gm.tap("12 Nessa", "Called out", "Close")
    nessa.tap("Sheet", "Health", "Other damage", "17")
    assert combatant(gm, "Nessa Vey").defeated
    assert "Bandit acts" in gm.text("bar")
    nessa.tap("Health", "Healing", "5")
    assert not combatant(gm, "Nessa Vey").defeated

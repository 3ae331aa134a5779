import re

import pytest

from support.user import User
from tankards.mechanics.turns import PlayMode
from tankards.storage.saves.backend import MemoryBackend


def fight(*added, faces, before=()):
    user = User("#/combat").tap(
        "New Avatar", "Add combatants", "I am the GM", "Ready characters", *added
    )
    return user.tap("Close", *before).rolling(*faces).tap("Start the fight")


def bandit_against_nessa():
    """The Bandit acts at 11; Nessa plays on her own device, and has called out 8."""
    return fight("Bandit", "Nessa", faces=[10], before=["Nessa Vey not called", "8"])


def health_of(user, name):
    (encounter,) = user.app.store.encounters.all()
    return next(each.health for each in encounter.combatants if each.name == name)


def test_a_plain_attack_is_declared_rolled_and_applied_in_four_taps():
    user = bandit_against_nessa().rolling(6, 4).tap("Attack", "Nessa Vey", "Dodge", "Apply")
    assert health_of(user, "Nessa Vey") == 13


def test_four_bandits_are_numbered_and_a_latecomer_takes_the_next_number():
    user = fight(*["Raise How many"] * 3, "Bandit", faces=[9, 8, 7, 6])
    user.rolling(1).tap("Add combatants", "Bandit")
    assert user.message == "Added Bandit 5."


def test_a_player_on_their_own_device_attacks_with_a_target_and_an_announced_total():
    user = bandit_against_nessa().tap("Next turn", "Attack", "Bandit", "Compare", "Block", "6")
    assert user.said == "Nessa Vey: Staff. Announced 6 vs Bandit's passive Block 6. Hit, margin 0."


def test_a_players_announced_defense_check_counts_against_the_attack():
    user = bandit_against_nessa().tap("Attack", "Nessa Vey", "Announced Defense check")
    user.tap(*["Raise Announced total"] * 4, "Dodge").rolling(9)
    assert user.tap("Dodge").said == (
        "Bandit: Club. 9 + 2 Melee = 11 vs Nessa Vey's rolled Dodge 12. Miss, margin -1."
    )


def test_sneaking_goes_through_the_same_flow_and_does_not_hit():
    user = bandit_against_nessa().tap("Other", "Make a check").type("Skill", "stealth")
    user.tap("Side, at -2", "Nessa Vey").rolling(7).tap("Perception")
    assert user.said == (
        "Bandit: Stealth. 7 + 2 Stealth - 2 Side action = 7 vs Nessa Vey's passive Perception 6. "
        "Success, margin +1."
    )
    assert user.disabled_reason("Attack") is None


def test_a_closed_action_says_why():
    user = fight("Bandit", "Cliff Raider", faces=[10, 1]).rolling(1, 5)
    user.tap("Attack", "Cliff Raider", "Dodge", "Defense check for Cliff Raider", "Dodge")
    assert user.disabled_reason("Attack") == "No Primary action is left."


def test_a_trick_with_two_targets_asks_each_for_a_defence_and_damages_both():
    user = fight("Hired Torch", "Raise How many", "Bandit", faces=[10, 1, 1]).rolling(5, 9)
    user.tap("Attack", "Wheel of Embers", "Bandit 1", "Confirm", "Bandit 2", "Dodge", "Block")
    assert user.find("Accept").name == "Accept 12 hits Bandit 1 by 6, hits Bandit 2 by 6"
    user.tap("Accept", "Apply", "Lower Damage", "Apply")
    assert (health_of(user, "Bandit 1"), health_of(user, "Bandit 2")) == (5, 6)


def test_the_tracker_fills_in_the_foe_for_buildup_or_defend():
    user = bandit_against_nessa().tap("Other")
    assert "The odds assume Nessa Vey as the foe." in user.text("dialog")
    assert user.find("Buildup").name == "Buildup Secondary to hit 50% → 61%"


def test_a_combatant_made_from_a_name_and_a_few_values_fights():
    user = User("#/combat").tap("New Avatar", "Add combatants", "I am the GM", "Just a name")
    user.type("Name", "Guard").tap("Raise Attack", "Add", "Bandit", "Close")
    user.rolling(9, 1, 3).tap("Start the fight", "Attack", "Bandit", "Dodge")
    assert (
        user.said == "Guard: Attack. 3 + 3 Attack = 6 vs Bandit's passive Dodge 6. Hit, margin 0."
    )


def test_taps_on_one_stepper_make_one_overruling_in_the_log():
    user = bandit_against_nessa().tap(
        "8 Nessa Vey", "Overrule the turn", *["Raise Count"] * 4, "Close"
    )
    assert user.text("log").count("Overruling") == 1
    assert "GM: Overruling: Nessa Vey: count set to 12." in user.text("log")
    assert user.text("bar").startswith("Bandit acts")


def test_hidden_foes_give_away_no_number_on_the_screen_or_in_the_log():
    user = bandit_against_nessa().tap("Encounter menu", "Players can see this screen", "Close")
    user.tap("Next turn", "Attack", "Bandit", "Compare")
    assert user.find("Dodge").name == "Dodge passive"
    user.tap("Dodge", "9")
    assert user.text("tray") == user.said.replace(": Hit.", " Hit.") == "Nessa Vey: Staff Hit."
    shown = " ".join(user.text(region) for region in ("main", "bar", "log"))
    shown = shown.replace("Armor comes off it.", "")
    assert [each for each in ("8/8", "Dodge 6", "margin", "Armor", "+ 1") if each in shown] == []


def test_a_players_damage_is_called_out_and_armor_comes_off_it():
    user = fight("Hired Torch", "Nessa", faces=[1], before=["Nessa Vey not called", "8"])
    user.tap("Attack", "Hired Torch", "Compare", "Dodge", "9")
    assert "Nessa Vey calls the damage. Armor 1 comes off it." in user.text()
    assert health_of(user.tap("6"), "Hired Torch") == 9


def test_a_tricks_effect_is_shown_with_its_hit():
    user = fight("Hired Torch", "Bandit", faces=[10, 1]).rolling(9, 9)
    user.tap("Attack", "Dazzle", "Bandit", "Confirm", "Dodge", "Accept")
    assert user.said.endswith(
        "Hit, margin +6. Reach 1 square, -2 to their next check. "
        "Bandit: Gains Dazzled from Hired Torch."
    )


def test_a_prepared_fight_starts_from_the_sheets_as_they_now_are_unless_overruled():
    user = User("#/characters").tap("Nessa").go("#/characters").tap("Dorrun").go("#/combat")
    user.tap("New Avatar", "Add combatants", "Nessa", "Dorrun", "Close")
    prepared = str(user.app.view.route)
    user.tap("Details of Dorrun", "Change the sheet", "Raise Armor", "Close")
    for name in ("Nessa Vey 16/16", "Dorrun Hale 16/16"):
        user.go("#/characters").tap(name, *["Lower Health"] * 5, "Edit", "Raise Dodge")
    user.go(prepared).rolling(9, 1).tap("Start the fight", "Roll for them here")
    assert "Dodge 9" in user.find("12 Nessa").name
    assert "Dodge 6 · Block 8 · Stance 8 · Armor 2" in user.find("3 Dorrun").name
    assert user.text().count("11/16 Health") == 2


def test_a_foe_kept_as_a_sheet_joins_as_a_foe():
    user = User("#/characters").tap(
        "I am the GM", "Foes and monsters", "Hired Torch", "Save a copy"
    )
    user.go("#/combat").tap("New Avatar", "Add combatants", "Hired Torch")
    (torch,) = user.app.store.encounters.all()[0].combatants
    assert (torch.foe, torch.turn.mode) == (True, PlayMode.HERE)


def test_a_foe_keeps_its_tricks_when_the_campaign_goes():
    backend = MemoryBackend()
    user = User("#/combat", backend=backend).tap("New Avatar", "Add combatants", "I am the GM")
    user.tap("Hired Torch", "Bandit", "Close").rolling(9, 1).tap("Start the fight")
    orphan = User(str(user.app.view.route), backend=backend, hosted=()).tap("Attack")
    assert orphan.find("Cinder Dart").name.startswith("Cinder Dart DC 3: 3 damage")


def test_a_crowd_is_drawn_as_a_window_that_follows_the_turn():
    def shown():
        order = next(each for each in user.region("main").walk() if each.tag == "ol")
        return [int(number) for number in re.findall(r"Bandit (\d+)", order.text)]

    user = fight(*["Raise How many"] * 29, "Bandit", faces=[5] * 30)
    assert shown() == list(range(1, 13))
    user.tap(*["Next turn"] * 8)
    assert shown() == list(range(9, 21))
    user.tap("Show all 30 combatants")
    assert shown() == list(range(1, 31))


def hidden(user):
    return user.tap("Encounter menu", "Players can see this screen", "Close")


def test_a_hidden_foes_accept_button_and_dialogs_give_away_no_number():
    user = hidden(fight("Hired Torch", "Nessa", faces=[10], before=["Nessa Vey not called", "8"]))
    user.tap("Defense check for Hired Torch")
    assert [user.find(each).name for each in ("Dodge", "Block")] == ["Dodge", "Block"]
    user.rolling(9, 9).tap("Close", "Attack", "Cinder Dart", "Nessa", "Confirm", "Dodge")
    assert user.find("Accept").name == "Accept hits Nessa Vey"
    assert user.find("Retry").name == "Retry at -1 Secondary"
    assert not re.search(r"\d", user.tap("12 Hired Torch").text("dialog"))


def test_a_hidden_monsters_rolls_give_away_no_number():
    user = User("#/combat").tap("New Tankards", "Add combatants", "I am the GM", "Cutthroat")
    hidden(user.rolling(3, 3).tap("Close", "Start the fight")).tap(
        "Move or roll", "Raise Break Point"
    )
    assert [user.find(each).name for each in ("Attack", "Stealth")] == ["Attack", "Stealth"]


def test_a_combatant_keeps_the_id_of_its_character_through_a_fight():
    user = User("#/characters").tap("Nessa").go("#/combat").rolling(5)
    user.tap("New Avatar", "Add combatants", "Nessa", "Close", "Start the fight", "8")
    (character,), (encounter,) = user.app.store.characters.all(), user.app.store.encounters.all()
    assert [each.character for each in encounter.combatants] == [character.id]


def test_every_chance_during_an_attack_comes_from_that_attacks_modifiers():
    user = fight("Hired Torch", "Cliff Raider", faces=[10, 1]).rolling(7, 9)
    user.tap("Other", "Buildup", "Firebending", "Attack", "Cinder Dart", "Cliff Raider", "Confirm")
    assert "80% to hit" in user.find("Dodge").name
    assert user.find("Defense check first").name.endswith("to be hit 80% → 65%")


def test_accepting_names_the_upgrade_that_counts_against_the_defence():
    user = fight("Hired Torch", "Bandit", faces=[10, 1]).rolling(9, 1)
    user.tap("Attack", "Cinder Dart", "Bandit", "Buy Quick flick", "Confirm", "Dodge")
    assert user.find("Accept").name == "Accept 4 hits Bandit by 0 with +2 against Dodge"


@pytest.mark.parametrize(("taps", "total"), [([], 9), (["Their total has the -3"], 12)])
def test_t9_a_called_total_gets_the_penalty_for_moving_once(taps, total):
    user = User("#/combat").tap("New Tankards", "Add combatants", "I am the GM", "Cutthroat")
    user.tap("Ready characters", "Brenna", "Close", "Brenna Oakhand not", "12").rolling(1, 2, 6, 6)
    user.tap("Start the fight", "Move or roll", "12 m", "Close", "Attack", "Cutthroat")
    assert "Brenna Oakhand moved up to 12 m, which gives -3." in user.text("dialog")
    assert f"Announced {total} vs" in user.tap(*taps, "12").said


def test_a_player_added_by_name_is_asked_for_damage():
    user = User("#/combat").tap("New Avatar", "Add combatants", "I am the GM", "Bandit")
    user.tap("Just a name", "A player", "Add", "Close", "Player not called", "12").rolling(1)
    user.tap("Start the fight", "Attack", "Bandit", "Compare", "Dodge", "9")
    assert "Player calls the damage" in user.text()

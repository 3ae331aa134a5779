import re

from support.thumb import Thumb
from tankards.storage.backend import MemoryBackend


def fight(*recruits, faces, before=()):
    thumb = Thumb("#/combat").tap(
        "New Avatar", "Add combatants", "I am the GM", "Ready characters", *recruits
    )
    return thumb.tap("Close", *before).rolling(*faces).tap("Start the fight")


def bandit_against_nessa():
    """The Bandit acts at 11; Nessa plays on her own device, and has called out 8."""
    return fight("Bandit", "Nessa", faces=[10], before=["Nessa Vey not called", "8"])


def health_of(thumb, name):
    (encounter,) = thumb.app.store.encounters.all()
    return next(each.health for each in encounter.combatants if each.name == name)


def test_a_plain_attack_is_declared_rolled_and_applied_in_four_taps():
    thumb = bandit_against_nessa().rolling(6, 4).tap("Attack", "Nessa Vey", "Dodge", "Apply")
    assert health_of(thumb, "Nessa Vey") == 13


def test_four_bandits_are_numbered_and_a_latecomer_takes_the_next_number():
    thumb = fight(*["Raise How many"] * 3, "Bandit", faces=[9, 8, 7, 6])
    thumb.rolling(1).tap("Add combatants", "Bandit")
    assert thumb.message == "Added Bandit 5."


def test_a_player_on_their_own_device_attacks_with_a_target_and_an_announced_total():
    thumb = bandit_against_nessa().tap("Next turn", "Attack", "Bandit", "Block", "6")
    assert thumb.said == "Nessa Vey: Staff. Announced 6 vs Bandit's passive Block 6. Hit, margin 0."


def test_a_players_announced_defense_check_counts_against_the_attack():
    thumb = bandit_against_nessa().tap("Attack", "Nessa Vey", "Announced Defense check")
    thumb.tap(*["Raise Announced total"] * 4, "Dodge").rolling(9)
    assert thumb.tap("Dodge").said == (
        "Bandit: Club. 9 + 2 Melee = 11 vs Nessa Vey's rolled Dodge 12. Miss, margin -1."
    )


def test_sneaking_goes_through_the_same_flow_and_does_not_hit():
    thumb = bandit_against_nessa().tap("Other", "Make a check").type("Skill", "stealth")
    thumb.tap("Side, at -2", "Nessa Vey").rolling(7).tap("Perception")
    assert thumb.said == (
        "Bandit: Stealth. 7 + 2 Stealth - 2 Side action = 7 vs Nessa Vey's passive Perception 6. "
        "Success, margin +1."
    )
    assert thumb.closed("Attack") is None


def test_a_closed_action_says_why():
    thumb = fight("Bandit", "Cliff Raider", faces=[10, 1]).rolling(1, 5)
    thumb.tap("Attack", "Cliff Raider", "Dodge", "Defense check for Cliff Raider", "Dodge")
    assert thumb.closed("Attack") == "No Primary action is left."


def test_a_trick_with_two_targets_asks_each_for_a_defence_and_damages_both():
    thumb = fight("Hired Torch", "Raise How many", "Bandit", faces=[10, 1, 1]).rolling(5, 9)
    thumb.tap("Attack", "Wheel of Embers", "Bandit 1", "Confirm", "Bandit 2", "Dodge", "Block")
    assert thumb.find("Accept").name == "Accept 12 hits Bandit 1 by 6, hits Bandit 2 by 6"
    thumb.tap("Accept", "Apply", "Lower Damage", "Apply")
    assert (health_of(thumb, "Bandit 1"), health_of(thumb, "Bandit 2")) == (5, 6)


def test_the_tracker_fills_in_the_foe_for_buildup_or_defend():
    thumb = bandit_against_nessa().tap("Other")
    assert "Odds are against Nessa Vey." in thumb.text("dialog")
    assert thumb.find("Buildup").name == "Buildup Secondary to hit 50% → 61%"


def test_a_combatant_made_from_a_name_and_a_few_values_fights():
    thumb = Thumb("#/combat").tap("New Avatar", "Add combatants", "I am the GM", "Just a name")
    thumb.type("Name", "Guard").tap("Raise Attack", "Add", "Bandit", "Close")
    thumb.rolling(9, 1, 3).tap("Start the fight", "Attack", "Bandit", "Dodge")
    assert (
        thumb.said == "Guard: Attack. 3 + 3 Attack = 6 vs Bandit's passive Dodge 6. Hit, margin 0."
    )


def test_taps_on_one_stepper_make_one_overruling_in_the_log():
    thumb = bandit_against_nessa().tap(
        "8 Nessa Vey", "Overrule the turn", *["Raise Count"] * 4, "Close"
    )
    assert thumb.text("log").count("Overruling") == 1
    assert "GM: Overruling: Nessa Vey: count set to 12." in thumb.text("log")
    assert thumb.text("bar").startswith("Bandit acts")


def test_hidden_foes_give_away_no_number_on_the_screen_or_in_the_log():
    thumb = bandit_against_nessa().tap("Encounter menu", "Hide foes' numbers", "Close")
    thumb.tap("Next turn", "Attack", "Bandit")
    assert thumb.find("Dodge").name == "Dodge passive"
    thumb.tap("Dodge", "9")
    assert thumb.text("tray") == thumb.said.replace(": Hit.", " Hit.") == "Nessa Vey: Staff Hit."
    shown = " ".join(thumb.text(region) for region in ("main", "bar", "log"))
    assert [each for each in ("8/8", "Dodge 6", "margin", "Armor", "+ 1") if each in shown] == []


def test_a_players_damage_is_called_out_and_armor_comes_off_it():
    thumb = fight("Hired Torch", "Nessa", faces=[1], before=["Nessa Vey not called", "8"])
    thumb.tap("Attack", "Hired Torch", "Dodge", "9", "Enter their damage", "6")
    assert "damage 6, margin 2, Armor 1" in thumb.text("bar")
    assert health_of(thumb.tap("Apply"), "Hired Torch") == 9


def test_a_tricks_effect_is_shown_with_its_hit():
    thumb = fight("Hired Torch", "Bandit", faces=[10, 1]).rolling(9, 9)
    thumb.tap("Attack", "Dazzle", "Bandit", "Confirm", "Dodge", "Accept")
    assert thumb.said.endswith("Hit, margin +6. Reach 1 square, -2 to their next check.")


def test_a_prepared_fight_starts_from_the_sheets_as_they_now_are_unless_overruled():
    thumb = Thumb("#/characters").tap("Nessa").go("#/characters").tap("Dorrun").go("#/combat")
    thumb.tap("New Avatar", "Add combatants", "Nessa", "Dorrun", "Close")
    prepared = str(thumb.app.view.route)
    thumb.tap("Details of Dorrun", "Lower Health", "Close")
    for name in ("Nessa Vey Avatar", "Dorrun Hale Avatar"):
        thumb.go("#/characters").tap(name, *["Lower Health"] * 5, "Edit", "Raise Dodge")
    thumb.go(prepared).rolling(9, 1).tap("Start the fight")
    assert "11/16 Health · Dodge 9" in thumb.find("12 Nessa").name
    assert "15/16 Health · Dodge 6" in thumb.find("3 Dorrun").name


def test_a_foe_kept_as_a_sheet_joins_as_a_foe():
    thumb = Thumb("#/characters").tap("I am the GM", "Foes and monsters", "Hired Torch")
    thumb.go("#/combat").tap("New Avatar", "Add combatants", "Hired Torch")
    (torch,) = thumb.app.store.encounters.all()[0].combatants
    assert (torch.foe, torch.own_device) == (True, False)


def test_a_foe_keeps_its_tricks_when_the_campaign_goes():
    backend = MemoryBackend()
    thumb = Thumb("#/combat", backend=backend).tap("New Avatar", "Add combatants", "I am the GM")
    thumb.tap("Hired Torch", "Bandit", "Close").rolling(9, 1).tap("Start the fight")
    orphan = Thumb(str(thumb.app.view.route), backend=backend, hosted=()).tap("Attack")
    assert orphan.find("Cinder Dart").name.startswith("Cinder Dart DC 3: 3 damage")


def test_a_crowd_is_drawn_as_a_window_that_follows_the_turn():
    def shown():
        return [int(number) for number in re.findall(r"Bandit (\d+)", thumb.text())]

    thumb = fight(*["Raise How many"] * 29, "Bandit", faces=[5] * 30)
    assert shown() == list(range(1, 13))
    thumb.tap(*["Next turn"] * 8)
    assert shown() == list(range(9, 21))
    thumb.tap("Show all 30 combatants")
    assert shown() == list(range(1, 31))

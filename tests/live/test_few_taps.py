"""At a live table: what a defender is told, and the taps that nobody has to make."""

import json

import pytest

from support.live import combatant, fighting, logged


@pytest.fixture
def torch():
    """A Hired Torch acts, and then Nessa."""
    return fighting("avatar", ["Nessa"], ["Hired Torch"], [(1,), (10,)])


@pytest.fixture
def nessas_turn():
    return fighting("avatar", ["Nessa"], ["Bandit"], [(9,), (1,)])


@pytest.fixture
def cutthroat():
    """A Cutthroat acts, and then Brenna."""
    return fighting("tankards", ["Brenna"], ["Cutthroat"], [(1, 2), (5, 6)])


def coming(device):
    groups = device.region("main").walk()
    return next(it.text for it in groups if it.attributes.get("aria-label") == "What is coming")


def test_the_target_sees_damage_and_conditions_but_not_the_foes_numbers(torch):
    gm, nessa = torch
    gm.rolling(9).tap("Cinder Dart", "Nessa", "Buy Set alight", "Confirm")
    assert coming(nessa).startswith("3 damage, reach 1 square")
    assert "On a hit: Burning" in coming(nessa)
    sent = nessa.last_state["fight"]
    (foe,) = (
        it for it in sent["encounter"]["combatants"] if it["profile"]["name"] == "Hired Torch"
    )
    assert set(foe["turn"]["move"]) <= {"name", "skill", "phase", "attack", "targets", "id"}
    assert not {"ranks", "feats", "attacks"} & set(foe["profile"])
    assert not any(word in json.dumps(sent["incoming"]) for word in ("attempt", "faces", "pool"))


def test_the_target_sees_which_defence_the_attack_is_strong_against(torch):
    gm, nessa = torch
    gm.rolling(9).tap("Cinder Dart", "Nessa", "Buy Quick flick", "Confirm")
    marked = [it for it in ("Dodge", "Block", "Stance") if "against it" in nessa.find(it).text]
    assert marked == ["Dodge"]
    assert "against Dodge" in coming(nessa)


def test_nothing_is_told_while_the_gm_is_still_buying(torch):
    gm, nessa = torch
    gm.rolling(9).tap("Cinder Dart", "Nessa", "Buy Set alight")
    assert "incoming" not in nessa.last_state["fight"]


def test_a_weapons_condition_is_told_and_its_damage_only_with_the_foes_numbers():
    gm, brenna = fighting("tankards", ["Brenna"], ["Rafter Spider"], [(1, 2), (5, 6)])
    damage = combatant(gm, "Rafter Spider").profile.attacks[0].damage
    gm.rolling(3, 4, 2).tap("Fangs", "Brenna")
    assert coming(brenna).startswith("On a hit: ")
    assert damage not in brenna.all_heard.splitlines()[-1]
    gm.tap("Undo", "Encounter menu", "Show players the foes' numbers", "Close")
    gm.rolling(3, 4, 2).tap("Fangs", "Brenna")
    assert coming(brenna).startswith(f"{damage} damage On a hit: ")


def test_a_suggested_turn_waits_for_the_phone_goes_on_and_is_one_undo(torch):
    gm, nessa = torch
    before = gm.live.encounter
    gm.rolling(9, 10, 9, 10).tap("Suggested turn")
    assert "plan" not in nessa.last_state["fight"]["encounter"]
    nessa.rolling(1).tap("Defense check first", "Dodge")
    nessa.tap("Dodge", "Dodge")
    assert nessa.text().startswith("Your turn")
    assert nessa.live.character.health < 16
    gm.tap("Undo: Hired Torch's turn")
    assert (gm.live.encounter, nessa.live.character.health) == (before, 16)


def test_undoing_a_suggested_turn_leaves_what_another_player_did_meanwhile():
    gm, *phones = fighting("avatar", ["Nessa", "Dorrun"], ["Bandit"], [(1,), (1,), (10,)])
    gm.rolling(9, 1).tap("Suggested turn")
    other, target = sorted(phones, key=lambda each: "How does" in each.text())
    other.tap("Sheet", "Lower Health")
    target.tap("Dodge")
    gm.tap("Undo")
    assert other.live.character.vitals.wounds == 1


def test_a_gm_with_physical_dice_is_asked_for_them_when_the_player_has_defended(torch):
    gm, nessa = torch
    gm.tap("My own dice", "Suggested turn", "9")
    nessa.tap("Dodge")
    gm.tap("10", "9")
    nessa.tap("Dodge")
    gm.tap("10")
    assert nessa.text().startswith("Your turn")


def test_a_gm_who_closes_the_dice_dialog_can_still_go_on(torch):
    gm, nessa = torch
    gm.tap("My own dice", "Suggested turn", "9")
    nessa.tap("Dodge")
    gm.tap("Close", "Roll at", "10", "9")
    assert nessa.text().startswith("Hired Torch: Cinder Dart")


def test_a_tankards_foes_turn_goes_on_after_the_players_defense_roll(cutthroat):
    gm, brenna = cutthroat
    gm.rolling(1, 2, 3).tap("Suggested turn")
    brenna.rolling(5, 6).tap("Roll Defense")
    assert brenna.text().startswith("Your turn")


def test_a_players_check_is_rolled_on_their_phone_with_its_modifier(nessas_turn):
    gm, nessa = nessas_turn
    nessa.rolling(7, 3).tap("Staff", "Raise Modifier", "Bandit")
    gm.tap("My own dice", "Dodge")
    assert logged(nessa)[-4] == "Nessa Vey: Staff. 7 + 3 Melee + 1 modifier = 11."


def test_a_roll_that_the_gm_undoes_is_not_made_again_unasked(nessas_turn):
    gm, nessa = nessas_turn
    nessa.rolling(7, 3, 8, 1).tap("Staff", "Bandit")
    gm.tap("Dodge", "Undo")
    assert combatant(gm, "Bandit").health == 8
    nessa.tap("Roll at")
    assert combatant(gm, "Bandit").health == 5


def test_a_player_can_have_defense_rolled_unasked_and_take_that_back(cutthroat):
    gm, brenna = cutthroat
    gm.rolling(*[1, 2, 3] * 3).tap("Cudgel", "Brenna")
    brenna.rolling(5, 6, 4, 6).tap("Stop asking me")
    gm.tap("Cudgel", "Brenna")
    assert gm.live.encounter.open_attack is None
    brenna.tap("Ask me before Defense")
    gm.tap("Cudgel", "Brenna")
    assert brenna.find("Roll Defense")

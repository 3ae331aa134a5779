"""Looking a campaign's foe up."""

import pytest

from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.app.handlers import characters


@pytest.mark.parametrize("campaign", [AVATAR, TANKARDS], ids=lambda each: each.id)
def test_every_foe_can_be_read_and_none_is_saved(campaign):
    user = User("#/characters").tap("I am the GM").go(f"#/join/{campaign.id}")
    user.tap("Foes and monsters")
    for foe in campaign.foes:
        shown = user.tap(foe.name).text("dialog")
        assert f"Health: {foe.health}, Armor {foe.armor}" in shown
        assert " ".join(foe.notes.split()) in shown
        assert all(each.name in shown for each in (*foe.attacks, *foe.abilities))
        user.tap("Close")
    assert (characters.own(user.app), list(user.app.history.done)) == ([], [])


def test_a_copy_is_saved_when_it_is_asked_for():
    user = User("#/characters").tap("I am the GM", "Foes and monsters", "Hired Torch")
    assert "Wheel of Embers, DC" in user.text("dialog")
    user.tap("Save a copy as a character")
    assert [(each.name, each.foe) for each in characters.own(user.app)] == [("Hired Torch", True)]


def test_looking_a_foe_up_while_adding_keeps_how_many_were_wanted():
    user = User("#/combat").tap("New Avatar", "Add combatants", "I am the GM", "Raise How many")
    assert "Passive defences: Dodge" in user.tap("Look up Hired Torch").text("dialog")
    user.tap("Back to the list", "Hired Torch")
    (encounter,) = user.app.store.encounters.all()
    assert (len(encounter.combatants), characters.own(user.app)) == (2, [])


def test_no_foe_is_looked_up_in_a_fight_while_foes_numbers_are_hidden():
    user = User("#/combat").tap(
        "New Avatar", "Players can see this screen", "Add combatants", "I am the GM"
    )
    names = [each.name for each in user.controls("button")]
    assert ("Hired Torch" in names, "Look up Hired Torch" in names) == (True, False)

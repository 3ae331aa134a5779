"""A foe's editor shows what a fight needs, and folds the rest."""

from support.user import User


def hired_torch():
    return User("#/run").tap("Avatar").go("#/campaign/foes/hired-torch")


def test_a_closed_fold_lists_its_ranks_and_its_tricks():
    user = hired_torch()
    assert user.find("Wits").name == "Wits Manipulation 2 · Perception 2"
    assert user.find("Feats and Tricks").name == (
        "Feats and Tricks Cinder Dart · Command Flame · Wheel of Embers · Dazzle"
    )
    assert "Advantages" not in user.text()


def test_what_is_folded_can_be_changed():
    user = hired_torch().tap("Wits", "Raise Perception", "Wits")
    assert user.find("Wits").name == "Wits Manipulation 2 · Perception 3"
    user.tap("Weapons and gear").type("Gear", "A tinderbox")
    foes = {each.id: each for each in user.app.chosen_campaign.foes}
    assert foes["hired-torch"].gear == "A tinderbox"

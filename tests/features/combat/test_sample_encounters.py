"""A campaign's sample encounters: preparing one, editing one, and keeping them from players."""

from dataclasses import replace

import pytest

from support.campaigns import ROAD, gm, site
from support.user import User
from tankards.app.handlers import campaigns
from tankards.mechanics.position import Square
from tankards.model.content.campaign import keeping_foes, outline_of, without_foes
from tankards.model.content.sample_encounters import FoeGroup, SampleEncounter
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_file import read_file, write_file

AMBUSH = SampleEncounter(
    "ambush",
    "Ambush",
    notes="They want the letter.",
    foes=(FoeGroup("bandit", 3, (Square(0, 0), Square(1, 0))), FoeGroup("hired-torch")),
    party=("nessa-vey", "dorrun-hale"),
    party_squares=(Square(2, 3),),
)
WITH_AMBUSH = replace(ROAD, encounters=(AMBUSH,))
EDITOR = "#/campaign/encounters/ambush?of=road"


def on_the_road(route="#/combat"):
    user = gm("#/roll", site(WITH_AMBUSH))
    assert campaigns.active(user.app).id == "road"
    return user.go(route)


def encounters(user):
    return user.app.store.encounters.all()


def sample(user):
    return campaigns.find(user.app, "road").encounters[0]


def test_one_tap_leaves_a_sample_ready_to_start():
    user = on_the_road().tap("Ambush")
    [fight] = encounters(user)
    assert [(each.name, each.foe, each.square) for each in fight.combatants] == [
        ("Nessa Vey", False, Square(2, 3)),
        ("Dorrun Hale", False, Square(2, 3)),
        ("Bandit 1", True, Square(0, 0)),
        ("Bandit 2", True, Square(1, 0)),
        ("Bandit 3", True, Square(0, 0)),
        ("Hired Torch", True, None),
    ]
    assert (fight.notes, fight.mapped) == ("They want the letter.", True)
    assert user.app.store.characters.all() == []
    user.rolling(1, 2, 3, 4, 5, 9).tap("Start the fight")
    assert encounters(user)[0].started


def test_a_second_tap_opens_the_untouched_encounter_but_not_a_started_one():
    user = on_the_road().tap("Ambush").go("#/combat").tap("Ambush", nth=1)
    assert len(encounters(user)) == 1
    user.rolling(1, 2, 3, 4, 5, 9).tap("Start the fight").go("#/combat").tap("Ambush", nth=1)
    assert sorted(each.name for each in encounters(user)) == ["Ambush", "Ambush 2"]


def test_undo_takes_the_prepared_encounter_away():
    assert encounters(on_the_road().tap("Ambush").go("#/combat").tap("Undo")) == []


@pytest.mark.parametrize(
    ("taps", "party"),
    [([], ["Maren Tull"]), (["Use ready characters"], ["Nessa Vey", "Dorrun Hale"])],
)
def test_the_devices_characters_play_unless_ready_ones_are_asked_for(taps, party):
    user = on_the_road("#/characters").tap("Maren Tull").go("#/combat").tap(*taps, "Ambush")
    assert [each.name for each in encounters(user)[0].combatants if not each.foe] == party


def test_only_the_gm_sees_a_tables_own_samples():
    assert "3 × Bandit, Hired Torch · for 2 characters of level 3" in on_the_road().text()
    assert "Ambush" not in User("#/combat", hosted=site(WITH_AMBUSH)).text()


def test_the_players_copy_has_no_samples_and_the_gm_keeps_them():
    players = without_foes(WITH_AMBUSH)
    assert (players.encounters, outline_of(WITH_AMBUSH).encounters) == ((), ())
    assert keeping_foes(players, WITH_AMBUSH) == WITH_AMBUSH


def test_the_editor_changes_foes_party_and_map():
    user = on_the_road(EDITOR).tap("Raise Number of Bandit", "Remove Hired Torch", "Clear the map")
    user.type("Add a foe", "cliff-raider").type("Add a ready character", "tavi-orsk")
    assert sample(user).foes == (FoeGroup("bandit", 4), FoeGroup("cliff-raider"))
    assert (sample(user).party, sample(user).mapped) == ((*AMBUSH.party, "tavi-orsk"), False)


def test_removing_a_foe_takes_it_out_of_its_samples():
    user = on_the_road("#/campaign/foes/bandit?of=road")
    assert "Removing it takes it out of 1 sample encounter." in user.text()
    user.tap("Remove", nth=-1)
    assert sample(user).foes == (FoeGroup("hired-torch"),)


def test_a_sample_survives_its_file():
    assert read_file(write_file(WITH_AMBUSH).encode()) == WITH_AMBUSH


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"foes": (FoeGroup("troll"),)}, "troll"),
        ({"foes": (FoeGroup("bandit", 0),)}, "count"),
        ({"party": ("nobody",)}, "nobody"),
        ({"party_squares": (Square(6, 0),)}, "column 6, row 0 is off the map"),
    ],
)
def test_a_file_with_a_bad_sample_is_refused(change, problem):
    text = write_file(replace(ROAD, encounters=(replace(AMBUSH, **change),)))
    with pytest.raises(Unreadable, match=problem):
        read_file(text.encode())

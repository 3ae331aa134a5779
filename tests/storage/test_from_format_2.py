"""What format 2 stored differently."""

import json

import pytest

from tankards.live.reading import read_tap
from tankards.mechanics.rounds import Movement
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.preferences import Preferences
from tankards.storage.exchange.backup_batches import read_envelope_at_once
from tankards.storage.formats import upgraded

HARD = steps.Options(modifier=-2)


def test_movement_moves_into_the_turn():
    old = {"combatants": [{"id": "a", "movement": 12, "turn": {"count": 3}}]}
    assert upgraded("encounter", old, 2)["combatants"] == [
        {"id": "a", "turn": {"count": 3, "movement": 12}}
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            {"kind": "set-movement", "movement": 12},
            commands.Act("a", steps.SetMovement(Movement.DASH)),
        ),
        (
            {"kind": "roll-value", "value": "avoid", "options": {"modifier": -2}},
            commands.Act("a", steps.StandardRoll("avoid", options=HARD)),
        ),
        (
            {"kind": "roll-attack", "attack": "axe", "target": "b"},
            commands.RollAttack("a", "b", steps.StandardRoll(attack="axe")),
        ),
        (
            {"kind": "roll-defense", "options": {"modifier": -2}},
            commands.RollDefense("a", steps.StandardRoll("defense", options=HARD)),
        ),
    ],
)
def test_a_tap_that_was_waiting_for_the_gm_is_still_read(old, new):
    text = json.dumps({"id": "tap", "commands": [old | {"who": "a"}]})
    (tap,) = upgraded("table", {"taps": [{"number": 1, "text": text}]}, 2)["taps"]
    assert read_tap(tap["text"]).commands == (new,)


def test_whose_a_character_is_and_when_it_was_sent_become_two_fields():
    old = {"profile": {"level": 3}, "as_of": 50, "levels_waiting": 2}
    assert upgraded("character", old, 2) == {
        "profile": {"level": 3},
        "is_copy": True,
        "sent_at": 50,
        "level_granted": 5,
    }


def test_whoever_was_defeated_with_no_health_left_fell_that_way():
    down = {"profile": {"health": 8}, "vitals": {"wounds": 9}, "defeated": True}
    gave_up = {"profile": {}, "vitals": {"wounds": 9}, "defeated": True}
    new = upgraded("encounter", {"combatants": [down, gave_up]}, 2)
    assert new["combatants"] == [down | {"fell": True}, gave_up]


def test_the_assumed_foes_defence_becomes_a_bonus():
    assert upgraded("preferences", {"gm": True, "foe_defence": 9}, 2) == {
        "gm": True,
        "foe_defence_bonus": 4,
    }


@pytest.mark.parametrize("version", [1, 2])
def test_a_backup_opens_whose_device_assumed_another_defence_for_foes(version):
    data = {"made": 50, "preferences": {"gm": True, "foe_defence": 9}}
    backup = read_envelope_at_once({"format": version, "kind": "backup", "data": data})
    assert backup.preferences == Preferences(gm=True, foe_defence_bonus=4)

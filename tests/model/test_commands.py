"""Commands are tagged data, and say who gave them."""

from dataclasses import replace
from typing import get_args

import pytest

from support.fights import SPEAR, Panel, avatar_fight, fighter
from support.round_trip import through_json
from tankards.mechanics.actions import Action
from tankards.mechanics.errors import IllegalMove
from tankards.model import steps
from tankards.model.basics.participants import GM, ONLOOKER, Issued, Participant, Role
from tankards.model.character import commands as own
from tankards.model.character.edits import SetText
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import TakeHit
from tankards.storage.converter import to_data

PLAYER = Participant(Role.PLAYER, "saved-b")


@pytest.mark.parametrize("union", [commands.EncounterCommand, own.CharacterCommand])
def test_each_command_has_a_tag_of_its_own(union):
    assert len({each.kind for each in get_args(union)}) == len(get_args(union))


def test_commands_with_no_fields_differ_and_name_their_giver():
    kind = Issued[commands.EncounterCommand]
    assert to_data(Issued(GM, commands.EndFight()), kind) == {
        "by": {"role": "gm"},
        "command": {"kind": "end-fight"},
    }
    assert to_data(Issued(PLAYER, commands.NextTurn()), kind) == {
        "by": {"role": "player", "character": "saved-b"},
        "command": {"kind": "next-turn"},
    }


@pytest.mark.parametrize(
    "command",
    [
        own.SetHealth(3),
        own.EnterFight(True, -1),
        own.LeaveFight(),
        own.StartTurn(),
        own.EndTurn(),
        own.UseDefense(),
        TakeHit(4, True, True),
        steps.DeclareCheck("earth", Action.SIDE, 2, 9),
        SetText("notes", "火"),
    ],
)
def test_a_sheets_commands_survive_json(command):
    issued = Issued(PLAYER, command)
    assert through_json(issued, Issued[own.CharacterCommand]) == issued


def with_a_player():
    fight = avatar_fight(fighter("A"), fighter("B", character="saved-b", foe=False), counts=(9, 6))
    return fight.do(commands.Begin("A", SPEAR, "B"))


def test_a_player_makes_their_own_combatants_choices():
    fight = with_a_player()
    fight.by = PLAYER
    fight.act("B", steps.Defend("dodge"), 9).do(commands.ChooseDefence("A", "B", "dodge"))
    assert fight["A"].targets[0].defence.total == 11


@pytest.mark.parametrize("by", [PLAYER, ONLOOKER])
@pytest.mark.parametrize(
    "command",
    [
        commands.Act("A", steps.GiveUp()),
        commands.NextTurn(),
        commands.SetValue("B", "health", 99),
        commands.EndFight(),
    ],
)
def test_nobody_but_the_gm_gives_the_rest(by, command):
    fight = with_a_player()
    fight.by = by
    with pytest.raises(IllegalMove, match="Only the GM"):
        fight.do(command)


def test_a_player_cannot_write_on_anothers_sheet():
    panel = Panel()
    panel.by = replace(PLAYER, character="A")
    assert panel.do(own.SetHealth(3)).character.health == 3
    panel.by = PLAYER
    with pytest.raises(IllegalMove, match="Only the GM or Bender's player"):
        panel.do(own.SetHealth(4))

"""Rests, levels and the journal, as commands on a sheet."""

from dataclasses import replace

import pytest

from support.fights import Panel
from support.round_trip import through_json
from support.table import AVATAR, TANKARDS
from tankards.mechanics import ScriptedDice
from tankards.mechanics.errors import RulesError
from tankards.model.basics.participants import GM, Issued
from tankards.model.character.commands import (
    CharacterCommand,
    FinishLevel,
    GrantLevel,
    ResumeLevel,
    SetHealth,
    TakeLevel,
    TakeRest,
    WriteJournal,
)
from tankards.model.character.edits import SetForSkill, SetListed, SetNumber
from tankards.model.character.journal import JournalEntry
from tankards.model.character.reducer import apply
from tankards.model.character.state import new_character
from tankards.model.content.budget import Rest
from tankards.model.content.profile import Profile
from tankards.model.rolls.recorder import Recorder


def hero(campaign=AVATAR, **fields):
    return Panel(Profile("", "Oru", **{"level": 3, "health": 17, **fields}), campaign)


@pytest.mark.parametrize(
    ("campaign", "rest", "before", "faces", "after"),
    [
        (AVATAR, "short-rest", -4, (), 9),
        (AVATAR, "short-rest", 12, (), 12),
        (AVATAR, "nights-sleep", -999, (), 17),
        (AVATAR, "nights-sleep", 17, (), 17),
        (TANKARDS, "wounds-tended", -3, (2,), -1),
        (TANKARDS, "wounds-tended", 15, (6,), 17),
        (TANKARDS, "wounds-tended", 17, (), 17),
        (replace(AVATAR, rests=(Rest("camp", "Camp", 25, "1d4+1"),)), "camp", 0, (3,), 9),
        (replace(AVATAR, rests=(Rest("camp", "Camp", 0, "1d4-3"),)), "camp", 5, (1,), 5),
    ],
)
def test_a_rest_raises_health_to_its_share_and_then_by_its_roll(
    campaign, rest, before, faces, after
):
    assert hero(campaign).do(SetHealth(before)).do(TakeRest(rest), *faces).character.health == after


@pytest.mark.parametrize(
    ("campaign", "command", "reason"),
    [
        (AVATAR, TakeRest("nap"), "has no such rest"),
        (replace(AVATAR, rests=(Rest("nap", "Nap", 0, "?"),)), TakeRest("nap"), "cannot be read"),
        (TANKARDS, GrantLevel(4), "has no rules for levels"),
        (AVATAR, TakeLevel(5), "Oru is at level 3"),
        (AVATAR, WriteJournal(JournalEntry("", 1, "x")), "plain id"),
        (AVATAR, WriteJournal(JournalEntry("a", -1, "x")), "time"),
    ],
)
def test_what_cannot_be_done_says_why(campaign, command, reason):
    with pytest.raises(RulesError, match=reason):
        hero(campaign).do(SetHealth(1)).do(command)


def test_a_granted_level_waits_until_it_is_taken():
    panel = hero().do(SetHealth(10)).do(GrantLevel(4)).do(GrantLevel(5)).do(GrantLevel(4))
    assert (panel.character.profile.level, panel.character.levels_waiting) == (3, 2)
    oru = panel.do(TakeLevel(4)).character
    assert (oru.profile.level, oru.levels_waiting, oru.levelling) == (4, 1, True)
    assert (oru.health, oru.profile.health) == (12, 19)


def test_no_level_is_granted_past_the_highest():
    panel = hero(level=9).do(GrantLevel(10))
    with pytest.raises(RulesError, match="Oru can go no higher than level 10"):
        panel.do(GrantLevel(11))


def test_initiative_follows_the_ranks_only_while_a_level_is_being_chosen():
    panel = hero(initiative=1).do(TakeLevel(4)).do(SetForSkill("ranks", "perception", 2))
    assert panel.character.profile.initiative == 3
    panel.do(FinishLevel()).do(SetForSkill("ranks", "perception", 3))
    assert panel.character.profile.initiative == 3


def ready(name, **changes):
    profile = next(each for each in AVATAR.characters if each.name.startswith(name))
    return replace(profile, **changes)


def after(profile, *commands):
    character, recorder = new_character("x", profile, AVATAR), Recorder(ScriptedDice(()))
    for each in commands:
        character = apply(character, AVATAR, Issued(GM, each), recorder)
    return character.profile, [each.result.text for each in recorder.records]


def test_several_levels_go_back_each_with_its_own_choices():
    nessa = ready("Nessa")
    fourth = TakeLevel(4), SetForSkill("ranks", "melee", 3), FinishLevel()
    fifth = TakeLevel(5), SetForSkill("ranks", "melee", 4), SetForSkill("ranks", "stance", 3)
    assert after(nessa, *fourth, *fifth, SetNumber("level", 4))[0] == after(nessa, *fourth)[0]
    assert after(nessa, *fourth, *fifth, SetNumber("level", 3))[0] == nessa


def test_what_is_spent_later_in_the_editor_goes_back_and_the_gms_gifts_stay():
    dorrun, feat = ready("Dorrun"), SetListed("feats", "earthbending-expertise", True)
    spent = SetForSkill("ranks", "perception", 3), SetForSkill("ranks", "dodge", 2), feat
    gifts = SetForSkill("ranks", "stealth", 3), SetListed("feats", "fast-talker", True)
    level = TakeLevel(4), FinishLevel(), *spent, *gifts, SetNumber("health", 23)
    expected, _ = after(dorrun, *gifts, SetNumber("health", 21))
    assert after(dorrun, *level, SetNumber("level", 3))[0] == expected


def test_a_level_with_no_record_returns_what_it_must_have_brought_and_says_what_is_left():
    dorrun = ready("Dorrun")
    ranks = {**dorrun.ranks, "perception": 3, "dodge": 2}
    feats = ("earthbending-expertise", *dorrun.feats)
    at_4 = replace(dorrun, level=4, health=18, ranks=ranks, feats=feats)
    said = (
        "Goes back to level 3: full Health 18 → 16, loses Earthbending Expertise. "
        "Not all of its ranks are on record: take off 2 by hand."
    )
    assert after(at_4, SetNumber("level", 3)) == (
        replace(dorrun, ranks=ranks),
        [said],
    )


def test_a_rank_that_only_the_level_allowed_goes_back_with_no_record():
    at_5 = ready("Dorrun", level=5, health=20, ranks={"melee": 4, "dodge": 3})
    assert after(at_5, SetNumber("level", 4))[0].ranks == {"melee": 3, "dodge": 3}


def test_health_that_a_level_never_raised_is_not_lowered():
    assert after(ready("Dorrun", level=4), SetNumber("level", 3))[0] == ready("Dorrun")


def test_a_journal_is_kept_in_order_and_an_emptied_entry_goes():
    late, early = JournalEntry("a", 20, "The ferry"), JournalEntry("b", 10, "The inn")
    panel = hero().do(WriteJournal(late)).do(WriteJournal(early))
    assert panel.character.journal == (early, late)
    assert panel.do(WriteJournal(replace(early, text=""))).character.journal == (late,)


@pytest.mark.parametrize(
    "command",
    [
        TakeRest("x"),
        GrantLevel(4),
        TakeLevel(4),
        FinishLevel(),
        ResumeLevel(),
        WriteJournal(JournalEntry("a", 1, "火")),
    ],
)
def test_the_commands_survive_json(command):
    assert through_json(command, CharacterCommand) == command

"""Levels, rests and the journal, on a sheet and in the party view."""

import pytest

from support.budgets import is_legal
from support.table import NOON
from support.user import User
from tankards.app.handlers import characters
from tankards.model.character.commands import SetHealth
from tankards.model.character.edits import SetNumber
from tankards.storage.exchange.character_export import export_character
from tankards.storage.saves.backend import MemoryBackend
from tankards.ui.wording.words import day

DAY = 24 * 60 * 60


def first(user):
    return characters.own(user.app)[0]


def party(*names, health=1):
    user = User("#/characters")
    for name in names:
        user.go("#/characters").tap(name)
        characters.command(user.app, user.app.view.route.part(1), SetHealth(health))
    return user.go("#/party").tap("I am the GM")


def healths(user):
    return [each.health for each in characters.own(user.app)]


def on_paper(user):
    printed = (
        it for it in user.region("main").walk() if it.attributes.get("class") == "print-only"
    )
    return " ".join(each.text for each in printed)


def test_level_up_says_what_the_level_brings_and_then_walks_through_it():
    user = User("#/characters").tap("Dorrun", "Level up")
    brings = "Level 4 brings Full Health 16 → 18 2 ranks to choose 1 feat to choose Feats that open"
    assert brings in user.text()
    assert user.tap("Take level 4").text("bar").startswith("2 ranks left")
    user.tap("Perception 3", "Dodge 2", "Next", "Earthbending Expertise", "Done")
    dorrun = first(user)
    assert (dorrun.profile.level, dorrun.health, dorrun.profile.initiative) == (4, 18, 3)
    assert (dorrun.levelling, is_legal(characters.sheet_of(user.app, dorrun))) == (False, True)
    assert "Skills can now reach 4" in user.tap("Level up").text()


def test_a_level_that_is_left_half_chosen_waits_through_a_reload():
    backend = MemoryBackend()
    user = User("#/characters", backend=backend).tap(
        "Dorrun", "Level up", "Take level 4", "Dodge 2"
    )
    later = User(f"#/characters/{first(user).id}", backend=backend).tap("Finish level 4")
    assert later.text("bar").startswith("1 rank left")


def test_a_second_tap_takes_no_second_level():
    user = User("#/characters").tap("Dorrun", "Level up")
    take = user.find("Take level 4")
    assert first(user.press(take).press(take)).profile.level == 4


def test_choosing_at_random_stays_legal_up_to_the_highest_level():
    user = User("#/characters").tap("Dorrun")
    for level in range(4, 11):
        user.tap(
            "Level up", f"Take level {level}", "Choose for me", "Next", "Choose for me", "Done"
        )
    sheet = characters.sheet_of(user.app, first(user))
    assert (is_legal(sheet), len(sheet.feats), sheet.profile.health) == (True, 10, 30)
    assert "Level up" not in user.text()
    assert "no higher than level 10" in user.go(f"#/characters/{first(user).id}/level").text()


def take_level_4(user):
    user.tap("Level up", "Take level 4", "Perception 3", "Dodge 2", "Next")
    return user.tap("Earthbending Expertise", "Done")


def test_taking_a_level_back_returns_its_health_ranks_and_feat():
    user = User("#/characters").tap("Dorrun")
    at_3 = first(user)
    at_4 = first(take_level_4(user))
    assert first(user.tap("Edit", "Lower Level")) == at_3
    assert user.said == (
        "Dorrun Hale: Goes back to level 3: full Health 18 → 16, Dodge 2 → 1, Perception 3 → 2, "
        "loses Earthbending Expertise."
    )
    assert first(take_level_4(user.tap("Done"))) == at_4
    assert (at_3.profile.health, at_4.profile.health) == (16, 18)


def test_the_level_stepper_moves_health_both_ways():
    user = User("#/characters").tap("Dorrun", "Edit")
    taps = ("Raise Level", "Lower Level", "Lower Level", "Raise Level")
    assert [first(user.tap(each)).profile.health for each in taps] == [18, 16, 14, 16]


def test_ranks_and_feats_that_a_level_left_unspent_show_on_the_sheet():
    user = User("#/characters").tap("Dorrun", "Level up", "Take level 4", "Next", "Done")
    user.tap("2 ranks and 1 feat left to choose", "Choose for me", "Next", "Done")
    user.tap("1 feat left to choose", "Next", "Choose for me", "Done")
    assert "left to choose" not in user.text()


def test_ranks_left_of_the_starting_budget_show_at_the_foot_of_the_sheet():
    user = User("#/characters").tap("Dorrun", "Edit", "Lower Dodge", "Done")
    assert "1 rank left to choose From the starting budget" in user.text()


def test_undo_calls_a_level_a_level():
    user = User("#/characters").tap("Dorrun", "Level up", "Take level 4")
    assert user.tap("Undo").message == "Undone: Dorrun Hale reaches level 4"
    user.tap("Back", "Edit", "Lower Level")
    assert user.tap("Undo").message == "Undone: Dorrun Hale's level is set to 2"


def in_a_fight(user):
    user.go("#/combat").tap("New Avatar", "Add combatants", "Dorrun", "Nessa", "Close")
    user.rolling(9, 1)
    return user.tap("Start the fight", "Roll for them here")


def test_a_waiting_level_shows_in_the_party_during_a_fight():
    user = in_a_fight(party("Dorrun", "Nessa")).go("#/party").tap("Give a level")
    assert "Dorrun Hale Level waiting" in user.text()


@pytest.mark.parametrize("reloads", ["never", "before", "after"])
def test_a_party_rest_is_a_step_of_the_running_fights_undo(reloads):
    backend = MemoryBackend()
    user = User("#/characters", backend=backend).tap("Dorrun").go("#/characters").tap("Nessa")
    fight = str(in_a_fight(user.go("#/party").tap("I am the GM")).app.view.route)
    user.tap("Health of Dorrun", "Other damage", "14").pause()
    user = User("#/party", backend=backend) if reloads == "before" else user.go("#/party")
    user.tap("Give…", "Short rest", "Give it").pause()
    user = User(fight, backend=backend) if reloads == "after" else user.go(fight)
    assert healths(user.tap("Undo: Short rest for everyone")) == [2, 16]
    assert healths(user.tap("Undo")) == [16, 16]


def test_a_rest_that_gets_someone_up_is_a_step_of_the_running_fights_undo():
    user = in_a_fight(party("Dorrun", "Nessa"))
    fight = str(user.app.view.route)
    user.go("#/party").tap("Nessa", "Lower Health").go("#/party")
    user.tap("Give…", "Short rest", "Give it").go(fight)
    assert healths(user.tap("Undo: Short rest for everyone")) == [1, 0]
    assert healths(user.tap("Undo")) == [1, 1]
    assert not user.tap("Undo", "Undo").app.store.encounters.all()[0].started


def test_a_rest_is_one_tap_on_the_sheet():
    user = party("Dorrun").tap("Dorrun", "Short rest")
    assert (healths(user), "Short rest: Health 1 → 8." in user.said) == ([8], True)
    assert healths(user.tap("Night's sleep")) == [16]


def test_a_rest_for_everyone_is_one_undo():
    user = party("Brenna", "Corvin").rolling(2, 5).tap("Give…", "Wounds tended", "Give it")
    assert (healths(user), user.message) == ([3, 6], "Wounds tended for everyone.")
    assert healths(user.tap("Undo")) == [1, 1]
    assert "Give a level" not in user.text()


def test_own_dice_are_all_asked_for_before_anyone_rests():
    user = party("Brenna", "Corvin").tap("My own dice", "Give…", "Wounds tended", "Give it", "2")
    assert healths(user) == [1, 1]
    assert healths(user.tap("5")) == [3, 6]


def test_a_level_for_everyone_waits_on_each_sheet_that_can_take_it():
    user = party("Dorrun", "Nessa")
    characters.command(user.app, characters.own(user.app)[1].id, SetNumber("level", 10))
    assert user.tap("Give a level").message == "A level for everyone but Nessa Vey."
    assert "Dorrun Hale Level waiting" in user.text()
    user.tap("Dorrun", "Level 4 is waiting", "Take level 4", "Next", "Done")
    assert "waiting" not in user.text()


def test_the_journal_is_dated_saved_as_it_is_typed_and_printed_whole():
    backend, now = MemoryBackend(), [NOON]
    user = User("#/characters", backend=backend, clock=lambda: now[0]).tap("Brenna")
    for text in ("The <inn>", "The ferry", "The tower", "The crypt"):
        user.tap("Write in the journal").type("What happened", text).tap("Close")
        now[0] += DAY
    later = User(str(user.app.view.route), backend=backend)
    assert f"Write in the journal {day(NOON + 3 * DAY)} The crypt" in later.text()
    assert "Earlier entries (1)" in later.text()
    assert f"Journal {day(NOON)} The <inn> {day(NOON + DAY)} The ferry" in on_paper(later)


def test_a_blank_entry_is_not_kept_and_a_removed_one_comes_back_with_undo():
    user = User("#/characters").tap("Brenna", "Write in the journal", "Done")
    assert first(user).journal == ()
    assert first(user.tap("Write in the journal").type("What happened", " \n")).journal == ()
    user.type("What happened", "The inn").tap("Done")
    assert first(user.tap("Change the entry", "Remove")).journal == ()
    assert user.text("toast").startswith("The entry is removed. Undo")
    assert [each.text for each in first(user.tap("Undo")).journal] == ["The inn"]


def test_the_journal_is_in_a_backup_and_not_in_a_link_without_notes():
    user = User("#/characters").tap("Brenna", "Write in the journal")
    brenna = first(user.type("What happened", "The inn").tap("Done"))
    backup = user.go("#/saves").tap("Back up").platform_request().text
    assert first(User("#/open").pick_file(backup.encode()).tap("Restore")) == brenna
    replica = user.app.store.characters.replica(brenna.id)
    sent = (
        export_character(replica, user.app.hosted["tankards"], {}, NOON, it)
        for it in ((), ("writing",))
    )
    assert [each.character.journal for each in sent] == [brenna.journal, ()]


def test_the_printout_has_the_feats_descriptions():
    user = User("#/characters").tap("Nessa")
    feats = characters.sheet_of(user.app, first(user)).feats
    assert [f"{each.name}: {each.text}" in on_paper(user) for each in feats] == [True] * 3

from dataclasses import replace

import pytest

from support.table import NOON, TANKARDS, new_app
from support.user import User
from tankards.app.taps import call
from tankards.storage.saves.backend import MemoryBackend


def brenna(backend=None):
    return User("#/characters", backend=backend).tap("Brenna")


def only_character(user):
    (character,) = user.app.store.characters.all()
    return character


def test_keystrokes_in_one_field_undo_as_one_step():
    user = brenna().tap("Edit")
    for text in ("B", "Bo", "Bor"):
        user.type("Name", text)
    user.type("Notes", "Tall.").tap("Undo")
    assert only_character(user).profile == replace(TANKARDS.characters[0], name="Bor")
    user.tap("Undo")
    assert only_character(user).profile.name == "Brenna Oakhand"


def test_a_deleted_character_comes_back_whole():
    user = brenna().tap("Lower Health")
    before = only_character(user)
    user.tap("More", "Delete")
    assert (user.message, user.app.store.characters.all()) == ("Deleted Brenna Oakhand.", [])
    assert only_character(user.tap("Undo")) == before


def test_a_duplicate_is_a_character_of_its_own():
    user = brenna().tap("More", "Duplicate", "Raise Melee")
    melee = {c.profile.name: c.profile.ranks["melee"] for c in user.app.store.characters.all()}
    assert melee == {"Brenna Oakhand": 4, "Brenna Oakhand (copy)": 5}


def test_an_undone_roll_stays_in_the_log_and_redo_brings_back_the_same_dice():
    user = User("#/characters").tap("Nessa").rolling(2, 7).tap("Wallrun")
    spending = only_character(user).turn.move
    user.tap("Undo: Nessa Vey attempts a Trick")
    assert only_character(user).turn.move is None
    assert "undone" in user.text("log")
    assert "rolled 2, 7" in user.text("log")
    user.tap("Redo: Nessa Vey attempts a Trick")
    assert only_character(user).turn.move == spending
    assert "undone" not in user.text("log")


def test_undo_reaches_back_a_hundred_steps():
    user = brenna()
    for _ in range(51):
        user.tap("Lower Health", "Raise Character Tokens")
    user.tap(*["Undo"] * 100)
    assert (only_character(user).health, user.disabled_reason("Undo")) == (
        15,
        "There is nothing to undo.",
    )


def test_undo_leaves_what_another_tab_did_to_the_same_character():
    backend = MemoryBackend()
    one = brenna(backend).tap("Lower Health")
    User("", backend=backend).tap("Raise Character Tokens")
    one.tap("Undo")
    (saved,) = new_app(backend=backend).store.characters.all()
    assert (saved.health, saved.profile.tokens) == (16, 4)


def test_undo_refuses_to_wipe_what_another_tab_did_to_the_same_value():
    backend = MemoryBackend()
    one = brenna(backend).tap("Lower Health")
    User("", backend=backend).tap("Lower Health")
    one.press(one.find("Undo"))
    assert (
        one.message
        == "“Brenna Oakhand's Health changes” was changed elsewhere since, so it stays as it is."
    )
    assert new_app(backend=backend).store.characters.all()[0].health == 14


def test_a_tab_that_missed_an_event_still_builds_on_the_other_tabs_edit():
    backend = MemoryBackend()
    one = brenna(backend)
    User("", backend=backend).tap("Edit").type("Notes", "From the other tab.")
    one.tap("Lower Health")
    (saved,) = new_app(backend=backend).store.characters.all()
    assert (saved.health, saved.profile.notes) == (15, "From the other tab.")


def test_a_dialog_closes_when_another_tab_deletes_what_it_is_about():
    backend = MemoryBackend()
    one = brenna(backend).tap("More")
    User("", backend=backend).tap("More", "Delete")
    one.run(call(lambda app: app.store.refresh()))
    assert (one.html["dialog"], "That character is not on this device." in one.text()) == ("", True)


def test_undo_after_a_roll_undoes_the_roll_and_nothing_earlier():
    user = brenna().rolling(3, 4).tap("Melee", "Undo: Brenna Oakhand rolls Melee")
    assert (only_character(user).health, "undone" in user.text("log")) == (16, True)


def undo_name(user):
    return user.find("Undo").name.removeprefix("Undo: ")


@pytest.mark.parametrize("between", [("Menu", "My sheet"), ("More", "Close")])
def test_anything_else_that_is_done_ends_a_burst(between):
    user = brenna().tap(*["Lower Health"] * 4)
    assert undo_name(user) == "Health 16 → 12 (Brenna Oakhand)"
    user.tap(*between, "Lower Health", "Undo")
    assert user.message == "Undone: Health 12 → 11 (Brenna Oakhand)"
    assert only_character(user).health == 12
    assert only_character(user.tap("Redo: Health 12 → 11")).health == 11


def test_a_pause_ends_a_burst():
    user = brenna()
    for seconds in (0, 3, 6, 10):
        user.app.clock = lambda seconds=seconds: NOON + seconds
        user.tap("Lower Health")
    assert [only_character(user.tap("Undo")).health for _ in range(2)] == [13, 16]


def test_notes_that_were_overwritten_on_a_later_visit_come_back():
    user = brenna().tap("Edit").type("Notes", "Owes Corvin.").tap("My sheet", "Edit")
    assert only_character(user.type("Notes", "x").tap("Undo")).profile.notes == "Owes Corvin."


def test_the_fields_of_one_attack_are_steps_of_their_own():
    user = brenna().tap("Edit").type("Damage", "7").type("Damage", "77").type("Attack", "Axe")
    attack = only_character(user.tap("Undo")).profile.attacks[0]
    assert (attack.name, attack.damage) == ("Broadsword", "77")


def test_a_burst_that_ends_where_it_began_is_no_step():
    assert undo_name(brenna().tap("Lower Health", "Raise Health")) == "Take Brenna Oakhand"


@pytest.mark.parametrize(
    ("control", "name"),
    [
        ("Raise Melee", "Melee 4 → 5"),
        ("Remove Broadsword", "Attacks removed Broadsword"),
    ],
)
def test_an_edit_is_named_by_what_it_changed(control, name):
    assert undo_name(brenna().tap("Edit", control)) == f"{name} (Brenna Oakhand)"


def test_a_campaigns_edit_is_named_by_what_it_changed():
    user = User("#/join/avatar").go("#/campaign").tap("I am the GM").go("#/campaign/tricks/gust")
    user.tap("Raise Trick DC").go("#/campaign/tricks/wallrun").tap("Raise Trick DC")
    assert undo_name(user) == "Wallrun DC 4 → 5"


def test_a_late_break_point_can_be_corrected_and_undone():
    def logged():
        (line,) = (
            e for e in user.region("log").walk() if "logged" in e.attributes.get("class", "")
        )
        return line.text

    user = User().rolling(3, 4).submit("Dice expression", "2d+1").tap("Break Point?", "19")
    user.tap("Change the Break Point", "9", "Change the Break Point", "8")
    assert logged().endswith("= 8 vs Break Point 8")
    user.tap("Undo: Break Point 8")
    assert logged().endswith("= 8 vs Break Point 9")
    user.tap("Undo", "Undo")
    assert ("Break Point?" in logged(), "undone" in logged()) == (True, False)
    user.tap("Redo")
    assert logged().endswith("= 8 vs Break Point 19")

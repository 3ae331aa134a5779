from dataclasses import replace

from support.table import TANKARDS, new_app
from support.thumb import Thumb
from tankards.app.taps import call
from tankards.storage.backend import MemoryBackend


def brenna(backend=None):
    return Thumb("#/characters", backend=backend).tap("Brenna")


def only_character(thumb):
    (character,) = thumb.app.store.characters.all()
    return character


def test_keystrokes_in_one_field_undo_as_one_step():
    thumb = brenna().tap("Edit")
    for text in ("B", "Bo", "Bor"):
        thumb.type("Name", text)
    thumb.type("Notes", "Tall.").tap("Undo")
    assert only_character(thumb).profile == replace(TANKARDS.characters[0], name="Bor")
    thumb.tap("Undo")
    assert only_character(thumb).profile.name == "Brenna Oakhand"


def test_a_deleted_character_comes_back_whole():
    thumb = brenna().tap("Lower Health")
    before = only_character(thumb)
    thumb.tap("More", "Delete")
    assert (thumb.message, thumb.app.store.characters.all()) == ("Deleted Brenna Oakhand.", [])
    assert only_character(thumb.tap("Undo")) == before


def test_a_duplicate_is_a_character_of_its_own():
    thumb = brenna().tap("More", "Duplicate", "Raise Melee")
    melee = {c.profile.name: c.profile.ranks["melee"] for c in thumb.app.store.characters.all()}
    assert melee == {"Brenna Oakhand": 4, "Brenna Oakhand (copy)": 5}


def test_an_undone_roll_stays_in_the_log_and_redo_brings_back_the_same_dice():
    thumb = Thumb("#/characters").tap("Nessa").rolling(2, 7).tap("Wallrun")
    spending = only_character(thumb).turn.move
    thumb.tap("Undo: Nessa Vey attempts a Trick")
    assert only_character(thumb).turn.move is None
    assert "undone" in thumb.text("log")
    assert "rolled 2, 7" in thumb.text("log")
    thumb.tap("Redo: Nessa Vey attempts a Trick")
    assert only_character(thumb).turn.move == spending
    assert "undone" not in thumb.text("log")


def test_undo_reaches_back_a_hundred_steps():
    thumb = brenna()
    for _ in range(51):
        thumb.tap("Lower Health", "Raise Character Tokens")
    thumb.tap(*["Undo"] * 100)
    assert (only_character(thumb).health, thumb.closed("Undo")) == (15, "There is nothing to undo.")


def test_undo_refuses_to_wipe_what_another_tab_did():
    backend = MemoryBackend()
    one = brenna(backend).tap("Lower Health")
    Thumb("", backend=backend).tap("Raise Character Tokens")
    one.press(one.find("Undo"))
    assert one.message == (
        "“Brenna Oakhand's Health changes” was changed in another tab since, so it stays as it is."
    )
    (saved,) = new_app(backend=backend).store.characters.all()
    assert (saved.health, saved.profile.tokens) == (15, 4)


def test_a_tab_that_missed_an_event_still_builds_on_the_other_tabs_edit():
    backend = MemoryBackend()
    one = brenna(backend)
    Thumb("", backend=backend).tap("Edit").type("Notes", "From the other tab.")
    one.tap("Lower Health")
    (saved,) = new_app(backend=backend).store.characters.all()
    assert (saved.health, saved.profile.notes) == (15, "From the other tab.")


def test_a_dialog_closes_when_another_tab_deletes_what_it_is_about():
    backend = MemoryBackend()
    one = brenna(backend).tap("More")
    Thumb("", backend=backend).tap("More", "Delete")
    one.run(call(lambda app: app.store.refresh()))
    assert (one.html["dialog"], "That character is not on this device." in one.text()) == ("", True)


def test_undo_after_a_roll_undoes_the_roll_and_nothing_earlier():
    thumb = brenna().rolling(3, 4).tap("Melee", "Undo: Brenna Oakhand rolls Melee")
    assert (only_character(thumb).health, "undone" in thumb.text("log")) == (16, True)

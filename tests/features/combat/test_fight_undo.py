"""Undo on a fight's screen: its own steps only, and over a reload."""

from dataclasses import replace

import pytest

from support.user import User
from tankards.app.handlers import preferences
from tankards.app.history import Change
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.model.encounter import commands
from tankards.storage.errors import NotSaved
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.undo_store import MAX_CHARACTERS, MAX_FIGHTS, MAX_STEPS


class Limited(MemoryBackend):
    room = 10**9

    def write(self, key, text):
        if sum(map(len, (self.texts | {key: text}).values())) > self.room:
            raise NotSaved
        super().write(key, text)


@pytest.fixture
def backend():
    return Limited()


@pytest.fixture
def user(backend):
    return started(User(backend=backend))


def started(user):
    user.go("#/combat").tap("New Avatar", "Add combatants")
    if "Nessa" not in user.text("dialog"):
        user.tap("Ready characters")
    return (
        user.tap("Nessa", "Dorrun", "Close")
        .rolling(9, 1)
        .tap("Start the fight", "Roll for them here")
    )


def fight(user):
    return user.app.store.encounters.get(user.app.fight_in_view)


def reloaded(user, backend):
    user.app.saved_undo.save()
    return User(str(user.app.view.route), backend=backend)


def saved_undo(backend):
    return {key: text for key, text in backend.texts.items() if key.startswith("undo/")}


def wound_a_saved_character_too(app):
    encounter, (character,) = (
        encounters.required(app, app.fight_in_view),
        app.store.characters.all(),
    )
    hurt = replace(character, vitals=replace(character.vitals, wounds=5))
    app.commit(
        "Ambush",
        Change(app.store.encounters, encounter.id, encounter, replace(encounter, name="Ambush")),
        Change(app.store.characters, character.id, character, hurt),
    )


def test_undo_and_redo_in_a_fight_leave_everything_else_alone(user):
    first, at_start = str(user.app.view.route), fight(user)
    played = fight(user.tap("Next turn"))
    other = fight(started(user).tap("Next turn"))
    user.go("#/join/tankards").tap("Brenna").go(first)
    assert fight(user.tap("Undo: Nessa Vey ends the turn")) == at_start
    assert user.app.store.encounters.get(other.id) == other
    assert len(user.app.store.characters.all()) == 1
    assert "Redo" not in user.go(f"#/combat/{other.id}").html["top-bar"]
    assert fight(user.go(first).tap("Redo")) == played


def test_a_fight_goes_back_step_by_step_over_two_reloads(user, backend):
    states = [fight(user)]
    states += [fight(user.tap("Next turn")) for _ in range(3)]
    user = reloaded(user, backend)
    assert fight(user.tap("Undo: Nessa Vey ends the turn")) == states[2]
    user = reloaded(user.tap("Next turn"), backend)
    assert [fight(user.tap("Undo")) for _ in range(3)] == states[2::-1]
    assert [len(fight(user.tap("Undo")).combatants) for _ in range(3)] == [2, 1, 0]
    assert "undone" in user.go("#/roll").text("log")


def test_other_screens_do_not_offer_a_step_from_before_the_reload(user, backend):
    user = reloaded(user, backend).go("#/roll")
    assert user.disabled_reason("Undo") == "There is nothing to undo."


def test_a_step_that_changed_a_saved_character_waits_for_later_edits_to_it(user, backend):
    here = str(user.app.view.route)
    sheet = str(user.go("#/join/tankards").tap("Brenna").app.view.route)
    user.go(here).run(call(wound_a_saved_character_too))
    user.go(sheet).tap("Lower Health").go(here)
    assert user.press(user.find("Undo: Ambush")).message == (
        "First undo “Brenna Oakhand's Health changes”, from outside this fight."
    )
    user = reloaded(user.go(sheet).tap("Undo").go(here), backend).tap("Undo: Ambush")
    assert (fight(user).name, user.app.store.characters.all()[0].health) == ("Encounter 1", 16)


def test_saved_steps_are_dropped_if_the_fight_went_on_without_them(user, backend):
    user = reloaded(user, backend).tap("Next turn")
    after_a_crash = User(str(user.app.view.route), backend=backend)
    assert after_a_crash.disabled_reason("Undo") == "There is nothing to undo."


@pytest.mark.parametrize(("old", "new"), [("{", "["), ("list", "text"), ("encounter", "log")])
def test_damaged_steps_are_dropped(user, backend, old, new):
    user.app.saved_undo.save()
    backend.texts |= {key: text.replace(old, new) for key, text in saved_undo(backend).items()}
    assert reloaded(user, backend).disabled_reason("Undo") == "There is nothing to undo."


def test_only_the_latest_steps_of_the_latest_fights_are_saved(user, backend):
    ids = [fight(user := reloaded(started(user), backend)).id for _ in range(MAX_FIGHTS + 1)]
    assert set(saved_undo(backend)) == {f"undo/{each}" for each in ids[1:]}
    user = reloaded(user.tap(*["Next turn"] * (MAX_STEPS + 5)), backend)
    assert user.tap(*["Undo"] * MAX_STEPS).disabled_reason("Undo") == "There is nothing to undo."


def test_large_steps_are_saved_only_up_to_the_size_limit(user, backend):
    def rename(app, letter):
        old = fight(user)
        new = replace(old, name=letter * 20_000)
        app.commit(letter, Change(app.store.encounters, old.id, old, new))

    for letter in "abcde":
        user.run(call(rename, letter))
    user = reloaded(user, backend).tap("Undo: e", "Undo: d")
    assert user.disabled_reason("Undo") == "There is nothing to undo."
    assert sum(map(len, saved_undo(backend).values())) <= MAX_CHARACTERS


def test_saved_undo_gives_way_to_a_save_and_takes_no_room_from_one(user, backend):
    user.app.saved_undo.save()
    backend.room = sum(map(len, backend.texts.values()))
    user.run(call(encounters.rename, fight(user).id, "The bridge at Kettle Ford"))
    user.app.saved_undo.save()
    assert (user.app.store.unsaved, saved_undo(backend)) == (False, {})
    assert fight(reloaded(user, backend)).name == "The bridge at Kettle Ford"


def test_a_value_is_named_unless_foes_numbers_are_hidden(user, backend):
    encounter = fight(user)
    nessa = encounter.combatants[0]
    user.run(call(encounters.command, encounter.id, commands.SetValue(nessa.id, "buildup", 2)))
    user = reloaded(user, backend)
    assert user.find("Undo").name == "Undo: Buildup 0 → 2 (Nessa Vey)"
    user.run(call(preferences.share_screen, True))
    assert user.find("Undo").name == "Undo: Nessa Vey's buildup is set"

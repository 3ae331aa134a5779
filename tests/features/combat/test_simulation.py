"""“Is this fight fair?” on a prepared encounter."""

import subprocess
import sys
from dataclasses import replace

import pytest

from support.table import new_app
from support.user import User
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.combat.fairness import handlers
from tankards.features.combat.fairness.handlers import Simulation
from tankards.model.character.edits import SetNumber
from tankards.model.encounter import commands
from tankards.model.simulation.results import Winner
from tankards.storage.saves.backend import MemoryBackend

ASK = "Is this fight fair?"
GAMES = {"New Avatar": ("Dorrun", "Bandit"), "New Tankards": ("Brenna", "Cutthroat")}


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(handlers, "FIGHTS", 12)


def prepared(game="New Tankards", **options):
    """A saved character against one foe. The app's own dice have no face to give."""
    player, foe = GAMES[game]
    user = User("#/characters", **options).tap(player).go("#/combat")
    return user.tap(game, "Add combatants", "I am the GM", player, foe, "Close")


def results(user):
    return user.app.draft(Simulation).results


def give(user, *given):
    return user.run(call(encounters.command, user.app.view.route.part(1), *given))


def foe_of(user):
    return user.app.store.encounters.get(user.app.view.route.part(1)).combatants[-1]


def test_it_tells_who_wins_how_soon_and_who_falls_and_that_it_is_a_simulation():
    user = prepared()
    give(user, commands.SetValue(foe_of(user).id, "health", 1)).tap(ASK)
    text = user.text("dialog")
    assert "12 fights played Play more This is a simulation, with a mix of simple tactics." in text
    assert "The party wins 100% ± 25 Rounds: usually 1" in text
    assert (
        "Who falls in the party Brenna Oakhand 0% ± 25 Which foes fall Cutthroat 100% ± 25" in text
    )
    how = user.tap("How it plays").text("dialog")
    assert "The party wins when it attacks The most wounded 100% ± 57 The one with least" in how


@pytest.mark.parametrize("game", GAMES)
def test_it_touches_neither_the_saves_nor_the_log_nor_undo_and_asks_for_no_die(game):
    backend = MemoryBackend()
    user = prepared(game, backend=backend).tap("My own dice")
    before = dict(backend.texts), user.app.next_undo(), user.html["log"], user.html["main"]
    user.slowly().tap(ASK).wait()
    assert results(user).fights == 12
    assert (backend.texts, user.app.next_undo(), user.html["log"], user.html["main"]) == before


def test_it_shows_progress_and_no_figure_from_too_few_fights():
    text = prepared().slowly().tap(ASK).text("dialog")
    assert "0 of 12 fights played Stop" in text
    assert "The party wins … Rounds: usually …" in text


def test_stopping_and_playing_more_gives_the_same_fights_as_one_run():
    backend = MemoryBackend()
    user = prepared(backend=backend).slowly().tap(ASK).wait(15).tap("Stop")
    in_one_go = User(str(user.app.view.route), new_app(backend=backend)).tap(ASK)
    played = results(user).fights
    assert 0 < played == results(user.wait()).fights < 12
    assert results(user.tap("Play more").wait()) == results(in_one_go)
    assert results(user.tap("Play more").wait()).fights == 24


def test_closing_the_dialog_stops_it():
    user = prepared().slowly().tap(ASK, "Close").wait(1)
    assert (user.app.job, results(user).fights) == (None, 0)


def test_leaving_stops_it_and_the_figures_are_there_on_coming_back():
    user = prepared().slowly().tap(ASK).wait(15)
    route, played = str(user.app.view.route), results(user).fights
    assert user.go("#/rules").app.job is None
    assert f"{played} fights played Play more" in user.go(route).text("dialog")


def test_a_change_in_another_tab_stops_it_and_withdraws_the_figures():
    backend = MemoryBackend()
    user = prepared(backend=backend).slowly().tap(ASK).wait(15)
    User("#/characters", new_app(backend=backend)).tap("Brenna", "Lower Health")
    user.app.store.refresh()
    text = user.wait().text("dialog")
    assert "The encounter has changed" in text
    assert "wins" not in text
    assert results(user).fights < 12
    assert "0 of 12 fights" in user.tap("Simulate it as it is now").text("dialog")


def test_a_change_of_name_or_notes_keeps_the_figures_and_any_other_starts_anew():
    user = prepared().tap(ASK, "Close")
    give(user, commands.Rename("Ambush"), commands.SetNotes("At dusk")).tap(ASK, "Close")
    assert results(user).fights == 24
    give(user, commands.EditProfile(foe_of(user).id, SetNumber("health", 999))).tap(ASK)
    assert (results(user).fights, results(user).won_by(Winner.PARTY).times) == (12, 0)


def test_a_player_who_is_just_a_name_is_said_to_deal_no_damage():
    user = prepared()
    foe = foe_of(user)
    nameless = replace(
        foe, id="x", foe=False, profile=replace(foe.profile, id="", name="Pip", attacks=())
    )
    text = give(user, commands.Join((nameless,))).tap(ASK).text("dialog")
    assert "No damage is written down for Pip" in text


def test_it_names_whoever_is_left_out():
    user = prepared().tap("Add combatants", "Cutthroat", "Close")
    give(user, commands.SetValue(foe_of(user).id, "health", 0)).tap(ASK)
    assert "Left out: Cutthroat 2 (no Health left)." in user.text("dialog")
    assert results(user).fights == 12


def test_with_no_foe_who_can_fight_it_gives_the_reason_and_no_figure():
    user = prepared()
    text = give(user, commands.Mark(foe_of(user).id, "defeated", True)).tap(ASK).text("dialog")
    assert "both with Health left. Left out: Cutthroat (defeated)." in text
    assert "wins" not in text


@pytest.mark.parametrize(("saved", "party"), [(["Corvin"], 1), ([], 3)])
def test_with_no_players_it_offers_the_saved_party_or_else_a_ready_one(saved, party):
    user = User("#/characters").tap(*saved).go("#/combat")
    user.tap("New Tankards", "Add combatants", "I am the GM", "Cutthroat", "Close", ASK)
    assert "Corvin Quick" in user.find("Add the party").text
    assert "The party wins" in user.tap("Add the party").text("dialog")
    assert sum(not each.foe for each in user.app.draft(Simulation).encounter.combatants) == party


def test_it_is_not_offered_without_a_foe_or_while_players_are_looking():
    user = prepared()
    assert ASK not in give(user, commands.Mark(foe_of(user).id, "foe", False)).text()
    user = prepared()
    user.app.store.preferences = replace(user.app.store.preferences, shared_screen=True)
    assert ASK not in user.wait().text()


def test_preparing_a_fight_does_not_import_the_simulator():
    code = (
        "import sys, tankards.features.combat.screen;"
        "print([m for m in sys.modules if 'simul' in m])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stdout.strip() == b"[]"

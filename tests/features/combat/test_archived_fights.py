"""A finished fight moves to the archive, and is still all that it was."""

from dataclasses import replace

import pytest

from support.backends import MemoryArchive, SmallBackend
from support.table import NOON
from support.user import User
from tankards.app.handlers import campaigns
from tankards.mechanics import FairDice
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted

SHUT = "The archive will not open. Play on: nothing is lost. More"


class Device:
    """Storage on which a GM has just ended a fight, in the tab `gm`."""

    def __init__(self):
        self.backend, self.archive, self.now = SmallBackend(), MemoryArchive(), NOON
        self.gm = self.tab("#/join/avatar").tap("Nessa").go("#/run").tap("Avatar", "Combat")
        self.gm.app.dice = FairDice()
        self.gm.tap("New Avatar", "Add combatants", "Bandit", "Close", "Start the fight")
        self.gm.tap("Encounter menu").type("Private notes", "They fled north.").tap("End the fight")
        self.route = str(self.gm.app.view.route)
        [self.fight] = self.gm.app.store.encounters.all()

    def tab(self, route=None):
        stores = {"backend": self.backend, "archive": self.archive}
        return User(self.route if route is None else route, clock=lambda: self.now, **stores)

    def kinds(self):
        """The kinds of the keys that name the fight."""
        return {key.partition("/")[0] for key in self.backend.texts if self.fight.id in key}

    def read(self):
        """The fight as a new tab finds it."""
        return self.tab().app.store.encounters.get(self.fight.id)


@pytest.fixture
def device():
    return Device()


@pytest.fixture
def archived(device):
    device.gm.pause()
    return device


def test_a_finished_fight_leaves_only_a_small_stub_and_stays_on_screen(archived):
    assert archived.kinds() == {"archived-fight"}
    assert len(archived.backend.read(f"archived-fight/{archived.fight.id}")) < 300
    assert "The fight is over" in archived.gm.text()


def test_looking_at_an_archived_fight_fetches_it_and_moves_nothing(archived):
    archived.archive.late = True
    user = archived.tab("#/combat")
    assert "Finished fights Encounter 1 over · 1 Jan 2026" in user.text()
    assert archived.archive.waiting == []
    assert "Fetching this fight" in user.tap("Encounter 1").text()
    archived.archive.answer()
    assert "The fight is over" in user.pause().text()
    assert user.app.store.encounters.all() == [archived.fight]
    assert (archived.kinds(), archived.archive.waiting) == ({"archived-fight"}, [])
    assert user.go("#/combat").text().count("Encounter 1") == 1


def test_the_list_has_the_latest_five_whether_they_are_archived_or_not(archived):
    for number in range(6):
        later = replace(archived.fight, id=f"later-{number}", name=f"Later {number}")
        archived.gm.app.store.encounters.put(later.id, later)
    archived.now += 1
    user = archived.tab("#/combat")
    for _ in range(3):
        assert (user.text().count(" over"), "Encounter 1" in user.text()) == (5, False)
        user.pause()
    assert user.tap("Show earlier fights (2)").text().count(" over") == 7


def test_the_bare_address_reopens_an_archived_fight(archived):
    assert "The fight is over" in archived.tab("").text()


def test_a_new_encounter_does_not_take_an_archived_ones_name(archived):
    [new] = archived.tab("#/combat").tap("New Avatar").app.store.encounters.all()
    assert new.name == "Encounter 2"


def test_run_again_brings_it_back_and_its_entry_is_deleted(archived):
    archived.tab().tap("Run again").pause()
    assert (archived.kinds(), archived.archive.entries) == ({"encounter", "undo"}, {})
    assert (archived.read().over, archived.read().notes) == (False, "They fled north.")
    assert not any(key.startswith("discarded/") for key in archived.backend.texts)


def test_an_archived_fight_can_be_duplicated(archived):
    user = archived.tab().tap("Encounter menu", "Duplicate")
    [copy] = user.app.store.finished.unarchived()
    assert (copy.name, archived.read()) == ("Encounter 1 (copy)", archived.fight)


def test_deleting_an_archived_fight_can_be_undone_after_its_entry_is_gone(archived):
    user = archived.tab().tap("Encounter menu", "Delete this encounter").pause()
    assert (archived.kinds(), archived.archive.entries) == (set(), {})
    user.tap("Undo").pause()
    assert (archived.kinds(), archived.read()) == ({"archived-fight"}, archived.fight)


@pytest.mark.parametrize("reloaded", [False, True])
def test_the_end_of_an_archived_fight_can_be_undone(archived, reloaded):
    (archived.tab() if reloaded else archived.gm).tap("Undo")
    assert archived.read().started


def test_the_save_stays_until_the_archive_has_committed(device):
    device.archive.late = True
    device.gm.pause().pause()
    assert (device.kinds(), len(device.archive.waiting)) == ({"encounter", "undo"}, 1)
    device.archive.answer()
    assert device.kinds() == {"archived-fight"}


def test_a_fight_that_changes_while_it_is_being_archived_keeps_the_change(device):
    device.archive.late = True
    device.gm.pause()
    device.tab().tap("Encounter menu").type("Private notes", "They fled south.")
    device.archive.late = False
    device.archive.answer()
    assert (device.read().notes, device.archive.entries) == ("They fled south.", {})


def test_two_tabs_that_archive_a_fight_at_once_keep_it_once(device):
    device.archive.late, other = True, device.tab()
    device.gm.pause(), other.pause()
    device.archive.late = False
    device.archive.answer()
    assert (len(device.archive.entries), device.read()) == (1, device.fight)
    assert other.tap("Run again").app.store.encounters.get(device.fight.id).over is False


def test_with_the_archive_blocked_the_fight_stays_and_the_app_says_so(device):
    device.archive.blocked = True
    assert device.gm.pause().text("saving") == SHUT
    assert (device.kinds(), device.read()) == ({"encounter", "undo"}, device.fight)
    device.archive.blocked = False
    assert device.gm.pause().text("saving") == SHUT
    device.now += 30
    assert (device.gm.pause().text("saving"), device.kinds()) == ("", {"archived-fight"})


def test_a_fight_that_cannot_be_fetched_can_be_tried_again(archived):
    archived.archive.blocked = True
    user = archived.tab()
    assert "will not open the archive with this fight. Nothing is lost." in user.text()
    archived.archive.blocked = False
    assert "The fight is over" in user.tap("Try again").text()


@pytest.mark.parametrize("entry", [None, "{", '{"encounter/x": "{}"}'])
def test_a_fight_that_the_browser_has_erased_is_said_to_be_gone(archived, entry):
    archived.archive.entries = dict.fromkeys(archived.archive.entries, entry) if entry else {}
    user = archived.tab()
    assert "The browser has erased this fight." in user.text()
    assert "Encounter 1" not in user.tap("Take it off the list").text()


def test_a_damaged_stub_is_reported(archived):
    archived.backend.write(f"archived-fight/{archived.fight.id}", "{")
    assert "A finished fight cannot be opened." in archived.tab("#/combat").text()


def test_an_archived_fight_moves_with_the_rest_into_the_copy_of_a_starter(archived):
    user = archived.tab("#/campaign").tap("Edit the campaign").type("Name", "Our game")
    copy = campaigns.active(user.app).id
    assert user.tap("Undo").app.store.finished.names("avatar") == ["Encounter 1"]
    user.tap("Redo")
    assert "Bandit" in archived.tab("#/roll").text("log")
    assert archived.read() == replace(archived.fight, campaign=copy) != archived.fight


def test_a_fights_log_is_fetched_from_under_later_volumes(archived):
    told = archived.gm.tap("This fight's log").text("dialog")
    for number in range(100):
        later = [LogEntry(f"{number}-{n}", NOON, "", "", Noted("Later.")) for n in range(10)]
        archived.gm.app.store.log.append(later)
        archived.gm.pause()
    user = archived.tab()
    assert not any(each.encounter for each in user.app.store.log.newest_first())
    assert user.tap("This fight's log").text("dialog") == told
    assert "Bandit" in told

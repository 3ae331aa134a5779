"""Work that could not be saved or drawn is kept, and the player is told."""

from dataclasses import replace

import pytest

from support.backends import SmallBackend
from support.table import AVATAR, new_app
from support.user import User
from tankards.app.handlers.saving import saves
from tankards.app.platform_requests import Download
from tankards.features.backups import gathering
from tankards.mechanics.rolls import Roll
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Rolled
from tankards.shell import rendering
from tankards.storage.saves.store import Store


def sheets(backend):
    stored = Store(backend).characters.all()
    return [(each.health, each.profile.notes) for each in stored]


@pytest.fixture
def tabs():
    """Two tabs on one sheet. The first holds a note that did not fit; there is room again."""
    backend = SmallBackend()
    one = User("#/characters", backend=backend).tap("Brenna")
    two = User(str(one.app.view.route), backend=backend)
    one.tap("Edit")
    backend.quota = backend.used
    one.type("Notes", "Mine. " * 100)
    backend.quota = 10**9
    return one, two, backend


def test_an_unsaved_edit_is_merged_with_what_another_tab_has_saved(tabs):
    one, two, backend = tabs
    two.tap("Lower Health")
    one.type("Notes", "Mine.")
    assert sheets(backend) == [(15, "Mine.")]
    assert (one.text("saving"), saves.would_lose_work(one.app)) == ("", False)


def test_an_unsaved_edit_outlives_its_deletion_in_another_tab(tabs):
    one, two, backend = tabs
    two.app.store.characters.put(two.app.view.route.part(1), None)
    one.tap("Done")
    assert sheets(backend) == [(16, "Mine. " * 100)]


def test_a_fight_and_a_campaign_that_two_tabs_named_apart_keep_both_names():
    backend = SmallBackend()
    app = new_app(backend=backend)
    for store, name, quota in ((app.store, "Mine", 0), (Store(backend), "Theirs", 10**9)):
        backend.quota = quota
        store.campaigns.put("c", replace(AVATAR, id="c", name=name))
        store.encounters.put("e", Encounter("e", name, "avatar", AVATAR.game))
    app.store.save_again()
    for repository, key in ((Store(backend).campaigns, "c"), (Store(backend).encounters, "e")):
        names = [repository.get(key).name, *(each.value for each in repository.conflicts(key))]
        assert sorted(names) == ["Mine", "Theirs"]


def test_where_storage_is_blocked_any_character_is_unsaved_work():
    user = User("#/characters")
    user.app.saving = False
    assert not saves.would_lose_work(user.app)
    assert saves.would_lose_work(user.tap("Brenna").app)


def recovered(user):
    user.html = rendering.render_without_faults(user.app).regions
    return user


def test_documents_that_cannot_be_drawn_are_set_aside_and_never_written_over():
    backend = SmallBackend()
    user = User("#/characters", backend=backend)
    for name in ("Brenna", "Dorrun", "Maren"):
        user.tap(name).go("#/characters").tap("Other campaigns")
    store = user.app.store
    whole, *broken = store.characters.all()
    for each in broken:
        store.characters.put(each.id, replace(each, profile=replace(each.profile, name=None)))
    saved = dict(backend.texts)
    assert recovered(user).text().count("A saved character cannot be opened.") == 2
    assert store.characters.all() == [whole]
    store.characters.put(broken[0].id, whole)
    assert backend.texts == saved
    assert "AttributeError" in user.tap("Copy the details").platform_request().text


def test_the_backup_screen_opens_without_a_campaign_that_breaks_the_frame(monkeypatch):
    user = User("#/saves")
    user.app.store.campaigns.put("c", replace(AVATAR, id="c", name="Cursed"))
    user.app.store.preferences = replace(user.app.store.preferences, campaigns=("c",))
    with monkeypatch.context() as patch:
        patch.setattr(rendering, "_campaign_link", lambda name: {"Cursed": 1}.get(name, name) + "")
        assert "One file holds every character" in recovered(user).text()
        assert [each.key for each in user.app.store.damaged] == ["campaign/c"]
    assert "Cursed" in user.tap("Try again").text("top-bar")
    user.app.store.campaigns.set_aside("c", "The details.")
    assert [each.id for each in gathering.everything(user.app).campaigns] == ["c"]


def test_a_crash_that_no_document_causes_sets_none_aside(monkeypatch):
    user = User("#/characters").tap("Brenna")
    monkeypatch.setattr(rendering, "screen_for", None)
    assert rendering.render_without_faults(user.app) is None
    assert user.app.store.damaged == []


def test_a_log_entry_that_cannot_be_drawn_is_reported_in_its_place():
    user = User("#/roll")
    entries = [LogEntry(str(n), 0, "", "", Rolled(Roll(pair=(n, 1)))) for n in (7, 3)]
    user.app.store.log.append(entries)
    log = user.go("#/roll").text("log")
    assert "3 + 1 = 4" in log
    assert log.count("This result cannot be shown.") == 1


def test_a_download_has_the_type_of_its_name():
    types = [Download(name, "").media_type for name in ("a.pack.toml", "a.b.json")]
    assert types == ["application/toml", "application/json"]

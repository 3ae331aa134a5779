"""One damaged thing costs nothing else, and is never dropped in silence."""

import json

import pytest

from support.copies import backup_of, character_on
from support.user import User
from tankards.storage.exchange import links
from tankards.storage.saves.backend import MemoryBackend


@pytest.fixture
def backup():
    user = User("#/characters").tap("Nessa").rolling(5, 6).tap("Perception", "Stealth")
    return json.loads(backup_of(user.go("#/join/avatar").tap("Dorrun")))


def opened(backup, by):
    text = json.dumps(backup)
    if by == "file":
        return User("#/open").pick_file(text.encode())
    return User(f"#/open/{links.encode_json(text)}")


@pytest.mark.parametrize("by", ["file", "link"])
def test_f54_a_bad_log_entry_is_named_and_the_rest_is_restored(backup, by):
    backup["data"]["log"][0]["at"] = "noon"
    user = opened(backup, by)
    assert "A log entry (Nessa Vey) cannot be opened, and is left out. at: must be" in user.text()
    store = user.tap("Restore").app.store
    assert (len(store.characters.all()), [it.what for it in store.log.recent()]) == (2, ["Stealth"])


def test_a_bad_character_is_named_and_can_be_downloaded(backup):
    backup["data"]["characters"][0]["profile"]["health"] = -1
    user = opened(backup, "file")
    assert "A character (Dorrun Hale) cannot be opened" in user.text()
    saved = user.tap("Download it").platform_request().text
    assert json.loads(saved) == backup["data"]["characters"][0]
    assert character_on(user.tap("Restore")).name == "Nessa Vey"


def test_a_backup_that_is_mostly_damage_is_refused(backup):
    backup["data"]["log"] = [7] * 200
    assert "Restore" not in opened(backup, "file").text()


def test_f54_a_damaged_save_is_in_backups_until_it_is_removed():
    backend = MemoryBackend()
    backend.write("character/x", '{"format": 3, "revis')
    user = User("#/characters", backend=backend)
    elsewhere = User("#/open").pick_file(backup_of(user))
    assert "A saved character cannot be opened" in elsewhere.text()
    assert elsewhere.tap("Download it").platform_request().text == '{"format": 3, "revis'
    user.tap("Remove it", "Remove the damaged save", "Remove")
    assert (backend.read("character/x"), b"damaged" in backup_of(user)) == (None, False)

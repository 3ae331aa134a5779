"""Data of the right types that the app could not draw is refused, and a save of it is reported."""

from dataclasses import replace

import pytest

from support.round_trip import read_export
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.mechanics.rolls import Roll
from tankards.model.character.state import new_character
from tankards.model.content.lookup import Content
from tankards.model.encounter.state import Combatant, Encounter, Hit
from tankards.model.invariants import broken_invariants
from tankards.model.preferences import Preferences
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted, Rolled
from tankards.storage.errors import Unreadable
from tankards.storage.exchange import links
from tankards.storage.exchange.backup import Backup
from tankards.storage.exchange.exports import to_json
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import Store

BRENNA = new_character("b", TANKARDS.characters[0], TANKARDS)
WALLRUN = AVATAR.tricks_by_id["wallrun"]
SEVEN = LogEntry("seven", 0, "", "", Rolled(Roll(pair=(7, 1))))
NOTE = LogEntry("note", 0, "", "", Noted("Rain."))
FIGHT = Encounter("f", "Ambush", "avatar", AVATAR.game)
HALF_A_CHARACTER = "ePlPTxc9o9DamNIUCwMDoBIk--FpFWo7nI9udyJQDBrYjkq1QAAAsaUtGw"


def test_a_link_to_a_character_whose_id_is_half_a_character_is_refused():
    assert "id: holds a broken character." in User(f"#/open/{HALF_A_CHARACTER}").text()


@pytest.mark.parametrize(
    ("backup", "problem"),
    [
        (Backup(0, log=(NOTE, SEVEN)), "log entry 2, result, roll, pair: a d6 has no face 7."),
        (
            Backup(0, (replace(BRENNA, cached_content=Content(tricks=(replace(WALLRUN, dc=0),))),)),
            "characters “b”, kept, tricks “wallrun”, dc: must be from 1 to 99, not 0.",
        ),
        (
            Backup(0, campaigns=(replace(AVATAR, tricks=(WALLRUN, WALLRUN)),)),
            "campaigns “avatar”, tricks “wallrun”, id: is used 2 times.",
        ),
        (
            Backup(0, encounters=(replace(FIGHT, hits=(Hit("a", "Club", "a", 1, 0, 0),)),)),
            "encounters “f”, hits entry 1, target: there is no combatant “a”.",
        ),
        (
            Backup(0, preferences=Preferences(backed_up=-1)),
            "preferences, backed_up: is not a time.",
        ),
    ],
)
def test_a_backup_is_refused_with_the_place_and_the_cause(backup, problem):
    with pytest.raises(Unreadable) as refusal:
        read_export(to_json(backup).encode())
    assert refusal.value.problems[0] == problem


def test_a_hit_may_wait_after_its_attacker_has_left():
    victim = Combatant("b", BRENNA.profile)
    fight = replace(FIGHT, combatants=(victim,), hits=(Hit("gone", "Club", "b", 1, 0, 0),))
    assert list(broken_invariants(fight)) == []


def test_a_half_edited_campaign_comes_back_from_a_backup_and_a_save():
    unfinished = replace(WALLRUN, name="", skill="gone", text="x" * 30_000 + "\ud83d")
    draft = replace(AVATAR, id="ours", name="", feats=AVATAR.feats[1:], tricks=(unfinished,))
    backend = MemoryBackend()
    Store(backend).campaigns.put("ours", draft)
    assert Store(backend).campaigns.all() == [draft]
    assert read_export(to_json(Backup(0, campaigns=(draft,))).encode()).campaigns == (draft,)


@pytest.mark.parametrize(
    ("key", "own_id", "problem"),
    [
        ("\ud800", "\ud800", "id: holds a broken character."),
        ("b", "c", "id: is not the one that it is saved under."),
    ],
)
def test_a_save_that_breaks_an_invariant_is_reported_and_left_untouched(key, own_id, problem):
    backend = MemoryBackend()
    store = Store(backend)
    store.characters.put(key, replace(BRENNA, id=own_id))
    store.preferences = Preferences(characters=(key,))
    saved = backend.read(f"character/{key}")
    user = User("#/", backend=backend)
    assert f"A saved character cannot be opened. {problem}" in user.go("#/saves").text()
    assert backend.read(f"character/{key}") == saved


def test_one_bad_log_entry_hides_no_other():
    backend = MemoryBackend()
    Store(backend).log.append([SEVEN, NOTE])
    saved, store = backend.read("log/0"), Store(backend)
    store.log.append([replace(NOTE, id="next")])
    assert [each.id for each in store.log.newest_first()] == ["next", "note"]
    assert [each.problem for each in store.damaged] == [
        "log entry 1, result, roll, pair: a d6 has no face 7."
    ]
    assert backend.read("log/0") == saved


@pytest.mark.parametrize("key", ["7", "log/007", "log/٣", f"log/{'9' * 5000}"], ids=range(4))
def test_a_key_that_only_resembles_the_logs_is_ignored(key):
    backend = MemoryBackend()
    backend.write(key, "{")
    Store(backend).log.append([NOTE])
    assert backend.names() == [key, "log/0"]


def test_a_short_link_cannot_unpack_to_megabytes_and_the_app_never_writes_one():
    wordy = replace(BRENNA.profile, notes="x" * 20_000)
    backup = Backup(0, tuple(replace(BRENNA, id=str(n), profile=wordy) for n in range(100)))
    payload = links.encode(backup)
    assert links.decode(payload) == backup
    with pytest.raises(Unreadable, match="A link of this length can unpack to at most 1,750,000"):
        links.decode(payload[:15_000])

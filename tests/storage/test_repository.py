import json

import pytest

from support.backends import SmallBackend
from tankards.model.content.profile import Ability
from tankards.storage import formats
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.repository import Damaged, Repository

SPARK = Ability("a", "Spark", 2)


def repository_on(backend):
    return Repository(backend, "ability", Ability)


def test_each_document_has_its_own_key_format_and_revision():
    backend = MemoryBackend()
    repository = repository_on(backend)
    repository.put("a", Ability("a", "Spark"))
    repository.put("a", SPARK)
    repository.put("b", Ability("b", "火"))
    assert backend.texts == {
        "ability/a": '{"format":3,"revision":2,"data":{"id":"a","name":"Spark","value":2}}',
        "ability/b": '{"format":3,"revision":1,"data":{"id":"b","name":"\\u706b"}}',
    }
    assert repository_on(backend).all() == [SPARK, Ability("b", "火")]


def test_a_deleted_document_leaves_no_key():
    backend = MemoryBackend()
    repository = repository_on(backend)
    repository.put("a", SPARK)
    repository.put("a", None)
    assert (backend.texts, repository.all()) == ({}, [])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"format":1,"revision":1,"data":{"id":"a","na', "It is damaged."),
        ("[]", "It is damaged."),
        (
            '{"format":1,"revision":1,"data":{"id":"a","name":"x","value":3.9}}',
            "value: must be a whole number, not 3.9.",
        ),
        (
            '{"format":4,"anything":"else"}',
            "It comes from a newer version of the app (format 4; this one reads 3).",
        ),
    ],
)
def test_what_cannot_be_read_is_reported_and_never_written_over(text, problem):
    backend = MemoryBackend()
    backend.write("ability/a", text)
    repository = repository_on(backend)
    repository.put("b", SPARK)
    assert repository.all() == [SPARK]
    assert repository.damaged == [Damaged("ability/a", problem, text)]
    repository.put("a", SPARK)
    assert backend.read("ability/a") == text


def test_an_older_format_goes_through_each_migration_in_turn(monkeypatch):
    steps = {
        1: lambda kind, data: {**data, "name": f"{kind} {data['name']}"},
        2: lambda kind, data: {**data, "value": len(data["name"])},
    }
    monkeypatch.setattr(formats, "FORMAT", 3)
    monkeypatch.setattr(formats, "MIGRATIONS", steps)
    backend = MemoryBackend()
    backend.write(
        "ability/a", json.dumps({"format": 1, "revision": 1, "data": {"id": "a", "name": "x"}})
    )
    assert repository_on(backend).get("a") == Ability("a", "ability x", 9)


def test_every_earlier_format_has_its_migration():
    assert list(formats.MIGRATIONS) == list(range(1, formats.FORMAT))


def test_a_document_that_does_not_fit_stays_in_play_and_is_saved_once_there_is_room():
    backend = SmallBackend()
    repository, longer = repository_on(backend), Ability("a", "A much longer name")
    repository.put("a", SPARK)
    backend.quota = backend.used
    repository.put("a", longer)
    repository.refresh()
    assert (repository.unsaved, repository.reload("a"), repository_on(backend).get("a")) == (
        True,
        longer,
        SPARK,
    )
    backend.quota += 100
    repository.save_again()
    assert (repository.unsaved, repository_on(backend).get("a")) == (False, longer)

"""A table that format 2 left open, with a level on its way to each of three phones.

The sample holds four devices' saves, as the release of format 2 wrote them. The GM gave everyone a
level, dealt Nessa 5 damage, ended her being Prone, and lost the signal before any answer came.
Nessa's phone was asleep, and she has changed her gear and added Held. Dorrun's has the level
waiting. Tavi has taken it.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from support.copies import character_on, conditions_of
from support.live import Broker, Device, invitation, join, open_table
from support.user import User
from tankards.app.taps import call
from tankards.features.live.devices import handlers
from tankards.model.character.journal import JournalEntry
from tankards.storage.converter import to_data
from tankards.storage.saves.backend import MemoryBackend

SAMPLE = json.loads(Path(__file__).with_name("format-2-table.json").read_text("utf-8"))
PLAYERS = ("nessa", "dorrun", "tavi")


def started(order):
    broker, devices = Broker(), {}
    for name in order:
        backend = MemoryBackend()
        for key, saved in SAMPLE["devices"][name].items():
            backend.write(key, saved if isinstance(saved, str) else json.dumps(saved))
        devices[name] = Device(broker, backend=backend)
    return devices


def levels_and_health(device, name):
    character = character_on(device, name.title())
    return character.profile.level, character.levels_waiting, character.health


@pytest.mark.parametrize("order", [("gm", *PLAYERS), (*PLAYERS, "gm")])
def test_each_level_arrives_once_and_the_seats_stay(order):
    devices = started(order)
    gm = devices["gm"]
    for _ in range(2):
        assert [each.name for each in gm.live.members] == ["Nessa Vey", "Dorrun Hale", "Tavi Orsk"]
        for copies in (dict.fromkeys(PLAYERS, gm), devices):
            assert [levels_and_health(copies[name], name) for name in PLAYERS] == [
                (3, 1, 11),
                (3, 1, 16),
                (4, 0, 18),
            ]
        for nessa in (character_on(each, "Nessa") for each in (gm, devices["nessa"])):
            assert (nessa.profile.gear, conditions_of(nessa)) == ("A key", ["Held"])
        for each in devices.values():
            each.reload()


def test_its_invitation_still_works():
    gm = started(["gm"])["gm"]
    newcomer = Device(gm.broker, SAMPLE["invitation"]).tap("Join the table")
    assert (invitation(gm), newcomer.live.member.here) == (SAMPLE["invitation"], True)


@pytest.mark.parametrize(
    ("on_phone", "is_seated"), [(["One"], True), (["One", "Two"], True), (["Two"], False)]
)
def test_a_player_with_no_seat_gets_one_unless_the_gms_copy_has_writing_that_they_lack(
    on_phone, is_seated
):
    broker, nessa = Broker(), character_on(User("#/characters").tap("Nessa"))

    def saves(texts, as_of):
        backend, journal = MemoryBackend(), tuple(JournalEntry(it, 1, it) for it in texts)
        data = to_data(replace(nessa, journal=journal)) | {"as_of": as_of}
        saved = {"format": 2, "revision": 1, "data": data}
        backend.write(f"character/{nessa.id}", json.dumps(saved))
        return backend

    gm = open_table(broker, "avatar", backend=saves(["One"], 50))
    phone = join(gm, backend=saves(on_phone, 0)).run(call(handlers.play_as, nessa.id))
    assert gm.live.is_seated(nessa.id) is is_seated
    assert sorted(each.text for each in character_on(phone).journal) == on_phone

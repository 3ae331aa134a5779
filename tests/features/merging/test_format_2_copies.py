"""Documents that format 2 saved, which have no dots until they are opened here."""

import json
from dataclasses import replace

import pytest

from support.campaigns import ROAD, Device
from support.copies import Clock, backup_of, character_on, on_sheet, restore, send, start_fight
from support.user import User
from tankards.features.combat.fight import fight_of
from tankards.model.character.journal import JournalEntry
from tankards.storage.converter import to_data
from tankards.storage.saves.backend import MemoryBackend

NESSA = character_on(User("#/characters").tap("Nessa"))


def device_with(saves):
    backend = MemoryBackend()
    for key, data in saves.items():
        backend.write(key, json.dumps({"format": 2, "revision": 1, "data": data}))
    return User("#/characters", backend=backend)


def with_journal(*texts, as_of=0):
    character = replace(NESSA, journal=tuple(JournalEntry(it, 1, it) for it in texts))
    return device_with({f"character/{NESSA.id}": to_data(character) | {"as_of": as_of}})


def journal(user):
    return sorted(each.text for each in character_on(user).journal)


def offers(user):
    return [each.path for each in user.app.store.characters.conflicts(NESSA.id)]


@pytest.mark.parametrize("as_of", [0, 90])
@pytest.mark.parametrize("newer_first", [True, False])
def test_an_entry_that_only_the_older_copy_has_stays_gone_and_is_on_offer(as_of, newer_first):
    newer, older = with_journal("Both", "New", as_of=as_of), with_journal("Both", "Old", as_of=50)
    one, other = (newer, older) if newer_first else (older, newer)
    restore(other, backup_of(restore(one, backup_of(other))))
    for each in (newer, older):
        assert (journal(each), offers(each)) == (["Both", "New"], ["journal/Old"])
    on_sheet(newer).tap("Use that")
    assert (journal(send(newer, older)), offers(older)) == (["Both", "New", "Old"], [])


@pytest.mark.parametrize(("choice", "kept"), [("Use that", []), ("Keep this", ["Day one"])])
def test_where_neither_is_known_to_be_newer_the_removal_is_on_offer(choice, kept):
    phone, laptop = with_journal("Day one"), with_journal()
    assert journal(send(phone, laptop)) == ["Day one"]
    assert "This device had it otherwise." in on_sheet(laptop).text()
    send(laptop.tap(choice), phone)
    assert [(journal(each), offers(each)) for each in (phone, laptop)] == [(kept, [])] * 2


def test_a_ready_character_that_the_later_of_two_drafts_lacks_is_only_on_offer():
    def draft(campaign):
        user, data = Device(Clock()), to_data(campaign) | {"own_edits": "draft"}
        user.backend.write("campaign/road", json.dumps({"format": 2, "revision": 1, "data": data}))
        return user.start()

    later = draft(replace(ROAD, revision=5, characters=ROAD.characters[:-1]))
    restore(later, backup_of(draft(ROAD)))
    assert (later.campaign.characters, later.offers) == (
        ROAD.characters[:-1],
        [ROAD.characters[-1]],
    )


def test_whoever_was_left_standing_with_no_health_fights_on():
    gm = User("#/characters").tap("Nessa").go("#/combat").tap("New Avatar", "Add combatants")
    gm.tap("I am the GM", "Nessa", "Bandit", "Close")
    start_fight(gm)
    (fight,), nessa = gm.app.store.encounters.all(), character_on(gm)

    def at_no_health(fighter):
        return replace(fighter, vitals=replace(fighter.vitals, wounds=fighter.profile.health))

    fight = replace(fight, combatants=tuple(map(at_no_health, fight.combatants)))
    saves = {f"encounter/{fight.id}": fight, f"character/{nessa.id}": at_no_health(nessa)}
    gm = device_with({key: to_data(each) for key, each in saves.items()}).go(f"#/combat/{fight.id}")
    gm.tap("Next turn")
    standing = fight_of(gm.app, fight.id).encounter.standing
    assert ([each.health for each in standing], character_on(gm).is_out) == ([0, 0], False)

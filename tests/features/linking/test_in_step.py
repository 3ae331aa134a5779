"""All that a backup holds stays in step, and a deletion travels."""

from dataclasses import replace
from random import Random

import pytest

from support.copies import backup_of, character_on, on_sheet, restore, send, write
from support.evenings import Evenings
from support.linking import in_step, link, names
from tankards.app.handlers import campaign_edits, characters
from tankards.app.handlers.saving import backup_reminders
from tankards.app.handlers.saving.backup_reminders import DAY
from tankards.app.taps import call
from tankards.features.linking.devices import writing
from tankards.model.character.commands import WriteJournal
from tankards.model.character.journal import JournalEntry
from tankards.model.content.campaign import ShowOdds
from tankards.model.scenes.page import Page
from tankards.model.scenes.scene import Scene
from tankards.ui import undoing


def delete(device, name="Nessa"):
    return on_sheet(device, name).tap("More", "Delete")


def roll(device, *labels):
    for each in labels:
        device.go("#/roll").submit("Dice expression", f"1d6 # {each}")


def whole_log(device):
    return [each.id for each in device.app.store.log.looking_back(lambda _: None)]


def test_what_each_had_before_is_on_both(phone, new_device):
    tablet = new_device("Tablet", "#/join/avatar").tap("Dorrun")
    tablet.go("#/run").tap("Avatar", "Combat", "New Avatar")
    tablet.app.store.pages.put("avatar", Page("avatar", "avatar", "Plot", "The mayor did it."))
    tablet.app.store.scenes.put("avatar", Scene("avatar", page="avatar"))
    link(phone, tablet)
    assert names(phone) == names(tablet) == ["Dorrun", "Nessa"]
    for kind in ("encounters", "pages", "scenes"):
        (one,), (other,) = (getattr(each.app.store, kind).all() for each in (phone, tablet))
        assert one == other


def test_a_new_device_starts_as_a_gm_who_has_prepared_nothing_yet(new_device):
    laptop = new_device("Laptop", "#/run").tap("Avatar")
    tablet = link(laptop, new_device("Tablet"))
    preferences = tablet.app.store.preferences
    assert (preferences.gm, preferences.campaigns) == (True, ("avatar",))
    assert [topic for topic in laptop.broker.retained if "documents" in topic[2]] == []


def test_a_device_that_reloads_just_after_linking_still_sends_its_changes(new_device):
    laptop = new_device("Laptop", "#/run").tap("Avatar")
    tablet = link(laptop, new_device("Tablet"))
    tablet.reload().go("#/characters").tap("Dorrun")
    assert names(laptop) == ["Dorrun"]


def test_changes_made_apart_both_stand(phone, tablet):
    write(phone.signal(False), "Gear", "Rope")
    write(tablet, "Notes", "Owes Tavi").signal(False)
    phone.signal(True).signal(False)
    tablet.signal(True)
    for each in (phone, tablet):
        profile = character_on(each).profile
        assert (profile.gear, profile.notes) == ("Rope", "Owes Tavi")


@pytest.mark.parametrize(("notes", "gear"), [("", "A rope"), ("Owes a debt", "A key")])
def test_an_undone_import_is_undone_on_both_unless_the_other_has_built_on_it(
    phone, tablet, new_device, notes, gear
):
    friend = send(write(phone, "Gear", "A rope"), new_device("Friend"))
    send(write(friend, "Gear", "A key"), phone)
    assert character_on(tablet).profile.gear == "A key"
    if notes:
        write(tablet.signal(False), "Notes", notes)
    phone.run(call(undoing.undo))
    tablet.signal(True)
    assert [character_on(each).profile.gear for each in (phone, tablet)] == [gear] * 2
    assert in_step(phone, tablet)
    assert character_on(send(phone, friend)).profile.gear == "A key"


def test_a_campaign_that_is_edited_on_both_has_both_edits(phone, tablet):
    phone.run(call(campaign_edits.write_note, "avatar", "Bring snacks"))
    (copy,) = tablet.app.store.campaigns.all()
    phone.signal(False).run(call(campaign_edits.write_note, copy.id, "Bring dice"))
    tablet.run(call(campaign_edits.change, copy.id, ShowOdds(False)))
    phone.signal(True)
    both = [each.app.store.campaigns.get(copy.id) for each in (phone, tablet)]
    assert [(each.note, each.show_odds) for each in both] == [("Bring dice", False)] * 2
    assert (character_on(tablet).campaign, in_step(phone, tablet)) == (copy.id, True)


def test_only_what_a_device_lacks_is_sent_to_it(phone, tablet):
    tablet.heard.clear(), phone.heard.clear()
    roll(phone, "luck")
    assert ("luck" in tablet.all_heard, "Nessa" in tablet.all_heard) == (True, False)
    assert "luck" not in phone.all_heard


def test_each_roll_is_in_each_log_once(phone, tablet, new_device):
    laptop = link(phone, new_device("Laptop"))
    roll(phone.signal(False), "one", "two")
    roll(tablet, "three"), roll(laptop.signal(False), "four")
    phone.signal(True).reload(), laptop.signal(True)
    logs = [sorted(whole_log(each)) for each in (phone, tablet, laptop)]
    assert (len(logs[0]), logs[1], logs[2]) == (4, logs[0], logs[0])
    assert in_step(phone, tablet, laptop)


def test_a_characters_owner_is_the_same_on_both(phone, new_device):
    tablet = new_device("Tablet")
    send(phone, tablet)
    send(new_device("Friend", "#/join/avatar").tap("Dorrun"), phone)
    assert character_on(tablet, "Nessa").is_copy
    link(phone, tablet)
    for each in (phone, tablet):
        assert [character_on(each, it).is_copy for it in ("Nessa", "Dorrun")] == [False, True]
    handed = replace(character_on(tablet, "Nessa"), is_copy=True)
    tablet.app.store.characters.put(handed.id, handed)
    tablet.pause()
    assert character_on(phone, "Nessa").is_copy


def test_a_devices_switches_stay_its_own(phone, new_device):
    phone.app.store.preferences = replace(phone.app.store.preferences, own_dice=True)
    preferences = link(phone, new_device("Tablet")).app.store.preferences
    assert (preferences.own_dice, preferences.campaigns) == (False, ("avatar",))


def test_a_deletion_travels_and_can_be_undone_on_the_other_device(phone, tablet, clock):
    write(phone, "Gear", "Rope")
    delete(phone)
    assert (names(tablet), in_step(phone, tablet)) == ([], True)
    assert tablet.message.startswith("A linked device deleted Nessa Vey. For 30 days")
    clock.later(29 * DAY)
    tablet.reload().pause().go("#/saves").tap("Bring back Nessa")
    assert (character_on(phone).profile.gear, in_step(phone, tablet)) == ("Rope", True)
    assert "Bring back" not in tablet.text()


def test_what_was_deleted_is_gone_after_thirty_days(phone, tablet, clock):
    delete(phone)
    clock.later(31 * DAY)
    assert "Bring back" not in tablet.pause().go("#/saves").text()
    assert [key for key in tablet.backend.texts if key.startswith("deleted/")] == []


def test_undoing_a_deletion_travels_too(phone, tablet):
    delete(phone).tap("Undo")
    assert names(phone) == names(tablet) == ["Nessa"]


def test_a_backup_brings_back_what_was_deleted_on_both(phone, tablet):
    backup = backup_of(phone)
    restore(delete(phone), backup)
    assert names(phone) == names(tablet) == ["Nessa"]


@pytest.mark.parametrize("first_awake", [0, 1])
def test_a_deletion_loses_to_a_change_that_it_had_not_seen(phone, tablet, first_awake):
    write(tablet.signal(False), "Gear", "Rope")
    delete(phone.signal(False))
    one, other = (phone, tablet)[:: 1 if first_awake else -1]
    one.signal(True), other.signal(True)
    assert [character_on(each).profile.gear for each in (phone, tablet)] == ["Rope", "Rope"]


def test_a_device_that_slept_through_a_change_and_a_deletion_deletes_too(phone, tablet):
    tablet.signal(False)
    delete(write(phone, "Gear", "Rope"))
    assert names(tablet.signal(True)) == names(phone) == []


def test_a_damaged_save_is_no_deletion_and_is_replaced_once_it_is_removed(phone, tablet):
    key = f"character/{character_on(phone).id}"
    phone.backend.texts[key] = "{"
    phone.reload()
    assert (names(tablet), phone.backend.texts[key], names(phone)) == (["Nessa"], "{", [])
    del phone.backend.texts[key]
    assert names(phone.reload()) == names(tablet) == ["Nessa"]


def test_nothing_is_sent_before_it_is_saved(phone, tablet):
    phone.backend.quota = phone.backend.used
    write(phone, "Gear", "A long rope " * 50)
    assert "long rope" not in tablet.all_heard
    phone.backend.quota = 10**9
    phone.go("#/saves")
    assert "long rope" in character_on(tablet).profile.gear


def test_what_did_not_fit_is_not_confirmed_and_is_no_deletion(phone, tablet):
    tablet.backend.quota = tablet.backend.used + 500
    phone.go("#/characters").tap("Dorrun")
    assert (tablet.app.store.unsaved, in_step(phone, tablet)) == (True, False)
    tablet.backend.quota = 10**9
    assert names(tablet.reload()) == names(phone) == ["Dorrun", "Nessa"]


def test_only_a_confirmed_copy_puts_off_the_backup_reminder(phone, tablet, clock):
    tablet.signal(False)
    clock.later(15 * DAY)
    write(phone, "Gear", "Rope").reload()
    last = phone.link.peers[0].in_step_at
    assert backup_reminders.is_due(phone.app)
    assert "Changes are waiting" in phone.go("#/saves").text()
    tablet.signal(True)
    assert not backup_reminders.is_due(phone.app)
    assert phone.link.peers[0].in_step_at - last == pytest.approx(15 * DAY, abs=60)


def test_an_old_confirmation_that_a_broker_kept_counts_only_for_its_own_day(phone, tablet, clock):
    tablet.signal(False)
    clock.later(15 * DAY)
    assert backup_reminders.is_due(phone.reload().app)


def test_a_long_journal_comes_in_pieces_and_a_lost_piece_is_sent_again(phone, tablet):
    tablet.signal(False)
    random, nessa = Random(1), character_on(phone).id
    for number in range(20):
        entry = JournalEntry(f"entry{number}", 1, random.randbytes(5000).hex())
        phone.run(call(characters.command, nessa, WriteJournal(entry)))
    phone.app.linking.sync(leaving=True)
    (piece,) = (each for each in phone.broker.retained if each[2].startswith("1-"))
    del phone.broker.retained[piece]
    assert character_on(tablet.signal(True)).journal == ()
    assert not in_step(phone, tablet)
    phone.reload()
    assert (len(character_on(tablet).journal), in_step(phone, tablet)) == (20, True)
    assert piece not in phone.broker.retained


@pytest.mark.parametrize("is_hidden", [False, True])
def test_past_a_burst_changes_wait_until_their_turn_or_the_page_is_hidden(
    phone, tablet, clock, monkeypatch, is_hidden
):
    monkeypatch.setattr(writing, "BURST_BYTES", 1)
    tablet.signal(False)
    write(write(phone, "Gear", "Rope"), "Gear", "Chalk")
    sent = dict(phone.broker.retained)
    wait = phone.app.linking.sync()
    assert (phone.broker.retained, 1 < wait < 60) == (sent, True)
    if is_hidden:
        phone.app.linking.sync(leaving=True)
    else:
        clock.later(wait)
    phone.pause().signal(False)
    assert character_on(tablet.signal(True)).profile.gear == "Chalk"


@pytest.fixture
def veteran(new_device):
    """A device with finished fights and older rolls in its archive."""
    played = Evenings().play(6)
    return new_device("Veteran", backend=played.backend, archive=played.archive)


def test_the_archive_travels(veteran, new_device):
    store = veteran.app.store
    tablet = link(veteran, new_device("Tablet"))
    assert (len(store.log.volumes.ids()), len(store.finished.stubs.ids())) == (1, 14)
    assert whole_log(tablet) == whole_log(veteran)
    assert tablet.app.store.finished.stubs.ids() == store.finished.stubs.ids()
    assert in_step(veteran, tablet)
    assert '"backup"' not in veteran.all_heard


def test_a_finished_fight_that_is_removed_elsewhere_can_be_brought_back(veteran, new_device):
    tablet = link(veteran, new_device("Tablet"))
    stub = veteran.app.store.finished.stubs.all()[0]
    veteran.app.store.finished.remove(stub.id)
    veteran.pause()
    assert not tablet.pause().app.store.finished.has(stub.id)
    tablet.go("#/saves").tap(f"Bring back {stub.name}")
    assert veteran.app.store.finished.open(stub.id) is None
    assert veteran.app.store.encounters.get(stub.id).over


def test_a_shut_archive_delays_only_what_is_in_it(veteran, new_device):
    veteran.options["archive"].blocked = True
    tablet = link(veteran, new_device("Tablet"))
    assert (names(tablet), in_step(veteran, tablet)) == (names(veteran), False)
    veteran.options["archive"].blocked = False
    veteran.reload()
    assert in_step(veteran, tablet)

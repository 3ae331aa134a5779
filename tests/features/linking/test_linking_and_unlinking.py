"""A link works once and for ten minutes, and an unlinked device reads nothing new."""

from dataclasses import replace

import pytest

from support.copies import backup_of, character_on, write
from support.linking import in_step, link, names, offer
from support.live import invitation, listen_to, open_table
from support.user import User
from tankards.features.linking.devices.linked import UNLINKED
from tankards.features.linking.devices.saves import MOST_DEVICES
from tankards.live import wire


def unlink(device, name):
    return device.go("#/saves").tap(f"Unlink {name}", "Unlink it")


def test_nothing_is_contacted_until_a_device_is_linked(phone):
    assert "Link another device" in phone.go("#/saves").text()
    assert (phone.broker.transports, phone.app.linking.is_on) == ([], False)


def test_a_site_with_no_broker_offers_no_link(phone):
    user = User("#/saves")
    assert "Link another device" not in user.text()
    assert "links no devices" in user.go(offer(phone)).text()


def test_opening_a_link_does_nothing_until_it_is_accepted(phone, new_device):
    tablet = new_device("Tablet", offer(phone))
    assert "Link only a device of your own" in tablet.text()
    assert (tablet.transports, names(tablet)) == ([], [])
    assert names(tablet.tap("Link this device")) == ["Nessa"]


def test_each_lists_the_other_and_only_the_manifests_stay_on_the_broker(phone, tablet):
    assert "Tablet Last in step: " in phone.go("#/saves").text()
    assert "Phone Last in step: " in tablet.text()
    kept = {(secret, name.partition("-")[0]) for secret, _, name in phone.broker.retained}
    assert kept == {(phone.link.secret, "manifest"), (phone.link.secret, "here")}


def test_a_link_can_be_pasted_as_in_an_installed_app(phone, new_device):
    app = new_device("App", "#/open")
    field = app.controls("input", "textarea")[0]
    app.submit(field.name, f"https://example.org/{offer(phone)}")
    assert names(app.tap("Link this device")) == ["Nessa"]


def test_the_two_need_never_be_awake_together(phone, new_device):
    route = offer(phone)
    phone.signal(False)
    app = new_device("App", route).tap("Link this device")
    assert "Waiting for the other device" in app.text()
    app.signal(False).reload()
    phone.reload().signal(True).signal(False)
    assert "Not yet in step" in phone.text()
    assert names(app.signal(True).signal(False)) == ["Nessa"]
    assert "Last in step" in phone.signal(True).text()


def test_a_link_works_once(phone, new_device):
    route = offer(phone)
    tablet = new_device("Tablet", route)
    tablet.tap("Link this device")
    late = new_device("Late", route).tap("Link this device")
    assert (names(late), late.heard, len(phone.link.peers)) == ([], [], 1)
    assert late.tap("Cancel").app.store.is_linked is False


def test_of_two_that_use_a_link_at_once_only_one_gets_in(phone, new_device):
    route = offer(phone)
    phone.signal(False)
    both = [new_device(name, route).tap("Link this device") for name in ("One", "Two")]
    phone.signal(True)
    assert [names(each) for each in both] == [["Nessa"], []]
    assert phone.link.secret not in both[1].all_heard + route


def test_a_link_works_for_ten_minutes(phone, new_device, clock):
    route = offer(phone)
    clock.later(601)
    tablet = new_device("Tablet", route).tap("Link this device")
    assert (names(tablet), phone.app.store.is_linked, phone.transports) == ([], False, [])


def test_a_cancelled_link_does_not_work(phone, new_device):
    route = offer(phone)
    phone.tap("Cancel")
    assert names(new_device("Tablet", route).tap("Link this device")) == []


def test_a_device_refuses_its_own_link_and_a_second_group(phone, tablet, new_device):
    own = phone.go(offer(phone))
    assert own.press(own.find("Link this device")).message.startswith("This device made that link")
    tablet.go(offer(new_device("Stranger")))
    assert "linked already" in tablet.press(tablet.find("Link this device")).message


def test_the_number_of_devices_is_bounded(phone, new_device):
    others = [link(phone, new_device(f"Device {n}")) for n in range(MOST_DEVICES - 1)]
    assert in_step(phone, *others)
    assert "At most 5" in phone.press(phone.find("Link another device")).message


def test_no_backup_holds_a_key(phone, tablet):
    backup = backup_of(phone).decode()
    assert [it for it in (phone.link.secret, phone.link.private_key) if it in backup] == []


def test_unlinking_the_only_other_device_ends_the_link_on_both(phone, tablet):
    unlink(phone, "Tablet")
    assert (tablet.message, names(tablet)) == (UNLINKED, ["Nessa"])
    assert [key for it in (phone, tablet) for key in it.backend.texts if "link/" in key] == []
    assert (phone.broker.transports, phone.broker.retained) == ([], {})


def test_an_unlinked_device_reads_nothing_new_and_a_sleeping_one_follows(phone, tablet, new_device):
    laptop = link(tablet, new_device("Laptop")).signal(False)
    old_secret = phone.link.secret
    tablet.app.linking._read_unlink_notice = lambda *_: None  # a thief's would go on listening
    write(unlink(phone, "Tablet"), "Gear", "A secret map")
    write(tablet, "Notes", "Planted")
    phone.broker.stop()
    phone.broker.start()
    phone.reload().signal(False)
    laptop.signal(True)
    phone.signal(True)
    assert character_on(laptop).profile.gear == "A secret map"
    assert laptop.link.secret == phone.link.secret != old_secret
    assert [each.name for each in laptop.link.peers] == ["Phone"]
    assert (phone.link.former, laptop.link.former, in_step(phone, laptop)) == ((), (), True)
    assert [it for it in ("A secret map", phone.link.secret) if it in tablet.all_heard] == []


@pytest.mark.parametrize("reloads", [True, False])
def test_a_third_device_that_wakes_sends_nothing_to_one_that_was_unlinked_meanwhile(
    phone, tablet, new_device, reloads
):
    laptop = link(phone, new_device("Laptop")).signal(False)
    tablet.signal(False)
    phone.go("#/saves").tap("Unlink Tablet", "Unlink it").signal(False)
    write(laptop, "Gear", "A secret map")
    published = listen_to(laptop.broker)
    (laptop.reload() if reloads else laptop).signal(True)
    assert {reader for _, reader in published} == {"", phone.link.key}
    assert character_on(phone.signal(True)).profile.gear == "A secret map"


def test_two_unlinkings_made_apart_both_hold(phone, tablet, new_device):
    one, two = (link(phone, new_device(name)) for name in ("One", "Two"))
    for each in (phone, tablet, one, two):
        each.signal(False)
    unlink(phone, "One"), unlink(tablet, "Two")
    phone.signal(True), tablet.signal(True)
    assert phone.link.secret == tablet.link.secret
    assert [[it.name for it in each.link.peers] for each in (phone, tablet)] == [
        ["Tablet"],
        ["Phone"],
    ]
    write(phone, "Gear", "A secret map")
    assert "A secret map" not in one.signal(True).all_heard + two.signal(True).all_heard


def test_another_version_of_the_app_is_named(phone, tablet, monkeypatch):
    tablet.signal(False)
    with monkeypatch.context() as newer:
        newer.setattr(wire, "VERSION", wire.VERSION + 1)
        write(phone, "Gear", "Rope")
    assert "It has another version. Update both apps." in tablet.signal(True).text()


def test_only_the_tab_in_use_is_connected(phone, tablet, new_device):
    second = new_device("Phone", backend=phone.backend)
    phone.app.linking.sync(in_use=False)
    assert (len(phone.transports), len(second.transports)) == (0, 1)
    write(tablet, "Gear", "Rope")
    assert character_on(second).profile.gear == "Rope"


def test_l22_an_invitation_in_safari_offers_to_link_it_with_the_installed_app(phone, new_device):
    safari = new_device("Safari")
    safari.app.device = replace(safari.app.device, erases_saves=True)
    invited = invitation(open_table(phone.broker, "avatar"))
    safari.go(invited).tap("Or link this browser with the app")
    link(safari, phone)
    assert "Nessa" in safari.go(invited).tap("Join the table").text()
    assert names(safari) == ["Nessa"]

"""Pictures: adding, refusing, clearing, backups and linked devices."""

import json
from dataclasses import replace

import pytest

from support.backends import MemoryArchive, SmallBackend
from support.linking import OwnDevice, in_step, link
from support.live import Broker
from support.pictures import jpeg, segment, stored
from support.table import NOON, new_app
from support.user import User
from tankards.app.handlers import jobs
from tankards.app.history import Change
from tankards.app.shrinking import Unshrunk
from tankards.app.taps import call
from tankards.features.backups import gathering
from tankards.features.pictures import files, views
from tankards.model.basics.pictures import MAX_JPEG, picture_of
from tankards.model.scenes.page import Page
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.pictures import PictureStub

DAY = 24 * 60 * 60


def device(**options):
    return User("#/saves", **{"archive": MemoryArchive(), **options})


def result_of(user, work):
    """Run work as a job, and give what it returns, or None if it is refused."""
    results = [None]

    def job():
        results.append((yield from work))

    user.run(call(lambda app: jobs.start(app, "Working", job())))
    return results[-1]


def add(user, data):
    return result_of(user, files.add(user.app, data))


def read(user, picture_id):
    return result_of(user, files.read(user.app, picture_id))


def write_page(user, *pictures):
    pages = user.app.store.pages
    page = Page("mill", "avatar", "The mill", " ".join(f"![]({each})" for each in pictures))
    change = Change(pages, page.id, pages.get(page.id), page)
    return user.run(call(lambda app: app.commit("Write", change)))


def backup_of(user):
    return user.go("#/saves").tap("Back up").platform_request().text


def days_later(user, days):
    user.app.clock = lambda: NOON + days * DAY
    return user.pause()


def test_a_picture_is_kept_in_the_archive_and_only_named_in_the_saves_and_the_page():
    backend, archive = SmallBackend(), MemoryArchive()
    user = device(backend=backend, archive=archive)
    picture = add(user, jpeg(size=200_000))
    assert backend.used < 1000
    assert len(str(views.image(user.app, picture, "The mill"))) < 1000
    assert read(device(backend=backend, archive=archive), picture) == jpeg(size=200_000)


def test_metadata_is_dropped_so_the_same_picture_has_one_id_and_one_entry():
    archive = MemoryArchive()
    user = device(archive=archive)
    metadata = segment(0xE1, b"Exif GPS 51.5") + segment(0xFE, b"The butler did it")
    picture = add(user, jpeg(metadata=metadata) + b"a motion photo's film")
    assert read(user, picture) == jpeg()
    assert add(user, jpeg()) == picture
    user.pause()
    assert len(archive.entries) == 1


def test_a_picture_that_was_read_out_is_not_shrunk_again():
    user = device()
    user.app.shrink = lambda _data, _is_svg, _most, then: then(jpeg(2))
    assert read(user, add(user, jpeg(1))) == jpeg(1)
    assert read(user, add(user, jpeg(1, width=1601))) == jpeg(2)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "The file is empty."),
        (b"Dear diary", "That is not a picture"),
        (jpeg()[:-100], "That is not a picture"),
        (b"\0\0\0\x18ftypheic", "This browser cannot read a HEIC photo."),
        (b"%PDF-1.7", "A PDF is not a picture."),
        (bytes(files.MAX_FILE + 1), "That file is too large. A picture can be at most 30 MB."),
    ],
    ids=["empty", "text", "cut short", "HEIC", "PDF", "huge"],
)
def test_what_is_no_picture_is_refused_with_the_reason(data, said):
    user = device()
    assert add(user, data) is None
    assert user.message.startswith(said)
    assert user.app.store.pictures.stubs.ids() == []


def test_too_many_pixels_are_refused():
    user = device()
    user.app.shrink = lambda _data, _is_svg, _most, then: then(Unshrunk.TOO_MANY_PIXELS)
    assert add(user, jpeg()) is None
    assert user.message == "That picture is too large. It can have at most 110 million pixels."


def test_a_picture_that_the_archive_or_a_full_storage_refuses_is_not_added():
    backend, archive = SmallBackend(), MemoryArchive()
    full = device(backend=backend, archive=archive)
    backend.quota = backend.used
    for user in (device(archive=MemoryArchive(blocked=True)), full):
        assert add(user, jpeg()) is None
        assert user.message == files.NOT_STORED
        assert not user.app.store.pictures.has(picture_of(jpeg()).id)
    assert archive.entries == {}


def test_no_more_is_added_than_a_backup_can_hold_until_some_go_out_of_use(monkeypatch):
    monkeypatch.setattr(files, "MAX_IN_ALL", 7000)
    user = device()
    first, second = add(user, jpeg(1)), add(user, jpeg(2))
    days_later(write_page(user, first, second), 1)
    assert add(user, jpeg(3)) is None
    assert user.message.startswith("The pictures on a device can take at most 7 KB")
    assert add(write_page(user, first), jpeg(3))


def test_a_picture_is_cleared_30_days_after_the_last_thing_named_it():
    backend, archive = SmallBackend(), MemoryArchive()
    user = device(backend=backend, archive=archive)
    kept, dropped = add(user, jpeg(1)), add(user, jpeg(2))
    write_page(write_page(user, kept, dropped), kept)
    days_later(days_later(user, 1), 40)
    assert read(user, dropped) == jpeg(2)  # Undo could still bring it back

    user = days_later(device(backend=backend, archive=archive), 41)
    assert "2 pictures 5 KB in the archive · 1 no longer in use" in user.text()
    assert days_later(user, 71).app.store.pictures.has(dropped)
    days_later(user, 72)
    assert (read(user, kept), read(user, dropped)) == (jpeg(1), Lacking.GONE)
    assert len(archive.entries) == 1
    assert not any(dropped in key for key in backend.names())


def test_a_picture_that_is_named_again_starts_its_30_days_afresh():
    user = device()
    picture, pages = add(user, jpeg()), user.app.store.pages
    days_later(user, 0)
    pages.put("mill", Page("mill", "avatar", text=picture))
    days_later(user, 29)
    pages.put("mill", None)
    assert read(days_later(days_later(user, 31), 60), picture) == jpeg()


def test_a_deleted_save_and_an_archived_one_keep_their_pictures():
    app = new_app(archive=MemoryArchive())
    store, first, second = app.store, stored(app, 1), stored(app, 2)
    store.pages.put("mill", Page("mill", "avatar", text=first))
    store.deleted.delete("note/mill", NOON)
    fights = store.finished.stubs
    store.backend.write("encounter/old", second)
    stub = PictureStub(id="old", at=NOON, width=0, height=0)
    fights.move({"encounter/old": second}, stub)
    assert store.backend.read("encounter/old") is None
    assert store.pictures.named_by_saves() == {first, second}


def test_a_backup_carries_the_pictures_in_use_and_mends_an_erased_one():
    archive = MemoryArchive()
    user = device(archive=archive)
    picture, unused = add(user, jpeg(1)), add(user, jpeg(2))
    text = backup_of(write_page(user, picture))
    archive.entries.clear()
    assert "This would lack 1 picture." in user.tap("Back up").text("dialog")

    for each in (user, device()):
        assert "1 picture" in each.go("#/open").pick_file(text.encode()).text()
        assert each.tap("Restore").message == "The backup is restored."
        assert (read(each, picture), read(each, unused)) == (jpeg(1), Lacking.GONE)


def test_a_backups_picture_that_is_not_what_its_id_says_is_left_out():
    user = device()
    picture = add(user, jpeg(1))
    backup = json.loads(backup_of(write_page(user, picture)))
    backup["data"]["pictures"][0]["jpeg"] = picture_of(jpeg(2)).jpeg
    other = device().go("#/open").pick_file(json.dumps(backup).encode())
    other.press(other.find("Restore"))
    assert other.message == "Restored, except for 1 picture, which are damaged or did not fit."
    assert not other.app.store.pictures.has(picture)
    assert not replace(picture_of(jpeg()), jpeg="not Base64").is_sound


def test_a_backup_of_too_many_pictures_says_so_and_holds_the_newest(monkeypatch):
    monkeypatch.setattr(gathering, "MAX_IN_ALL", 3000)
    user = device()
    older, newer = stored(user.app, 1), stored(days_later(user, 1).app, 2)
    write_page(user, older, newer).tap("Back up")
    assert "lack 1 picture. A backup has room for only the newest" in user.text("dialog")
    backup = json.loads(user.press(user.find("Go on without them")).platform_request().text)
    assert [each["id"] for each in backup["data"]["pictures"]] == [newer]


def test_a_link_says_that_it_has_no_pictures():
    user = device()
    write_page(user, add(user, jpeg(size=200_000)))
    user.app.device = replace(user.app.device, erases_saves=True)
    assert len(user.go("#/saves").tap("Copy everything").platform_request().text) < 2000
    assert user.message.startswith("Copied, without the pictures")


def test_pictures_reach_a_linked_device_that_is_never_awake_at_the_same_time():
    broker = Broker()
    laptop = OwnDevice(broker, name="Laptop")
    tablet = link(laptop, OwnDevice(broker, name="Tablet")).signal(False)
    picture, unused = stored(laptop.app, 1), stored(laptop.app, 2)
    write_page(laptop, picture).signal(False)
    tablet.signal(True)
    assert (read(tablet, picture), read(tablet, unused)) == (jpeg(1), Lacking.GONE)
    assert in_step(laptop.signal(True), tablet)
    assert not any("pictures" in name for _, _, name in broker.retained)


def test_more_pictures_than_one_transfer_holds_all_arrive():
    broker = Broker()
    laptop = OwnDevice(broker, name="Laptop")
    pictures = [stored(laptop.app, n, size=MAX_JPEG - 1500) for n in range(11)]
    tablet = link(write_page(laptop, *pictures), OwnDevice(broker, name="Tablet"))
    assert tablet.app.store.pictures.stubs.ids() == sorted(pictures)
    assert in_step(laptop, tablet)

"""What a release stored opens whole in every later one. The files under frozen/ never change."""

import json
import re
from dataclasses import make_dataclass
from itertools import chain

import pytest

import freeze_format
from freeze_format import FROZEN, LAST_RELEASED
from support.backends import MemoryArchive
from support.linking import OwnDevice, in_step, names
from support.live import Broker
from support.stored_fields import stored_fields
from support.table import AVATAR, NOON, TANKARDS, shipped_ids
from support.user import User
from tankards.live.reading import read_tap
from tankards.live.saves import GmTable, PlayerTable, Saved
from tankards.site.build.bases import RELEASED, released_bases
from tankards.storage.exchange import links, short_links
from tankards.storage.exchange.campaign_file import read_file
from tankards.storage.exchange.invitation import read_invitation
from tankards.storage.exchange.own_broker import OwnBroker
from tankards.storage.formats import FORMAT
from tankards.storage.merging.replica import checked_replica
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import Store
from tankards.ui.wording.results import plain_text

ONE = FROZEN / "1"
LINKS = json.loads((ONE / "links.json").read_text("utf-8"))
WITH_SAMPLES = sorted(each.parent.name for each in FROZEN.glob("*/saves.json"))


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def files_in(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def from_saves(folder=ONE):
    backend = MemoryBackend()
    backend.texts = read_json(folder / "saves.json")
    return User("#/characters", backend=backend)


def from_backup(folder=ONE):
    return User("#/open").pick_file((folder / "backup.json").read_bytes()).tap("Restore")


def from_saves_and_from_backup(path):
    """Two devices, from a sample that holds one's saves, its archive's entries and its backup."""
    sample, backend, archive = read_json(path), MemoryBackend(), MemoryArchive()
    backend.texts, archive.entries = sample["saves"], sample["entries"]
    restored = User("#/open", archive=MemoryArchive()).pick_file(sample["backup"].encode())
    return User(backend=backend, archive=archive), restored.tap("Restore")


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """The folder that the script would freeze today."""
    under = tmp_path_factory.mktemp("frozen")
    freeze_format.main(["--under", str(under)])
    return under / str(FORMAT)


@pytest.fixture(params=[*WITH_SAMPLES, "fresh"])
def folder(request):
    return request.getfixturevalue("fresh") if request.param == "fresh" else FROZEN / request.param


def test_each_format_has_a_folder_and_each_released_one_has_every_sample(fresh):
    assert sorted(int(each.name) for each in FROZEN.iterdir()) == list(range(1, FORMAT + 1))
    for released in range(1, LAST_RELEASED + 1):
        later = {"archive.json", "evening.json", "linked.json"} if released < 3 else set()
        assert files_in(FROZEN / str(released)).keys() == files_in(fresh).keys() - later


def test_no_stored_field_type_tag_or_default_changes_within_a_format():
    """Saves leave defaults out, so a changed default would silently change what they mean."""
    frozen = (FROZEN / str(FORMAT) / "fields.txt").read_text("utf-8").splitlines()
    assert set(frozen) == stored_fields(), "See docs/developing/storage.md#changing-the-format."


@pytest.mark.parametrize(
    ("kind", "written"),
    [(int, "int"), (int | None, "int | None"), (tuple[str, ...], "tuple[str, ...]")],
)
def test_the_list_of_fields_has_each_ones_type(kind, written):
    assert stored_fields(make_dataclass("Mug", [("size", kind)])) == {f"Mug.size: {written}"}


def test_freezing_again_gives_the_same_bytes(fresh, tmp_path):
    freeze_format.main(["--under", str(tmp_path)])
    assert files_in(tmp_path / str(FORMAT)) == files_in(fresh)


def test_the_fields_can_be_frozen_alone(fresh, tmp_path):
    freeze_format.main(["--under", str(tmp_path), "--fields-only"])
    assert files_in(tmp_path / str(FORMAT)) == {"fields.txt": files_in(fresh)["fields.txt"]}


@pytest.mark.parametrize("options", [[], ["--fields-only"]])
def test_a_released_format_is_not_frozen_again(options, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(freeze_format, "LAST_RELEASED", FORMAT)
    monkeypatch.setattr(freeze_format, "FROZEN", tmp_path)
    with pytest.raises(SystemExit, match="1"):
        freeze_format.main(options)
    assert f"Format {FORMAT} is released" in capsys.readouterr().err
    assert files_in(tmp_path) == {}


def test_fresh_samples_hold_a_trick_an_attack_and_a_fight_in_mid_move(fresh):
    user = from_saves(fresh).tap("Other campaigns", "Nessa Vey Avatar")
    assert user.text("bar") == "10 ft along the wall, 5 ft up the wall Confirm"
    assert user.go("#/characters").tap("Dorrun Hale Salt Road").find("Accept")
    assert "Dorrun Hale is hit: damage 5" in user.go("#/combat").tap("Encounter 2").text("bar")


@pytest.mark.parametrize("folder", [*WITH_SAMPLES[1:], "fresh"], indirect=True)  # 1 has no table
def test_a_live_tables_saves_keep_its_invitation_its_seats_and_a_waiting_roll(folder):
    store = from_saves(folder).app.store
    own, joined = Saved(store, GmTable).read(), Saved(store, PlayerTable).read()
    assert [store.characters.get(each.character).name for each in own.seats] == ["Corvin Quick"]
    assert store.encounters.get(own.fight).open_attack.total == 10
    assert store.characters.get(joined.character).name == "Ysolde Marrow"
    assert [read_tap(each.text).entries[0].what for each in joined.taps] == ["Stealth"]


@pytest.mark.parametrize("folder", [*WITH_SAMPLES[2:], "fresh"], indirect=True)  # from 3 on
def test_an_archived_fight_and_log_open_from_the_archive_and_from_a_backup(folder):
    for user in from_saves_and_from_backup(folder / "archive.json"):
        assert "Foes still standing Cutthroat" in user.go("#/combat").tap("Encounter 1").text()
        notes = [
            each for each in user.app.store.log.looking_back(pytest.fail) if not each.encounter
        ]
        assert [each.id for each in notes] == [str(number) for number in range(409, -1, -1)]
        assert (len(user.app.store.log.volumes.all()), user.app.store.damaged) == (1, [])


@pytest.mark.parametrize("folder", [*WITH_SAMPLES[2:], "fresh"], indirect=True)  # from 3 on
def test_a_page_a_track_a_picture_a_gift_and_a_recap_open_from_saves_and_from_a_backup(folder):
    for user in from_saves_and_from_backup(folder / "evening.json"):
        store = user.app.store
        (page,), (scene,), (handout,), (recap,) = (each.all() for each in store.side.values())
        (brenna,) = store.characters.all()
        assert "The miller lies." in user.go(f"#/notebook/{page.id}").text()
        assert [(each.name, each.count) for each in scene.tracks] == [("Alarm", 2)]
        assert store.pictures.fetch(handout.picture).is_sound
        assert (brenna.belongings.coins, brenna.belongings.count_of("a key")) == (40, 1)
        assert (recap.words, store.damaged) == ("The mill burned.", [])


def linked_devices(folder):
    broker = Broker()
    for name, sample in read_json(folder / "linked.json")["devices"].items():
        backend, archive = MemoryBackend(), MemoryArchive()
        backend.texts, archive.entries = sample["saves"], sample["entries"]
        yield OwnDevice(broker, name=name, backend=backend, archive=archive)


def test_each_kind_of_save_that_the_manual_lists_has_a_sample(fresh):
    manual = (FROZEN.parents[2] / "docs/developing/storage.md").read_text("utf-8")
    table = manual.partition("| Kinds | Hold |")[2].partition("\n\n")[0]
    listed = set(re.findall(r"`([a-z-]+)`", table)) - {"preview"}  # only its own build reads that
    devices = [read_json(fresh / each) for each in ("archive.json", "evening.json")]
    devices += read_json(fresh / "linked.json")["devices"].values()
    keys = chain(read_json(fresh / "saves.json"), *(each["saves"] for each in devices))
    assert {each.partition("/")[0] for each in keys} == listed


@pytest.mark.parametrize("folder", [*WITH_SAMPLES[2:], "fresh"], indirect=True)  # from 3 on
def test_linked_devices_stay_linked_with_what_one_deleted_and_the_link_for_a_third(folder):
    laptop, tablet = linked_devices(folder)
    assert (names(laptop), names(tablet)) == (["Brenna"], ["Brenna"])
    laptop.go("#/saves").tap("Bring back Corvin")
    assert (names(tablet), in_step(laptop, tablet)) == (["Brenna", "Corvin"], True)
    third = OwnDevice(laptop.broker, read_json(folder / "linked.json")["links"]["device"])
    assert names(third.tap("Link this device")) == ["Brenna", "Corvin"]
    assert laptop.app.store.damaged == tablet.app.store.damaged == []


@pytest.mark.parametrize("folder", [*WITH_SAMPLES[2:], "fresh"], indirect=True)  # from 3 on
def test_a_fights_undo_and_the_notes_on_the_archive_are_still_read(folder):
    laptop = next(linked_devices(folder))
    store, entries = laptop.app.store, laptop.options["archive"].entries
    (finished,), (picture,) = store.finished.stubs.all(), store.pictures.stubs.all()
    assert store.campaigns.get(store.finished.campaign_of(finished)).note == "House rules"
    store.archive.delete_discarded()
    assert entries.keys() == {finished.entry, picture.entry}
    store.pictures.clear_unused((), NOON + 31 * 24 * 60 * 60)
    assert store.pictures.stubs.all() == []
    assert laptop.go("#/combat").tap("Encounter 3", "Undo").message == "Undone: Round 1 starts"


@pytest.mark.parametrize("folder", [*WITH_SAMPLES[2:], "fresh"], indirect=True)  # from 3 on
def test_a_backups_link_a_short_link_and_an_invitation_open(folder):
    sent = read_json(folder / "linked.json")["links"]
    user = User("#/open").submit("Paste a link", sent["backup"]).wait().tap("Restore").wait()
    assert names(user) == ["Brenna", "Corvin"]
    short = links.decode(sent["short campaign"].removeprefix("#/open/"))
    whole = short_links.complete(short, released_bases(RELEASED)[short.base])
    assert checked_replica(whole.campaign, whole.dots).document.note == "House rules"
    invitation = read_invitation(sent["table"].removeprefix("#/table/"))
    assert invitation.broker == OwnBroker("wss://home.example", "gm", "salt")


@pytest.mark.parametrize("folder", [*WITH_SAMPLES[2:], "fresh"], indirect=True)  # from 3 on
def test_saved_dots_are_still_read(folder):
    """They name fields by path, and a document whose dots cannot be read silently gets new ones."""
    for saves in (read_json(folder / "saves.json"), read_json(folder / "evening.json")["saves"]):
        backend = MemoryBackend()
        backend.texts = dict(saves)
        for kind in Store(backend).merged.values():
            for each in kind.ids():
                saved = json.loads(saves[f"{kind.kind}/{each}"])["dots"]
                assert kind.replica(each).dots.seen == saved["seen"]


def test_no_shipped_id_goes_away(folder):
    """Links carry hosted content by its id alone."""
    frozen = read_json(folder / "starter-ids.json")
    for campaign in (AVATAR, TANKARDS):
        assert set(frozen[campaign.id]) - shipped_ids(campaign) == set()


@pytest.mark.parametrize("opened", [from_saves, from_backup])
def test_every_saved_document_and_log_entry_opens_and_is_drawn(folder, opened):
    saves, user = read_json(folder / "saves.json"), opened(folder)
    store = user.app.store

    def saved(kind):
        return sorted(key.partition("/")[2] for key in saves if key.startswith(f"{kind}/"))

    assert sorted(each.id for each in store.campaigns.all()) == saved("campaign")
    for each in saved("character"):
        assert store.characters.get(each).profile.name in user.go(f"#/characters/{each}").text()
    for each in saved("encounter"):
        fight = store.encounters.get(each)
        assert (fight.open_attack or fight).name in user.go(f"#/combat/{each}").text()
    logged = [entry for key in saved("log") for entry in json.loads(saves[f"log/{key}"])["data"]]
    assert {each.id for each in store.log.newest_first()} == {each["id"] for each in logged}
    assert "3d6-1d4+2. 1 + 2 + 3 - 4 + 2 = 4." in map(plain_text, store.log.newest_first())
    assert store.damaged == []


def test_characters_open_from_their_links_and_files(folder):
    sent = read_json(folder / "links.json")
    for user, name in (
        (User("#/open").submit("Paste a link", sent["hosted character"]), "Brenna Oakhand"),
        (User("#/open").submit("Paste a link", sent["embedded character"]), "Dorrun Hale"),
        (User("#/open").pick_file((folder / "character.json").read_bytes()), "Dorrun Hale"),
    ):
        assert name in user.tap("Add this").text()
        assert [each.profile.name for each in user.app.store.characters.all()] == [name]


@pytest.mark.parametrize("kind", ["campaign", "pack"])
def test_campaigns_and_packs_read_the_same_from_file_and_link(folder, kind):
    payload = read_json(folder / "links.json")[kind].partition("#/open/")[2]
    linked = links.decode(payload)
    content = getattr(linked, "campaign", linked)  # today's link has dots beside it
    assert content == read_file((folder / f"{kind}.toml").read_bytes())


@pytest.mark.parametrize("opened", [from_saves, from_backup])
def test_format_1_characters_go_on_from_where_they_stood(opened):
    user = opened()
    assert "15/16" in user.tap("Other campaigns", "Brenna Oakhand Changes for you").text()
    user.go("#/characters").tap("Nessa Vey Changes for you")
    assert user.text("bar") == "10 ft along the wall, 5 ft up the wall Confirm"
    user.go("#/characters").tap("Dorrun Hale Salt Road", "End turn", "My turn starts")
    assert user.rolling(5).tap("Retry at -1").said == (
        "Dorrun Hale: Stone Shot, retry 1. 5 + 3 Earthbending + 2 Buildup + 2 against Block "
        "- 1 retry = 11."
    )
    assert "Initiative -2" in user.text()
    assert user.app.store.damaged == []


@pytest.mark.parametrize("opened", [from_saves, from_backup])
def test_format_1_fights_go_on_from_where_they_stood(opened):
    user = opened().go("#/combat").tap("Other campaigns", "Encounter 1")
    assert "13 Cutthroat Acting Defense +1 · Armor 1 6/6 Health Moved up to 12 m" in user.text()
    user.go("#/combat").tap("Encounter 2")
    assert "Dorrun Hale is hit: damage 5, margin 5, Armor 1, Health 16" in user.text("bar")
    assert "Defense 5 (Dodge)" in user.text()
    assert user.find("row 1, column 1").name == "row 1, column 1, Bandit 1 (acting)"


@pytest.mark.parametrize("opened", [from_saves, from_backup])
def test_the_format_1_log_reads_as_it_was_written(opened):
    entries = list(opened().app.store.log.newest_first())[::-1]
    assert len(entries) == 26
    assert [plain_text(each) for each in entries[1:5]] == [
        "Weighted Roll. 3 rerolled to 1: 5 + 1 + 2 = 8 vs Break Point 9. Failure, Balance -1.",
        "Opposed roll. 1 + 2 + 1 = 4 vs 3 + 4 = 7. Failure, Balance -3.",
        "Chance Roll 1d/5+. Rolled 5, needing 5 or more. It happens.",
        "3d6-1d4+2. 1 + 2 + 3 - 4 + 2 = 4.",
    ]


def test_a_format_1_link_to_a_hosted_character_opens():
    user = User("#/open").submit("Paste a link", LINKS["hosted character"]).tap("Add this")
    assert user.find("Melee").name == "Melee Broadsword +4"


def test_a_format_1_character_of_another_campaign_opens_from_its_link_and_its_file():
    by_link = User("#/open").submit("Paste a link", LINKS["embedded character"])
    by_file = User("#/open").pick_file((ONE / "character.json").read_bytes())
    for user in (by_link, by_file):
        assert user.tap("Add this").rolling(8, 1).tap("Tremor").said == (
            "Dorrun Hale: Tremor. DC 5, 4 dice: rolled 8 (8, 1 exploding). DC met, 3 dice to spend."
        )


@pytest.mark.parametrize(
    ("kind", "name", "feats"), [("campaign", "Salt Road 火", 5), ("pack", "Leaps", 1)]
)
def test_format_1_campaigns_and_packs_keep_their_name_and_feats(kind, name, feats):
    content = read_file((ONE / f"{kind}.toml").read_bytes())
    assert (content.name, len(content.feats)) == (name, feats)

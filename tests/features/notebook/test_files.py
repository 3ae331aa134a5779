"""Pages as `.md` files: out, in, and in again."""

from base64 import b64encode

import pytest

from support.backends import MemoryArchive
from support.campaigns import gm
from support.notebook import (
    bring_in,
    exported,
    open_page,
    page_text,
    pages_of,
    texts,
    titles,
    write,
    zipped,
)
from support.pictures import jpeg
from support.table import AVATAR, TANKARDS
from tankards.model.basics.pictures import picture_of

MILL = "# The Mill\n\nFlour, and a café.\n"
MAP, FACE = (picture_of(jpeg(number)).id for number in (1, 2))
VAULT = {
    "10 End.md": "Back to [the start](2%20Start.md#top) or [[2 Start]].\n![A face](<my face.JPG>)",
    "2 Start.md": "---\ntags:\n  - act1\n---\n# Start\n\n![[map.png|300]]\n\n[[10 End|On]].",
    "map.png": jpeg(1),
    "my face.jpg": jpeg(2),
}


def device(campaign=TANKARDS):
    return gm("#/notebook", hosted=(campaign,), archive=MemoryArchive())


def edit(user, title, text):
    return open_page(user, title).tap("Edit").type("Text", text).tap("Done")


def linked_titles(user):
    names = {f"page:{each.id}": each.title for each in pages_of(user)}
    return [sorted({names.get(it, it) for it in each.links.values()}) for each in pages_of(user)]


@pytest.mark.parametrize(
    "data",
    [
        MILL.encode("utf-8-sig"),
        MILL.encode("utf-16"),
        b"\xfe\xff" + MILL.encode("utf-16-be"),
        MILL.encode("utf-16-le"),
        MILL.replace("\n", "\r\n").encode(),
        MILL.replace("\n", "\r").encode(),
        f"---\r\ntitle: 'The Mill'\r\ndate: 2020\r\n---\r\n\r\n{MILL}".encode("utf-8-sig"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    user = bring_in(device(), {"mill.MD": data})
    assert (user.message, titles(user), texts(user)) == ("Added 1 page.", ["The Mill"], [MILL])


def test_a_text_that_begins_with_a_rule_has_no_front_matter():
    text = "---\nIt was dark.\n---\nMorning."
    assert texts(bring_in(device(), {"a.md": text})) == [text]


@pytest.mark.parametrize("in_zip", [False, True])
def test_a_vault_comes_in_order_with_its_links_and_pictures(in_zip):
    inside = {f"vault/{name}": data for name, data in VAULT.items()} | {".obsidian/app.json": "{}"}
    user = bring_in(device(), {"vault.zip": zipped(inside)} if in_zip else VAULT)
    assert (user.message, titles(user)) == ("Added 2 pages.", ["Start", "10 End"])
    assert linked_titles(user) == [["10 End"], ["Start"]]
    assert (f"![[{MAP}.jpg|300]]" in texts(user)[0], f"({FACE}.jpg)" in texts(user)[1]) == (
        True,
    ) * 2
    assert page_text(open_page(user, "10 End")).text.startswith("Back to the start or Start .")
    assert titles(user.tap("Undo")) == []


def test_files_of_one_name_in_two_folders_keep_their_own_links_and_pictures():
    files = {f"{it}/index.md": f"# {it}\n[on](next.md) ![](map.png)" for it in "AB"}
    files |= {f"{it}/next.md": f"# After {it}" for it in "AB"}
    user = bring_in(device(), files | {"A/map.png": jpeg(1), "B/map.png": jpeg(2)})
    assert linked_titles(user) == [["After A"], [], ["After B"], []]
    assert (MAP in texts(user)[0], FACE in texts(user)[2]) == (True, True)
    assert linked_titles(bring_in(device(), exported(user))) == linked_titles(user)


@pytest.mark.parametrize(
    "address", ["my map (1).png", "C:\\Pictures\\my map (1).png", "file:///a/my%20map%20(1).png"]
)
def test_a_picture_is_found_by_its_name_however_its_address_is_written(address):
    user = bring_in(device(), {"a.md": f"![]({address}) (b)", "my map (1).png": jpeg(1)})
    assert texts(user) == [f"![]({MAP}.jpg) (b)"]


def test_a_picture_that_is_written_into_the_file_is_stored():
    data = b64encode(jpeg(1)).decode()
    user = bring_in(device(), {"a.md": f"![][one]\n\n[one]: <data:image/jpeg;base64,{data}>"})
    assert texts(user) == [f"![][one]\n\n[one]: {MAP}.jpg"]
    assert user.find("Show to the table").tag == "button"


@pytest.mark.parametrize("campaign", [TANKARDS, AVATAR], ids=["same campaign", "another"])
def test_a_round_trip_keeps_everything(campaign):
    user = write(
        bring_in(device(), VAULT), "\n---\na: b\n---\n[[Start]] [[Cutthroat]]\n\n", "Start"
    )
    open_page(user, "Untitled page").tap("Edit").type("Title", 'Who? "Me": a/b').tap("Done")
    open_page(user, "Start").tap("Edit").type("Title", "Renamed").tap("Done")
    files = exported(user.tap("Page menu").type("Its place", "3").tap("Close"))
    assert sorted(files) == sorted(
        ["10 End.md", "2 Start.md", "Start.md", "Who Me a b.md", f"{MAP}.jpg", f"{FACE}.jpg"]
    )
    other = bring_in(device(campaign), dict(reversed(files.items())))
    assert (titles(other), texts(other)) == (titles(user), texts(user))
    assert linked_titles(other) == linked_titles(user)
    assert b"tags:\n  - act1\n---" in exported(other)["2 Start.md"]
    assert exported(other)[f"{MAP}.jpg"] == jpeg(1)


@pytest.mark.parametrize("from_the_app", [False, True])
def test_the_same_files_again_double_nothing_and_overwrite_no_newer_work(from_the_app):
    user = bring_in(device(), VAULT)
    files = exported(user) if from_the_app else VAULT
    edit(user, "10 End", "Rewritten.").tap("Edit").type("Title", "Finale").tap("Done")
    before = pages_of(user)
    assert bring_in(user, files).message == "The notebook had 2 pages already."
    assert pages_of(user) == before


def test_a_file_that_was_edited_elsewhere_updates_a_page_that_was_not():
    user = write(device(), "Mill\n\nOne.")
    ((name, first),) = exported(user).items()
    for words in (b"Two", b"Two and three"):
        assert bring_in(user, {name: first.replace(b"One", words)}).message == "Updated 1 page."
    assert texts(bring_in(user, {name: first})) == ["Mill\n\nTwo and three."]
    bring_in(user, {name: first.replace(b"One", b"Four")})
    assert texts(user) == ["Mill\n\nTwo and three.", "Mill\n\nFour."]


@pytest.mark.parametrize(
    "other", [MILL, f"{MILL}The miller has 110 coins.", f"{MILL}Coins: the miller has 10."]
)
def test_a_plain_file_never_takes_words_from_a_page(other):
    newer = f"{MILL}The miller has 10 coins."
    user = bring_in(device(), {"mill.md": newer})
    for _ in range(2):
        assert texts(bring_in(user, {"mill.md": other})) == [newer, other]
    assert titles(user) == ["The Mill", "The Mill (from the file)"]


def test_a_plain_file_that_only_adds_words_updates_its_page():
    user = bring_in(device(), {"mill.md": f"{MILL}The miller lies."})
    longer = f"{MILL}The old miller lies.\nSo does his son."
    assert texts(bring_in(user, {"mill.md": longer})) == [longer]


def test_an_earlier_export_does_not_replace_a_later_one():
    user = write(device(), "Mill\n\nOne.")
    first, second = exported(user), exported(edit(user, "Mill", "Mill\n\nTwo."))
    assert texts(bring_in(bring_in(device(), first), second)) == ["Mill\n\nTwo."]
    assert texts(bring_in(bring_in(device(), second), first)) == ["Mill\n\nTwo."]


def test_a_file_and_a_page_that_have_both_changed_are_both_kept_once():
    user = edit(bring_in(device(), {"mill.md": MILL}), "The Mill", f"{MILL}Here.")
    for _ in range(2):
        bring_in(user, {"mill.md": f"{MILL}There."})
        assert texts(user) == [f"{MILL}Here.", f"{MILL}There."]
    assert titles(user) == ["The Mill", "The Mill (from the file)"]


def test_another_file_of_the_same_name_is_another_page():
    user = bring_in(bring_in(device(), {"Notes.md": "a\nb"}), {"Notes.md": "c\nd"})
    assert texts(user) == ["a\nb", "c\nd"]


def test_two_devices_give_one_file_the_same_id():
    first, second = (bring_in(device(), VAULT).app.store.pages.ids() for _ in range(2))
    assert first == second


@pytest.mark.parametrize("with_the_page", [False, True])
def test_a_forgotten_picture_can_follow(with_the_page):
    page = {"a.md": "![](img/map.png)"}
    user = bring_in(device(), page)
    assert "a.md shows map.png, which was not picked." in user.text("dialog")
    bring_in(user.tap("Done"), {"map.png": jpeg(1)} | (page if with_the_page else {}))
    assert texts(user) == [f"![]({MAP}.jpg)"]


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.md", "x" * 20_001, "a.md has 20,001 characters, and a page holds 20,000. Split it."),
        ("a.md", "café".encode("cp1252"), "a.md is not UTF-8 text. Save it again as UTF-8."),
        ("a.md", jpeg(), "a.md is not UTF-8 text."),
        ("a.docx", b"PK", "a.docx is neither a .md file nor a picture."),
        ("a.zip", b"PK\x03\x04", "a.zip is damaged or locked."),
        ("a.png", jpeg(), "a.png is on none of the pages."),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_taken_is_named_and_the_rest_come_in(name, data, said):
    user = bring_in(device(), {name: data, "mill.md": MILL})
    assert f"Added 1 page. {said}" in user.text("dialog")
    assert texts(user) == [MILL]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.md": None}, "The files could not be read. At most 500 files, of 100 MB in all"),
        ({f"{n}.md": "a" for n in range(201)}, "Those are 201 pages."),
        ({"a.zip": zipped({f"{n}.md": "" for n in range(501)})}, "a.zip holds too much."),
    ],
    ids=range(3),
)
def test_too_much_at_once_is_refused_whole(files, said):
    user = bring_in(device(), files)
    assert (user.message.startswith(said), titles(user)) == (True, [])

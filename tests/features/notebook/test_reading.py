"""How a page's Markdown is drawn, and what its buttons do."""

from random import Random

import pytest
from markupsafe import Markup

from support.campaigns import gm
from support.live import seated
from support.notebook import page_text, write
from support.table import TANKARDS
from tankards.app.handlers import characters, preferences, scenes
from tankards.app.taps import call
from tankards.features.notebook.markdown.parts import QuotationEnd
from tankards.features.notebook.markdown.rendering import pieces_of
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.asking.request import RollRequest

WEATHER = "Weather\n\n1. Rain\n2. Zq7 *fog*\n3. Sun"


def html(text):
    return "".join(each if isinstance(each, Markup) else "¤" for each in pieces_of(text, "", 1))


def reading(text):
    return write(gm("#/notebook", hosted=(TANKARDS,)), text)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("**a** *b* ~~c~~ `<d>`", "<strong>a</strong> <em>b</em> <s>c</s> <code>&lt;d&gt;</code>"),
        ("one\ntwo", "one<br>two"),
        ("<img src=x onerror=a()>", "&lt;img src=x onerror=a()&gt;"),
        ("`[[Mill]]`", "<code>[[Mill]]</code>"),
        ("[a](javascript:alert(1))", "a"),
        (
            "[a](JaVa&#x53;cript:x) [b](data:text/html,x) [c](//evil.example) [d](#/open/x)",
            "a b c d",
        ),
        ("<vbscript:x>", "vbscript:x"),
        (
            '[a](https://x.test/"b)',
            '<a href="https://x.test/&#34;b" target="_blank" rel="noopener noreferrer">a</a>',
        ),
    ],
)
def test_inline_markdown(text, drawn):
    assert html(text) == f"<p>{drawn}</p>"


@pytest.mark.parametrize("address", ["https://x.example/a.png", "//x.example/a.png", "a.png"])
def test_a_picture_that_is_not_stored_is_never_fetched(address):
    user = reading(f"![Map]({address})")
    assert [each.tag for each in page_text(user).walk() if "src" in each.attributes] == []
    assert " not " in page_text(user).text


def test_headings_go_down_one_level_at_a_time():
    assert html("### a\n##### b\n# c\n#") == "<h2>a</h2><h3>b</h3><h2>c</h2>"


def test_a_table_keeps_its_alignment_and_its_links():
    assert html("| a | |\n|-:|-|\n| [[b\\|c]] | d |").partition("<table>")[2] == (
        '<thead><tr><th class="text-align-right">a</th><td></td></tr></thead>'
        '<tbody><tr><td class="text-align-right">¤</td><td>d</td></tr></tbody></table></div>'
    )


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        ("Secret\n\n> One *two*\n> three\n>\n> Four\n\nSecret", ["One two\nthree\n\nFour"]),
        ("> [[Secret|a man]] at [the inn](secret.md) ![secret](a.png)", ["a man at the inn"]),
        ("> [!quote]\n> One\n> > Two\n\n> - a\n> - b", ["One\n\nTwo", "• a\n• b"]),
        ("> One\n> ```loot\n> a secret\n> ```", ["One"]),
    ],
)
def test_a_passage_is_its_own_words_and_no_more(text, passages):
    assert [it.text for it in pieces_of(text, "", 1) if isinstance(it, QuotationEnd)] == passages


def test_any_text_is_drawn():
    marks = [*"\n\n\n>*_[]()|-`#!\\ a<", "1. ", "[[", "]]", "```loot\n", "```roll\n", "```track\n"]
    marks += ["[!a]", "![", "](a)", "|-|\n", "    "]
    random, user = Random(1), reading("a")
    page = user.app.store.pages.all()[0]
    texts = ["".join(random.choices(marks, k=60)) for _ in range(40)]
    for text in (*texts, *(each * (MAX_TEXT // 40) for each in ("*", ">", "[", "- ", "]("))):
        user.go(f"#/notebook/{page.id}/edit").type("Text", f"a\n\n{text}").tap("Done")
        assert page_text(user).tag == "div"


@pytest.mark.parametrize(
    ("first", "count", "name", "faces", "said"),
    [
        (1, 3, "Roll d3", (2,), "2. row 2"),
        (2, 11, "Roll 2d6", (6, 5), "11. row 11"),
        (5, 3, "Roll d3+4", (3,), "7. row 7"),
        (0, 10, "Roll d10-1", (1,), "0. row 0"),
    ],
)
def test_a_numbered_list_is_rolled_on(first, count, name, faces, said):
    user = reading("\n".join(f"{n}. row {n}" for n in range(first, first + count)))
    assert said in user.rolling(*faces).tap(name).text("tray")
    marked = [it.text for it in page_text(user).walk() if it.attributes.get("class") == "rolled"]
    assert marked == [said.partition(" ")[2]]


def test_a_list_takes_own_dice():
    user = reading(WEATHER).tap("My own dice", "Roll d3", "2")
    assert page_text(user).text.endswith("2. Zq7 fog")


def test_a_rolled_row_reaches_no_player_and_no_shared_screen():
    table_gm, player = seated("avatar", "Nessa")
    write(table_gm, WEATHER).rolling(2).tap("Roll d3")
    assert "Zq7 fog" in table_gm.text("log")
    assert "Zq7" not in str([*player.app.store.log.newest_first()])
    table_gm.run(call(preferences.share_screen, True))
    assert "Zq7" not in "".join(table_gm.html.values())


def test_showing_a_passage_sends_nothing_else_of_its_page():
    table_gm, player = seated("avatar", "Nessa")
    write(table_gm, "Zq7 title\n\n> Come at dusk.\n\nZq7 secret").tap("Show to the table")
    page = "".join(player.go("#/table").html.values())
    assert ("Come at dusk." in page, "Zq7" in page) == (True, False)
    assert "Zq7" not in str(player.app.store.handouts.all())


def test_a_prepared_track_starts_once_and_is_then_stepped_on_the_page():
    user = reading("```track\nThe torch: 6, shown\nGate 2: 3\nAlarm\n```")
    user.tap("Start the track", "Start the track", "Raise The torch")
    tracks = scenes.of(user.app, "tankards").tracks
    assert [(it.name, it.count, it.end, it.shown) for it in tracks] == [
        ("The torch", 1, 6, True),
        ("Gate 2", 0, 3, False),
    ]
    assert "Alarm Write a name and an end from 1 to 99" in user.text()


def test_a_prepared_request_opens_filled_in_and_a_mistaken_one_says_why():
    user = gm("#/join/tankards", hosted=(TANKARDS,)).tap("Brenna")
    write(user, "```roll\nAvoid against 9; fail: 1d6 damage\nJuggling against 3\n```")
    assert "There is no skill called “Juggling”." in user.text()
    request = user.tap("Ask for this roll").app.draft(RollRequest)
    assert (request.skill, request.number, request.consequence.damage) == ("avoid", 9, "1d6")


def test_loot_stays_given_when_other_loot_is_written_above_it():
    user = gm("#/join/tankards", hosted=(TANKARDS,)).tap("Brenna")
    purse = characters.own(user.app)[0].belongings.coins
    write(user, "```loot\n40 coins\n```").tap("Give the loot", "Give")
    assert characters.own(user.app)[0].belongings.coins == purse + 40
    user.tap("Edit").type("Text", "```loot\n5 coins\n```\n```loot\n40 coins\n```").tap("Done")
    buttons = [each.name for each in page_text(user).walk() if each.tag == "button"]
    assert buttons == ["Give the loot", "Give it again"]

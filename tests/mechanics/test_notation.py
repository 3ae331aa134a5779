import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tankards.mechanics import Modifier
from tankards.mechanics.errors import NotationError
from tankards.mechanics.notation import parse_damage, parse_roll
from tankards.mechanics.requests import (
    ChanceRequest,
    OpposedRequest,
    PairRequest,
    Request,
    SumRequest,
)
from tankards.mechanics.sums import Handful

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def plus(*values):
    return tuple(Modifier("", value) for value in values)


FORMS = {
    "2d": PairRequest(),
    "2d+3 vs 9": PairRequest(plus(3), break_point=9),
    "2d6 - 1": PairRequest(plus(-1)),
    "2d+3-1": PairRequest(plus(3, -1)),
    "weighted": PairRequest(weighted=True),
    "weighted +2 vs 7": PairRequest(plus(2), weighted=True, break_point=7),
    "2d+1 vs weighted +2": OpposedRequest(PairRequest(plus(1)), PairRequest(plus(2), True)),
    "1d/5+": ChanceRequest(5),
    "d10+4": SumRequest((Handful(1, 10),), plus(4)),
    "d10+4 vs 9": SumRequest((Handful(1, 10),), plus(4), 9),
    "3d6+1d4+2": SumRequest((Handful(3, 6), Handful(1, 4)), plus(2)),
    "2d6-1d4": SumRequest((Handful(2, 6), Handful(1, 4, -1))),
    "d%": SumRequest((Handful(1, 100),)),
    "100d1000+9999": SumRequest((Handful(100, 1000),), plus(9999)),
}
KEYBOARDS = {
    "plain": lambda text: text,
    "capitals": str.upper,
    "first capitals": str.title,
    "no spaces": lambda text: text.replace(" ", ""),
    "spaced signs": lambda text: " " + text.replace("+", " + ").replace("/", " / ") + " \n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").replace("+", "\u202f+"),
    "direction marks": lambda text: f"\u200e{text}\u200f",
    "full width": lambda text: "".join(
        "\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in text
    ),
    "full stop for two spaces": lambda text: text.replace(" ", ". ") + ". ",
    "exclaimed": lambda text: f"{text}!?",
    "trailing off": lambda text: f"{text}…",
    "curly quotes": lambda text: f"“{text}”",
    "curly single quotes": lambda text: f"‘{text}’,",
    "low quotes": lambda text: f"„{text}“",
    "guillemets": lambda text: f"« {text} »",
    "markdown": lambda text: f"**`{text}`**",
    "brackets": lambda text: f"({text}).",
    "chat command": lambda text: f"/roll {text}",
    "spoken": lambda text: "Roll: " + text.replace("+", " plus ").replace("-", " minus "),
}


@pytest.mark.parametrize("keyboard", KEYBOARDS.values(), ids=KEYBOARDS)
def test_every_form_reads_the_same_however_it_is_typed(keyboard):
    assert {form: parse_roll(keyboard(form)) for form in FORMS} == FORMS


def test_every_dash_is_a_minus():
    dashes = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) == "Pd"]
    read = {parse_roll(f"2d6 {dash} 1") for dash in [*dashes, *"−➖˗⁃ー"]}
    assert read == {PairRequest(plus(-1))}


@pytest.mark.parametrize(
    "word",
    [
        *("vs", "vs.", "Vs:", "v", "v.", "v.s.", "v/s", "versus", "against", ", vs"),
        *("DC", "DC =", "vs DC", "bp", "break point", "Breakpoint:", "vs. Break Point"),
    ],
)
def test_every_word_for_against_sets_a_break_point(word):
    assert parse_roll(f"2d {word} 8") == PairRequest(break_point=8)
    assert parse_roll(f"2d+3{word}9") == PairRequest(plus(3), break_point=9)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("2 d 6", "2d"),
        ("standard roll", "2d"),
        ("2d6+-1", "2d6 - 1"),
        ("d 10 + 4", "d10+4"),
        ("w+2v7", "weighted +2 vs 7"),
        ("2d+2 weighted vs 7", "weighted +2 vs 7"),
        ("Weighted roll, 2d6+2, vs 7", "weighted +2 vs 7"),
        ("1d6/5", "1d/5+"),
        ("Chance roll d/5+", "1d/5+"),
        ("1d⁄5➕", "1d/5+"),
    ],
)
def test_other_ways_to_write_a_form(text, form):
    assert parse_roll(text) == FORMS[form]


def test_words_that_run_together_are_cut_where_all_of_them_fit():
    assert parse_roll("2dvstandard") == OpposedRequest(PairRequest(), PairRequest())


def marked(text):
    with pytest.raises(NotationError) as raised:
        parse_roll(text.replace("«", "").replace("»", ""))
    plain, error = text.replace("«", "").replace("»", ""), raised.value
    return f"{plain[: error.start]}«{plain[error.start : error.end]}»{plain[error.end :]}"


@pytest.mark.parametrize(
    "text",
    [
        *("«»", "2d+«»", "2d vs«»", "1d/«»", "«7»", "«+2» vs 7", "2d+«banana»", "«fireball» 2d"),
        *("２ｄ＋«ｘ»", "2d6 «3»", "2d+«1.5»", "2d+«1,000»", "2d+«,5»", "2d6-«-»1", "2d+1«👍»"),
        *("2d-«(»1+2)", "«2d»/5+", "«1d+1»/5+", "1d/«7»+", "1d/«0»+", "1d/5«-»", "1d/5+«2»"),
        *("«weighted 3d6»", "«d10» vs 2d", "2d vs «d10»", "2d vs «7+2»", "2d vs 9 «vs» 3"),
        *("2d6«kh»1", "4d6«dl»1", "4«df»", "2d6«>»7", "2d6«x»2"),
    ],
)
def test_an_error_points_at_the_place(text):
    assert marked(text) == text


@pytest.mark.parametrize(
    "text",
    [
        *("2d «3»", "2d, «8»", "2d.«3»", "2d:«9»", "2d«=»7", "2d«*»3", "2«*»d6", "2d«_»1"),
        *("2d roll «4»", "2d«²»", "2d«①»", "d6«!»+1", "2d+3, «d»4", "2d6 + 1 «000»", "d1\u00ad«0»"),
        *("«weighted 7»", "2d+3 vs «9 weighted»", "2d vs «+3»", "2d vs «— 9»", "chance 1d«»"),
    ],
)
def test_what_could_mean_two_things_is_refused_rather_than_guessed(text):
    assert marked(text) == text


@pytest.mark.parametrize(
    "text",
    ["«101»d6", "60d6+«41»d4", "«0»d6", "d«1001»", "d«0»", "2d+«10000»", f"«{'9' * 150}»d6"],
)
def test_what_passes_a_limit_is_refused(text):
    assert marked(text) == text


def test_a_long_paste_is_refused_unread():
    with pytest.raises(NotationError, match="at most 200 characters"):
        parse_roll("2d" + "+1" * 1_000_000)


@pytest.mark.parametrize("text", ["d" * 199 + "x", "vs" * 99 + "x", " ." * 99 + "x", "(" * 200])
def test_the_worst_text_for_the_patterns_comes_to_an_end(text):
    with pytest.raises(NotationError):
        parse_roll(text)


def test_damage_is_a_number_or_a_plain_sum():
    assert parse_damage("3") == SumRequest((), plus(3))
    assert parse_damage("2d6+1") == SumRequest((Handful(2, 6),), plus(1))


@pytest.mark.parametrize("text", ["", "weighted", "2d vs 7", "1d/5+", "lots"])
def test_damage_is_nothing_else(text):
    with pytest.raises(NotationError):
        parse_damage(text)


PIECES = [*"0126d+-/%vw .,!(*)=İß…ｄ–", "10", "2d", "vs", "dc", "weighted", "chance", "roll"]


@SEEDED
@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_gives_a_request_or_an_error_with_a_place_inside_it(text):
    try:
        read = parse_roll(text)
    except NotationError as error:
        read, place = None, (error.start, error.end)
    assert isinstance(read, Request) if read else 0 <= place[0] <= place[1] <= len(text)


TERMS = st.tuples(st.sampled_from([1, -1]), st.integers(1, 20), st.sampled_from([0, 4, 8, 20]))


@SEEDED
@given(st.lists(TERMS, max_size=4), st.sampled_from(["", " "]))
def test_a_sum_is_read_back_as_it_was_written(terms, space):
    parts = ["3", "d", "6"]
    for sign, number, sides in terms:
        parts += ["+" if sign > 0 else "-", str(number), *(["d", str(sides)] if sides else [])]
    handfuls = [Handful(number, sides, sign) for sign, number, sides in terms if sides]
    numbers = [sign * number for sign, number, sides in terms if not sides]
    assert parse_roll(space.join(parts)) == SumRequest((Handful(3, 6), *handfuls), plus(*numbers))

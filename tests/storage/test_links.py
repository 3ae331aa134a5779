import json
import textwrap
import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.round_trip import read_export
from support.table import ADDRESS, AVATAR, NOON, TANKARDS, exported_character
from tankards.mechanics import Settings
from tankards.model.character.state import new_character
from tankards.storage.errors import TooNew, Unreadable
from tankards.storage.exchange import links
from tankards.storage.exchange.backup import Backup
from tankards.storage.exchange.character_export import import_character
from tankards.storage.exchange.exports import Export, to_json

HOSTED = {"avatar": AVATAR, "tankards": TANKARDS}
READY = [(each, campaign) for campaign in HOSTED.values() for each in campaign.characters]
DORRUN = new_character("0123456789ab", AVATAR.characters[1], AVATAR)
SENT = exported_character(DORRUN, AVATAR, HOSTED, NOON)
QUICK = settings(max_examples=150, derandomize=True, database=None, deadline=None)
INCOMPLETE = "This link is incomplete or damaged. Copy all of it, or ask for the file."


def payload_of(data):
    return urlsafe_b64encode(zlib.compress(data)).decode()


def refusal(read, data):
    with pytest.raises(Unreadable) as caught:
        read(data)
    return str(caught.value)


@pytest.mark.parametrize(("profile", "campaign"), READY, ids=[each.id for each, _ in READY])
def test_every_starter_character_fits_one_qr_code_and_arrives_whole(profile, campaign):
    character = new_character("0123456789ab", profile, campaign)
    payload = links.encode(exported_character(character, campaign, HOSTED, NOON))
    assert len(f"{ADDRESS}#/open/{payload}") <= links.QR_LENGTH
    assert import_character(links.decode(payload), HOSTED) == character


def test_only_what_the_site_does_not_host_is_embedded():
    harder = tuple(replace(each, dc=9) if each.id == "tremor" else each for each in AVATAR.tricks)
    home = replace(
        AVATAR, id="ours", based_on="avatar", tricks=harder, settings=Settings(trick_die=6)
    )
    sent = exported_character(replace(DORRUN, campaign="ours"), home, HOSTED, NOON)
    kept = sent.character.cached_content
    assert ([each.id for each in kept.tricks], kept.feats, sent.hosted) == (
        ["tremor"],
        (),
        ("avatar",),
    )

    arrived = import_character(links.decode(links.encode(sent)), HOSTED)
    dcs = {each.id: each.dc for each in arrived.cached_content.tricks}
    assert dcs == {"stone-shot": 3, "raise-wall": 4, "tremor": 9, "coat-of-slate": 5}
    assert (arrived.outline.settings.trick_die, arrived.outline.skills) == (6, AVATAR.skills)


def test_a_characters_file_needs_no_site():
    sent = read_export(to_json(exported_character(DORRUN, AVATAR, {}, NOON)).encode())
    assert import_character(sent, {}).cached_content == DORRUN.cached_content


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: "\r\n".join(textwrap.wrap(text, 72)),
        lambda text: f"{text}.",
        lambda text: f"{text}> see you on Friday",
        lambda text: f"{text} a",
        lambda text: f"{text}==",
    ],
)
def test_what_mail_and_chats_do_to_a_link_makes_no_difference(mangle):
    assert links.decode(mangle(links.encode(SENT))) == SENT


def test_a_link_cut_anywhere_is_refused_plainly():
    payload = links.encode(SENT)
    assert {refusal(links.decode, payload[:end]) for end in range(len(payload))} == {INCOMPLETE}


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", b"\r\n  "])
def test_a_file_saved_again_by_an_editor_reads_the_same(start):
    pretty = json.dumps(json.loads(to_json(SENT)), indent=2).replace("\n", "\r\n")
    assert read_export(start + pretty.encode()) == SENT


def test_limits_are_named():
    assert (
        refusal(links.decode, "A" * 2_000_001) == "A link can be at most 2,000,000 characters long."
    )
    bomb = payload_of(b"0" * 50_000_000)
    limit = f"at most {250_000 + 100 * len(bomb):,} bytes."
    assert refusal(links.decode, bomb) == f"A link of this length can unpack to {limit}"
    assert refusal(read_export, b" " * 50_000_001) == "A file can be at most 50,000,000 bytes."
    assert refusal(read_export, b"[" * 41 + b"]" * 41) == "Data can be nested at most 40 deep."


@pytest.mark.parametrize("text", ["", "\\", '"', '\\"', "]" * 50])
def test_no_text_hides_the_nesting_after_it(text):
    deep = f"[{json.dumps(text)},{'[' * 41}{']' * 42}".encode()
    assert refusal(read_export, deep) == "Data can be nested at most 40 deep."


def test_brackets_and_quotes_in_notes_are_not_nesting():
    notes = '\\"' + "[{" * 100
    sent = replace(
        SENT, character=replace(SENT.character, profile=replace(DORRUN.profile, notes=notes))
    )
    assert read_export(to_json(sent).encode()) == sent


def test_a_newer_format_is_told_from_damage():
    with pytest.raises(TooNew):
        links.decode(payload_of(b'{"format":4,"kind":"ship"}'))


def test_a_backup_with_a_repeated_or_missing_id_is_refused_whole():
    twice = to_json(Backup(NOON, (DORRUN, DORRUN)))
    assert refusal(read_export, twice.encode()) == "characters “0123456789ab”, id: is used 2 times."
    without = twice.replace('"id":"0123456789ab",', "", 1)
    assert refusal(read_export, without.encode()).startswith("characters entry 1")


def test_a_character_with_an_endless_trick_is_refused():
    text = to_json(exported_character(DORRUN, AVATAR, {}, NOON)).replace(
        '"dc":3', '"dc":1000000000'
    )
    assert "“stone-shot”, dc: must be from 1 to 99" in refusal(read_export, text.encode())


def value_or_message(read, data):
    try:
        assert isinstance(read(data), Export)
    except Unreadable as error:
        assert str(error).endswith((".", "?"))  # noqa: PT017 - either outcome is right


@QUICK
@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_give_a_value_or_a_message(data):
    value_or_message(read_export, data)
    value_or_message(links.decode, payload_of(data))
    value_or_message(links.decode, data.decode("latin-1"))


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


@QUICK
@given(st.data())
def test_any_value_in_any_place_gives_a_value_or_a_message(data):
    node = whole = json.loads(to_json(exported_character(DORRUN, AVATAR, {}, NOON)))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if (
            not (node[key] and isinstance(node[key], dict | list))
            or data.draw(st.integers(0, 5)) == 5
        ):
            break
        node = node[key]
    node[key] = data.draw(ANYTHING)
    value_or_message(read_export, json.dumps(whole).encode())


@QUICK
@given(st.text(max_size=80), st.text(), st.integers(-99, 99))
def test_export_then_import_changes_nothing(name, notes, rank):
    profile = replace(DORRUN.profile, name=name, notes=notes, ranks={"melee": rank})
    character = new_character("x", profile, AVATAR)
    sent = exported_character(character, AVATAR, HOSTED, NOON)
    assert import_character(links.decode(links.encode(sent)), HOSTED) == character

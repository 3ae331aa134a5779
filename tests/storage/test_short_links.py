import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.campaigns import with_trick
from support.mutations import mutated
from support.table import ADDRESS, AVATAR
from tankards.model.content.profile import without_photo
from tankards.storage import formats
from tankards.storage.deltas import applied, delta_between
from tankards.storage.errors import TooNew, Unreadable
from tankards.storage.exchange import links, short_links
from tankards.storage.exchange.bases import base_of, compact, plain_data

BASE = base_of(AVATAR)
OURS = replace(
    AVATAR,
    id="the-salt-road-1a2b3",
    name="The Salt Road",
    based_on="avatar",
    revision=1,
    foes=(),
    encounters=(),
    show_odds=False,
    settings=replace(AVATAR.settings, trick_die=8),
)
DAMAGED = "This link is damaged: its changes do not fit the starter. Ask for the file."
INCOMPLETE = "This link is incomplete or damaged. Copy all of it, or ask for the file."

IDS = st.sampled_from(["a", "b", "c", "id", "text", "list", "="])
TEXTS = st.tuples(IDS, IDS).map(("the same long middle of a text " * 2).join)
VALUES = st.recursive(
    st.none() | st.integers(2, 4) | st.booleans() | IDS | TEXTS,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(IDS, inner, max_size=3)
        | st.lists(st.fixed_dictionaries({"id": IDS, "a": inner}), max_size=4)
    ),
    max_leaves=8,
)


def opened(payload):
    return short_links.complete(links.decode(payload), BASE)


def link_with(delta, version=formats.FORMAT, base=BASE.name):
    head = compact({"format": version, "kind": "campaign-delta", "data": base})
    return links.as_letters(links.packed(head) + links.packed(delta, short_links._words(BASE)), 0)


def refusal(payload):
    with pytest.raises(Unreadable) as caught:
        opened(payload)
    return str(caught.value)


@pytest.mark.parametrize("new", AVATAR.tricks[::10], ids=lambda trick: trick.id)
def test_a_rename_some_settings_and_a_new_trick_with_its_feat_fit_a_qr_code(new):
    tricks = tuple(each for each in AVATAR.tricks if each is not new)
    feat = next((each for each in AVATAR.feats if new.id in each.grants), None)
    feats = tuple(each for each in AVATAR.feats if each is not feat)
    base = base_of(replace(AVATAR, tricks=tricks, feats=feats))
    payload = short_links.encode(OURS, base)
    assert len(f"{ADDRESS}#/open/{payload}") <= links.QR_LENGTH
    assert short_links.complete(links.decode(payload), base) == OURS


def test_a_small_edit_to_a_long_list_or_text_is_a_small_delta():
    place = [each.id for each in AVATAR.tricks].index("wallrun")
    edited = with_trick(replace(AVATAR, note=f"Ours. {AVATAR.note}"), "wallrun", dc=17)
    assert delta_between(BASE.data, plain_data(edited)) == {
        "tricks": [
            "list",
            *[[0, place]] * bool(place),
            [place, {"dc": 17}],
            [place + 1, len(AVATAR.tricks)],
        ],
        "note": ["text", 0, 0, "Ours. "],
    }


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(VALUES, VALUES)
def test_a_delta_turns_any_value_into_any_other_and_leaves_the_old_one(old, new):
    before = deepcopy(old)
    assert applied(old, json.loads(compact(delta_between(old, new)))) == new
    assert old == before


def test_a_short_link_goes_through_the_migrations_after_its_own_format(monkeypatch):
    payload, today = short_links.encode(OURS, BASE), formats.FORMAT
    monkeypatch.setattr(formats, "FORMAT", today + 1)
    monkeypatch.setitem(
        formats.MIGRATIONS, today, lambda kind, data: data and data | {"about": kind}
    )
    assert opened(payload) == replace(OURS, about="campaign")


def test_a_short_link_holds_no_photo():
    pictured = replace(OURS.characters[0], photo="data:image/jpeg;base64,/9j/AAAA")
    arrived = opened(short_links.encode(replace(OURS, characters=(pictured,)), BASE))
    assert arrived.characters == (without_photo(pictured),) != (pictured,)


def test_a_short_link_cut_anywhere_is_refused_plainly():
    payload = short_links.encode(OURS, BASE)
    assert {refusal(payload[:end]) for end in range(len(payload))} == {INCOMPLETE}


@pytest.mark.parametrize("after", [".", " a", " see you on Friday", "=="])
def test_what_a_chat_puts_after_a_short_link_makes_no_difference(after):
    assert opened(short_links.encode(OURS, BASE) + after) == OURS


@pytest.mark.parametrize(
    "delta",
    [
        None,
        {"tricks": ["list", [0, 10**18]]},
        {"tricks": ["list", *[[0, 50]] * 10_000]},
        {"tricks": ["list", [-1, {}]]},
        {"tricks": ["list", "all"]},
        {"tricks": {"dc": 1}},
        {"name": ["text", 5, 10**9, ""]},
        {"name": 1.5},
        {"nothing": {"there": 1}},
    ],
    ids=lambda delta: str(delta)[:40],
)
def test_a_delta_that_does_not_fit_its_base_is_refused(delta):
    assert refusal(link_with(compact(delta))) == DAMAGED


def test_a_short_link_has_the_limits_and_checks_of_any_other():
    assert refusal(link_with(b"0" * 5_000_000)).startswith("A link of this length can unpack to")
    assert refusal(link_with(b"[" * 99 + b"]" * 99)) == "Data can be nested at most 40 deep."
    endless = short_links.encode(with_trick(OURS, "wallrun", dc=10**6), BASE)
    assert "“wallrun”, dc: must be from 1 to 99" in refusal(endless)
    with pytest.raises(TooNew):
        links.decode(link_with(b"{}", version=formats.FORMAT + 1))


@pytest.mark.parametrize("base", ["../index", f"{BASE.name}/..", f"{BASE.name}\n", "", 7])
def test_a_link_cannot_name_any_other_file_as_its_base(base):
    assert refusal(link_with(b"{}", base=base)).startswith("That is not a character, campaign")


def test_a_delta_with_any_value_changed_gives_a_campaign_or_a_message():
    delta = compact(delta_between(BASE.data, plain_data(with_trick(OURS, "wallrun", dc=7))))
    outcomes = set()
    for seed in range(40):
        try:
            outcomes.add(type(opened(link_with(mutated(delta.decode(), Random(seed))[0].encode()))))
        except Unreadable:
            outcomes.add(Unreadable)
    assert outcomes == {type(OURS), Unreadable}

import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.campaigns import PACK, ROAD
from support.table import AVATAR, TANKARDS
from tankards.mechanics.feats import Feat, Needs, Skill
from tankards.mechanics.tricks import Add, PlainText, Quantity, Trick, TrickAttack, Upgrade
from tankards.model.content.campaign import Campaign, OwnEdits
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Attack, Profile
from tankards.model.validation import content_problems, profile_bounds_problems
from tankards.site.campaigns import check
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_file import checked, file_name, read_file, write_file
from tankards.storage.exchange.hosted import bundle, unbundle

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

AWKWARD = ['"""', "'''", "\\", "\r\n", "\n[[foes]]\n", "\0", "\x7f", "\ufeff", "火", "<b>"]
texts = st.lists(st.text(max_size=4) | st.sampled_from(AWKWARD), max_size=4).map("".join)
names = texts.filter(str.strip)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)


def small(name="n", text="t", limit=None):
    trick = Trick(
        name,
        name,
        name,
        4,
        text,
        attack=TrickAttack(),
        quantities=(Quantity("q", f"{{n}}{text}"),),
        upgrades=(Upgrade(name, name, (Add("q", -1), PlainText(name)), limit),),
    )
    foe = Profile(name, name, ranks={name: 1}, attacks=(Attack(name, name, name, "3"),), gear=text)
    return Campaign(
        id=name,
        name=name,
        game=Game.AVATAR,
        note=text,
        skills=(Skill(name, name),),
        feats=(Feat(name, name, name, text=text, needs=Needs(ranks={name: 2}), grants=(name,)),),
        tricks=(trick,),
        foes=(foe,),
    )


def places(data):
    inner = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in inner:
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("content", [AVATAR, TANKARDS, PACK], ids=lambda each: each.id)
def test_what_is_shipped_survives_export_and_import(content):
    assert read_file(write_file(content).encode()) == content


@seeded
@given(names, texts, st.none() | st.integers(1, 99))
def test_export_then_import_changes_nothing(name, text, limit):
    campaign = small(name, text, limit)
    assert read_file(write_file(campaign).encode()) == campaign


@seeded
@given(st.binary(max_size=6), st.integers(0, 700), st.integers(0, 12))
def test_any_bytes_give_a_value_or_a_refusal(noise, start, length):
    whole = write_file(small()).encode()
    for data in (noise, whole[:start] + noise + whole[start + length :]):
        with suppress(Unreadable):
            read_file(data)


@seeded
@given(st.integers(0, 200), values)
def test_any_value_in_any_place_gives_a_campaign_or_a_refusal(place, value):
    data = json.loads(json.dumps(to_data(small())))
    every = list(places(data))
    holder, key = every[place % len(every)]
    holder[key] = value
    with suppress(Unreadable):
        write_file(checked(from_data(data, Campaign)))


def test_a_draft_is_never_a_draft_in_a_file():
    assert "draft" not in write_file(replace(small(), own_edits=OwnEdits.DRAFT))
    text = write_file(small()).encode()
    assert read_file(b'own_edits = "draft"\n' + text) == small()
    assert read_file(b"draft = true\n" + text.replace(b"format = 3", b"format = 1")) == small()


def test_what_could_not_be_read_back_is_not_written():
    tricks = tuple(Trick(str(n), "T", "n", 4, "x" * 20_000) for n in range(100))
    with pytest.raises(Unreadable, match=r"^A campaign file can be at most 2,000,000 bytes\.$"):
        write_file(replace(small(), tricks=tricks))


def test_half_a_character_from_a_link_is_refused():
    with pytest.raises(Unreadable, match=r"^note: holds a broken character\.$"):
        checked(replace(small(), note="\ud83c"))


def test_file_names_follow_the_id_and_are_safe_in_a_folder():
    ids = ["salt-road", "火", "Salt Road", "../salt road", "🍺"]
    assert [file_name(replace(ROAD, id=each)) for each in ids] == [
        "salt-road.toml",
        "火.toml",
        "salt-road-89cc06cf.toml",
        "salt-road-179e9ece.toml",
        "fa78dd38.toml",
    ]
    assert file_name(PACK) == "court-and-market.pack.toml"


def test_a_site_hosts_campaigns_and_packs_and_of_two_revisions_the_later():
    later = replace(ROAD, revision=4)
    assert unbundle(bundle([PACK, later, TANKARDS, ROAD])) == (later, TANKARDS, PACK)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (ROAD, "Two campaign files have the id “road” and revision 3. Change or remove one."),
        (PACK, "Two packs have the id “court-and-market”."),
    ],
    ids=["campaign", "pack"],
)
def test_a_site_cannot_host_two_that_it_cannot_tell_apart(content, problem):
    with pytest.raises(Unreadable) as caught:
        bundle([content, content])
    assert caught.value.problems == (problem,)


def test_check_tells_what_a_pack_needs_and_warns_of_a_trick_that_no_feat_grants(tmp_path):
    path = tmp_path / "pack.toml"
    path.write_text(write_file(replace(PACK, feats=(), tricks=PACK.tricks[3:4])), "utf-8")
    assert check(path) == (
        "Court and Market (court-and-market, a pack for d20 Rethought). "
        "Holds skills: 0, feats: 0, Tricks: 1, "
        "conditions: 2. "
        "Needs a campaign with the skill “manipulation”.\n"
        "Warning: tricks “haggle”: no feat grants it, so only the GM can give it."
    )


def test_a_sheets_own_copies_may_name_what_is_elsewhere_but_must_be_sound_inside():
    assert content_problems(Content(feats=PACK.feats, tricks=PACK.tricks)) == []
    [found] = content_problems(Content(tricks=(Trick("t", "T", "war", 4, effects=(Add("q", 1),)),)))
    assert str(found) == "tricks “t”, effects entry 1, quantity: there is no quantity “q”."


def test_a_half_written_sheet_passes_but_not_one_out_of_bounds():
    attack = Attack("a", "", "", "lots")
    assert profile_bounds_problems(Profile("", "", attacks=(attack,), feats=("elsewhere",))) == []
    found = profile_bounds_problems(Profile("", "", armor=100, attacks=(attack, attack)))
    assert [str(each) for each in found] == [
        "armor: must be from 0 to 99, not 100.",
        "attacks “a”, id: is used 2 times.",
    ]

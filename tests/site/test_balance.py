"""`tankards balance`."""

import sys
from dataclasses import replace

import pytest

from support.arena import BOULDER, QUAKE, arena, tavern
from support.table import AVATAR
from tankards.mechanics.feats import Feat, Needs
from tankards.mechanics.tricks import PlainText, TrickAttack
from tankards.model.content.budget import Budget
from tankards.model.content.pack import pack_of
from tankards.model.content.profile import Attack, Profile
from tankards.model.content.sample_encounters import FoeGroup, SampleEncounter
from tankards.model.simulation.simulator import Simulator
from tankards.site.balance.trick_choices import specialist, specialists
from tankards.site.command import main
from tankards.storage.exchange.campaign_file import write_file

CLUB = Attack("club", "Club", "melee", "10")
GIANT = Profile("giant", "Giant", ranks={"melee": 30, "reflexes": 30}, attacks=(CLUB,))
ROUT = SampleEncounter("rout", "Rout", foes=(FoeGroup("rat", 3),), party=("giant",))
TAVERN = replace(tavern(), characters=(GIANT,), foes=(Profile("rat", "Rat"),), encounters=(ROUT,))
ROUT_ROW = "| Rout | 100% ± 28 | 100% | 100% | 3.0 ± 0.0 | 0% ± 28 | Giant, 0% ± 28 |"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")  # so there is no Node
    return lambda *arguments: (main(arguments), *capsys.readouterr())


@pytest.fixture
def balance(run, tmp_path):
    def of(content, *options):
        (tmp_path / "a.toml").write_text(write_file(content), "utf-8")
        return run("balance", "a.toml", "--fights", "10", *options)

    return of


def test_an_encounters_row_has_its_wins_rounds_and_falls_and_a_pipe_gets_no_bar(balance):
    status, table, messages = balance(TAVERN)
    assert (status, table.splitlines()[2:], messages) == (0, [ROUT_ROW, ""], "")


def test_a_terminal_gets_a_bar_that_fills_and_is_wiped(balance, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, table, bar = balance(TAVERN)
    assert "\r[##########..........]  50% Rout (1 of 1)\r" in bar
    assert bar.endswith(" \r")
    assert ROUT_ROW in table


def test_ctrl_c_ends_it_quietly(balance, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Simulator, "play", interrupt)
    assert balance(TAVERN) == (130, "", "")


@pytest.mark.parametrize("content", [b"\xff", b"id =", b'id = "a"\ngame = "chess"', None])
def test_a_bad_or_missing_file_is_reported_as_check_reports_it(run, tmp_path, content):
    (tmp_path / "good.toml").write_text(write_file(TAVERN), "utf-8")
    if content:
        (tmp_path / "a.toml").write_bytes(content)
    checked = run("check", "a.toml")
    assert checked[0] == 1
    assert run("balance", "a.toml") == run("balance", "good.toml", "a.toml") == checked


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (replace(TAVERN, encounters=()), "has no encounters to play. Add an [[encounters]] table"),
        (
            replace(TAVERN, encounters=(replace(ROUT, party=()),)),
            "Rout is not played. It has no party. Add `party` to it, with ids from [[characters]].",
        ),
        (
            replace(TAVERN, encounters=(replace(ROUT, party=()),), characters=()),
            "It has no party. Add [[characters]] to the campaign, and name them in its `party`.",
        ),
        (replace(TAVERN, encounters=(replace(ROUT, foes=()),)), "It has no foes. Add `foes`"),
        (pack_of(AVATAR, "acrobatics"), "a.toml is a pack, not a campaign. Add it to a campaign"),
    ],
)
def test_a_file_with_nothing_to_play_is_told_what_to_add(balance, content, advice):
    status, table, messages = balance(content)
    assert (status, table) == (1, "")
    assert advice in messages


def test_an_encounter_that_cannot_be_played_does_not_stop_the_others(balance):
    empty = replace(ROUT, id="empty", name="Empty", party=())
    status, table, messages = balance(replace(TAVERN, encounters=(empty, ROUT)))
    assert (status, table.splitlines()[2]) == (0, ROUT_ROW)
    assert messages.startswith("Empty is not played.")


def test_tricks_are_ranked_only_against_foes(balance):
    advice = "Avatar RPG has no foes to try its Tricks on. Add some as [[foes]].\n"
    assert balance(replace(AVATAR, foes=(), encounters=()), "--only", "tricks") == (1, "", advice)


def test_with_no_file_it_plays_the_starters(run):
    status, tables, _ = run("balance", "--fights", "2", "--only", "encounters")
    assert (status, tables.count("Party wins"), tables.count("\n| ")) == (0, 2, 7)


def test_a_trick_that_another_outdoes_in_every_way_is_never_the_best_choice(balance):
    boulder = replace(BOULDER, attack=TrickAttack(damage=3, reach=3), upgrades=())
    pebble = replace(boulder, id="pebble", name="Pebble", dc=9, effects=(PlainText("stings"),))
    campaign = replace(
        arena(),
        budget=Budget(level=3, feats=1),
        feats=(Feat("earth", "Earth", "earth", grants=("pebble", "boulder", "quake")),),
        tricks=(pebble, boulder, QUAKE),
        foes=(Profile("rat", "Rat"),),
    )
    assert balance(campaign, "--only", "tricks")[1].splitlines()[2:5] == [
        "| Earthbending | Primary | Boulder 100%, Pebble† 0% |",
        "",
        "2 of the 3 Tricks are ranked.",
    ]


def test_specialists_keep_to_the_levels_of_a_budget_and_with_none_take_every_feat():
    feat = Feat("earth", "Earth", "earth", needs=Needs(ranks={"earth": 5}), grants=("boulder",))
    campaign = replace(arena(), budget=None, feats=(feat,), tricks=(BOULDER,))
    assert [each.pool("earth") for each in specialists(campaign)] == [2, 2, 2, 2]
    bounded = replace(campaign, budget=Budget(level=4, feats=1))
    assert [(each.profile.level, each.pool("earth")) for each in specialists(bounded)] == [(4, 1)]


def test_a_specialist_has_the_pool_rank_and_tricks_of_its_level():
    novice, master = (specialist(AVATAR, "earthbending", level) for level in (3, 10))
    assert [(s.pool("earthbending"), s.rank("earthbending")) for s in (novice, master)] == [
        (4, 3),
        (10, 5),
    ]
    assert ["landslide" in {each.id for each in s.tricks} for s in (novice, master)] == [
        False,
        True,
    ]

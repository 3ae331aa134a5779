"""A player's check, Trick or effect at someone in the scene, or at a fellow character."""

import json
from dataclasses import replace

import pytest

from support.campaigns import gm as game_master
from support.live import logged, seated
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.app.handlers import campaigns, characters, people, preferences, publishing
from tankards.app.taps import call
from tankards.features.asking import asking
from tankards.mechanics.limited_uses import Per, Sort, UseCount, Uses
from tankards.model.content.profile import Ability
from tankards.storage.saves.backend import MemoryBackend

ONCE_EACH = Uses(1, Per.REST, each_target=True)


def bring(gm, **numbers):
    """Bring in the Warden, who is the campaign's first foe with other numbers."""
    campaign = campaigns.active(gm.app)
    profile = replace(campaign.foes[0], name="Warden", **numbers)
    return gm.run(call(people.bring_in_new, campaign, profile))


def saved(device, name):
    return next(each for each in characters.own(device.app) if each.name.startswith(name))


def conditions(device, name):
    return [each.condition.name for each in saved(device, name).vitals.conditions]


def with_profile(device, name, **changed):
    character = saved(device, name)
    after = replace(character, profile=replace(character.profile, **changed))
    device.app.store.characters.put(after.id, after)
    return device.go(f"#/characters/{after.id}")


@pytest.fixture
def table():
    """The Warden's passive Perception is 6 and passive Stance 5. Nessa has Manipulation 3."""
    gm, nessa = seated("avatar", "Nessa")
    return bring(gm), with_profile(nessa, "Nessa", tricks=("goad",))


def test_the_check_that_brings_no_verdict_says_that_it_is_at_nobody():
    gm = bring(game_master("#/characters").tap("Nessa"))
    gm.rolling(9, 3).tap("Look Over There", "Confirm", "Bluff check at nobody")
    assert "3 + 3 Manipulation = 6" in gm.said
    assert "Warden" not in gm.said


def test_on_one_device_a_tricks_check_meets_the_passive_value():
    gm = bring(game_master("#/characters").tap("Nessa"))
    gm.rolling(9, 3).tap("Look Over There", "Confirm", "Warden")
    assert "3 + 3 Manipulation = 6 vs Warden's passive Perception 6. Success" in gm.said
    assert not saved(gm, "Nessa").turn.follow_ups


@pytest.mark.parametrize(("face", "verdict"), [(3, "Success"), (2, "Failure")])
def test_at_a_live_table_the_verdict_comes_by_itself(table, face, verdict):
    _, nessa = table
    nessa.rolling(9, face).tap("Look Over There", "Confirm", "Warden")
    assert logged(nessa)[-1] == f"Nessa Vey: Bluff check against Warden: {verdict}."
    assert (verdict in nessa.text("tray"), "Did it work" in nessa.text("tray")) == (True, False)


@pytest.mark.parametrize(("face", "landed"), [(2, ["Goaded"]), (1, [])])
def test_a_tricks_condition_lands_only_if_its_check_succeeds(table, face, landed):
    gm, nessa = table
    nessa.rolling(9, face).tap("Goad", "Confirm", "Warden")
    assert conditions(gm, "Warden") == landed
    assert ("Warden Goaded" in nessa.text()) == bool(landed)
    assert not saved(nessa, "Nessa").turn.unassigned


def test_it_waits_for_the_gm_and_is_done_once_across_reloads_and_repeats():
    gm, dorrun = seated("avatar", "Dorrun")
    bring(gm, health=30, armor=1).signal(False)
    dorrun.rolling(9, 9).tap("Stone Shot", "Confirm", "Warden", "Accept").reload()
    assert dorrun.disabled_reason("Undo")
    gm.signal(True)
    wounds = saved(gm, "Warden").vitals.wounds
    assert wounds == AVATAR.tricks_by_id["stone-shot"].attack.damage - 1
    gm.reload().signal(False).signal(True)
    dorrun.reload()
    assert saved(gm, "Warden").vitals.wounds == wounds
    assert logged(dorrun)[-2:] == [
        "Dorrun Hale: Stone Shot against Warden: Hit.",
        "Warden: Takes damage from Dorrun Hale.",
    ]


def test_the_gm_undoes_it_in_one_tap(table):
    gm, nessa = table
    nessa.rolling(9, 9).tap("Goad", "Confirm", "Warden")
    assert (conditions(gm.tap("Undo"), "Warden"), "Goaded" in nessa.text()) == ([], False)


def test_someone_who_has_left_the_scene_is_no_target(table):
    gm, nessa = table
    nessa.signal(False).rolling(9, 9).tap("Goad", "Confirm", "Warden")
    gm.run(call(people.send_away, "avatar", saved(gm, "Warden").id))
    assert nessa.signal(True).message.endswith("They are no longer in the scene.")
    assert (conditions(gm, "Warden"), "Warden" in nessa.text()) == ([], False)


def numbers_in(data):
    if isinstance(data, dict | list):
        return {
            n for it in (data.values() if isinstance(data, dict) else data) for n in numbers_in(it)
        }
    return {abs(data)} if isinstance(data, int) else set()


@pytest.mark.parametrize("shows_rolls", [False, True])
@pytest.mark.parametrize(("campaign", "name"), [(AVATAR, "Nessa"), (TANKARDS, "Corvin")])
def test_none_of_the_persons_numbers_is_in_any_players_bytes(campaign, name, shows_rolls):
    gm, player = seated(campaign.id, name)
    gm.run(call(publishing.show_rolls, shows_rolls))
    player.heard = []
    ranks = dict.fromkeys(("perception", "detection"), 80)
    bring(gm, ranks=ranks, health=91, armor=92, concept="SECRET", notes="SECRET")
    player.tap("Warden")
    assert "%" not in player.text("dialog")
    player.tap("Stealth")
    assert logged(player)[-1].endswith("Stealth against Warden: Failure.")
    heard = [json.loads(each) for each in player.all_heard.splitlines()]
    assert not numbers_in(heard) & set(range(60, 100))
    assert "SECRET" not in player.all_heard
    assert set(player.last_state["people"][0]) == {"id", "name", "emblem"}


def test_in_tankards_the_person_rolls_and_an_abilitys_uses_are_counted_for_each_target():
    gm, corvin = seated("tankards", "Corvin")
    trip = Ability("trip", "Trip", 1, condition="prone", uses=ONCE_EACH)
    with_profile(corvin, "Corvin", abilities=(trip,))
    bring(gm).rolling(3, 4, 3, 3)  # with Detection 1
    corvin.rolling(3, 3, 3, 3).tap("Warden", "Trip")
    assert (logged(corvin)[-1], conditions(gm, "Warden")) == (
        "Corvin Quick: Trip against Warden: Failure.",
        [],
    )
    corvin.tap("Warden", "Trip")
    assert conditions(gm, "Warden") == ["Prone"]
    assert corvin.tap("Warden").disabled_reason("Trip").startswith("Used up: Trip works once")


def soothe(maren):
    return maren.rolling(9).tap("Soothe", "Confirm")


def test_at_a_live_table_healing_lands_on_a_fellow_and_is_counted():
    gm, maren, nessa = seated("avatar", "Maren", "Nessa")
    nessa.tap("Health", "7")
    soothe(maren).tap("Nessa Vey")
    assert (saved(nessa, "Nessa").vitals.wounds, saved(gm, "Nessa").vitals.wounds) == (2, 2)
    assert soothe(maren).disabled_reason("Nessa Vey").startswith("Used up")
    assert maren.disabled_reason("Me") is None


def test_a_second_use_that_was_sent_out_of_contact_is_refused():
    gm, maren, nessa = seated("avatar", "Maren", "Nessa")
    nessa.tap("Health", "11")
    soothe(soothe(maren.signal(False)).tap("Nessa Vey")).tap("Nessa Vey").signal(True)
    assert (saved(gm, "Nessa").vitals.wounds, "Used up" in maren.message) == (6, True)


def test_a_sheet_by_itself_counts_a_use_for_whoever_is_named():
    backend = MemoryBackend()
    maren = soothe(User("#/characters", backend=backend).tap("Maren"))
    maren.tap("Others").submit("Their name", "Old Pell / Jr")
    maren = soothe(User(str(maren.app.view.route), backend=backend)).tap("Others")
    assert maren.disabled_reason("Old Pell / Jr").startswith("Used up")
    assert maren.submit("Their name", " old pell / jr").message.startswith("Used up")
    assert "Soothe on Tavi" in maren.submit("Their name", "Tavi").text()


@pytest.mark.parametrize("typed", ["nessa vey", "Nessa"])
def test_a_use_on_a_typed_name_counts_for_the_character_who_comes_later(typed):
    user = soothe(User("#/characters").tap("Maren")).tap("Others").submit("Their name", typed)
    sheet = str(user.app.view.route)
    soothe(user.go("#/characters").tap("Nessa").go("#/characters").tap("Tavi").go(sheet))
    assert user.disabled_reason("Nessa Vey").startswith("Used up")
    assert user.disabled_reason("Tavi") is None
    maren, nessa = saved(user, "Maren"), saved(user, "Nessa")
    assert maren.why_used_up_on(maren.turn.unassigned[0].limited, nessa).startswith("Used up")


def test_a_use_on_a_character_counts_for_their_typed_first_name():
    user = soothe(User("#/characters").tap("Nessa").go("#/characters").tap("Maren"))
    soothe(user.tap("Nessa Vey")).tap("Others")
    assert user.submit("Their name", "Nessa").message.startswith("Used up")


@pytest.mark.parametrize(
    ("target", "name", "counts"),
    [
        ("id", "Bandit", True),
        ("id", "Bandit 2", False),
        ("id", "Banditry", False),
        ("bandit chief", "Bandit chief", False),
    ],
)
def test_whom_a_typed_name_stands_for(target, name, counts):
    count = UseCount(Sort.TRICK, "soothe", Per.REST, 1, "bandit", "Bandit")
    assert count.is_on(target, name) is counts


def test_a_sheet_by_itself_asks_whom_a_limited_attack_has_hit():
    shot = replace(AVATAR.tricks_by_id["stone-shot"], uses=ONCE_EACH)
    tricks = tuple(shot if each.id == shot.id else each for each in AVATAR.tricks)
    dorrun = User("#/characters", hosted=(replace(AVATAR, tricks=tricks),)).tap("Dorrun")
    dorrun.rolling(9, 9).tap("Stone Shot", "Confirm", "Against Dodge", "Accept", "Others")
    assert "Stone Shot on Thug" in dorrun.submit("Their name", "Thug").text()


def test_a_roll_against_a_person_keeps_their_numbers_secret_when_it_is_rolled_again():
    gm = bring(game_master("#/characters").tap("Brenna"))
    gm.rolling(3, 4, 1, 2).tap("Warden", "Stealth")
    gm.rolling(5, 4, 2, 3).tap("Roll again").run(call(preferences.share_screen, True))
    assert gm.said == "Brenna Oakhand: Stealth against Warden: Success."


def test_a_hidden_combatants_check_against_the_party_is_not_told_to_the_players():
    gm = bring(game_master("#/characters").tap("Nessa"))
    gm.go("#/combat").tap("New", "Add combatants", "Hidden", "Warden", "Close")
    gm.rolling(5).tap("Start the fight").go("#/party")
    request = asking.opener(campaigns.active(gm.app).id, "Warden's Stealth against Perception")
    gm.run(request).rolling(4).tap("Roll")
    assert gm.said.startswith("Warden: Stealth against the party. 4")
    assert gm.run(call(preferences.share_screen, True)).said == ""

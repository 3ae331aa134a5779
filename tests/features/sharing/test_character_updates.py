"""A link to a character that the device already has."""

from dataclasses import replace

import pytest

from support.campaigns import ROAD, site
from support.table import ADDRESS, NOON
from support.user import User
from tankards.app.handlers import characters
from tankards.storage.exchange import links
from tankards.storage.exchange.character_export import export_character
from tankards.storage.merging.replica import written
from tankards.storage.saves.backend import MemoryBackend


def link_from(user):
    link = user.tap("More", "Share, or send", "Copy link").platform_request().text
    user.tap("Close")
    return link.removeprefix(ADDRESS)


def nessa(user):
    return characters.last_used(user.app)


def tricks(user):
    return [each.name for each in characters.sheet_of(user.app, nessa(user)).tricks]


def listed(user):
    return [each.text for each in user.region("main").walk() if each.tag == "li"]


WITHOUT_FEAT = replace(
    ROAD, revision=4, feats=tuple(each for each in ROAD.feats if each.id != "wall-runner")
)
WITHOUT_TRICK = replace(
    ROAD,
    revision=4,
    feats=tuple(
        replace(each, grants=()) if "wallrun" in each.grants else each for each in ROAD.feats
    ),
    tricks=tuple(each for each in ROAD.tricks if each.id != "wallrun"),
)


@pytest.fixture(params=[WITHOUT_FEAT, WITHOUT_TRICK], ids=["feat", "Trick"])
def player_and_gm(request):
    """The GM opens the player's link after a revision has lost part of what it names."""
    backend, later = MemoryBackend(), site(request.param)
    link = link_from(User("#/join/road", backend=backend, hosted=site(ROAD)).tap("Nessa"))
    gm = User(link, hosted=later, clock=lambda: NOON + 60).tap("Add this character")
    return User("", backend=backend, hosted=later), gm


def test_opening_a_link_to_what_is_already_here_changes_nothing(player_and_gm):
    player, gm = player_and_gm
    before = nessa(player)
    player.go(link_from(gm)).tap("Open: you have this already")
    assert (nessa(player), list(player.app.history.done)) == (before, [])


def test_an_update_keeps_the_copies_that_the_link_lacks(player_and_gm):
    player, gm = player_and_gm
    before = tricks(player)
    player.go(link_from(gm.tap("Lower Health")))
    assert (listed(player), "does not have" in player.text()) == (["Health: 16/16 → 15/16"], False)
    assert (tricks(player.tap("Update")), nessa(player).health) == (before, 15)
    assert ("Wallrun" in before, "Wallrun" in tricks(gm)) == (True, False)


def test_an_update_lists_every_change():
    player = User("#/join/road", hosted=site(ROAD)).tap("Nessa")
    held = nessa(player)
    old, (staff, *others) = held.profile, held.profile.attacks
    new = replace(
        old,
        armor=old.armor + 2,
        initiative=old.initiative + 1,
        attacks=(replace(staff, damage="1d6"), *others),
        feats=tuple("needler" if each == "wall-runner" else each for each in old.feats),
    )
    sent = export_character(
        written(
            player.app.store.characters.replica(held.id), replace(held, profile=new), "g00000000", 0
        ),
        ROAD,
        {},
        NOON,
    )
    assert listed(player.go(f"#/open/{links.encode(sent)}")) == [
        "Armor: 1 → 3",
        "Staff: damage 1d6+2 → 1d6",
        "Initiative: 3 → 4",
        "Feats: removed Wall Runner",
        "Feats: added Needler",
        "Tricks: removed Wallrun",
        "Tricks: added Goad",
        "Conditions: added Goaded",
        "Conditions: added Seeing red",
    ]

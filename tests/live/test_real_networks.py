"""Phones that sleep, lose their saves or hold an old link, and campaigns that are large."""

from dataclasses import replace
from random import Random

import pytest

from support.live import Broker, Device, fighting, invitation, join, logged, open_table, seated
from support.photos import jpeg
from support.table import ADDRESS, AVATAR
from tankards.features.live.views.status import VACANT

LIVE = "Live · 2 here · your taps have arrived"


def topics(broker):
    return sorted(name for _, _, name in broker.retained)


def renew(gm):
    if "Make a new invitation" not in gm.text():
        gm.tap("Another campaign, or")
    return gm.tap("Make a new invitation")


def restart(broker):
    broker.stop()
    broker.start()
    broker.settle()


@pytest.mark.parametrize("reloads", [False, True])
def test_l15_a_phone_that_slept_learns_that_the_table_is_closed_and_writes_nothing(reloads):
    gm, nessa = seated("avatar", "Nessa")
    nessa.signal(False).rolling(6).tap("Stealth")
    gm.tap("Close the table")
    nessa = (nessa.reload() if reloads else nessa).signal(True)
    assert (nessa.text("live"), topics(gm.broker)) == ("The GM has closed the table.", ["state"])
    gm.tap("Open the table")
    assert (nessa.text("live"), logged(gm)) == (LIVE, [])
    assert topics(gm.tap("Close the table").broker) == []


def test_l15_it_writes_nothing_even_if_the_broker_has_lost_the_news():
    gm, nessa = seated("avatar", "Nessa")
    nessa.signal(False)
    restart(gm.tap("Close the table").broker)
    nessa.signal(True).tap("Lower Health")
    assert (nessa.text("live"), topics(gm.broker)) == (VACANT, [])


def test_l16_a_phone_rejoins_by_itself_when_the_table_is_opened_again():
    gm, nessa = seated("avatar", "Nessa")
    gm.tap("Close the table")
    nessa.tap("Lower Health")
    gm.tap("Open the table")
    assert (nessa.text("live"), gm.app.store.characters.all()[0].health) == (LIVE, 15)


def test_a_tap_outlasts_a_broker_that_restarts_while_the_gms_device_sleeps():
    gm, nessa = seated("avatar", "Nessa")
    restart(gm.signal(False).broker)
    nessa.rolling(6).tap("Stealth")
    assert logged(gm.signal(True)) == ["Nessa Vey: Stealth. 6 + 2 Stealth = 8."]


def test_l17_a_phone_that_missed_the_new_invitation_says_that_it_needs_the_link():
    gm, nessa = seated("avatar", "Nessa")
    nessa.signal(False)
    restart(renew(gm).broker)
    assert nessa.signal(True).text("live") == (
        "The table is closed, or has a new invitation. "
        "If the others are playing, ask the GM for the new link."
    )
    nessa.go(invitation(gm)).tap("Join the table")
    assert (nessa.text("live"), [it.name for it in gm.live.members]) == (LIVE, ["Nessa Vey"])


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("gm_sleeps", [False, True])
def test_l18_a_seated_player_who_opens_the_old_invitation_keeps_their_seat(gm_sleeps, restarts):
    gm, nessa = seated("avatar", "Nessa")
    old = invitation(gm)
    renew(gm)
    if restarts:
        restart(gm.broker)
    gm.signal(not gm_sleeps)
    nessa.go(old).tap("Join the table")
    gm.signal(True)
    assert nessa.text("live") == nessa.reload().text("live") == LIVE
    assert [(it.name, it.here) for it in gm.live.members] == [("Nessa Vey", True)]


def large_campaign():
    """The starter with 200 more Tricks, and five ready characters that have photos."""
    random = Random(1)

    ready = [
        replace(
            AVATAR.characters[0],
            id=f"pictured-{n}",
            name=f"Pictured {n}",
            photo=jpeg(body=random.randbytes(8900)),
        )
        for n in range(5)
    ]
    tricks = [
        replace(
            AVATAR.tricks[0],
            id=f"more-{n}",
            name=f"More {n}",
            text=random.randbytes(150).hex(),
        )
        for n in range(200)
    ]
    return replace(
        AVATAR,
        id="large",
        name="Large",
        tricks=(*AVATAR.tricks, *tricks),
        characters=(*AVATAR.characters, *ready),
    )


def test_l19_a_large_campaign_arrives_with_progress_and_is_then_cleared():
    large = large_campaign()
    gm = open_table(Broker(), "large", hosted=(AVATAR, large))
    assert "campaign" not in topics(gm.broker)
    player = Device(gm.broker, invitation(gm), patient=True).tap("Join the table")
    lines = []
    while gm.broker.queue:
        gm.broker.deliver()
        lines.append(player.text("live"))
    arriving = [it.rpartition(" ")[2] for it in dict.fromkeys(lines) if "arriving" in it]
    assert arriving == ["0%", "50%"]
    player.patient = False
    assert player.tap("Nessa").live.campaign.tricks == large.tricks
    heard = len(player.heard)
    gm.reload(), player.reload()
    assert [it for it in topics(gm.broker) if "campaign" in it] == []
    assert max(map(len, player.heard[heard:])) < 5000
    assert join(renew(gm), "Dorrun").live.campaign == player.live.campaign


def test_l20_the_gms_screen_stays_awake_while_the_table_is_open():
    gm, nessa = seated("avatar", "Nessa")
    assert (gm.reload().app.stays_awake, nessa.app.stays_awake) == (True, False)
    assert "Switch off Auto-Lock" in gm.text()
    gm.app.device = replace(gm.app.device, can_stay_awake=True)
    assert "Switch off Auto-Lock" not in gm.go("#/table").text()
    assert not gm.tap("Close the table").app.stays_awake


def test_l21_the_gms_screen_names_an_acting_player_whose_phone_is_away():
    gm, nessa = fighting("avatar", ["Nessa"], ["Bandit"], [(10,), (1,)])
    nessa.signal(False)
    assert "Nessa Vey's phone is away." in gm.text() + gm.text("bar")
    nessa.signal(True)
    assert "phone is away" not in gm.text() + gm.text("bar")


def test_l22_safari_on_an_iphone_offers_to_copy_the_invitation_for_the_installed_app():
    gm = open_table(Broker(), "avatar")
    safari = Device(gm.broker, invitation(gm))
    assert "Home Screen" not in safari.text()
    safari.app.device = replace(safari.app.device, erases_saves=True)
    copied = safari.go(invitation(gm)).tap("Copy it for the app").platform_request().text
    assert (copied, safari.live.is_on) == (ADDRESS + invitation(gm), False)
    installed = Device(gm.broker).tap("Paste an invitation")
    installed.submit(installed.controls("input", "textarea")[0].name, copied)
    assert installed.tap("Join the table").text("live") == LIVE


def test_l23_a_player_whose_saves_were_erased_asks_by_name_and_the_gm_grants_it_in_one_tap():
    gm, nessa, _ = seated("avatar", "Nessa", "Dorrun")
    lost = nessa.tap("Lower Health").signal(False).live.character
    again = join(gm)
    assert "Ask for Dorrun" not in again.text()
    again.tap("Ask for Nessa Vey")
    assert "The GM is asked to give Nessa Vey to this device" in again.text()
    assert again.app.store.characters.all() == []
    gm.go("#/roll").tap("Give Nessa Vey to Guest")
    back = again.live.character
    assert (back.id, back.health, back.profile) == (lost.id, 15, lost.profile)
    assert (again.message, "Give" in gm.text("live")) == ("The GM has handed you Nessa Vey.", False)


def test_l23_the_gm_can_put_a_request_aside_and_nothing_is_sent():
    gm, nessa = seated("avatar", "Nessa")
    nessa.signal(False)
    stranger = join(gm).tap("Ask for Nessa Vey")
    assert "Give" not in gm.tap("Not now").text("live")
    assert stranger.tap("Stop asking").app.store.characters.all() == []
    assert [it.asks_for_seat for it in gm.live.members] == [False, False]

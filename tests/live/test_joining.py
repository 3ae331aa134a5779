"""Opening a table, joining it, and what arrives with it."""

from dataclasses import replace

import pytest

from support.live import Broker, Device, invitation, join, open_table, seated
from support.table import ADDRESS, AVATAR
from support.user import User
from tankards.app.handlers import campaign_edits, campaigns, characters
from tankards.app.taps import call
from tankards.features.live.devices import gm_handlers
from tankards.live.messages import MAX_DEVICES
from tankards.model.character.edits import SetText
from tankards.model.content.campaign import SetNote
from tankards.storage.errors import TooNew, Unreadable
from tankards.storage.exchange.invitation import Invitation, read_invitation

INVITATION = Invitation("s" * 42 + "-", "_" + "k" * 42)


def write_note(gm, text):
    gm.go("#/campaign").run(call(campaign_edits.change, gm.live.table.campaign, SetNote(text)))


def test_the_invitation_is_short_and_names_the_brokers_before_anything_is_contacted():
    gm = open_table(Broker(), "avatar").tap("Copy invitation")
    link = gm.platform_request().text
    assert len(link) == len(ADDRESS) + len("#/table/") + 91
    player = Device(gm.broker, link.removeprefix(ADDRESS))
    assert "Messages pass, encrypted, through broker.example:8081." in player.text()
    assert gm.broker.transports == [gm.live.transport]


def test_the_invitation_stays_up_for_the_second_player_until_the_gm_puts_it_away():
    gm, _ = seated("avatar", "Nessa")
    assert "Your table Invitation" in gm.text()
    assert "Your table The party" in gm.tap("Everyone is here").text()
    assert gm.find("Show its code")
    assert "Your table The party" in gm.tap("Close the table", "Open the table").text()


def test_a_pasted_invitation_leads_to_joining():
    gm = open_table(Broker(), "avatar")
    player = Device(gm.broker, "#/open")
    field = player.controls("input", "textarea")[0].name
    player.submit(field, f"Come along! {ADDRESS}{invitation(gm)}. See you")
    player.tap("Join the table", "Nessa")
    assert [(each.name, each.here) for each in gm.live.members] == [("Nessa Vey", True)]


@pytest.mark.parametrize("dress", ["{}", " {} ", "{}.", "{}and words"])
def test_an_invitation_is_read_as_chats_leave_it(dress):
    assert read_invitation(dress.format(INVITATION)) == INVITATION


@pytest.mark.parametrize("text", ["", str(INVITATION)[:-1], str(INVITATION).replace("k", "K", 1)])
def test_a_cut_or_mistyped_invitation_is_refused(text):
    with pytest.raises(Unreadable, match="incomplete or damaged"):
        read_invitation(text)


def test_a_later_versions_invitation_asks_for_an_update():
    with pytest.raises(TooNew):
        read_invitation(f"3{INVITATION}")


def test_a_site_with_no_broker_has_no_table():
    user = User("#/roll")
    assert "Table" not in user.text("tabs")
    assert "has no live table" in user.go("#/table").text()


def test_a_device_rejoins_at_each_start_until_it_leaves():
    gm, nessa = seated("avatar", "Nessa")
    assert nessa.reload().text("live") == "Live · 2 here · your taps have arrived"
    nessa.go("#/table").tap("Leave the table").reload()
    assert (nessa.live.is_on, gm.live.members) == (False, ())
    assert [each.name for each in nessa.app.store.characters.all()] == ["Nessa Vey"]
    nessa.go(invitation(gm)).tap("Join the table")
    assert [each.name for each in gm.live.members] == ["Nessa Vey"]


def test_a_second_tap_on_open_or_join_changes_nothing():
    gm = Device(Broker())
    opening = gm.app.taps.get(gm.find("Open the table").attributes["data-tap"])
    first = gm.run(opening).live
    assert gm.run(opening).live is first
    player = Device(gm.broker, invitation(gm))
    joining = player.app.taps.get(player.find("Join the table").attributes["data-tap"])
    player.run(joining).run(joining)
    assert len(gm.live.members) == 1


def test_the_campaign_arrives_without_its_foes_and_so_does_each_later_revision():
    gm, nessa = seated("avatar", "Nessa")
    write_note(gm, "Bring a rope")
    copy = gm.live.table.campaign
    assert campaigns.find(nessa.app, copy) is None  # the GM is still editing
    gm.go("#/table")
    arrived = campaigns.find(nessa.app, copy)
    assert (arrived.note, arrived.revision, arrived.foes, arrived.encounters) == (
        "Bring a rope",
        1,
        (),
        (),
    )
    assert nessa.live.character.campaign == copy
    write_note(gm, "Bring two")
    gm.go("#/table")
    late = join(gm, "Dorrun")
    assert [(it.live.campaign.note, it.live.campaign.revision) for it in (nessa, late)] == [
        ("Bring two", 2)
    ] * 2


def test_a_players_own_edits_to_the_campaign_merge_with_the_gms():
    gm, nessa = seated("avatar", "Nessa")
    write_note(gm, "First")
    gm.go("#/table")
    nessa.run(call(campaign_edits.change, gm.live.table.campaign, SetNote("Mine")))
    write_note(gm, "Second")
    gm.go("#/table")
    [merged] = nessa.app.store.campaigns.all()
    [offered] = nessa.app.store.campaigns.conflicts(merged.id)
    assert {merged.note, offered.value} == {"Mine", "Second"}
    assert f"had another table note: “{offered.value}”" in nessa.go("#/campaign").text()


def test_a_device_that_has_the_foes_keeps_them_when_the_table_sends_a_revision():
    gm, nessa = seated("avatar", "Nessa")
    write_note(gm, "First")
    copy = gm.go("#/table").live.table.campaign
    link = gm.go("#/campaign").tap("Share", "Leave the foes out", "Copy link").platform_request()
    nessa.go(link.text.removeprefix(ADDRESS)).tap("Update")
    write_note(gm.tap("Close"), "Second")
    gm.go("#/table")
    arrived = campaigns.find(nessa.app, copy)
    assert (arrived.note, arrived.foes) == ("Second", AVATAR.foes)


def test_a_campaign_past_the_size_limit_is_refused_on_the_gms_device(monkeypatch):
    monkeypatch.setattr("tankards.live.wire._PIECE_BYTES", 100)
    gm = open_table(Broker(), "avatar")
    assert gm.text("live") == (
        "Avatar RPG was not sent to the players. It can be at most 4,000 bytes, packed."
    )


def test_a_character_from_another_campaign_of_the_game_can_be_brought():
    other = replace(AVATAR, id="other", name="Other")
    gm = open_table(Broker(), "avatar")
    player = Device(gm.broker, "#/join/other", hosted=(AVATAR, other)).tap("Dorrun")
    player.go(invitation(gm)).tap("Join the table", "Dorrun Hale Moves here from Other")
    assert gm.app.store.characters.all()[0].campaign == "avatar"


def test_the_device_past_the_limit_is_told_and_gets_in_when_there_is_room():
    gm = open_table(Broker(), "avatar")
    watchers = [join(gm) for _ in range(MAX_DEVICES)]
    extra = join(gm)
    assert extra.text("live") == "The table is full: it takes 16 devices besides the GM's."
    assert "The table is full, at 16 devices." in gm.text()
    watchers[0].tap("Leave the table")
    assert extra.text("live") == "Live · 17 here · your taps have arrived"


def test_the_gms_own_version_of_a_character_is_not_replaced_unasked():
    gm = Device(Broker(), "#/join/avatar").tap("Nessa")
    [own] = gm.app.store.characters.all()
    player = Device(gm.broker)
    player.app.store.characters.put(own.id, own)
    player.run(call(characters.command, own.id, SetText("notes", "Hers")))
    gm.go("#/table").tap("Open the table")
    player.go(invitation(gm)).tap("Join the table", "Nessa")
    assert gm.app.store.characters.all() == [own]
    gm.tap("Guest", "Hand over Nessa Vey")
    kept = {each.name: each.profile.notes for each in gm.app.store.characters.all()}
    assert kept == {"Nessa Vey": "Hers"}


def test_no_secret_or_key_is_in_a_backup():
    gm, nessa = seated("avatar", "Nessa")
    for device in (gm, nessa):
        text = device.go("#/saves").tap("Back up").platform_request().text
        table = device.live.table
        assert "Nessa Vey" in text
        assert [key for key in (table.secret, table.private_key, gm.live.key) if key in text] == []


def test_when_the_table_turns_to_another_campaign_the_players_pick_again_and_keep_their_own():
    gm, nessa = seated("avatar", "Nessa")
    gm.go("#/table").run(call(gm_handlers.set_campaign, "tankards"))
    assert [each.character for each in gm.live.members] == [""]
    nessa.go("#/table").tap("Brenna")
    assert [each.name for each in gm.live.members] == ["Brenna Oakhand"]
    assert len(nessa.app.store.characters.all()) == 2

import textwrap
from dataclasses import replace
from urllib.parse import quote

import pytest

from support.backends import SmallBackend
from support.campaigns import set_trick_die
from support.table import ADDRESS, AVATAR, NOON, new_app
from support.user import User
from tankards.app.handlers import characters
from tankards.app.handlers.saving.backup_reminders import DAY
from tankards.app.platform_requests import Persist, Update
from tankards.app.taps import call
from tankards.mechanics import Settings
from tankards.storage.exchange import links
from tankards.storage.saves.backend import MemoryBackend


def link_to(user):
    return user.tap("More", "Share, or send", "Copy link").platform_request().text


def dorrun():
    return User("#/characters").tap("Dorrun")


def healths(user):
    return sorted(each.health for each in user.app.store.characters.all())


def test_a_link_shows_a_preview_and_stores_nothing_until_it_is_accepted():
    gm = User(link_to(dorrun()).removeprefix(ADDRESS))
    assert "Tricks: Stone Shot, Raise Wall, Tremor, Coat of Slate" in gm.text()
    assert healths(gm) == []
    (copy,) = gm.tap("Add this character").app.store.characters.all()
    assert (copy.profile, copy.is_copy, copy.sent_at) == (AVATAR.characters[1], True, NOON)


def test_a_character_plays_by_its_own_campaign_on_a_device_that_has_never_seen_it():
    home = replace(
        AVATAR, id="ours", name="Our game", settings=Settings(trick_die=6, passive_base=10)
    )
    player = User(f"#/open/{links.encode(home)}").tap("Join this campaign", "Dorrun")
    friend = User(link_to(player).removeprefix(ADDRESS), hosted=()).tap("Add this character")
    assert friend.find("Acrobatics").name == "Acrobatics passive 10 +0"
    assert friend.rolling(6, 1).tap("Stone Shot").said == (
        "Dorrun Hale: Stone Shot. DC 3, 4 dice: rolled 6 (6, 1 exploding). DC met, 3 dice to spend."
    )


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("banana", "That is not a link of this app."),
        ("", "That is not a link of this app."),
        (f"{ADDRESS}#/open/eNqrVkrLL8pNLF", "This link is incomplete or damaged."),
    ],
)
def test_half_a_link_or_a_stray_word_gets_a_plain_message_and_changes_nothing(pasted, message):
    backend = MemoryBackend()
    user = User("#/open", backend=backend).submit("Paste a link", pasted)
    assert message in user.text()
    assert backend.texts == {}


def test_a_hosted_campaigns_link_can_be_pasted_into_the_installed_app():
    user = User("#/open").submit("Paste a link", f"Join us (<{ADDRESS}#/join/tankards>).")
    assert user.app.view.route.path == ("join", "tankards")
    assert user.app.store.preferences.campaigns == ("tankards",)


def test_a_file_from_a_newer_version_offers_to_update():
    user = User("#/open").pick_file(b'{"format":4,"kind":"sent-character","data":{}}')
    assert user.tap("Update and open").platform_request() == Update()


def test_a_link_too_long_for_a_chat_says_so_and_offers_the_file():
    user = dorrun().tap("Edit").type("Notes", " ".join(str(n * 7919 % 100_003) for n in range(900)))
    user.tap("Done", "More", "Share, or send")
    assert "cut a message at 2,000. Send the file instead." in user.text("dialog")
    file = user.tap("Download the file").platform_request()
    assert file.name == "Dorrun-Hale.json"
    assert healths(User("#/open").pick_file(file.text.encode()).tap("Add this character")) == [16]


def test_copying_everything_brings_characters_fights_and_the_log_to_the_installed_app():
    safari = User("#/characters").tap("Brenna").rolling(3, 4).tap("Melee")
    safari.go("#/combat").tap("New Tankards").go("#/saves")
    link = safari.tap("Copy everything").platform_request().text
    installed = User("#/open").submit("Paste a link", link).tap("Restore")
    for _ in range(2):  # restoring again adds nothing
        here, there = installed.app.store, safari.app.store
        assert here.characters.all() == there.characters.all()
        assert here.encounters.all() == there.encounters.all()
        assert list(here.log.newest_first()) == list(there.log.newest_first())
        installed.go("#/open").submit("Paste a link", link).tap("Restore")


def test_the_first_character_asks_for_lasting_storage_and_a_reminder_follows():
    now = NOON
    user = User("#/characters", clock=lambda: now).tap("Brenna")
    assert (user.app.platform_requests, "backup" in user.text()) == ([Persist()], False)
    now += DAY
    assert "No backup yet" in user.go("").text()
    user.tap("Back up")
    now += 13 * DAY
    assert "backup" not in user.go("").text()
    now += DAY
    assert "Last backup: " in user.go("").text()


def test_a_damaged_save_is_offered_as_a_download_and_the_rest_opens():
    backend = MemoryBackend()
    User("#/characters", backend=backend).tap("Brenna")
    backend.write("character/lost", '{"format":1,"rev')
    user = User("#/characters", backend=backend)
    assert "A saved character cannot be opened. It is damaged." in user.text()
    assert user.tap("Download it").platform_request().text == '{"format":1,"rev'
    assert healths(user) == [16]
    assert "cannot be opened" not in user.tap("Put this away").text()


def test_an_update_is_closed_while_it_would_lose_unsaved_work():
    backend = SmallBackend()
    backend.quota = 0
    app = new_app(backend=backend)
    app.device = replace(app.device, update_ready=True)
    user = User("#/characters", app).tap("Brenna")
    assert "new version" not in user.text()
    assert (
        user.go("#/characters").disabled_reason("Update")
        == "Back up first: what is not saved would be lost."
    )


def test_a_link_to_what_is_already_here_asks_nothing_and_keeps_the_fight():
    user = dorrun().tap("My turn starts")
    link = link_to(user)
    user.go("#/open").submit("Paste a link", link).tap("Open: you have this already")
    assert (healths(user), "Initiative 0" in user.text()) == ([16], True)


def test_a_character_that_nobody_could_open_is_not_sent():
    nameless = tuple(replace(each, name="") for each in AVATAR.tricks)
    user = User("#/characters", hosted=[replace(AVATAR, tricks=nameless)]).tap("Nessa", "More")
    user.press(user.find("Share, or send"))
    assert user.message.startswith("Nobody could open it until its campaign is mended: “")


@pytest.mark.parametrize(
    "mangle",
    [
        lambda link: f"**{link}**",
        lambda link: f"`{link}`",
        lambda link: "\n> ".join(textwrap.wrap(link, 72, break_on_hyphens=False)),
        lambda link: f"{link[:-9]}\u200b{link[-9:]}",
        lambda link: f"https://mail.example/url?q={quote(link, safe='')}&source=mail",
    ],
)
def test_a_link_opens_however_mail_or_a_chat_dressed_it(mangle):
    character = User("#/open").submit("Paste a link", mangle(link_to(dorrun())))
    assert healths(character.tap("Add this character")) == [16]


@pytest.mark.parametrize("dress", ["**{}**", "`{}`", "({}).", "“{}”", "{}?"])
def test_what_stands_round_a_short_link_is_not_part_of_it(dress):
    user = User("#/open").submit("Paste a link", dress.format(f"{ADDRESS}#/join/tankards"))
    assert user.app.view.route.path == ("join", "tankards")


def test_a_link_in_a_file_and_a_file_pasted_both_open():
    sender = dorrun()
    link, file = link_to(sender), sender.tap("Download the file").platform_request().text
    assert healths(User("#/open").pick_file(f"{link}\r\n".encode()).tap("Add this")) == [16]
    assert healths(User("#/open").submit("Paste a link", file).tap("Add this")) == [16]
    assert "The file is empty." in User("#/open").pick_file(b"").text()


def with_a_campaign_backed_up():
    user = User(f"#/open/{links.encode(replace(AVATAR, id='salt', name='Salt'))}")
    user.tap("Join this campaign", "Nessa").go("#/saves")
    backup = user.tap("Back up").platform_request().text.encode()
    user.run(call(set_trick_die, "salt", 6)).go("").tap("Lower Health")
    return user.go("#/open").pick_file(backup)


def restored(user):
    sheets = ((c, characters.sheet_of(user.app, c)) for c in user.app.store.characters.all())
    return sorted((c.health, s.campaign.name, s.settings.trick_die) for c, s in sheets)


def test_an_older_campaign_in_a_backup_changes_nothing():
    user = with_a_campaign_backed_up().tap("Restore")
    assert restored(user) == [(15, "Salt", 6)]
    assert [each.name for each in user.app.store.campaigns.all()] == ["Salt"]


def test_a_character_is_not_saved_into_a_campaign_that_does_not_fit():
    backend = SmallBackend()
    user = User("#/characters", backend=backend).tap("Nessa")
    backend.quota = backend.used + 500
    user.run(call(set_trick_die, "avatar", 6))
    assert [each.campaign for each in new_app(backend=backend).store.characters.all()] == ["avatar"]
    backend.quota *= 100
    user.go("#/roll")
    assert restored(User(backend=backend)) == [(16, "Avatar RPG (our table)", 6)]


def test_damaged_preferences_can_be_reset():
    backend = MemoryBackend()
    backend.write("preferences/device", "{")
    User(backend=backend).tap("Reset them", "My own dice")
    assert new_app(backend=backend).store.preferences.own_dice is True


def test_a_device_that_restores_a_backup_asks_for_lasting_storage():
    backup = dorrun().go("#/saves").tap("Back up").platform_request().text.encode()
    assert User("#/open").pick_file(backup).tap("Restore").app.platform_requests == [Persist()]


def test_a_gm_with_a_campaign_and_no_character_asks_for_lasting_storage():
    user = User("#/campaign").tap("I am the GM", "Raise Trick Die", "Raise Trick Die")
    assert user.app.platform_requests == [Persist()]


def test_a_copy_that_is_shared_again_has_the_date_of_that_sharing():
    gm = User(link_to(dorrun()).removeprefix(ADDRESS), clock=lambda: NOON + DAY)
    link = link_to(gm.tap("Add this character", "Lower Health"))
    assert links.decode(link.removeprefix(f"{ADDRESS}#/open/")).at == NOON + DAY


def test_a_json_file_with_a_stray_first_line_is_told_so():
    file = dorrun().tap("More", "Share, or send", "Download the file").platform_request().text
    user = User("#/open").pick_file(f"Here is Dorrun:\n{file}".encode())
    assert "This JSON file has stray text before the “{” on line 2." in user.text()
    assert "TOML" not in user.text()


def test_adding_a_players_character_leaves_the_gms_campaign_active():
    user = User("#/join/tankards").go("#/campaign").tap("I am the GM")
    user.go(link_to(dorrun()).removeprefix(ADDRESS)).tap("Add this character")
    assert "Dorrun Hale" in user.text()
    assert user.app.store.preferences.campaigns == ("tankards",)

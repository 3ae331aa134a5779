"""Sharing a starter's copy by a short link, and a character without its notes."""

from dataclasses import replace
from random import Random

import pytest

from freeze_bases import campaign_of
from support.campaigns import ROAD, gm, site, with_trick
from support.table import AVATAR, NOON, TANKARDS
from support.user import User
from tankards.app.handlers import campaign_edits, campaigns
from tankards.app.platform_requests import Fetch
from tankards.features.sharing.sending import offers
from tankards.mechanics.feats import Feat, Needs, Skill
from tankards.mechanics.tricks import Trick
from tankards.model.character.journal import JournalEntry
from tankards.model.content.campaign import exported, own_copy, without_foes
from tankards.model.content.lookup import Content
from tankards.site.build.bases import base_files, released_bases
from tankards.storage.exchange import links
from tankards.storage.exchange.bases import base_of, path_of

TODAYS, FIRST = base_of(AVATAR), released_bases()["avatar-86db8adfebcd"]
FILES = base_files() | {path_of(TODAYS.name): TODAYS.file_text.encode()}
LATER_SITE = (with_trick(replace(AVATAR, revision=9, note=""), "wallrun", dc=9), TANKARDS)


def sharing(original, kept=(FIRST, TODAYS), hosted=None):
    """A GM who has renamed a copy of `original`, and tapped Share."""
    user = gm("#/campaign", hosted or site())
    user.app.bases = [each.name for each in kept]
    user.app.store.campaigns.put("salt", own_copy(original, "salt", "Salt Road"))
    campaigns.activate(user.app, "salt")
    return user.go("#/campaign").tap("Share")


def answer(user, read=lambda path: FILES.get(path, b"")):
    """Answer the app's fetches as its site would, and give their paths."""
    asked = [each for each in user.app.platform_requests if isinstance(each, Fetch)]
    for each in asked:
        user.app.platform_requests.remove(each)
        user.run(each.then.given(read(each.path)))
    return [each.path for each in asked]


def copied(user, name="Copy link"):
    return user.tap(name).platform_request().text


def route_of(link):
    return link[link.index("#") :]


def decoded(link):
    return links.decode(link.partition("#/open/")[2])


def joined(player):
    return player.tap("Join this campaign").app.store.campaigns.get("salt")


def held(user):
    return exported(user.app.store.campaigns.get("salt"))


def test_a_renamed_starter_is_sent_and_opened_with_no_fetch_and_no_foes():
    sender = sharing(AVATAR)
    assert answer(sender) == []
    assert sender.tap("QR code").html["dialog"].count('class="qr"') == 1
    player = User(route_of(copied(sender)))
    assert answer(player) == []
    assert joined(player) == without_foes(held(sender))


def test_the_foes_go_along_when_the_gm_asks():
    sender = sharing(AVATAR).tap("Leave the foes out")
    assert joined(User("#/open").submit("Paste a link", copied(sender))).foes == AVATAR.foes


def test_a_link_opens_whole_after_the_starter_has_changed():
    sender = sharing(AVATAR)
    player = User(route_of(copied(sender)), hosted=LATER_SITE)
    assert "Fetching the starter" in player.text()
    assert answer(player) == [path_of(TODAYS.name)]
    assert joined(player) == without_foes(held(sender))


def test_a_copy_of_the_first_released_starter_gets_a_short_link_too():
    sender = sharing(campaign_of(FIRST))
    assert "Making the link shorter" in sender.text("dialog")
    assert answer(sender) == [path_of(FIRST.name)]
    link = copied(sender)
    assert (decoded(link).base, len(link) < 250) == (FIRST.name, True)
    player = User("#/open").submit("Paste a link", f"Join us: {link} on Friday")
    answer(player)
    assert joined(player) == without_foes(held(sender))


def test_with_no_signal_the_gm_gets_a_longer_link_that_opens():
    sender = sharing(campaign_of(FIRST))
    answer(sender, lambda _: None)
    assert joined(User(route_of(copied(sender)))) == without_foes(held(sender))


def test_a_base_that_arrives_late_reopens_no_dialog_and_finishes_one_that_was_left():
    closed = sharing(campaign_of(FIRST)).tap("Close")
    answer(closed)
    assert closed.text("dialog") == ""
    left = sharing(campaign_of(FIRST)).go("#/roll")
    answer(left)
    assert decoded(copied(left.go("#/campaign"))).base == FIRST.name


@pytest.mark.parametrize("hosted", [site(with_trick(ROAD, "wallrun", dc=9)), LATER_SITE])
def test_a_gms_own_hosted_campaign_or_edited_starter_is_never_a_base(hosted):
    sender = sharing(hosted[0], kept=[TODAYS], hosted=hosted)
    answer(sender)
    link = copied(sender)
    assert decoded(link).base == TODAYS.name
    assert joined(User(route_of(link))) == without_foes(held(sender))


def test_a_site_that_keeps_no_base_sends_the_whole_campaign():
    sender = sharing(AVATAR, kept=[])
    assert decoded(copied(sender)).campaign == without_foes(held(sender))


@pytest.mark.parametrize("file", [b"", b"<!doctype html>", FILES[path_of(FIRST.name)]], ids=len)
def test_a_site_that_lacks_the_base_says_so_and_takes_the_file(file):
    sender = sharing(AVATAR)
    player = User(route_of(copied(sender)), hosted=LATER_SITE)
    answer(player, lambda _: file)
    assert "does not have that version of the starter. Ask for the campaign's file" in player.text()
    player.pick_file(copied(sender, "Download the file").encode())
    assert joined(player) == without_foes(held(sender))


def test_a_player_with_no_signal_can_try_again():
    player = User(route_of(copied(sharing(AVATAR))), hosted=LATER_SITE)
    answer(player, lambda _: None)
    assert "could not be fetched. Try again when you have a signal" in player.text()
    answer(player.tap("Try again"))
    assert joined(player).name == "Salt Road"


NOISE = Random(1).randbytes(900).hex()


def with_profile(user, **changes):
    [character] = user.app.store.characters.all()
    edited = replace(character, profile=replace(character.profile, **changes))
    user.app.store.characters.put(character.id, edited)
    return user.go(f"#/characters/{character.id}")


def sharing_dorrun(**changes):
    return with_profile(User("#/join/avatar").tap("Dorrun"), **changes).tap(
        "More", "Share, or send"
    )


def test_a_character_too_long_for_a_qr_code_is_offered_without_its_notes():
    sender = sharing_dorrun(notes=NOISE)
    assert 'class="qr"' in sender.tap("QR code without the notes").html["dialog"]
    assert decoded(copied(sender)).character.profile.notes == NOISE
    receiver = User(route_of(copied(sender, "Copy it without the notes")))
    assert "It was sent without its notes and journal." in receiver.text()
    [arrived] = receiver.tap("Add this").app.store.characters.all()
    assert (arrived.profile.name, arrived.profile.notes) == ("Dorrun Hale", "")


def test_an_update_without_notes_keeps_those_on_the_device():
    user = sharing_dorrun(notes=NOISE, gear="A rope")
    gm = User(route_of(copied(user))).tap("Add this")
    link = copied(with_profile(user.tap("Close"), gear="").tap("More", "Share"), "Copy it without")
    [kept] = gm.go(route_of(link)).tap("Update").app.store.characters.all()
    assert (kept.profile.gear, kept.profile.notes) == ("", NOISE)


def test_the_journal_is_left_out_and_kept_like_the_notes():
    user, journal = User("#/join/avatar").tap("Dorrun"), (JournalEntry("first", NOON, NOISE),)
    [character] = user.app.store.characters.all()
    user.app.store.characters.put(character.id, replace(character, journal=journal))
    link = copied(
        with_profile(user, gear="A rope").tap("More", "Share, or send"), "Copy it without"
    )
    assert decoded(link).character.journal == ()
    gm = User(route_of(link)).tap("Add this")
    back = copied(with_profile(gm, gear="A rope and a key").tap("More", "Share, or send"))
    user.tap("Close").go(route_of(back)).tap("Update")
    assert user.app.store.characters.get(character.id).journal == journal


def test_the_dialog_says_when_leaving_the_notes_out_is_not_enough_or_not_needed():
    assert "even without its notes" in sharing_dorrun(notes="Tall", gear=NOISE).text("dialog")
    assert "notes" not in sharing_dorrun(notes="Tall").text("dialog")


def test_a_character_with_a_home_made_skill_three_feats_and_a_trick_fits_a_qr_code():
    shot = AVATAR.tricks_by_id["stone-shot"]
    trick = Trick("blast", "Sand Blast", "sand", 3, attack=shot.attack, upgrades=shot.upgrades[:2])
    feats = (
        Feat("blaster", "Sand Blaster", skill="sand", grants=("blast",)),
        Feat("walker", "Dune Walker", skill="sand", needs=Needs(feats=("blaster",))),
        Feat("storm", "Sandstorm", skill="sand", needs=Needs(feats=("walker",))),
    )
    own = Content(skills=(Skill("sand", "Sandbending", "Bending"),), feats=feats, tricks=(trick,))
    user = gm("#/join/avatar", site()).tap("Nessa")
    ours = campaign_edits.save(
        user.app, replace(AVATAR, **lists_of(AVATAR.joined(own))), "Add sand"
    )
    ranks = {**AVATAR.characters[0].ranks, "sand": 3}
    made = {"concept": "", "gear": "", "feats": tuple(each.id for each in feats)}
    with_profile(user, level=3, ranks=ranks, **made)
    link = offers.of_character(user.app, *user.app.store.characters.all()).qr_link
    assert 0 < len(link) <= links.QR_LENGTH
    [arrived] = User(route_of(link)).tap("Add this").app.store.characters.all()
    assert (arrived.outline.skills, arrived.cached_content.tricks) == (ours.skills, (trick,))


def lists_of(content):
    return {"skills": content.skills, "feats": content.feats, "tricks": content.tricks}

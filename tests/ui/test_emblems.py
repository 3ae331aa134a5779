"""Emblems, photos, elements, Health bars and the moment at which dice may move."""

import json
from base64 import b64encode
from dataclasses import replace

import pytest

from support.photos import PHOTO, jpeg
from support.round_trip import read_export
from support.table import AVATAR
from support.user import User
from tankards.app.handlers import profiles
from tankards.app.taps import call
from tankards.features.backups import gathering
from tankards.features.sharing.sending import offers
from tankards.mechanics.feats import Element, Skill, element_of
from tankards.model.basics.emblems import Emblem, Sign, photo_id, why_not_photo
from tankards.model.content.profile import Profile, without_photo
from tankards.shell import rendering
from tankards.storage.errors import Unreadable
from tankards.storage.exchange import links
from tankards.storage.exchange.campaign_file import read_file, write_file
from tankards.storage.exchange.exports import to_json
from tankards.storage.saves.backend import MemoryBackend
from tankards.ui.widgets.emblems import health_bar

REFERENCE = f'href="#photo-{photo_id(PHOTO)}"'
NOT_A_JPEG = "A photo must be a whole JPEG, in Base64."


def pick_photo(user, photo):
    field = user.tap("Emblem").find("Use a photo", "input")
    return user.run(user.app.taps.get(field.attributes["data-photo"]).given(photo))


def brenna_with_a_photo(**options):
    user = User("#/characters", **options).tap("Brenna", "Edit")
    return pick_photo(user, PHOTO).tap("Close", "Done")


def only_character(user):
    (character,) = user.app.store.characters.all()
    return character


def copies_stored(backend):
    return sum(backend.read(key).count(PHOTO) for key in backend.names())


@pytest.mark.parametrize(
    ("photo", "reason"),
    [
        ("", None),
        (PHOTO, None),
        (photo_id(PHOTO), None),
        (jpeg(width=129), "A photo can be at most 128 by 128 pixels."),
        (jpeg(height=0), "A photo can be at most 128 by 128 pixels."),
        (jpeg(body=b"x" * 9000), "A photo can be at most 12,000 characters long."),
        (jpeg(end=b""), NOT_A_JPEG),
        (b64encode(b"\xff\xd8 no segments at all \xff\xd9").decode(), NOT_A_JPEG),
        (b64encode(b"<svg xmlns='http://www.w3.org/2000/svg'/>").decode(), NOT_A_JPEG),
        (f'{PHOTO}" class="', NOT_A_JPEG),
        ("https://example.com/me.jpg", NOT_A_JPEG),
        ("火", NOT_A_JPEG),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_photo_is_a_small_whole_jpeg_or_the_id_of_one(photo, reason):
    assert why_not_photo(photo) == reason


def test_a_profile_without_its_photo_keeps_the_photos_id():
    bare = without_photo(Profile("a", "Ada", photo=PHOTO))
    assert (bare.photo, len(bare.photo)) == (photo_id(PHOTO), 8)
    assert without_photo(bare) is bare


def test_a_sign_is_picked_in_the_editor_and_goes_with_each_roll():
    user = User("#/characters").tap("Brenna", "Edit", "Emblem", "Tankard", "Done")
    user.rolling(1, 2, 3, 4).tap("Melee")
    assert only_character(user).profile.emblem is Sign.TANKARD
    user.tap("Break Point?", "9").tap("Roll again")
    assert [each.emblem for each in user.app.store.log.newest_first()] == [Emblem(Sign.TANKARD)] * 3
    assert all("#icon-beer" in user.html[region] for region in ("main", "tray", "log"))


def test_with_no_sign_the_initials_stand_in():
    user = User("#/characters").tap("Brenna", "Edit", "Emblem", "Initials", "Done")
    assert 'data-initials="BO"' in user.html["main"]


def test_a_file_that_is_no_picture_is_refused_and_the_photo_stays():
    user = pick_photo(brenna_with_a_photo().tap("Edit"), "")
    assert user.message == "That file is not a picture that this browser can read. Try a JPEG."
    assert only_character(user).profile.photo == PHOTO
    assert only_character(user.tap("Remove the photo")).profile.photo == ""


def test_rolls_and_a_fight_show_a_photo_that_is_stored_and_drawn_once():
    backend = MemoryBackend()
    user = (
        brenna_with_a_photo(backend=backend).rolling(*[2, 3] * 4).tap(*["Melee"] * 3).go("#/combat")
    )
    user.tap("New Tankards", "Add combatants", "Brenna", "Close", "Start", "Roll for them")
    user.tap("Next turn").app.saved_undo.save()
    assert REFERENCE in user.html["main"]
    assert REFERENCE in user.html["log"]
    assert "".join(user.html.values()).count(PHOTO) == 1
    assert copies_stored(backend) == 1


def test_ten_copies_of_a_foe_share_the_photo_in_their_campaign():
    backend = MemoryBackend()
    user = User("#/combat", backend=backend).tap("New Avatar")
    user.run(call(profiles.use_photo, profiles.InCampaign("avatar", "bandit", foe=True), PHOTO))
    user.tap("Add combatants", "I am the GM", *["Raise How many"] * 9, "Bandit", "Close")
    user.rolling(*[5] * 10).tap("Start the fight").app.saved_undo.save()
    order = user.html["main"].partition("<ol")[2]
    assert (order.count(REFERENCE), user.html["photos"].count(PHOTO)) == (10, 1)
    assert copies_stored(backend) == 1


def test_files_and_backups_keep_a_photo_and_links_leave_it_out():
    user = brenna_with_a_photo()
    offer, backup = (
        offers.of_character(user.app, only_character(user)),
        gathering.everything(user.app),
    )
    assert read_export(offer.file.text.encode()).character.profile.photo == PHOTO
    assert read_export(to_json(backup).encode()).characters[0].profile.photo == PHOTO
    assert links.decode(offer.link.rpartition("/")[2]).character.profile.photo == photo_id(PHOTO)
    assert links.decode(links.encode(backup)).characters[0].profile.photo == photo_id(PHOTO)

    campaign = replace(AVATAR, foes=tuple(replace(each, photo=PHOTO) for each in AVATAR.foes))
    assert read_file(write_file(campaign).encode()) == campaign
    assert {each.photo for each in links.decode(links.encode(campaign)).foes} == {photo_id(PHOTO)}


def test_a_character_that_goes_to_the_gm_by_link_comes_back_to_its_photo():
    def link_from(user):
        return "#" + offers.of_character(user.app, only_character(user)).link.partition("#")[2]

    player = brenna_with_a_photo()
    gm = User(link_from(player)).tap("Add")
    assert gm.html["photos"] == ""
    gm.tap("Raise Character Tokens")
    profile = only_character(player.go(link_from(gm)).tap("Update")).profile
    assert (profile.tokens, profile.photo) == (4, PHOTO)


def test_a_file_with_an_outsize_photo_is_refused():
    user = brenna_with_a_photo()
    data = json.loads(to_json(gathering.everything(user.app)))
    data["data"]["characters"][0]["profile"]["photo"] = jpeg(4000, 4000)
    with pytest.raises(Unreadable, match="A photo can be at most 128 by"):
        read_export(json.dumps(data).encode())


def test_a_subskill_has_its_parents_element_unless_it_has_its_own():
    skills = {
        "a": Skill("a", "Firebending", element=Element.WATER),
        "b": Skill("b", "B", parent="a"),
        "c": Skill("c", "C", parent="a", element=Element.AIR),
    }
    found = [element_of(each, skills) for each in ("a", "b", "c", "gone")]
    assert found == [Element.WATER, Element.WATER, Element.AIR, Element.NONE]


def test_a_trick_carries_the_sign_and_colour_of_its_skills_element():
    trick = User("#/characters").tap("Dorrun").find("Stone Shot")
    drawn = [value for each in trick.walk() for value in each.attributes.values()]
    assert {"element-sign element-earth", "#icon-mountain"} <= set(drawn)


@pytest.mark.parametrize(
    ("health", "full", "width", "css_class"),
    [
        (16, 16, 100, "health-bar"),
        (20, 16, 100, "health-bar"),
        (8, 16, 50, "health-bar hurt"),
        (1, 999, 3, "health-bar low"),
        (-4, 16, 0, "health-bar low"),
        (0, 0, 0, "health-bar low"),
    ],
)
def test_the_health_bar_shows_the_share_that_is_left(health, full, width, css_class):
    assert f'class="{css_class}"' in health_bar(health, full)
    assert f'width="{width}%"' in health_bar(health, full)


def test_a_foe_whose_numbers_are_hidden_keeps_its_emblem_and_has_no_bar():
    user = User("#/combat").tap("New Avatar", "Add combatants", "I am the GM", "Bandit", "Close")
    assert "health-bar" in user.rolling(5).tap("Start the fight").html["main"]
    user.app.store.preferences = replace(user.app.store.preferences, shared_screen=True)
    html = user.go(str(user.app.view.route)).html["main"]
    assert ("#icon-coins" in html, "health-bar" in html) == (True, False)


def test_the_page_takes_the_look_of_the_game_in_play():
    user = User("#/characters").tap("Brenna")
    assert "game-tankards" in rendering.render(user.app).body_class
    assert "game-avatar" in rendering.render(user.go("#/join/avatar").tap("Dorrun").app).body_class


def test_dice_may_move_only_after_the_tap_that_rolled_them():
    def moves(user):
        return "just-rolled" in rendering.render(user.app).body_class

    user = User("#/characters").tap("Brenna").rolling(1, 2, 3, 4)
    sheet = str(user.app.view.route)
    assert moves(user.tap("Melee"))
    assert not moves(user.tap("Break Point?", "9"))
    assert moves(user.tap("Roll again"))
    assert not moves(user.go("#/rules").go(sheet))
    user.go("#/join/avatar").tap("Nessa").rolling(9)
    assert moves(user.tap("Wallrun"))
    assert not moves(user.tap("Buy 5 ft more along"))
    assert not moves(user.tap("Confirm"))


def test_an_explosion_gets_a_badge():
    user = User().rolling(5, 6, 6, 3)
    assert "Explodes" not in user.submit("Dice expression", "1d6!").html["tray"]
    assert 'data-words="2 explosions!"' in user.submit("Dice expression", "1d6!").html["tray"]


def test_the_last_result_keeps_still_while_own_dice_are_asked_for():
    user = User("#/characters").tap("Brenna", "My own dice", "Melee", "2", "3")
    assert user.app.just_rolled
    assert not user.tap("Melee", "2").app.just_rolled

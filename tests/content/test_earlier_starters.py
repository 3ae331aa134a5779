"""Players and copies that were on an earlier revision of a starter."""

from dataclasses import replace
from pathlib import Path

import pytest

from support.campaigns import ROAD, gm, with_trick
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.app.handlers import campaigns
from tankards.features.characters.sheet.campaign_changes import changes
from tankards.mechanics.limited_uses import Uses
from tankards.mechanics.tricks import PlainText
from tankards.model.authoring.paths import SKILLS, TRICKS
from tankards.model.authoring.removal import removed
from tankards.model.authoring.starter_additions import additions, with_additions
from tankards.model.character.state import new_character
from tankards.model.content.campaign import News, own_copy
from tankards.model.content.sheet import Sheet
from tankards.model.validation import campaign_problems
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_file import read_file, write_file

FORMAT_1 = Path(__file__).parents[1] / "storage" / "frozen" / "1"
OLD_COPY = replace(
    own_copy(AVATAR, "ours", "Ours"),
    feats=tuple(each for each in AVATAR.feats if each.skill != "melee"),
    tricks=with_trick(AVATAR, "gust", dc=7).tricks[:-3],
    foes=AVATAR.foes[:4],
    encounters=(),
)


def told(then, now, character=1):
    hero = new_character("hero", then.characters[character], then)
    return changes(Sheet(hero.profile, hero.cached_content, now), hero.outline)


def test_a_format_1_player_is_told_what_is_new_until_they_have_read_it():
    user = User("#/open").pick_file((FORMAT_1 / "backup.json").read_bytes()).tap("Restore")
    user.tap("Other campaigns", "Brenna Oakhand Changes for you")
    assert TANKARDS.news[0].text in user.text()
    assert "What changed for you" not in user.tap("Got it").text()


def test_news_is_told_only_of_the_revisions_that_a_sheet_has_missed():
    news = tuple(News(revision, f"Of {revision}.") for revision in (3, 4, 5, 6))
    assert told(ROAD, replace(ROAD, revision=5, news=news)) == ["Of 4.", "Of 5."]


def test_a_copy_does_not_repeat_its_starters_news():
    copy = own_copy(AVATAR, "ours", "Ours")
    assert told(copy, replace(copy, revision=2)) == []


def test_blank_news_is_refused():
    with pytest.raises(Unreadable, match="news entry 1, text"):
        read_file(write_file(replace(ROAD, news=(News(2, ""),))).encode())


def test_words_that_became_a_condition_are_not_told_as_removed():
    then = with_trick(ROAD, "tremor", effects=(PlainText("knocked prone"),))
    assert told(then, ROAD) == ["Tremor, effects: added the condition Prone"]


def test_the_gm_of_a_copy_is_offered_what_it_lacks_and_keeps_their_own_changes():
    user = gm("#/roll", (AVATAR, TANKARDS))
    user.app.store.campaigns.put("ours", OLD_COPY)
    user.go("#/campaign").tap("Ours")
    assert "lacks: 6 feats, 3 Tricks, 10 foes, 3 sample encounters." in user.text()
    assert "More in the starter" not in user.tap("See them", "Add them all").text()
    after = campaigns.find(user.app, "ours")
    assert (len(after.feats), after.tricks_by_id["gust"].dc) == (len(AVATAR.feats), 7)
    assert campaign_problems(after) == []
    assert "More in the starter" in user.tap("Undo").text()


@pytest.mark.parametrize("skill", ["melee", "firebending"])
def test_a_skill_that_the_table_removed_stays_out_with_its_feats(skill):
    copy = removed(own_copy(AVATAR, "ours", "Ours"), SKILLS.item(skill))
    assert additions(copy, AVATAR) == {}
    assert campaign_problems(with_additions(replace(copy, foes=(), encounters=()), AVATAR)) == []


def test_a_new_trick_fits_a_copy_without_a_skill_that_its_upgrade_names():
    copy = removed(own_copy(AVATAR, "ours", "Ours"), SKILLS.item("dodge"))
    after = with_additions(removed(copy, TRICKS.item("gust")), AVATAR)
    assert ("gust" in after.tricks_by_id, campaign_problems(after)) == (True, [])


def test_a_format_2_player_gets_the_limits_and_is_told():
    user = User("#/open").pick_file((FORMAT_1.with_name("2") / "backup.json").read_bytes())
    text = user.tap("Restore", "Brenna Oakhand").text()
    assert TANKARDS.news[-1].text in text
    assert "Wounds tended +1d6 Health Once between fights" in text


def test_the_gm_of_an_earlier_copy_is_offered_the_limits_but_keeps_their_own():
    ours = with_trick(own_copy(AVATAR, "ours", "Ours"), "soothe", uses=None, dc=5)
    user = gm("#/roll", (AVATAR, TANKARDS))
    user.app.store.campaigns.put("ours", with_trick(ours, "kindly-rain", uses=Uses(3)))
    assert "lacks: 1 limit on uses." in user.go("#/campaign").tap("Ours", "See them").text()
    assert "Soothe, once for each target between rests" in user.text()
    tricks = campaigns.find(user.tap("Add them all").app, "ours").tricks_by_id
    assert tricks["soothe"] == replace(AVATAR.tricks_by_id["soothe"], dc=5)
    assert tricks["kindly-rain"].uses == Uses(3)

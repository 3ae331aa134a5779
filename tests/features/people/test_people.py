"""The GM's people: bringing them in, their numbers, and their rolls."""

import pytest

from support.campaigns import gm
from tankards.app.handlers import campaigns, characters, preferences
from tankards.app.handlers.people import MAX_IN_SCENE
from tankards.app.handlers.scenes import people_in
from tankards.app.taps import call
from tankards.features.people import people, picker


def game_master(campaign="avatar"):
    return gm("#/characters").run(call(campaigns.activate, campaign))


def bring(user, name):
    return user.run(picker.opener(campaigns.active(user.app).id)).tap(name)


def there(user):
    return [each.name for each in people_in(user.app, campaigns.active(user.app).id)]


def test_a_sample_that_is_brought_in_is_saved_and_comes_before_the_samples():
    user = bring(game_master(), "Bandit")
    first, *samples = people.listed(user.app, campaigns.active(user.app))
    assert (first.name, first.foe, characters.own(user.app)) == ("Bandit", True, [first])
    assert [each.id for each in samples] == [each.id for each in campaigns.active(user.app).foes]
    assert there(bring(user, "Bandit")) == ["Bandit", "Bandit 2"]
    assert (there(user.tap("Undo", "Undo")), characters.own(user.app)) == ([], [])


@pytest.mark.parametrize("campaign", ["avatar", "tankards"])
def test_a_person_is_made_from_a_name(campaign):
    user = game_master(campaign).run(picker.opener(campaign))
    assert user.submit("Someone new", " ").message == "Type a name first."
    assert there(user.submit("Someone new", " Old Pell ")) == ["Old Pell"]
    assert characters.characters_of(user.app, campaigns.active(user.app)) == []


def test_a_sample_shows_every_passive_value_and_rolls_without_being_saved():
    user = game_master().run(people.opener("avatar", "bandit"))
    assert user.text("dialog").count("passive") == len(campaigns.active(user.app).skills)
    assert user.find("Stealth").text == "Stealth passive 7 +2"
    assert user.rolling(4).tap("Stealth").said == "Bandit: Stealth. 4 + 2 Stealth = 6."
    assert characters.own(user.app) == []


def test_a_shared_screen_shows_none_of_their_numbers():
    user = bring(game_master(), "Bandit").run(call(preferences.share_screen, True))
    user.run(people.opener("avatar", "bandit"))
    assert not any(map(str.isdigit, user.text("dialog")))
    assert user.rolling(4).tap("Stealth").said == "Bandit: Stealth: Hidden."


def test_a_condition_stays_on_a_person_and_follows_them_into_a_fight_on_either_side():
    user = bring(game_master(), "Bandit").run(people.opener("avatar", "bandit"))
    user.tap("Add a condition", "Prone").run(people.opener("avatar", "bandit"))
    user.tap("Leave the scene").go("#/combat").tap("New Avatar", "Add combatants", "Bandit")
    user.tap("Close")
    (who,) = user.app.store.encounters.all()[0].combatants
    assert (who.foe, [each.condition.name for each in who.vitals.conditions]) == (True, ["Prone"])
    (ally,) = user.tap("Details of Bandit", "Foe").app.store.encounters.all()[0].combatants
    assert (ally.foe, ally.vitals) == (False, who.vitals)


def test_a_scene_has_a_limit_and_a_deleted_person_leaves_it():
    user = game_master()
    for _ in range(MAX_IN_SCENE):
        bring(user, "Bandit")
    user.run(picker.opener("avatar")).press(user.find("Bandit"))
    assert user.message == "A scene holds at most 12 people. Send someone away first."
    user.run(call(characters.delete, characters.own(user.app)[0].id))
    assert len(there(bring(user, "Bandit"))) == MAX_IN_SCENE

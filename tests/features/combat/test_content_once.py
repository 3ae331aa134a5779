"""A fight keeps one copy of each Trick, however many of its combatants use it."""

from dataclasses import replace

from support.table import AVATAR
from support.user import User
from tankards.features.combat.fight import fight_of
from tankards.model.content.campaign import Campaign
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet

NOWHERE = Campaign(id="gone", name="Gone", game=AVATAR.game)


def fighting(change=lambda character: character):
    """Give a GM whose saved Nessa has started a fight beside a saved Dorrun."""
    user = User("#/join/avatar").tap("Dorrun").go("#/join/avatar").tap("Nessa")
    saved = user.app.store.characters
    nessa = change(next(each for each in saved.all() if each.name == "Nessa Vey"))
    saved.put(nessa.id, nessa)
    user.go("#/combat").tap("New Avatar", "Add combatants", "Dorrun", "Nessa")
    user.tap("Close") if user.html["dialog"] else None
    user.tap("Start the fight")
    return user, nessa, fight_of(user.app, user.app.view.route.part(1)).encounter


def test_a_started_fight_stores_each_of_the_partys_tricks_once():
    user, nessa, fight = fighting()
    text = user.app.store.backend.read(f"encounter/{fight.id}")
    assert text.count('"name":"Wallrun"') == 1
    assert {each.cached_content for each in fight.combatants} == {Content()}
    without_campaign = Sheet(nessa.profile, fight.content_of(fight.played_by(nessa.id)), NOWHERE)
    assert without_campaign.tricks == nessa.cached_content.tricks


def test_a_trick_that_the_campaign_lacks_stays_with_its_character_alone():
    own = replace(AVATAR.tricks[0], id="own", name="Her own")

    def taught(nessa):
        profile = replace(nessa.profile, tricks=(own.id,))
        copies = nessa.cached_content.joined(Content(tricks=(own,)))
        return replace(nessa, profile=profile, cached_content=copies)

    _, nessa, fight = fighting(taught)
    assert fight.played_by(nessa.id).cached_content == Content(tricks=(own,))
    assert own not in fight.cached_content.tricks

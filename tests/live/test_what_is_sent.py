"""Each way out of a device, with a marked secret that is in no byte that the wrong party gets."""

from dataclasses import replace

import pytest

from support.copies import accept, backup_of, link_from, write_journal
from support.live import Device, combatant, fighting, invitation, logged, seated
from support.television import Television
from tankards.app.handlers import campaigns, characters, people, preferences, scenes
from tankards.app.handlers.rolling import aiming
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.live.devices import gm_sheets, handlers
from tankards.features.sharing.sending import offers
from tankards.mechanics.conditions import given_by
from tankards.mechanics.position import Square
from tankards.model import steps
from tankards.model.character.edits import SetNumber
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import AddCondition
from tankards.storage.exchange import links
from tankards.storage.exchange.exports import to_json

MARK = "mark7x"


def give(device, *given):
    return device.run(call(encounters.command, device.live.table.fight, *given))


@pytest.fixture
def avatar():
    """A fight in which it is Dorrun's turn."""
    return fighting("avatar", ["Dorrun", "Nessa"], ["Bandit"], [(10,), (4,), (1,)])


def test_a_map_that_is_switched_off_is_sent_to_nobody(avatar):
    gm, _, nessa = avatar
    television, lair = Television(gm), Square(4, 2)
    give(gm, commands.MarkSquares((lair,), MARK), commands.MoveTo(combatant(gm, "Bandit").id, lair))
    for heard in (nessa.all_heard, "".join(television.settle().heard)):
        assert (MARK in heard, '"column"' in heard) == (False, False)
    give(gm, commands.SetOption("mapped", True))
    assert nessa.find("row 3, column 5").name == f"row 3, column 5, {MARK}, Bandit"


@pytest.mark.parametrize("leaves", [False, True])
def test_a_foes_condition_holds_no_trace_of_a_giver_who_was_never_seen(avatar, leaves):
    gm, _, nessa = avatar
    bandit = combatant(gm, "Bandit")
    witch = replace(bandit, id=MARK, profile=replace(bandit.profile, name="Witch"), hidden=True)
    give(gm.rolling(1), commands.Join((witch,)), commands.Mark(bandit.id, "hidden", True))
    gift = given_by(gm.app.hosted["avatar"].conditions[0], witch.id, witch.name)
    give(gm, commands.ChangeVitals(bandit.id, AddCondition(gift)), *[commands.Leave(MARK)] * leaves)
    give(gm, commands.Mark(bandit.id, "hidden", False))
    assert gift.condition.name in nessa.text()
    assert ("Witch" in nessa.all_heard, MARK in nessa.all_heard) == (False, False)


def test_a_persons_condition_does_not_name_who_gave_it():
    gm, nessa = seated("avatar", "Nessa")
    campaign = campaigns.active(gm.app)
    gm.run(call(lambda app: people.bring_in_new(app, campaign, campaign.foes[0])))
    [person] = scenes.people_in(gm.app, campaign.id)
    gift = given_by(campaign.conditions[0], MARK, MARK)
    gm.run(call(characters.command, person.id, AddCondition(gift)))
    assert [it.condition for it in nessa.live.state.people[0].conditions] == [gift.condition]
    assert MARK not in nessa.all_heard


def test_a_foe_that_spends_a_token_does_not_tell_how_many_it_has():
    gm, brenna = fighting("tankards", ["Brenna"], ["Cutthroat"], [(1, 2), (6, 6)])
    foe = combatant(gm, "Cutthroat")
    give(gm, commands.EditProfile(foe.id, SetNumber("tokens", 78)))
    swing = steps.StandardRoll(attack=foe.profile.attacks[0].id, token=True)
    give(
        gm.rolling(3, 3, 4), commands.RollAttack(foe.id, combatant(gm, "Brenna Oakhand").id, swing)
    )
    assert "Cutthroat: Spends a Character Token, and has 77 left." in logged(gm)
    assert "Cutthroat: Spends a Character Token." in logged(brenna)
    assert "77 left" not in brenna.all_heard


def test_a_shared_screen_does_not_show_a_players_secret_check(avatar):
    gm, dorrun, _ = avatar
    gm.run(call(preferences.share_screen, True))
    dorrun.run(call(handlers.roll_for_gm, True)).go(f"#/characters/{dorrun.live.table.character}")
    dorrun.rolling(6).tap("Earthbending").go("#/table")
    assert dorrun.find("Accept")
    for route in ("#/party", f"#/combat/{gm.live.table.fight}"):
        shown = "".join(gm.go(route).html.values())
        assert ("on Earthbending" in shown, "3 Earthbending" in shown) == (False, False)
    gm.run(call(preferences.share_screen, False))
    assert "Concentrating on Earthbending, best 9" in gm.text()


def test_a_copy_of_someone_elses_character_does_not_fetch_their_journal():
    gm, nessa = seated("avatar", "Nessa")
    friend = accept(Device(gm.broker, link_from(nessa)))
    character = write_journal(nessa, MARK).live.table.character
    nessa.run(call(handlers.leave))
    friend.go(invitation(gm)).tap("Join the table").run(call(handlers.play_as, character))
    assert [(it.character, it.asks_for_seat) for it in gm.live.members] == [("", True)]
    assert MARK not in friend.all_heard

    nessa.go(invitation(gm)).tap("Join the table").run(call(handlers.play_as, character))
    assert gm.live.seat(nessa.live.key).character == character
    gm.run(call(lambda _: gm_sheets.hand_over(gm.live, friend.live.key, character)))
    assert [each.text for each in friend.live.character.journal] == [MARK]


def test_a_person_is_in_no_link_or_file_of_the_campaign_or_of_a_character_that_met_them():
    gm, nessa = seated("avatar", "Nessa")
    campaign = campaigns.active(gm.app)
    stranger = replace(campaign.foes[0], name="Stranger", concept=MARK, notes=MARK, gear=MARK)
    gm.run(call(lambda app: people.bring_in_new(app, campaign, stranger)))
    [person] = scenes.people_in(gm.app, campaign.id)
    own = nessa.live.table.character
    nessa.rolling(9).run(call(aiming.roll_skill, own, person.id, "perception", "stealth"))
    assert logged(nessa)[-1] == "Nessa Vey: Stealth against Stranger: Success."
    character = offers.of_character(gm.app, characters.required(gm.app, own))
    sent = to_json(links.decode(character.link.partition("#/open/")[2]))
    files = character.file.text + offers.of_campaign(gm.app, campaign, False).file.text
    assert "Nessa Vey" in sent
    assert MARK not in sent + files + nessa.all_heard + backup_of(nessa).decode()

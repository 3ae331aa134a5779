"""An evening's recap, on the GM's devices and on the players'."""

from dataclasses import replace

import pytest

from support.backends import MemoryArchive
from support.linking import OwnDevice, link
from support.live import Broker, Device, fighting, join, seated
from support.sessions import (
    FRIDAY,
    NEXT_FRIDAY,
    archive,
    at,
    fell,
    give,
    named,
    recap,
    roll,
    write,
)
from tankards.app.handlers import campaign_edits, campaigns, characters, people, preferences, scenes
from tankards.app.handlers.campaign_log import this_evening
from tankards.app.taps import call
from tankards.features.live.devices import gm_handlers
from tankards.features.sessions import recaps
from tankards.features.showing import handlers as showing
from tankards.model.encounter import commands
from tankards.model.rolls.events import LevelGiven
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted
from tankards.model.scenes.handout import Handout
from tankards.model.turn.vitals_commands import Heal, TakeDamage
from tankards.ui.wording.undo_names import name_of

WON = "Nessa Vey fought Bandit. After one round Bandit went down."


def alone(**options):
    """A GM whose device has Nessa, and no table open."""
    gm = Device(Broker(), "#/join/avatar", **options).tap("Nessa").go("#/run").tap("Avatar")
    return at(FRIDAY, 20, gm)


def start_a_fight(gm, *players):
    party = ["Add everyone", "Add combatants"] if players else ["Add combatants", "Nessa"]
    gm.go("#/combat").tap("New Avatar", *party, "Bandit", "Close")
    gm.type("Encounter name", "The mayor's ambush")
    if not players:
        return give(gm, commands.StartRound())
    gm.tap("Start the fight")
    for each in players:
        each.go("#/table").tap("Roll initiative")
    return gm


def win_a_fight(gm, *players):
    return give(fell(start_a_fight(gm, *players), "Bandit"), commands.EndFight())


def at_table():
    gm, nessa = seated("avatar", "Nessa")
    at(FRIDAY, 20, gm, nessa)
    return gm, nessa


def gives(gm, loot, name):
    return gm.go("#/party").tap("Give…").type("Coins and things", loot).tap(name, "Give it")


def copied(device, label="Copy for a chat"):
    return device.tap(label).platform_request().text


def test_a_recap_tells_a_fight_on_one_device_without_what_was_undone():
    gm = fell(start_a_fight(alone()), "Nessa").tap("Undo")
    give(fell(gm, "Bandit"), commands.EndFight())
    assert recap(gm) == [[WON]]
    gm.tap("Undo")
    assert recap(gm) == [["Nessa Vey fought Bandit. With Bandit down, the fight was not over yet."]]
    assert recap(gm.tap("Redo")) == [[WON]]


def test_a_fall_is_told_once_in_a_fight_and_also_outside_one():
    gm = fell(start_a_fight(alone()), "Nessa")
    nessa = named(gm, "Nessa")
    give(gm, commands.ChangeVitals(nessa.id, Heal(2)), commands.EndFight())
    at(FRIDAY, 21, gm).run(call(characters.command, nessa.character, TakeDamage(2)))
    assert recap(gm) == [
        [
            (
                "Nessa Vey fought Bandit. Nessa Vey fell, but got back up. "
                "After one round it ended, with no foe down."
            ),
            "Nessa Vey fell, with no Health left.",
        ]
    ]


def test_a_fight_in_tankards_reaches_the_players():
    foe = Device(Broker()).app.hosted["tankards"].foes[0].name
    gm, brenna = fighting("tankards", ["Brenna"], [foe], [(3, 4), (2, 3)])
    give(fell(gm, foe), commands.EndFight())
    evening = next(gm.app.store.log.recent()).evening
    assert recap(brenna, evening) == [
        [f"Brenna Oakhand fought {foe}. After one round {foe} went down."]
    ]


def test_the_copy_is_the_players_part_and_users_text_stays_text():
    gm = write(win_a_fight(alone()), players="*Bo_b* @everyone\n# won", private="A [secret]")
    players = (
        f"**{campaigns.active(gm.app).name}: Friday 6 March 2026**\n\n"
        f"\\*Bo\\_b\\* @\N{ZERO WIDTH SPACE}everyone\n\\# won\n\n{WON}"
    )
    assert copied(gm) == players
    whole = copied(gm, "Copy with your secrets")
    assert "(The mayor's ambush)" in whole
    assert whole.endswith("**For the GM only**\n\nA \\[secret]")


def test_a_shared_screen_shows_only_the_players_part():
    gm = write(win_a_fight(alone()), players="Well done.", private="The mayor did it.")
    assert recap(gm) == [["Well done.", WON], ["The mayor did it."]]
    assert recap(gm.run(call(preferences.share_screen, True))) == [["Well done.", WON]]
    assert "mayor" not in gm.html["main"]


def test_nothing_hidden_private_or_rehearsed_is_in_a_players_bytes():
    gm = at(FRIDAY, 15, alone())
    start_a_fight(gm)
    rehearsed = named(gm, "Bandit")
    ogre = replace(rehearsed, id="o", profile=replace(rehearsed.profile, name="Ogre"))
    give(gm, commands.Join((ogre,)), commands.EndFight())
    gm.app.store.characters.put(named(gm, "Nessa").character, None)
    nessa = join(gm.go("#/table").tap("Open the table"), "Nessa")
    start_a_fight(at(FRIDAY, 20, gm, nessa), nessa)
    witch = replace(ogre, id="w", profile=replace(ogre.profile, name="Witch"), hidden=True)
    give(gm, commands.Join((witch,)))
    give(fell(gm, "Witch", "Bandit"), commands.EndFight())
    write(gm, players="Well done.", private="The butler did it.")
    assert recap(nessa) == [["Well done.", WON]]
    for secret in ("Witch", "Ogre", "mayor", "butler"):
        assert secret in copied(gm, "Copy with your secrets")
        assert secret not in nessa.all_heard + str(nessa.backend.texts)


def test_an_evening_with_no_table_is_sent_only_once_the_gm_says_so():
    gm = win_a_fight(alone())
    dorrun = join(at(NEXT_FRIDAY, 20, gm).go("#/table").tap("Open the table"), "Dorrun")
    assert "Bandit" not in dorrun.all_heard
    gm.go(f"#/sessions/{FRIDAY}").tap("Send it at the live table")
    assert recap(dorrun) == [[WON]]


def test_what_happened_on_a_foes_sheet_stays_untold_once_that_is_deleted():
    gm = win_a_fight(alone())
    campaign = campaigns.active(gm.app)
    gm.run(
        call(lambda app: people.bring_in_new(app, campaign, replace(campaign.foes[0], name="Ogre")))
    )
    [ogre] = scenes.people_in(gm.app, campaign.id)
    gm.run(call(characters.command, ogre.id, TakeDamage(99)))
    gm.app.store.characters.put(ogre.id, None)
    dorrun = join(at(NEXT_FRIDAY, 20, gm).go("#/table").tap("Open the table"), "Dorrun")
    gm.go(f"#/sessions/{FRIDAY}").tap("Send it at the live table")
    assert "Ogre fell" in copied(gm, "Copy with your secrets")
    assert (recap(dorrun), "Ogre" in dorrun.all_heard) == ([[WON]], False)


def test_words_go_once_they_are_done_and_can_be_taken_back():
    gm, nessa = at_table()
    win_a_fight(gm, nessa).go(f"#/sessions/{FRIDAY}").tap("Write").type("For the players", "Oops")
    assert "Oops" not in nessa.all_heard
    gm.type("For the players", "Well done.").tap("Done")
    assert recap(nessa) == [["Well done.", WON]]
    gm.tap("Write", "Nessa Vey fought").type("For the players", "").tap("Done")
    assert (recap(nessa), recap(gm)[0][0][:16]) == ([], "Nessa Vey fought")


def test_a_phone_that_slept_gets_the_recap_with_the_gms_date(zone):
    gm, nessa = at_table()
    start_a_fight(gm, nessa)
    nessa.signal(False)
    give(fell(gm, "Bandit"), commands.EndFight()).go("#/table").tap("Show my rolls")
    roll(gm, *map(str, range(41)))
    zone("NZST-12")
    assert recap(nessa.signal(True)) == [[WON]]
    assert "Friday 6 March" in nessa.go("#/table").tap("Sessions").text()


@pytest.mark.parametrize("is_late", [False, True])
def test_next_weeks_newcomer_gets_and_keeps_a_recap_from_the_archive(is_late):
    kept = MemoryArchive()
    gm = at(FRIDAY, 20, Device(Broker(), "#/join/avatar", archive=kept))
    nessa = join(gm.go("#/table").tap("Open the table"), "Nessa")
    win_a_fight(gm, nessa).run(call(gm_handlers.close_table))
    write(at(FRIDAY, 40, gm), players="Well done.")
    for n in range(450):
        gm.app.save_in_log([LogEntry(str(n), int(gm.app.clock()), "", "", Noted("A roll."))])
    archive(gm)
    kept.late = is_late
    at(NEXT_FRIDAY, 20, gm.reload()).go("#/table").tap("Open the table")
    dorrun = join(gm, "Dorrun")
    kept.answer()
    gm.go("#/table").run(call(gm_handlers.close_table))
    assert recap(dorrun.reload()) == [["Well done.", WON]]
    assert copied(dorrun).endswith(f"Well done.\n\n{WON}")


def test_recaps_follow_a_starter_into_its_copy_for_everyone():
    gm, nessa = at_table()
    write(win_a_fight(gm, nessa), players="Well done.")
    at(NEXT_FRIDAY, 20, gm, nessa)
    gm.run(call(campaign_edits.save, replace(campaigns.active(gm.app), note="Ours"), "Edit"))
    assert campaigns.active(nessa.app).based_on == "avatar"
    assert recap(gm) == recap(nessa) == [["Well done.", WON]]


def test_linked_devices_agree_on_the_evening_and_merge_the_words(zone):
    broker = Broker()
    phone, laptop = (OwnDevice(broker, "#/run", name=each).tap("Avatar") for each in "AB")
    link(phone, laptop)
    roll(at(FRIDAY, 23, phone, laptop), "owl")
    laptop.signal(False)
    write(phone, players="The mill burned.")
    zone("NZST-12")
    write(at(FRIDAY, 40, laptop), private="The mayor did it.").signal(True)
    for each in (phone, laptop):
        assert recap(each) == [["The mill burned."], ["The mayor did it."]]
        assert ("owl" in each.text(), "Keep both" in each.text()) == (True, False)
    laptop.signal(False)
    write(phone, players="One.")
    write(at(FRIDAY, 41, laptop), players="Two.").signal(True)
    assert recap(phone.go(f"#/sessions/{FRIDAY}").tap("Keep both"))[0] == ["Two.", "One."]


def test_a_trial_at_an_open_table_with_no_players_is_not_sent():
    gm = win_a_fight(alone().go("#/table").tap("Open the table")).run(call(gm_handlers.close_table))
    dorrun = join(at(FRIDAY, 21, gm).go("#/table").tap("Open the table"), "Dorrun")
    write(gm, players="Well done.")
    assert recap(dorrun) == [["Well done."]]
    assert "Bandit" not in dorrun.all_heard


def test_a_ticked_passage_does_not_take_later_secrets_along():
    def give_a_level(who):
        gm.app.recorder.note(who, "Is given level 2.", LevelGiven(2))
        gm.app.commit("Give a level")

    gm, nessa = at_table()
    give_a_level("Hob")
    gm.go(f"#/sessions/{FRIDAY}").tap("Write", "Hob earned", "Done")
    give_a_level("The Witch")
    assert recap(gm) == [["Hob earned level 2."], ["The Witch earned level 2."]]
    assert recap(nessa) == [["Hob earned level 2."]]


def test_what_was_shown_given_and_handed_on_is_told_unless_it_was_undone():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    at(FRIDAY, 20, gm, nessa, dorrun)
    for handout in ({"title": "The mill", "text": "It burns."}, {"text": "Come alone."}):
        gm.run(call(showing.show, Handout("", "avatar", **handout), None))
    gm.go("#/table").tap("Take it down")
    gives(gm, "a cursed flute", "Nessa").tap("Undo")
    gives(gm, "40 coins, a key", "Nessa")
    nessa.tap("a key", "Hand to Dorrun")
    assert recap(dorrun) == [
        [
            "The party saw “The mill” and “Come alone.”",
            "Nessa Vey got 40 coins and a key. Nessa Vey handed Dorrun Hale a key.",
        ]
    ]


def test_the_fall_of_a_monster_that_the_gm_made_is_kept_from_the_players():
    gm = alone().go("#/join/tankards").tap("Foes and monsters", "New monster")
    gm.type("Name", "Grib").tap("Done")
    (grib,) = (each for each in characters.own(gm.app) if each.name == "Grib")
    gm.run(call(characters.command, grib.id, TakeDamage(grib.health)))
    made = recaps.recap_of(gm.app, gm.app.hosted["tankards"], this_evening(gm.app))
    assert (made.whole_story, made.players_story) == ("Grib fell, with no Health left.", "")
    gm.run(call(preferences.share_screen, True))
    assert "→" not in name_of(gm.app, gm.app.next_undo())

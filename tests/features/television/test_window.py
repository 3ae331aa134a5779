"""The television as a second window of the GM's device."""

import pytest

from support.live import Broker, Device, fighting, join, logged, open_table
from support.television import Television, moments, part
from support.user import User
from tankards.app.handlers import characters, people, scenes
from tankards.app.handlers.rolling import rolls
from tankards.app.platform_requests import OpenWindow
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.showing import handlers as showing
from tankards.features.television.feed import ANSWER_SECONDS
from tankards.features.television.window import OTHER_VERSION, WAITING
from tankards.model.encounter import commands
from tankards.model.scenes.handout import Handout

LETTER = Handout("", "avatar", text="Come alone.")


@pytest.fixture
def gm():
    """A GM with no live table, and Nessa in the party."""
    gm = User("#/run").tap("Avatar")
    nessa = next(it for it in gm.app.hosted["avatar"].characters if it.name == "Nessa Vey")
    return gm.run(call(characters.take_ready, "avatar", nessa.id)).go("#/table")


def roll(user, face):
    return user.rolling(face).run(call(rolls.roll_expression, "d20"))


def give(gm, command):
    return gm.run(call(encounters.command, gm.app.fight_in_view, command))


def prepare(gm, *foes):
    gm.go("#/combat").tap("New Avatar", "Add combatants", "Nessa Vey", *foes, "Close")
    return gm.app.store.encounters.get(gm.app.fight_in_view).combatants


def test_the_gms_home_opens_the_window_and_closes_it(gm):
    assert gm.tap("Open the television").platform_request() == OpenWindow("#/television")
    television = Television(gm)
    assert part(television, "party") == "Nessa Vey 16/16"
    assert gm.text("live") == "Television · your rolls are secret"
    gm.tap("Close the television")
    assert television.settle().window.is_to_close
    assert (gm.text("live"), gm.app.television) == ("", None)


def test_it_has_no_frame_and_writes_nothing(gm):
    saves = dict(gm.app.store.storage.texts)
    television = Television(gm)
    assert [name for name, html in television.html.items() if html] == ["main"]
    assert gm.app.store.storage.texts == saves


def test_the_gms_rolls_are_secret_until_shown_and_the_switch_never_widens_an_old_one(gm):
    television = Television(gm)
    roll(gm, 17)
    assert part(television, "latest") == ""
    gm.tap("Show my rolls")
    assert '"log"' not in "".join(television.heard)
    roll(gm, 4)
    assert part(television, "latest") == "4 The GM: 1d20 4"
    roll(gm.tap("Show my rolls"), 9)
    assert part(television, "latest") == "4 The GM: 1d20 4"
    gm.tap("Show this roll to the table")
    assert part(television, "latest") == "9 The GM: 1d20 9"
    gm.tap("Undo")
    assert part(television, "latest") == "4 The GM: 1d20 4"


def test_a_roll_on_a_partys_sheet_follows_the_switch_too(gm):
    television = Television(gm)
    gm.go(f"#/characters/{gm.app.store.characters.all()[0].id}")
    gm.rolling(6).tap("Stealth")
    assert part(television, "latest") == ""


def test_a_handout_goes_to_the_window_and_leaves_the_gms_screen_alone(gm):
    television = Television(gm)
    gm.run(call(showing.show, LETTER))
    assert part(television, "centre") == "Come alone."
    assert gm.text().startswith("Your table")
    gm.tap("Take it down")
    assert "Come alone." not in television.text()

    gm.run(call(showing.show, Handout("", "tankards", text="Of another campaign.")))
    assert part(television, "centre") == "Of another campaign."
    television.close()
    assert gm.run(call(showing.show, LETTER)).text() == "On the table Come alone. Take it down"


def test_only_shown_tracks_and_the_names_of_people_are_sent(gm):
    television = Television(gm)
    gm.run(call(scenes.add_track, "avatar", "The gap", 6, True))
    gm.run(call(scenes.add_track, "avatar", "The traitor's plan", 4))
    gm.run(call(people.bring_in, "avatar", "bandit"))
    assert (part(television, "centre"), part(television, "side")) == ("Bandit", "The gap 0 of 6")
    assert "traitor" not in "".join(television.heard)
    assert "Club" not in "".join(television.heard)


def test_of_a_fight_it_gets_nothing_prepared_hidden_or_counted(gm):
    television = Television(gm)
    _, bandit, lurker = prepare(gm, "Bandit", "Bandit")
    give(gm, commands.Mark(lurker.id, "hidden", True))
    give(gm, commands.SetNotes("They flee at dawn."))
    assert "Bandit" not in "".join(television.heard)
    give(gm.rolling(9, 5, 1), commands.StartRound())
    assert part(television, "side") == f"12 Nessa Vey 16/16 6 {bandit.name} Unhurt"
    for secret in (lurker.id, "dawn", "Club"):
        assert secret not in "".join(television.heard)
    give(gm, commands.EndFight())
    assert (part(television, "party"), part(television, "latest")) == ("Nessa Vey 16/16", "")


def test_a_reloaded_tab_carries_on_and_nothing_is_played_again(gm):
    television = Television(gm)
    roll(gm.tap("Show my rolls"), 4)
    before = moments(television)
    gm = television.reloaded(gm)
    assert gm.text("live") == "Television · your rolls are shown"
    assert (part(television, "latest"), moments(television)) == ("4 The GM: 1d20 4", before)
    assert moments(Television(gm)) == {}


def test_it_says_when_no_tab_feeds_it(gm):
    television = Television(gm)
    television.tabs.clear()
    television.tell("gone")
    assert WAITING in television.text()
    television.tell('update  tab\n{"state": {"game": "chess"}}')
    assert OTHER_VERSION in television.text()


def test_a_window_that_has_died_without_a_word_is_given_up(gm):
    Television(gm)
    gm.tap("Show my rolls")  # whose update it never answers
    later = gm.app.clock() + ANSWER_SECONDS + 1
    gm.app.clock = lambda: later
    assert gm.go("#/table").find("Open the television")


def test_two_tabs_share_the_switch_and_the_log(gm):
    other = User("#/roll", backend=gm.app.store.storage)
    television = Television(gm, other)
    roll(gm.tap("Show my rolls"), 4)
    television.settle()
    other.go("#/roll").tap("Show my rolls")
    assert part(television, "latest") == "4 The GM: 1d20 4"
    roll(gm, 9)
    assert part(television, "latest") == "4 The GM: 1d20 4"


def test_at_a_live_table_it_shows_just_what_a_watching_device_does():
    gm, nessa = fighting("avatar", ["Nessa"], ["Bandit"], [(9,), (1,)])
    tab = gm.app.store.live_tab
    watching, television = join(gm).tap("Just watch"), Television(gm)
    nessa.rolling(7, 3).tap("Staff", "Bandit")
    gm.tap("Dodge").run(call(showing.show, LETTER))
    assert "Hit" in part(television, "latest")
    for name in ("heading", "centre", "latest"):
        assert part(television, name) == part(watching, name)
    assert (gm.app.store.live_tab, watching.app.stays_awake) == (tab, True)


def test_a_tab_that_is_not_at_the_live_table_sends_nothing():
    gm = open_table(Broker(), "avatar").tap("Show my rolls")
    nessa, other = join(gm, "Nessa"), User("#/roll", backend=gm.backend)
    television = Television(gm, other)
    roll(other, 17)
    nessa.go("#/roll").tap("Roll for the GM's eyes only")
    roll(nessa, 3)
    assert len(logged(nessa)) == 1
    assert (part(television, "latest"), part(television, "party")) == ("", "Nessa Vey 16/16")


def test_the_switch_stays_as_it_is_when_a_live_table_opens_and_closes():
    gm = Device(Broker(), "#/run").tap("Avatar").go("#/table")
    Television(gm)
    gm.tap("Show my rolls", "Open the table")
    assert gm.live.table.shows_rolls
    gm.tap("Show my rolls", "Close the table")
    assert gm.text("live") == "Television · your rolls are secret"

"""Sleeping phones, lost brokers, strangers and other versions."""

import zlib
from dataclasses import replace

import pytest

from freeze_format import MESSAGES
from support.copies import Clock
from support.live import (
    Broker,
    Device,
    combatant,
    fighting,
    invitation,
    join,
    logged,
    open_table,
    seated,
)
from support.stored_fields import stored_fields
from tankards.app.handlers import campaigns, people, scenes
from tankards.app.handlers.rolling import aiming
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.live import messages, wire
from tankards.live.messages import NumberedTap, Outbox, SentTap, TableState, moment_of
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import TakeDamage


@pytest.fixture
def table():
    """Nessa acts at 12, then a Bandit at 6, then Dorrun at 3."""
    return fighting("avatar", ["Nessa", "Dorrun"], ["Bandit"], [(9,), (1,), (5,)])


def aim(gm, nessa):
    """Leave Nessa's attack waiting for its roll, which her own dice let her put off."""
    nessa.tap("My own dice", "Staff", "Bandit")
    gm.tap("Dodge")
    nessa.tap("Close", "My own dice")


def send(player, *given, text=None):
    """Send a tap that the player's app would not make, and give the GM's reason to refuse it."""
    live = player.live
    live.queue(SentTap("forged", moment_of(live.prediction.seen, live.combatant), given))
    if text:
        live.table = replace(live.table, taps=(NumberedTap(live.table.taps_made, text),))
    return player.go("#/table").message.removeprefix("Your last tap did not count. ")


def test_l1_a_phone_that_slept_and_reloaded_has_its_seat_and_the_present_state(table):
    gm, nessa, _ = table
    nessa.tap("End turn").signal(False)
    gm.tap("Attack", "Nessa", "Play it here").rolling(9, 4).tap("Dodge", "Apply", "Next turn")
    nessa.has_signal = True
    nessa.reload()
    assert [each.name for each in gm.live.members] == ["Nessa Vey", "Dorrun Hale"]
    assert nessa.text().startswith("Dorrun Hale acts")
    assert (nessa.live.character.health, nessa.html["tray"]) == (13, "")


def test_l2_what_waited_for_the_gms_device_is_applied_once(table):
    gm, nessa, dorrun = table
    aim(gm, nessa)
    gm.signal(False)
    nessa.rolling(7, 3).tap("Roll")
    dorrun.rolling(5).tap("Sheet", "Perception")
    assert nessa.text("live") == "The GM's device is away. 1 tap to send."
    assert dorrun.said == "Dorrun Hale: Perception. 5 + 2 Perception = 7."
    gm.has_signal = True
    gm.reload().reload()
    nessa.reload()
    assert combatant(gm, "Bandit").health == 3
    assert logged(nessa).count("Dorrun Hale: Perception. 5 + 2 Perception = 7.") == 1


def test_l3_with_no_broker_play_goes_on_called_out(table):
    gm, nessa, _ = table
    nessa.rolling(7).tap("Other actions", "Buildup", "Melee")
    gm.broker.stop()
    gm.broker.settle()
    assert all(each.text("live").startswith("No broker can be reached") for each in table)
    gm.tap("Call it out")
    nessa.tap("Call it out instead").rolling(4).tap("Staff")
    assert nessa.said == "Nessa Vey: Staff. 4 + 3 Melee + 2 Buildup = 9."
    assert combatant(gm, "Nessa Vey").turn.buildup == 2


@pytest.mark.parametrize("live_again", [False, True])
def test_l4_what_the_gm_entered_by_voice_counts_once_and_the_sender_is_told(table, live_again):
    gm, nessa, _ = table
    nessa.signal(False).tap("Health of Nessa Vey", "Other damage", "3")
    gm.tap("Call it out", "Health of Nessa Vey", "Other damage", "3")
    if live_again:
        gm.tap("12 Nessa Vey", "Live", "Close")
    nessa.signal(True)
    assert nessa.message == "Your last tap did not count. The GM has acted for Nessa Vey since."
    assert (combatant(gm, "Nessa Vey").health, nessa.live.character.health) == (13, 13)


def test_l4_a_tap_from_a_turn_that_is_over_is_refused(table):
    gm, nessa, dorrun = table
    dorrun.signal(False).rolling(9).tap("Defense check", "Block")
    nessa.tap("End turn")
    assert dorrun.signal(True).message == "Your last tap did not count. That turn is over."
    assert combatant(gm, "Dorrun Hale").turn.defense is None


def test_l5_an_undone_hit_stays_undone_on_every_screen(table):
    gm, nessa, dorrun = table
    aim(gm, nessa)
    before = logged(dorrun)
    nessa.rolling(7, 3).tap("Roll")
    gm.tap("Undo").reload()
    nessa.reload()
    assert combatant(gm, "Bandit").health == 8
    assert logged(nessa) == logged(dorrun) == before
    assert "Bandit Next Unhurt" in dorrun.text()
    assert nessa.find("Roll at +3")


def test_l6_a_command_for_someone_else_or_for_the_gm_is_refused(table):
    gm, _, dorrun = table
    before, bandit = gm.live.encounter, combatant(gm, "Bandit").id
    assert (
        send(dorrun, commands.NextTurn()) == "Only the GM or the player of Nessa Vey can do that."
    )
    harm = commands.ChangeVitals(bandit, TakeDamage(9))
    assert send(dorrun, harm) == "Only the GM or the player of Bandit can do that."
    assert "must be one of" in send(dorrun, text='{"id":"x","commands":[{"kind":"end-fight"}]}')
    assert send(dorrun, text="{") == "It is damaged or cut short. Ask for it again."
    assert gm.live.encounter is before


def test_l6_a_players_own_state_of_the_table_or_of_anothers_character_is_ignored(table):
    gm, nessa, dorrun = table
    forged = wire.pack(TableState(), wire.MAX_REVISION)
    for listener in (gm.live, nessa.live):
        listener.received(dorrun.live.key, messages.STATE, forged, False)
    hers = nessa.live.character
    dorrun.app.store.characters.put(hers.id, replace(hers, profile=replace(hers.profile, health=1)))
    dorrun.live.table = replace(dorrun.live.table, character=hers.id)
    dorrun.go("#/table")
    assert nessa.text().startswith("Your turn")
    assert combatant(gm, "Nessa Vey").health == 16


def test_l7_a_foe_leaves_the_gms_device_as_a_name_an_emblem_and_a_count(table):
    gm, nessa, _ = table
    gm.rolling(1).tap("Add combatants", "Hidden", "Quarry Tyrant", "Close", "Encounter menu")
    gm.type("Private notes", "He flees").tap("Close")
    bandit = nessa.last_state["fight"]["encounter"]["combatants"][-1]
    assert bandit == {
        "id": combatant(gm, "Bandit").id,
        "profile": {"id": "", "name": "Bandit", "health": 0, "emblem": "coins"},
        "turn": {"fighting": True, "count": 6},
    }
    assert [word for word in ("Tyrant", "He flees") if word in nessa.all_heard] == []


@pytest.mark.parametrize(
    "body",
    [
        b"junk",
        zlib.compress(b"[]"),
        zlib.compress(b'{"fight":{"encounter":{"combatants":[7]}}}'),
        zlib.compress(b'{"log":[{"id":"x"}],"taps":3}'),
        zlib.compress(b"[" * 100_000),
        zlib.compress(b" " * 20_000_000),
        bytes(100_000),
    ],
    ids=range(7),
)
def test_l8_junk_is_dropped_and_play_goes_on(table, body):
    gm, nessa, _ = table
    junk = wire.pack(Outbox(), wire.MAX_REVISION)[:10] + body
    for topic in (messages.OUTBOX, messages.SHEET):
        gm.live.received(nessa.live.key, topic, junk, True)
    for topic in (messages.STATE, messages.CAMPAIGN, messages.PRIVATE + nessa.live.key):
        nessa.live.received(gm.live.key, topic, junk, True)
    assert nessa.tap("End turn").text().startswith("Bandit acts")


def test_l8_old_messages_played_again_change_nothing_even_after_a_reload(table):
    gm, nessa, _ = table
    old = dict(gm.broker.retained)
    nessa.tap("End turn").reload()
    gm.reload()
    for topic, message in old.items():
        gm.broker.publish(topic, message)
    assert nessa.go("#/table").text().startswith("Bandit acts")


def test_l8_a_number_out_of_range_is_refused_as_in_an_import(table):
    gm, nessa, _ = table
    check = commands.Act(combatant(gm, "Nessa Vey").id, steps.FreeCheck("melee", to_meet=10**15))
    gm.rolling(5)
    assert send(nessa, check).startswith("target:")
    assert "Melee" not in " ".join(logged(gm))


def test_l9_the_newer_tab_is_the_gm_and_the_other_says_so(table):
    gm, nessa, _ = table
    second = Device(gm.broker, backend=gm.backend)
    assert gm.go("#/table").text("live") == "The table is open in another tab. Use this tab"
    nessa.tap("End turn")
    assert second.live.encounter.acting.name == "Bandit"
    gm.app.store.refresh()
    gm.tap("Use this tab")
    assert "open in another tab" in second.go("#/table").text()
    assert gm.live.encounter.acting.name == "Bandit"


def test_l10_the_older_version_is_told_to_update_and_reads_nothing(table, monkeypatch):
    gm, nessa, _ = table
    with monkeypatch.context() as later:
        later.setattr(wire, "VERSION", wire.VERSION + 1)
        state, outbox = (
            wire.pack(each, wire.MAX_REVISION) for each in (TableState(), Outbox(left=True))
        )
    nessa.live.received(gm.live.key, messages.STATE, state, False)
    gm.live.received(nessa.live.key, messages.OUTBOX, outbox, True)
    for each in (gm, nessa):
        assert "newer version of the app. Update this one" in each.go("#/table").text("live")
    assert (nessa.live.state, len(gm.live.members)) == (None, 2)


def test_l10_what_a_message_holds_changes_only_with_the_version():
    frozen = MESSAGES
    assert sorted(stored_fields(messages.Message)) == frozen.read_text().splitlines(), (
        "Raise wire.VERSION if this one is released, and run `make freeze ARGS=--fields-only`."
    )


def test_l11_the_gm_hands_a_seat_to_a_new_phone(table):
    gm, old, _ = table
    old.tap("Health of Nessa Vey", "Other damage", "3")
    new = join(gm)
    gm.go("#/table").tap("Guest", "Hand over Nessa Vey")
    assert (new.live.character.health, new.live.character.is_copy) == (13, False)
    new.tap("End turn")
    assert gm.live.encounter.acting.name == "Bandit"
    assert (old.live.combatant, old.live.character.name) == (None, "Nessa Vey")


def test_l11_a_removed_device_reads_nothing_new_and_a_sleeping_one_follows():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    leaked = invitation(gm)
    nessa.signal(False)
    gm.tap("Device of Dorrun Hale", "Remove this device")
    heard = len(dorrun.heard)
    nessa.signal(True).rolling(6).tap("Stealth")
    assert logged(gm) == ["Nessa Vey: Stealth. 6 + 2 Stealth = 8."]
    assert len(dorrun.heard) == heard
    stranger = Device(gm.broker, leaked).tap("Join the table")
    for each in (dorrun, stranger):
        assert each.text("live") == "This invitation no longer works. Ask the GM for the new one."
    assert [each.name for each in gm.live.members] == ["Nessa Vey"]


def test_l12_a_closed_table_leaves_nothing_and_opens_again_with_the_same_invitation():
    gm, nessa = seated("avatar", "Nessa")
    first = invitation(gm)
    gm.tap("Close the table")
    assert (gm.broker.retained, nessa.text("live")) == ({}, "The GM has closed the table.")
    nessa.reload().tap("Lower Health").rolling(6).tap("Stealth")
    assert gm.broker.retained == {}
    gm.reload().tap("Open the table")
    assert invitation(gm) == first
    assert (gm.app.store.characters.all()[0].health, logged(gm)) == (15, [])


def test_a_deleted_encounter_frees_the_players_sheets(table):
    gm, nessa, _ = table
    gm.run(call(encounters.delete, gm.live.table.fight))
    assert (nessa.live.prediction, nessa.live.character.turn.fighting) == (None, False)


@pytest.mark.parametrize(("hours", "arrived"), [(11, 1), (13, 0)])
def test_a_roll_that_found_no_broker_is_not_sent_to_the_next_evening(hours, arrived):
    clock = Clock()
    gm = open_table(Broker(), "avatar", clock=clock)
    nessa = join(gm, "Nessa", clock=clock)
    nessa.signal(False).rolling(7).tap("Stealth")
    clock.later(hours * 3600)
    nessa.reload().signal(True)
    assert (len(logged(gm)), len(logged(nessa)), nessa.live.table.taps) == (arrived, 1, ())
    assert ("never reached the GM" in nessa.text("toast")) == (not arrived)


def test_a_tap_that_waits_since_format_2_has_no_time_and_is_kept():
    gm, nessa = seated("avatar", "Nessa")
    nessa.signal(False).rolling(7).tap("Stealth")
    nessa.live.table = replace(nessa.live.table, tapped_at=0)
    nessa.signal(True)
    assert len(logged(gm)) == 1


def test_a_tap_in_a_fight_waits_for_as_long_as_the_fight_does():
    gm, nessa = fighting("avatar", ["Nessa"], ["Bandit"], [(10,), (1,)])
    nessa.signal(False).tap("End turn")
    nessa.live.table = replace(nessa.live.table, tapped_at=1)
    nessa.signal(True)
    assert gm.live.encounter.acting.name == "Bandit"


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_move_at_a_person_that_found_no_broker_is_judged_next_week(is_closed):
    clock = Clock()
    gm = open_table(Broker(), "avatar", clock=clock)
    nessa, campaign = join(gm, "Nessa", clock=clock), campaigns.active(gm.app)
    gm.run(call(lambda app: people.bring_in_new(app, campaign, campaign.foes[0])))
    [person], own = scenes.people_in(gm.app, campaign.id), nessa.live.table.character
    nessa.signal(False).rolling(9)
    nessa.run(call(aiming.roll_skill, own, person.id, "perception", "stealth"))
    if is_closed:
        gm.go("#/table").tap("Close the table")
        nessa.signal(True)
    clock.later(7 * 24 * 3600)
    if is_closed:
        gm.tap("Open the table")
    nessa.reload().signal(True)
    assert logged(nessa).count(f"Nessa Vey: Stealth against {person.name}: Success.") == 1
    assert nessa.live.table.taps == ()

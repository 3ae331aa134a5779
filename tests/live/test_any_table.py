"""A GM and eight players play at random over a channel that drops, repeats, reorders and delays."""

import json
import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from support.commands import Picker, way_on
from support.copies import backup_of
from support.live import Broker, Device, invitation, join, open_table
from support.secret_marks import SecretMarks
from support.table import AVATAR, TANKARDS
from tankards.app.handlers import campaigns, characters, page_in_play, people, publishing, scenes
from tankards.app.handlers.campaign_log import this_evening
from tankards.app.handlers.rolling import rolls
from tankards.app.taps import call
from tankards.features.asking import asking, calls
from tankards.features.combat import encounters
from tankards.features.giving import carrying
from tankards.features.giving.gifts import Gift, give
from tankards.features.live.devices import gm_taps, handlers
from tankards.features.live.devices.player_fight import Need, waits_for
from tankards.features.notebook.handlers import pages
from tankards.features.showing import handlers as showing
from tankards.live.published import published_fight, with_own_check, without_secret_checks
from tankards.mechanics.turns import PlayMode
from tankards.model.asking.request import RollRequest
from tankards.model.character.edits import SetNumber
from tankards.model.content.games import Game
from tankards.model.encounter import commands
from tankards.model.encounter.new_combatants import from_profile
from tankards.model.encounter.permissions import chooser
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.scenes.handout import Handout
from tankards.model.turn.vitals_commands import TakeDamage
from tankards.ui import undoing

PLAYERS = 8
WALKS = int(os.environ.get("WALKS", "1"))
SECRET = "SECRET"  # in every text that the players must not get
SECRET_NUMBERS = {
    *range(75, 100),
    *range(900, 950),
}  # the champion's, and all that is worked out from them
COUNTERS = {"number", "taken", "takeovers", "wounds", "revision"}


class Table:
    def __init__(self, campaign, seed, players=PLAYERS):
        self.campaign, self.random, self.broker = campaign, Random(seed), Broker()
        self.gm = open_table(self.broker, campaign.id, seed=seed)
        self.players = [self._join(n) for n in range(players)]
        self.devices = [self.gm, *self.players]
        self.reached, self.passed_on = Counter(), []
        for each in self.devices:
            each.patient = True

    def _join(self, n):
        player = Device(self.broker, invitation(self.gm), seed=self.random.random())
        player.run(call(handlers.join, self.gm.live.invitation))
        ready = self.campaign.characters[n % len(self.campaign.characters)]
        return player.run(
            call(handlers.pick, call(characters.take_ready, self.campaign.id, ready.id))
        )

    def pick(self, options):
        return self.random.choice(list(options))

    def restart(self, device):
        self.reached["restart of the GM" if device is self.gm else "restart"] += 1
        device.reload()

    def disturb(self):
        device, chance = self.pick(self.devices), self.random.random()
        if chance < 0.02:
            self.restart(device)
        elif chance < 0.04 or not device.has_signal:
            device.signal(not device.has_signal)
        elif chance < 0.045:
            self.broker.stop()
            self.broker.start()
        elif chance < 0.1 and self.passed_on:
            self.broker.queue.append(self.pick(self.passed_on))
        for _ in range(self.pick([0, 3, 12, 40, 40])):
            if queue := self.broker.queue:
                at = self.random.randrange(len(queue)) if self.random.random() < 0.2 else 0
                self.passed_on += [queue[at]] * (queue[at][1][2] != "here")
                self.broker.deliver(at) if self.random.random() > 0.03 else queue.pop(at)
        for each in list(self.broker.transports):
            each.report()

    def recover(self):
        """Every device connects again, as one does after any loss."""
        self.broker.settle()
        for each in self.devices:
            each.signal(True)
        self.broker.settle()

    def prepare_fight(self, lurker=SECRET, lurker_id=SECRET):
        gm = self.gm.run(call(encounters.create, self.gm.live.table.campaign))
        self.fight, plain = gm.app.view.route.part(1), self.campaign.foes[0]
        ranks = dict.fromkeys((each for each in plain.ranks if each != "reflexes"), 77)
        champion = replace(plain, name="Champion", health=937, ranks=ranks, notes=SECRET)
        champion = replace(champion, concept=SECRET, gear=SECRET, armor=83)
        foes = [from_profile(each, foe=True) for each in (*self.campaign.foes[:3], champion)]
        hidden = replace(
            from_profile(replace(plain, name=lurker), foe=True), hidden=True, id=lurker_id
        )
        joining = [replace(each, id=f"foe{n}") for n, each in enumerate(foes)]
        joining = [replace(each, defends_unasked=n % 2 == 0) for n, each in enumerate(joining)]
        self.give(gm, *(commands.Join((each,)) for each in (*joining, hidden)))
        self.give(gm, commands.SetNotes(SECRET), commands.Rename(SECRET))
        gm.run(call(encounters.add_seated, self.fight)).run(call(encounters.start, self.fight))

    def give(self, device, *given):
        device.run(call(encounters.command, self.fight, *given))
        refused = device.app.view.message and device.app.view.message.error
        side = "GM" if device is self.gm else "player"
        self.reached[side, type(given[0])] += not refused

    def gm_plays(self):
        encounter, chance = self.gm.live.encounter, self.random.random()
        command = Picker(self.random, encounter, self.campaign).likely()
        if encounter.round.acting == SECRET or not encounter.started:
            command = way_on(encounter)
        if isinstance(command, commands.RollAttack):
            command = replace(command, defense=None)
        who, players = chooser(encounter, command), [c for c in encounter.combatants if not c.foe]
        if chance < 0.04 and encounter.round.number > 1:
            self.reached["undo"] += 1
            self.gm.run(call(undoing.undo))
        elif chance < 0.07:
            mode = self.pick([PlayMode.CALLED_OUT, PlayMode.HERE, *[PlayMode.LIVE] * 3])
            self.give(self.gm, commands.SetMode(self.pick(players).id, mode))
        elif SECRET in repr(command) or isinstance(command, commands.Join):
            return
        elif chance < 0.2 or not (who.is_live if who else encounter.awaits_totals):
            self.give(self.gm, command)

    def player_plays(self, player):
        who, need = player.live.combatant, waits_for(player.live)
        if who is None:
            return
        encounter = player.live.prediction.seen.encounter
        picker = Picker(self.random, encounter, self.campaign)
        if need is Need.TOTAL:
            self.give(player, commands.RollTotal(who.id))
        elif need is Need.DEFENCE and encounter.game is Game.TANKARDS:
            self.give(player, commands.RollDefense(who.id))
        elif need is Need.DEFENCE:
            self.give(player, commands.ChooseDefence(encounter.round.acting, who.id, "dodge"))
        elif need is Need.TURN:
            self.give(player, picker.likely())
        elif self.random.random() < 0.03:
            self.give(player, picker.anything())

    def hold_agreement(self):
        gm, encounter = self.gm.live, self.gm.live.encounter
        fight = encounter and published_fight(
            with_characters(encounter, gm.app.store.characters.get)
        )
        fight = fight and without_secret_checks(fight, gm.latest_entries)
        for player in self.players:
            live, copy = player.live, gm.app.store.characters.get(player.live.table.character)
            who = encounter and encounter.played_by(copy.id)
            own = (
                with_own_check(fight, who.turn.move)
                if who and who.is_live and who.turn.move
                else fight
            )
            assert (live.state.fight, live.state.log, live.table.taps) == (own, gm.table.log, ())
            assert live.state.members == gm.members
            assert live.character.vitals == copy.vitals
            ids = Counter(each.id for each in player.app.store.log.newest_first())
            assert all(ids[each.id] for each in gm.table.log)
            assert max(ids.values()) == 1

    def hold_secrets(self):
        for text in {line for each in self.players for line in each.all_heard.splitlines()}:
            message = json.loads(text)
            assert SECRET not in text
            assert "foes" not in message
            if "members" in message:
                assert not [each for each in numbers_in(message) if each in SECRET_NUMBERS]


def ask_for_stealth(gm, who):
    request = RollRequest("stealth", frozenset(who))
    gm.run(call(lambda app: calls.make(app, campaigns.active(app), request, rolls_here=False)))


def numbers_in(data):
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in COUNTERS]
    if isinstance(data, list):
        for each in data:
            yield from numbers_in(each)
    elif isinstance(data, int):
        yield data
    elif isinstance(data, str) and " " in data:
        yield from (int(word) for word in data.replace(".", " ").split() if word.isdecimal())


@pytest.fixture
def taken(monkeypatch):
    """How often the GM's device has taken each tap, by its device and number."""
    times, take = Counter(), gm_taps.take

    def counted(gm, seat, tap):
        times[seat.device, tap.number] += 1
        take(gm, seat, tap)

    monkeypatch.setattr(gm_taps, "take", counted)
    return times


def every_tap_once(table):
    made = ((each.live.key, each.live.table.taps_made) for each in table.players)
    return {(device, n + 1): 1 for device, count in made for n in range(count)}


@pytest.mark.parametrize(("campaign", "seed"), [(AVATAR, 1), (TANKARDS, 2)])
def test_outside_a_fight_every_roll_and_every_change_counts_once(campaign, seed, taken):
    table = Table(campaign, seed)
    wounds, tokens, labels = Counter(), {}, []
    for step in range(150):
        player = table.pick(table.players)
        character = player.live.table.character
        match table.pick(["own tokens", "GM's wound", "roll", "secret roll", "call"]):
            case "own tokens":
                player.run(call(characters.command, character, SetNumber("tokens", step)))
                tokens[character] = step
            case "GM's wound":
                table.gm.run(call(characters.command, character, TakeDamage(1)))
                wounds[character] += 1
            case "roll":
                labels.append(f"step{step}")
                player.run(call(rolls.roll_expression, f"1d6 # {labels[-1]}"))
            case "secret roll":
                table.gm.run(call(rolls.roll_expression, f"1d6 # {SECRET}"))
            case "call" if player.live.call:
                player.run(call(handlers.answer_call, player.live.call.id))
            case "call":
                ask_for_stealth(table.gm, [character])
        table.disturb()
    table.recover()
    table.hold_agreement()
    table.hold_secrets()
    assert taken == every_tap_once(table)
    copies = table.gm.app.store.characters
    assert (
        Counter({it.live.character.id: it.live.character.vitals.wounds for it in table.players})
        == wounds
    )
    assert {each: copies.get(each).profile.tokens for each in tokens} == tokens
    rolled = [each.what for each in table.gm.app.store.log.newest_first() if "step" in each.what]
    assert sorted(rolled) == sorted(labels)


def ask_for_a_trap(app, text):
    campaign = campaigns.active(app)
    calls.make(app, campaign, asking.prepared(app, campaign, text), rolls_here=False)


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize(("campaign", "skill"), [(AVATAR, "Dodge"), (TANKARDS, "Avoid")])
def test_every_coin_thing_consequence_and_handout_counts_once(campaign, skill, seed):
    table = Table(campaign, seed, players=4)
    gm, owned, answers, shown = table.gm, Counter(), Counter(), []
    gm.run(call(scenes.add_track, campaign.id, "Alarm", 900, True))
    gm.run(call(scenes.add_track, campaign.id, SECRET, 4))

    def does(device, effect, handler, *given):
        device.run(call(handler, *given))
        if not (device.app.view.message and device.app.view.message.error):
            owned.update(effect)
            table.reached[handler] += 1

    for step in range(150):
        player, other = table.random.sample(table.players, 2)
        who, taker = player.live.character, other.live.character.id
        match table.pick(["give", "spend", "hand", "hand", "ask", "answer", "answer", "show"]):
            case "give":
                gift = Gift(f"9 coins, gem {step}", (who.id,))
                does(
                    gm, {(who.id, "coins"): 9, (who.id, f"gem {step}"): 1}, give, campaign.id, gift
                )
            case "spend":
                does(player, {(who.id, "coins"): -2}, carrying.change_purse, who.id, -2)
            case "hand":
                what = table.pick([1, *who.belongings.goods])
                name = "coins" if what == 1 else what.name
                effect = {(who.id, name): -1, (taker, name): 1}
                does(player, effect, carrying.hand_over, who.id, what, taker)
            case "ask" if not (gm.live.call and gm.live.call.waiting):
                does(gm, {}, ask_for_a_trap, f"{skill} against 60; fail: 1 damage, Alarm +1")
            case "answer" if (asked := player.live.call) and not answers[who.id, asked.id]:
                does(player, {(who.id, "wounds"): 1}, handlers.answer_call, asked.id)
                answers[who.id, asked.id] += 1
            case "show" if len(shown) < 20:
                shown.append(f"Passage {step}")
                does(gm, {}, showing.show, Handout("", campaign.id, text=shown[-1]))
        table.disturb()
    table.recover()
    gm.run(call(calls.end, campaign.id))
    table.recover()
    for devices in (table.players, [gm] * len(table.players)):
        found = Counter()
        for player, device in zip(table.players, devices, strict=True):
            who = device.app.store.characters.get(player.live.character.id)
            found.update({(who.id, it.name): it.count for it in who.belongings.goods})
            found[who.id, "coins"], found[who.id, "wounds"] = (
                who.belongings.coins,
                who.vitals.wounds,
            )
        assert found == owned
    for each in table.players:
        assert [(it.name, it.count) for it in each.live.state.tracks] == [("Alarm", len(answers))]
        assert sorted(it.text for it in each.app.store.handouts.all()) == sorted(shown)
        assert SECRET not in each.all_heard
    assert min(table.reached[carrying.hand_over], len(answers)) > 5


@pytest.mark.parametrize(
    ("campaign", "seed", "players_gave"),
    [
        (AVATAR, 3, (commands.Begin, commands.Act, commands.ChooseDefence)),
        (TANKARDS, 4, (commands.RollAttack, commands.RollDefense, commands.Act)),
    ],
)
def test_in_a_fight_each_tap_counts_once_all_agree_and_no_secret_leaves(
    campaign, seed, players_gave, taken
):
    table = Table(campaign, seed)
    table.prepare_fight()
    for step in range(260):
        if step == 130:
            table.restart(table.gm)
        table.gm_plays()
        for player in table.players:
            table.player_plays(player)
        table.disturb()
    table.recover()
    rounds = table.gm.live.encounter.round.number
    table.hold_agreement()
    table.give(table.gm, commands.EndFight())
    table.recover()
    table.hold_agreement()
    table.hold_secrets()
    assert taken == every_tap_once(table)
    assert not any(each.live.character.turn.fighting for each in table.players)
    given = [("player", each) for each in (*players_gave, commands.RollTotal, commands.NextTurn)]
    assert [
        each for each in (*given, "undo", "restart", "restart of the GM") if not table.reached[each]
    ] == []
    assert rounds > 1
    assert any(each.refusal for each in table.gm.live.seats)


def screens_of(table, device):
    """The addresses at which a device rolls or writes: every sheet, its editor, and the rest."""
    sheets = [f"#/characters/{each.id}" for each in device.app.store.characters.all()]
    shared = ["#/table", "#/roll", "#/tricks", *sheets * 2, *(f"{each}/edit" for each in sheets)]
    if device is not table.gm:
        return shared
    foe = f"#/campaign/foes/{table.campaign.foes[0].id}"
    fights = [f"#/combat/{each.id}" for each in device.app.store.encounters.all()]
    return [*shared, "#/party", "#/campaign", foe, *fights * 5]


def roll_a_skill(table, device, character=None):
    """Tap a skill on a sheet, which a walk among all the other controls would seldom reach."""
    character = character or table.pick(device.app.store.characters.all())
    names = {each.name for each in table.campaign.skills}
    device.go(f"#/characters/{character.id}")
    skills = [each for each in device.controls("button") if each.name.split(" ")[0] in names]
    return lambda: skills and device.press(table.pick(skills))


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("campaign", [AVATAR, TANKARDS], ids=lambda it: it.id)
def test_no_secret_made_by_any_control_reaches_a_device_that_it_is_not_for(
    campaign, seed, monkeypatch
):
    monkeypatch.setattr(os, "urandom", Random(seed).randbytes)  # lists are in the order of ids
    table = Table(campaign, seed, players=2)
    gm, television = table.gm, join(table.gm).tap("Just watch")
    for each in table.devices:
        each.patient = False
    marks = SecretMarks(gm, [*table.players, television], table.random)
    gm.run(call(characters.take_ready, campaign.id, campaign.foes[0].id, True))
    table.players[0].run(call(characters.take_ready, campaign.id, campaign.characters[2].id))
    marks.watch(
        table.players[0],
        roll_a_skill(table, table.players[0], characters.last_used(table.players[0].app)),
    )
    table.players[1].run(call(handlers.roll_for_gm, True))
    for visit in range(50):
        if visit == 15:
            table.prepare_fight("Lurker", "l")
            marks.keep("prepared", SECRET, gm)
            marks.keep("prepared", "Lurker", gm)
            marks.watch(gm, lambda: table.give(gm, commands.StartRound()))
        elif visit % 3 == 0 and gm.live.encounter:
            marks.watch(gm, lambda: table.give(gm, way_on(gm.live.encounter)))
        if gm.live.encounter and not marks.made["player", "in a fight"]:
            for each in table.players:
                each.run(call(handlers.roll_for_gm, True))
                marks.watch(each, roll_a_skill(table, each, each.live.character))
        device, chance = table.pick([gm, *table.devices]), table.random.random()
        if chance < 0.05:
            table.restart(device)
        elif chance < 0.15 and device is gm:
            gm.run(call(publishing.show_rolls, not gm.live.table.shows_rolls))
        elif chance < 0.15:
            device.run(call(handlers.roll_for_gm, not device.live.table.rolls_for_gm))
        elif chance < 0.25:
            asked = tuple(each.character for each in gm.live.seats if each.character)
            ask_for_stealth(gm, asked)
        elif chance < 0.7:
            marks.watch(device, roll_a_skill(table, device))
        device.go(table.pick(screens_of(table, device)))
        for _ in range(6):
            marks.work_a_control(device)
            lurkers = (it.find("l") for it in gm.app.store.encounters.all())
            if any(each and not each.hidden for each in lurkers):
                marks.release("Lurker")
            marks.search()
    kinds = [(side, kind) for side in ("GM", "player") for kind in ("roll", "text")]
    if seed == 0:  # the walk that always runs must reach every kind
        kinds += [("player", "in a fight"), "another sheet"]
        assert [each for each in kinds if not marks.made[each]] == []


PAGE = f"""{SECRET} title

{SECRET} words, with [[person:Stranger]].

> A passage for the table.

1. {SECRET} row
2. {SECRET} other row

```loot {SECRET} hiding place
40 coins, a key
```

```track
Hidden clock: 4
```

```roll {SECRET} trap
Stealth against Stranger's Stealth; fail: 1 damage, Hidden clock +1
```
"""


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("campaign", [AVATAR, TANKARDS], ids=lambda it: it.id)
def test_no_control_of_the_notebook_the_scene_or_the_recap_sends_a_secret(
    campaign, seed, monkeypatch
):
    monkeypatch.setattr(os, "urandom", Random(seed).randbytes)
    table = Table(campaign, seed, players=2)
    gm, television = table.gm, join(table.gm).tap("Just watch")
    for each in table.devices:
        each.patient = False
    marks = SecretMarks(gm, [*table.players, television], table.random)
    stranger = replace(campaign.foes[0], name="Stranger", concept=SECRET, notes=SECRET, gear=SECRET)
    gm.run(call(lambda app: people.bring_in_new(app, campaign, stranger)))
    marks.keep("prepared", SECRET, gm)
    marks.keep("prepared", "Hidden clock", gm)
    recap = f"#/sessions/{this_evening(gm.app)}"
    for _ in range(30):
        gm.run(call(pages.write, "page", PAGE))
        gm.run(call(page_in_play.put_in_play, campaign.id, "page"))
        device = table.pick([gm, gm, gm, *table.players])
        own = ["#/party", "#/notebook/page", "#/notebook/page", "#/notebook/page/edit", recap]
        sheet = device is not gm and f"#/characters/{device.live.table.character}"
        device.go(table.pick([sheet, "#/table", recap] if sheet else own))
        for _ in range(5):
            marks.work_a_control(device, within=("dialog", "prompt", "main"))
            if any(each.shown_tracks for each in gm.app.store.scenes.all()):
                marks.release("Hidden clock")
            marks.search()
    for each in table.players:
        taken_home = backup_of(each).decode()
        assert [it for it in marks.gms_own() if it in taken_home] == []
    if seed == 0:
        assert marks.made["GM", "text"]

"""What must hold in every fight, whatever is tapped: a state machine, run through the app."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import takewhile
from random import Random
from typing import get_args

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from support.arena import BENDER, BOULDER, FENCER, FLURRY, JUGGLE, arena, tavern_with_tricks
from support.campaigns import SWAGGERING
from support.commands import Picker, way_on
from support.condition_clock import ConditionClock
from support.round_trip import through_json
from support.table import AVATAR, TANKARDS, new_app
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.mechanics import FairDice, Settings
from tankards.mechanics.conditions import damage_each_turn
from tankards.mechanics.rounds import Movement
from tankards.mechanics.settings import SWITCHES
from tankards.model import steps
from tankards.model.basics.participants import GM, Issued
from tankards.model.content.games import Game
from tankards.model.encounter import commands, reducer
from tankards.model.encounter.order import next_up
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.invariants import broken_invariants
from tankards.model.rolls.recorder import Recorder
from tankards.model.rolls.results import Noted
from tankards.shell.rendering import render
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import Store
from tankards.ui import undoing

ARENA = replace(arena(), foes=(BENDER,))
# With few choices, the rarer steps come up often: more targets, follow-ups and retries.
_RARE = tuple(each for each in BOULDER.upgrades if each.id in ("wider", "leap"))
QUARRY = replace(ARENA, tricks=(replace(BOULDER, upgrades=_RARE),))
_WIDE = replace(FLURRY, upgrades=tuple(it for it in FLURRY.upgrades if it.id in ("wider", "slip")))
TAVERN = replace(tavern_with_tricks(), foes=(FENCER,), tricks=(_WIDE, JUGGLE))
WITH_TRICKS = (*[TAVERN] * 3, replace(SWAGGERING, foes=SWAGGERING.foes[-3:]))
CAMPAIGNS = [*[ARENA] * 2, *[QUARRY] * 4, *[AVATAR] * 3, *[TANKARDS] * 2, *WITH_TRICKS]
ISSUED = Issued[commands.EncounterCommand]
RUN = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=4,
    stateful_step_count=30,
    phases=[Phase.generate],  # shrinking salts takes minutes, and simplifies nothing
    suppress_health_check=list(HealthCheck),
)


def any_settings(random):
    return Settings(
        **{switch: random.random() < 0.6 for switch in SWITCHES},
        pool_cap=random.choice([2, 10]),
        trick_die=random.choice([2, 6, 10, 10]),
        check_die=random.choice([10, 10, 20]),
        solid_hit=random.choice([0, 5]),
    )


class AnyFight(RuleBasedStateMachine):
    """Hypothesis picks the rules and stirs `random`, which picks the commands.

    Left to pick them itself it favours a few, and a fight never gets far.
    """

    def __init__(self, table, reached):
        super().__init__()
        self.table, self.reached = table, reached

    @initialize(salt=st.integers())
    def prepare(self, salt):
        self.random = random = Random(f"{self.table} {salt}")
        campaign = CAMPAIGNS[self.table % len(CAMPAIGNS)]
        self.campaign = replace(campaign, settings=any_settings(random))
        note(f"{campaign.name}, {self.campaign.settings}")
        self.backend, self.clock = MemoryBackend(), ConditionClock()
        self.app = new_app(backend=self.backend, hosted=(self.campaign,))
        self.app.dice = FairDice(Random(random.random()))
        self.app.store.preferences = replace(
            self.app.store.preferences, shared_screen=random.random() < 0.3
        )
        self.app.run(call(encounters.create, self.campaign.id))
        self.id = self.app.store.encounters.all()[0].id
        for _ in range(random.randint(2, 4)):
            self.tap(commands.Join((self.picker().newcomer(),)))

    @rule(salt=st.integers())
    def play_on(self, salt):
        self.stir(salt)
        for _ in range(5):
            self.tap(self.picker().likely())

    @rule(salt=st.integers())
    def play_on_and_meddle(self, salt):
        self.stir(salt)
        for choose in (Picker.likely, Picker.likely, Picker.anything, Picker.anything):
            self.tap(choose(self.picker()))

    @rule(count=st.integers(1, 3))
    def go_back(self, count):
        # The first step made the encounter, and stays.
        for _ in range(min(count, len(self.app.history.done) - 1)):
            expected = self.app.history.done[-1].changes[0].before
            self.app.run(call(undoing.undo))
            assert self.encounter == expected
        render(self.app)

    @property
    def encounter(self):
        return self.app.store.encounters.get(self.id)

    def stir(self, salt):
        self.random.seed(f"{self.random.random()} {salt}")

    def picker(self):
        return Picker(self.random, self.encounter, self.campaign)

    def tap(self, command):
        note(repr(command)[:200])
        app, before, saved = self.app, self.encounter, dict(self.backend.texts)
        last, logged = app.history.done[-1], next(app.store.log.newest_first(), None)
        app.run(call(encounters.command, self.id, command))
        after = self.encounter
        if app.view.message and app.view.message.error:
            assert (after, self.backend.texts, app.history.done[-1]) == (before, saved, last)
            return
        self.reached.update(milestones(before, command, after))
        hold_coherence(after)
        if after.game is Game.TANKARDS:
            hold_s7(before, command, after)
        new = takewhile(lambda each: each != logged, app.store.log.newest_first())
        notes = [(each.who, each.result.text) for each in new if isinstance(each.result, Noted)]
        if falls_as_turn_starts(before, after):
            self.clock.resume_from(after)
        else:
            hold_turn_order(before, command, after)
            hold_actions(before, command, after)
            self.clock.check(before, command, after, starters(before, command, after), notes)
        self.reached.update(self.clock.reached)
        if before.prepared and not isinstance(command, commands.RunAgain):
            assert after.prepared == before.prepared
        assert through_json(Issued(GM, command), ISSUED) == Issued(GM, command)
        hold_a_way_on(after, self.campaign)
        assert list(broken_invariants(after)) == []
        assert [problem for each in app.view.shown for problem in broken_invariants(each)] == []
        assert Store(self.backend).encounters.get(self.id) == after
        assert "cannot be shown" not in "".join(render(app).regions.values())
        # Taps on one stepper are a single step of undo, which then goes further back.
        if app.history.done[-1] is not last and app.history.done[-1].changes[0].before == before:
            app.run(call(undoing.undo))
            assert self.encounter == before
            app.run(call(undoing.redo))
            assert self.encounter == after


def is_new_round(before, command, after):
    return after.round.number != before.round.number and not isinstance(command, commands.SetRound)


def falls_as_turn_starts(before, after):
    """Whether a condition may have felled someone, so that one command passed several turns."""
    fell = (each for each in before.standing if (now := after.find(each.id)) and now.fell)
    held = (it for each in fell for it in each.vitals.conditions)
    return any(damage_each_turn(each.condition) > 0 for each in held)


def starters(before, command, after):
    had = () if is_new_round(before, command, after) else before.round.had_turn
    assert after.round.had_turn[: len(had)] == had
    # In T&B, whoever joins between two rounds is counted as having had a turn, and starts none.
    return after.round.had_turn[len(had) :] if after.acting else ()


def hold_turn_order(before, command, after):
    if not after.started:
        return
    standing, round_ = {each.id for each in after.standing}, after.round
    assert len(set(round_.had_turn)) == len(round_.had_turn), "two turns in a round"
    ended = {before.round.acting} if isinstance(command, commands.NextTurn) else set()
    unfinished = (set(before.round.open_turns) & standing) - ended
    if before.started and is_new_round(before, command, after):
        assert round_.number == before.round.number + 1
        assert standing <= set(before.round.had_turn), "someone was skipped"
        assert not unfinished
    assert unfinished <= set(round_.open_turns), "a turn was cut short"
    for starter in map(after.get, starters(before, command, after)):
        assert starter.id == round_.acting
        if unfinished:
            assert (command.who, type(command.step)) == (starter.id, steps.RollInitiative)
            assert starter.turn.count > before.acting.turn.count
            assert not before.acting.turn.mid_action
        else:
            waiting = map(after.get, standing - set(round_.had_turn))
            assert all(each.turn.count <= starter.turn.count for each in waiting)
    # A move that ending the turn accepts can change a count, and so who is next.
    if ended and not before.acting.turn.move and (foretold := next_up(before)):
        assert round_.acting == foretold.id


def hold_actions(before, command, after):
    if not (before.started and after.started) or isinstance(command, commands.SetAction):
        return
    for old in before.combatants:
        if new := after.find(old.id):
            had, has = old.turn.actions, new.turn.actions
            if had.had_first_turn and old.id in starters(before, command, after):
                assert not set(had.borrowed) & set(has.held), "a borrowed action came back"
            else:
                assert set(has.held) <= set(had.held), "an action was gained"
                assert set(has.borrowed) >= set(had.borrowed), "a debt was forgotten"


def hold_coherence(encounter):
    acting = [each for each in encounter.combatants if each.turn.acting]
    assert acting == ([encounter.acting] if encounter.round.acting else [])
    assert set(encounter.round.open_turns) <= {each.id for each in encounter.standing}
    assert all(encounter.find(hit.target) for hit in encounter.hits)
    for each in encounter.combatants:
        turn = each.turn
        assert each.health <= each.profile.health
        if encounter.started:
            assert each.defeated or each.health > 0 or each.vitals.fights_on
            assert not each.fell or (each.defeated and each.health <= 0)
        assert turn.acting or not turn.mid_action
        assert turn.count == 0 or not turn.must_roll
        assert turn.follow_ups or not turn.follow_up_modifier
        assert each.targets or not (turn.move and turn.move.attack)
        assert not any(encounter.get(target.id).defeated for target in each.targets)
    if encounter.started and encounter.standing and encounter.game is Game.AVATAR:
        assert acting


def hold_s7(before, command, after):
    """A Trick takes the place of the attack, and nothing of Avatar's turns comes with it."""
    is_same_round = not is_new_round(before, command, after) and after.started
    for each in after.combatants:
        turn, old = each.turn, before.find(each.id)
        assert not (each.has_attacked and each.has_tried_trick)
        assert not any((turn.buildup, turn.defense, turn.must_roll, turn.actions.borrowed))
        assert turn.move is None or (turn.mid_action and each.has_tried_trick)
        assert not (each.has_tried_trick and turn.movement is Movement.SPRINT)
        if old and is_same_round and isinstance(command, commands.Begin | commands.Act):
            assert (turn.count, turn.actions.held) == (old.turn.count, old.turn.actions.held) or (
                after.round != before.round
            )
    if isinstance(command, commands.Begin | commands.CallMove | commands.CallFailure):
        assert not before.get(command.who).has_tried_trick
    if attack := after.open_attack:
        assert not any(after.get(it).defeated for it in (attack.target, *attack.later))


def hold_a_way_on(encounter, campaign):
    """No fight is stuck: legal steps, none of which gives a move up, lead to another turn."""
    round_, context = encounter.round, EncounterContext(campaign, Recorder(FairDice(Random(0))))
    for _ in range(20 + len(encounter.hits)):
        if encounter.round != round_ or not encounter.standing:
            return
        encounter = reducer.apply(encounter, Issued(GM, way_on(encounter)), context)
    raise AssertionError("the turn never ends")


def milestones(before, command, after):
    yield type(command)
    if isinstance(command, commands.Act | commands.Begin):
        step = command.step if isinstance(command, commands.Act) else command.opening
        yield type(step)
        if isinstance(step, steps.Retry) and not before.acting.turn.move.checked_this_turn:
            yield "a retry across turns"
        had, has = (each.get(command.who).turn.actions for each in (before, after))
        if set(has.borrowed) - set(had.borrowed):
            yield "borrowing"
    if len(after.round.open_turns) > len(before.round.open_turns) > 0:
        yield "an interrupt"
    if isinstance(command, commands.RollDefense) and before.open_attack.effect:
        if len(after.hits) > len(before.hits):
            yield "a Trick's hit in T&B"
        if before.open_attack.later:
            yield "a Defense roll with more to come"
    if after.game is Game.TANKARDS and isinstance(command, commands.Act):
        yield f"{command.step.kind} in T&B"
    if len(after.hits) > len(before.hits):
        yield f"a hit in {after.game.value}"
        if isinstance(command, commands.NextTurn):
            yield "a hit accepted by ending the turn"
    if after.round.number == 3 and is_new_round(before, command, after):
        yield f"a third round in {after.game.value}"


def test_every_fight_keeps_the_invariants_and_the_hard_cases_are_reached(monkeypatch):
    monkeypatch.setattr("os.urandom", Random(1).randbytes)  # of which the app makes its ids
    hard = {
        "a Trick's hit in T&B",
        "a Defense roll with more to come",
        "roll-follow-up in T&B",
        "an interrupt",
        "borrowing",
        "a retry across turns",
        "a hit accepted by ending the turn",
        "a condition ends at a turn-start",
        "a condition ends at a turn-end",
        "a round counted for the fallen",
        "a turn counted in an interrupt",
    }
    hard |= {f"{what} in {game.value}" for game in Game for what in ("a hit", "a third round")}
    wanted, reached = (
        {*hard, *get_args(commands.EncounterCommand), *get_args(steps.Step)},
        Counter(),
    )
    # Each campaign is played once, and then again with other dice while a case is still missing.
    for table in range(8 * len(CAMPAIGNS)):
        if table < len(CAMPAIGNS) or wanted - set(reached):
            run_state_machine_as_test(partial(AnyFight, table, reached), settings=RUN)
    assert wanted - set(reached) == set()

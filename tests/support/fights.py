"""Drivers for the two reducers. Each command must use exactly the faces it is given."""

from dataclasses import replace
from functools import partial

from support.arena import BENDER, BRAWLER, arena, tavern
from tankards.mechanics import ScriptedDice
from tankards.mechanics.turns import PlayMode, Turn
from tankards.model import steps
from tankards.model.basics.participants import GM, Issued
from tankards.model.character import commands as character_commands
from tankards.model.character import state
from tankards.model.character.reducer import apply
from tankards.model.encounter import commands, reducer
from tankards.model.encounter.order import lineup
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.rolls.recorder import Recorder
from tankards.model.rolls.results import Noted, Struck
from tankards.model.turn.vitals_commands import TakeHit

SPEAR = steps.DeclareAttack("spear")


def fighter(name, profile=BENDER, mode=PlayMode.HERE, **fields):
    return Combatant(name, replace(profile, name=name), turn=Turn(mode=mode), **fields)


def brawler(name, profile=BRAWLER, **fields):
    return fighter(name, profile, **fields)


class _Driver:
    """`records` are those of the last command, which `by` gave."""

    by = GM

    def _apply(self, reduce, command, faces):
        left = iter(faces)
        recorder = Recorder(ScriptedDice(left))
        document = reduce(Issued(self.by, command), recorder)
        assert list(left) == [], "faces were left over"
        self.records = recorder.records
        return document

    @property
    def results(self):
        return [record.result for record in self.records]

    @property
    def notes(self):
        return [result.text for result in self.results if isinstance(result, Noted)]


class Fight(_Driver):
    def __init__(self, campaign, *combatants):
        self.campaign = campaign
        self.encounter = Encounter("fight", "Fight", campaign.id, campaign.game, combatants)

    def __getitem__(self, name):
        return self.encounter.get(name)

    def do(self, command, *faces):
        def reduce(issued, recorder):
            return reducer.apply(self.encounter, issued, EncounterContext(self.campaign, recorder))

        self.encounter = self._apply(reduce, command, faces)
        return self

    def act(self, who, step, *faces):
        return self.do(commands.Act(who, step), *faces)

    def next(self, *faces):
        """End the turn, and say who acts now."""
        return self.do(commands.NextTurn(), *faces).acting

    def attack(self, who, target, face, distance=0, defence="dodge"):
        self.do(commands.Begin(who, SPEAR, target, distance))
        self.do(commands.ChooseDefence(who, target, defence))
        return self.act(who, steps.RollCheck(), face)

    def boulder(self, who, target, *upgrades, distance=0):
        """Land the Trick on its first die, which leaves three, and confirm these upgrades."""
        self.do(commands.Begin(who, steps.AttemptTrick("boulder"), target, distance), 4)
        for upgrade in upgrades:
            self.act(who, steps.Buy(upgrade))
        return self.act(who, steps.Confirm())

    @property
    def acting(self):
        return self.encounter.round.acting

    @property
    def round(self):
        return self.encounter.round.number

    @property
    def order(self):
        return "".join(each.id for each in lineup(self.encounter))

    @property
    def strikes(self):
        """The target, the check, the defence and the verdict."""
        struck = (result for result in self.results if isinstance(result, Struck))
        return [(s.defender, s.check.total, s.defence.total, s.success) for s in struck]


def avatar_fight(*combatants, counts=(9, 6, 3), **settings):
    """By default A, B and C, on these counts, with A acting."""
    combatants = combatants or map(fighter, "ABC")
    return Fight(arena(**settings), *combatants).do(commands.StartRound(), *counts)


def tankards_fight(*combatants, faces=(5, 5, 2, 2), **settings):
    """By default A on 11 and B on 5, with A acting."""
    combatants = combatants or map(brawler, "AB")
    return Fight(tavern(**settings), *combatants).do(commands.StartRound(), *faces)


class Panel(_Driver):
    """A character on its own sheet, outside any fight."""

    def __init__(self, profile=BENDER, campaign=None, **settings):
        self.campaign = campaign or arena(**settings)
        self.character = state.new_character("A", profile, self.campaign)

    def do(self, command, *faces):
        self.character = self._apply(partial(apply, self.character, self.campaign), command, faces)
        return self

    @property
    def turn(self):
        return self.character.turn


class OnSheet(Panel):
    """A Bender on count 6 who has yet to have a turn, kept by the sheet's turn panel."""

    def __init__(self, surprised=False, **settings):
        super().__init__(**settings)
        self.do(character_commands.EnterFight(surprised), *([] if surprised else [6]))

    take = Panel.do

    def aim(self, opening, *faces):
        self.do(opening, *faces)

    def check(self, face):
        self.do(steps.RollCheck(), face)

    def start_turn(self):
        self.do(character_commands.StartTurn())

    def end_turn(self):
        self.do(character_commands.EndTurn())

    def be_hit(self, same_square=False, solid=False):
        self.do(TakeHit(0, same_square, solid))


class InTracker(Fight):
    """The same Bender kept by the tracker, where B goes first and never runs out of attacks."""

    def __init__(self, surprised=False, **settings):
        combatants = fighter("A", surprised=surprised), fighter("B", mode=PlayMode.CALLED_OUT)
        super().__init__(arena(**settings), *combatants)
        self.do(commands.CallTotal("B", 50)).do(commands.StartRound(), *([] if surprised else [6]))

    @property
    def turn(self):
        return self["A"].turn

    def take(self, step, *faces):
        self.act("A", step, *faces)

    def aim(self, opening, *faces):
        self.do(commands.Begin("A", opening, "B"), *faces)

    def check(self, face):
        if self["A"].targets:
            self.do(commands.ChooseDefence("A", "B", "dodge"))
        self.take(steps.RollCheck(), face)

    def start_turn(self):
        while self.next() != "A":
            pass

    def end_turn(self):
        assert self.next() == "B"

    def be_hit(self, same_square=False, solid=False):
        self.do(commands.Begin("B", steps.DeclareAttack(), "A", 0 if same_square else 1))
        self.do(commands.ChooseDefence("B", "A", "dodge"))
        defence = self["B"].targets[0].defence.total
        self.act("B", steps.RollCheck(announced=defence + 5 * solid))


def clash(
    who,
    attack,
    target,
    options=steps.PLAIN,
    announced=None,
    target_options=steps.PLAIN,
    target_announced=None,
):
    """A T&B attack and its Defense roll, in one command."""
    defense = steps.StandardRoll("defense", options=target_options, announced=target_announced)
    return commands.RollAttack(
        who, target, steps.StandardRoll("", attack, options, announced=announced), defense
    )

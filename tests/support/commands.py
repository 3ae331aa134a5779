"""Encounter commands picked by chance: any at all, or one that a table might well make next."""

from dataclasses import replace

from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import (
    ActiveCondition,
    Condition,
    Ending,
    Stat,
    StatChange,
    When,
    Whose,
    given_by,
)
from tankards.mechanics.limited_uses import Per, Sort, UseCount
from tankards.mechanics.moves import Phase
from tankards.mechanics.position import Square
from tankards.mechanics.rounds import Movement
from tankards.mechanics.turns import PlayMode
from tankards.model import steps
from tankards.model.character import edits
from tankards.model.content.games import Game
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.new_combatants import QuickCombatant, from_profile, quick_profile
from tankards.model.encounter.order import lineup, tied_above
from tankards.model.encounter.play.moves import room_for_targets
from tankards.model.steps import Options
from tankards.model.turn.called_moves import CalledMove
from tankards.model.turn.vitals_commands import (
    AddCondition,
    Heal,
    RemoveCondition,
    ReturnUse,
    TakeDamage,
    TakeHit,
)

UNUSED = UseCount(Sort.TRICK, "x", Per.FIGHT)


def way_on(encounter):
    """The plainest step towards the next turn, which never gives a move up."""
    actor = encounter.acting
    if encounter.hits:
        return commands.ApplyDamage()
    if encounter.over:
        return commands.RunAgain()
    if encounter.open_attack:
        return commands.RollDefense(encounter.open_attack.target)
    if actor is None:
        return commands.StartRound()
    if not actor.turn.mid_action:
        return commands.NextTurn()
    if actor.turn.move.phase is Phase.SPENDING:
        return commands.Act(actor.id, steps.Confirm())
    for target in actor.targets if encounter.game is Game.AVATAR else ():
        if target.defence is None:
            return commands.ChooseDefence(actor.id, target.id, "dodge")
    return commands.Act(actor.id, steps.RollCheck())


class Picker:
    def __init__(self, random, encounter, campaign):
        self.random, self.encounter, self.campaign = random, encounter, campaign

    def pick(self, options):
        return self.random.choice(list(options) or [""])

    def chance(self, odds=0.5):
        return self.random.random() < odds

    def number(self):
        return self.pick([-1000, -999, 999]) if self.chance(0.1) else self.random.randint(-2, 12)

    def announced(self):
        return self.number() if self.chance(0.2) else None

    def someone(self):
        return self.pick(each.id for each in self.encounter.combatants)

    def sheet(self, who):
        found = self.encounter.find(who) or self.newcomer()
        return Sheet(
            found.profile, found.cached_content or self.encounter.cached_content, self.campaign
        )

    def newcomer(self):
        ready = (*self.campaign.characters, *self.campaign.foes)
        profile = (
            quick_profile(QuickCombatant(), self.campaign) if self.chance(0.1) else self.pick(ready)
        )
        newcomer = from_profile(profile, foe=self.chance(0.8))
        return replace(
            newcomer,
            id=f"{self.random.getrandbits(32):x}",
            surprised=self.chance(0.15),
            called_total=self.announced(),
        )

    def likely(self):
        actor = self.encounter.acting
        if not self.encounter.standing:
            return commands.Join((self.newcomer(),))
        if givers := [each.id for each in self.encounter.combatants if each.turn.unassigned]:
            return commands.Assign(givers[0], self.pick(["", self.someone()]))
        if self.chance(0.12):
            return self.add_condition(self.someone())
        if actor and actor.turn.mode is PlayMode.CALLED_OUT and self.chance(0.3):
            return self.pick(self.calls(actor.id))
        if self.encounter.hits and self.chance(0.3):
            return self.pick([commands.CallDamage(4), commands.AdjustDamage(-1)])
        if actor is None and self.chance(0.3):
            who = self.someone()
            asked = commands.CallTotal(who, self.number()), commands.RollTotal(who)
            return self.pick([*asked, commands.AskForTotals()])
        if actor is None or self.encounter.open_attack or self.chance(0.2):
            return way_on(self.encounter)
        tied = [
            each.id for each in self.encounter.standing if tied_above(lineup(self.encounter), each)
        ]
        if tied and self.chance(0.05):
            return commands.WinTie(self.pick(tied))
        if self.encounter.game is Game.TANKARDS:
            return self.likely_in_tankards(actor)
        move, who = actor.turn.move, actor.id
        other = self.pick(each.id for each in self.encounter.standing if each is not actor)
        defend = commands.Act(other, steps.Defend("dodge", borrow=self.chance(0.8)))
        if actor.turn.must_roll:
            return commands.Act(who, steps.RollInitiative())
        if move is None and actor.turn.follow_ups:
            return commands.Act(who, steps.RollFollowUp())
        if move is None and Action.PRIMARY not in actor.turn.actions.held and self.chance(0.7):
            return commands.NextTurn()
        if move is None:
            attacks = [steps.AttemptTrick(t.id) for t in self.sheet(who).tricks if t.attack]
            opening = self.pick([*self.openings(who), *attacks * 3])
            begin = commands.Begin(who, opening, other, self.pick([0, 0, 1, 1, 2]))
            cut_in = commands.Act(other, steps.RollInitiative(modifier=5))
            return self.pick([*[begin] * 5, defend, cut_in, commands.Act(who, steps.BuildUp(""))])
        if move.phase is Phase.SPENDING:
            return commands.Act(who, self.pick(self.purchases(who)))
        if move.phase is Phase.AIMING:
            if room_for_targets(actor) > 0:
                return self.pick(
                    [*[commands.AddTarget(who, other)] * 3, commands.CloseTargets(who)]
                )
            adjusted = steps.SetModifier(-2), steps.SetToMeet(8), steps.SetAnnounced(True)
            return self.pick(
                [defend, commands.Act(who, self.pick(adjusted)), *[way_on(self.encounter)] * 4]
            )
        retry = commands.Act(who, steps.Retry())
        return self.pick(
            [retry, commands.NextTurn(), commands.NextTurn(), commands.Act(who, steps.Accept())]
        )

    def likely_in_tankards(self, actor):
        move, who, tricks = actor.turn.move, actor.id, self.sheet(actor.id).tricks
        other = self.pick(each.id for each in self.encounter.standing if each is not actor)
        options = Options(self.pick([0, 3]), self.chance(), self.chance(), self.announced())
        standard = steps.StandardRoll(options=options, token=self.chance(0.2))
        if move and move.phase is Phase.SPENDING:
            purchases = self.purchases(who)
            wider = [each for each in purchases if each == steps.Buy("wider")]
            return commands.Act(who, self.pick([*purchases, *wider * 4]))
        if move and room_for_targets(actor) > 0 and self.chance(0.8):
            return commands.AddTarget(who, other)
        if move:
            return commands.Act(who, steps.RollCheck("", self.announced(), standard))
        if actor.turn.follow_ups:
            return commands.Act(who, steps.RollFollowUp(self.announced(), standard))
        if actor.has_tried_trick and self.chance(0.6):
            return commands.NextTurn()
        if tricks and self.chance(0.6):
            trick = self.pick(tricks)
            return commands.Begin(who, steps.AttemptTrick(trick.id), other if trick.attack else "")
        return self.pick(self.tankards(who))

    def anything(self):
        who = self.encounter.round.acting if self.chance(0.4) else None
        who = who or self.someone()
        kinds = self.roster, self.overrulings, self.effects, self.avatar, self.avatar, self.tankards
        return self.pick(self.pick(kinds)(who))

    def roster(self, who):
        marks = ["defeated", "surprised", "foe", "hidden"]
        return [
            commands.Rename("Ambush"),
            commands.SetOption(self.pick(["mapped", "group_roll"]), self.chance(0.8)),
            commands.Join(tuple(self.newcomer() for _ in range(self.pick([1, 2])))),
            commands.Leave(who),
            commands.Mark(who, self.pick(marks), self.chance()),
            commands.Mark(who, "defeated", self.chance()),
            commands.SetNotes("Ambush at dusk"),
            commands.SetLoot("40 coins, a brass key"),
            commands.MarkSquares((Square(self.number(), 1),), self.pick(["", "ice"])),
            commands.MarkSquares((Square(0, 0), Square(1, 2)), "Fog"),
            commands.LiftFog((self.pick([Square(0, 0), Square(1, 2)]),)),
            commands.SetMapPicture(self.pick(["", "picture-" + "0" * 20])),
            commands.SetMapSize(self.number(), self.number()),
            commands.RunAgain(),
            commands.MoveTo(who, self.pick([None, Square(0, 0), Square(1, 2), Square(9, 9)])),
            commands.ApplyDamage(self.number()),
            commands.SetMode(who, self.pick(PlayMode)),
            commands.CallDamage(self.number()),
            commands.AdjustDamage(self.number()),
            commands.CallTotal(who, self.announced()),
            commands.RollTotal(who),
            commands.AskForTotals(),
            commands.StartRound(),
            commands.NextTurn(),
            commands.EndFight(),
        ]

    def condition(self):
        stat = self.pick(Stat)
        change = StatChange(stat, self.pick([1, -2]), "dodge" if stat is Stat.SKILL else "")
        when = self.pick([*When, *[When.TURN_START, When.TURN_END] * 3])
        ends = Ending(when, self.pick(Whose), self.pick([1, 1, 2, 3]))
        name = self.pick("uvwxyz")
        return Condition(name, name.upper(), changes=(change,), ends=ends)

    def add_condition(self, who):
        condition, source = self.condition(), self.encounter.find(self.someone())
        given = (
            given_by(condition, source.identity, source.name)
            if source
            else ActiveCondition(condition)
        )
        return commands.ChangeVitals(who, AddCondition(given))

    def effects(self, who):
        bearer = self.encounter.find(who)
        keys = [each.key for each in bearer.vitals.conditions] if bearer else []
        changes = [
            TakeHit(self.number(), self.chance(), self.chance()),
            TakeDamage(self.number()),
            Heal(self.number()),
            ReturnUse(self.pick([*(bearer.vitals.use_counts if bearer else ()), UNUSED])),
            RemoveCondition(*self.pick(keys or [("x", "")]), self.chance()),
        ]
        players = [each.id for each in self.encounter.standing if not each.turn.counts_actions]
        acting = self.encounter.round.acting
        caller = acting if acting in players else who
        return [
            *(commands.ChangeVitals(who, each, self.chance()) for each in changes),
            commands.FollowHealth(),
            self.add_condition(who),
            commands.Assign(who, self.someone()),
            *self.calls(caller),
        ]

    def calls(self, caller):
        tricks = ["", *(each.id for each in self.sheet(caller).tricks)]
        return [
            commands.CallMove(caller, self.called(caller), (self.someone(),), self.chance()),
            commands.CallHit(caller, 3, self.chance(), True),
            commands.CallMiss(caller),
            commands.CallFailure(caller, self.pick(tricks)),
        ]

    def called(self, who):
        sheet = self.sheet(who)
        opening = self.pick(
            [steps.DeclareAttack(), *(steps.AttemptTrick(it.id) for it in sheet.tricks)]
        )
        return CalledMove(opening, tuple(it.id for it in sheet.known_conditions if self.chance()))

    def overrulings(self, who):
        sheet, others = self.sheet(who), self.encounter.combatants
        changes = [
            edits.SetText("name", ""),
            edits.SetNumber(self.pick(edits.BOUNDS), self.number()),
            edits.SetForSkill("ranks", self.pick(sheet.skills), self.number()),
            edits.SetListed("feats", self.pick(sheet.profile.feats), False),
            edits.RemoveItem("attacks", self.pick(each.id for each in sheet.profile.attacks)),
        ]
        return [
            commands.SetValue(
                who, self.pick(["health", "count", "buildup", "defense"]), self.number()
            ),
            commands.SetValue(who, "count", self.pick(each.turn.count for each in others) or 0),
            commands.SetMustRoll(who, self.chance()),
            commands.SetAction(
                who, self.pick(["held", "borrowed"]), self.pick(Action), self.chance()
            ),
            commands.EditProfile(who, self.pick(changes)),
            commands.WinTie(who),
            commands.SetRound(self.number()),
        ]

    def avatar(self, who):
        skill, other, total = self.pick(self.sheet(who).skills), self.someone(), self.announced()
        taken = [
            self.pick(self.openings(who)),
            self.pick(self.purchases(who)),
            steps.SetModifier(self.number()),
            steps.SetToMeet(self.announced()),
            steps.SetAnnounced(self.chance()),
            steps.Confirm(),
            steps.RollCheck(skill, total),
            steps.Retry(total),
            steps.Accept(),
            steps.GiveUp(),
            steps.RollFollowUp(total),
            steps.FreeCheck(skill, 1, total),
            steps.BuildUp(skill, 1, total),
            steps.Defend(skill, 1, total, self.chance()),
            steps.RollInitiative(1, total, self.chance()),
        ]
        return [
            *(commands.Act(who, step) for step in taken),
            commands.Begin(who, self.pick(self.openings(who)), other, self.number()),
            commands.AddTarget(who, other, self.number()),
            commands.CloseTargets(who),
            commands.ChooseDefence(who, other, skill),
        ]

    def tankards(self, who):
        sheet = self.sheet(who)
        options = Options(self.number(), self.chance(), self.chance(), self.announced())
        values = [*sheet.skills, *(each.id for each in sheet.profile.abilities)]
        attack = self.pick(each.id for each in sheet.profile.attacks)
        roll = steps.StandardRoll("", attack, options, self.chance(), announced=self.announced())
        defense = steps.StandardRoll("defense", options=options, announced=self.announced())
        return [
            commands.Act(who, steps.SetMovement(self.pick(Movement))),
            commands.Act(who, replace(roll, value=self.pick(values), attack="")),
            commands.RollAttack(who, self.someone(), replace(roll, token=False), defense),
            commands.RollAttack(who, self.someone(), roll),
            commands.RollDefense(who, defense),
        ]

    def openings(self, who):
        sheet = self.sheet(who)
        return [
            steps.DeclareCheck(self.pick(sheet.skills), self.pick(Action)),
            steps.DeclareAttack(self.pick(each.id for each in sheet.profile.attacks)),
            *(steps.AttemptTrick(each.id) for each in sheet.tricks),
        ]

    def purchases(self, who):
        combatant = self.encounter.find(who)
        spending = combatant and combatant.turn.move and combatant.turn.move.spending
        upgrade = self.pick(each.id for each in spending.trick.upgrades) if spending else ""
        form = self.pick(each.id for each in spending.trick.forms) if spending else ""
        return [*[steps.Buy(upgrade)] * 3, steps.TakeBack(upgrade), steps.ChooseForm(form)]

"""Applying the events of a fight to one fighter, on a sheet and in the tracker alike."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar, assert_never

from tankards.mechanics import turns
from tankards.mechanics.checks import Defence, meets
from tankards.mechanics.conditions import ARMOR, Use, When, given_by
from tankards.mechanics.errors import IllegalMove, require_whole
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.limited_uses import with_use
from tankards.mechanics.moves import Move
from tankards.mechanics.tricks import Recipient
from tankards.mechanics.turns import Turn
from tankards.model import steps
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.results import Noted
from tankards.model.rolls.roller import Roller
from tankards.model.turn import (
    move_steps,
    simple_checks,
    standard_rolls,
    vitals_commands,
    vitals_events,
)
from tankards.model.turn.called_moves import CalledMove
from tankards.model.turn.fighter import Fighter
from tankards.model.turn.typed_conditions import require_valid_condition
from tankards.model.turn.vitals import Vitals

F = TypeVar("F", bound=Fighter)


@dataclass
class TurnRunner(Generic[F]):
    """Applies one event to a character or combatant, logs it, and returns them as they then are.

    `play` and `end_turn` also return a move that they settle, if it has targets: only the tracker
    can say what comes of that.
    """

    fighter: F
    roller: Roller

    def then(self, fighter: F) -> "TurnRunner[F]":
        """The runner for the next event, given the fighter as the last one left it."""
        sheet, conditions, counts = (
            self.roller.sheet,
            fighter.vitals.conditions,
            fighter.vitals.use_counts,
        )
        # An unchanged sheet keeps what it has worked out.
        if conditions != sheet.conditions or counts != sheet.use_counts:
            sheet = replace(sheet, conditions=conditions, use_counts=counts)
        return TurnRunner(fighter, replace(self.roller, sheet=sheet, uses=[], worked=[]))

    def in_move(self, move_id: str) -> "TurnRunner[F]":
        """The same runner, logging on this move's card."""
        if move_id == self.roller.move:
            return self
        return replace(self, roller=replace(self.roller, move=move_id))

    def enter_fight(
        self,
        *,
        surprised: bool,
        modifier: int = 0,
        announced: int | None = None,
        logged: bool = False,
    ) -> F:
        """C7: join a fight with a free initiative check, or in "must roll" if surprised.

        An announced total that is `logged` already is not logged again.
        """
        roller = (
            replace(self.roller, recorder=self.roller.recorder.aside()) if logged else self.roller
        )
        count = None if surprised else simple_checks.initiative(roller, modifier, announced)
        return self._with(turns.enter_fight(count, self.fighter.turn.mode))

    def leave_fight(self, fight: str = "", *, ticks: bool = True) -> F:
        """Drop all that belonged to the fight. Conditions are left alone unless it `ticks`."""
        self.roller.note_lost_move(self.fighter.turn)
        vitals = self.fighter.vitals
        vitals = vitals_events.fight_ended(self.roller, vitals, fight) if ticks else vitals
        return self._with(Turn(mode=self.fighter.turn.mode), vitals)

    def start_turn(self, *, ticks: bool = True) -> F:
        """Get the turn's actions and, if it `ticks`, the damage that conditions deal."""
        vitals = self.fighter.vitals
        vitals = vitals_events.own_turn_started(self.roller, vitals) if ticks else vitals
        return self._with(turns.start_turn(self.fighter.turn), vitals)

    def end_turn(self) -> tuple[F, Move | None]:
        turn, accepted = turns.end_turn(self.fighter.turn)
        return self.in_move(accepted.id if accepted else "")._after_accepting(turn, accepted)

    def play(self, step: steps.Step) -> tuple[F, Move | None]:
        turn = self.fighter.turn
        if isinstance(step, steps.SimpleCheck):
            checked = self._with(simple_checks.make(self.roller, turn, step))
            return self._less_token(checked, step), None
        if isinstance(step, steps.SetMovement):
            return self._with(replace(turn, movement=step.movement)), None
        if isinstance(step, steps.StandardRoll):
            return self.paid_for(step, standard_rolls.make_and_log(self.roller, turn, step)), None
        opens = isinstance(step, steps.Opening) or turn.move is None
        runner = self.in_move(
            turn.move.id if turn.move and not opens else self.roller.recorder.new_move_id
        )
        fighter, accepted = runner._after_accepting(*move_steps.take(runner.roller, turn, step))
        if fighter.turn.unassigned:
            fighter = runner.then(fighter)._take_own_effects()
        return runner._less_token(fighter, step), accepted

    def play_called(self, called: CalledMove) -> F:
        """Start a move that was rolled elsewhere. An attack then waits for its verdict."""
        opened = self._with(move_steps.open_called(self.roller, self.fighter.turn, called))
        return self.then(opened)._take_own_effects()

    def paid_for(self, roll: steps.StandardRoll, turn: Turn) -> F:
        """The fighter after a Standard Roll, less the conditions and the Token that it used up."""
        return self._less_token(self._with(turn), roll)

    def _less_token(self, fighter: F, step: steps.Step) -> F:
        """Take off the Character Token that a step's roll has spent, if it has."""
        roll = step.standard if isinstance(step, steps.TrickCheck) else step
        spends = isinstance(roll, steps.StandardRoll) and roll.token
        if not (spends and self.roller.sheet.campaign.game.has.tokens):
            return fighter
        tokens = fighter.profile.tokens - 1
        said = f"Spends a Character Token, and has {tokens} left."
        self.roller.record("", Noted(said, public="Spends a Character Token."))
        return replace(fighter, profile=replace(fighter.profile, tokens=tokens))

    def _take_own_effects(self) -> F:
        """Give the fighter the waiting effects of its own move that are meant for itself."""
        fighter, waiting = self.fighter, self.fighter.turn.unassigned
        own = [each for each in waiting if each.to is Recipient.USER]
        for effect in own:
            fighter = self.then(fighter).receive(effect, fighter)
        rest = tuple(each for each in waiting if each not in own)
        return replace(fighter, turn=replace(fighter.turn, unassigned=rest)) if own else fighter

    def receive(self, effect: LastingEffect, source: Fighter) -> F:
        """Gain the healing and the conditions that someone's move gives."""
        vitals = self.fighter.vitals
        if effect.healing:
            vitals = vitals_events.healed(
                self.roller, vitals, min(effect.healing, MAX_COUNTER), effect.name
            )
        for each in effect.conditions:
            vitals = vitals_events.gained(
                self.roller, vitals, given_by(each, source.identity, source.name)
            )
        return self._with(self.fighter.turn, vitals)

    def defend(self, skill: str, *, attack: bool = True) -> tuple[F, Defence]:
        """C5: meet an attack or check with this skill, which uses up a held Defense roll."""
        sheet, before = self.roller.sheet, self.fighter.turn
        turn, defence = defence_with(sheet, before, skill, attack=attack)
        self.roller.uses.append(sheet.passive_use(_passive(sheet, before, skill, attack).skill))
        return self._with(turn), defence

    def rolled(self, use: Use) -> F:
        """Note a roll that was made outside `play`, which ends conditions that last for one."""
        self.roller.uses.append(use)
        return self._with(self.fighter.turn)

    def be_hit(self, *, same_square: bool, solid: bool) -> F:
        """C8-C10 and S3: apply a hit's effects on the turn, but not its damage."""
        before, settings = self.fighter.turn, self.roller.sheet.settings
        solid = solid and self.roller.sheet.shifts_counts
        after = turns.take_hit(before, same_square=same_square, solid=solid, settings=settings)
        if before.buildup and not after.buildup:
            self.roller.note("A hit from the same square cancels the Buildup.")
        if after.must_roll and not before.must_roll:
            self.roller.note("A solid hit: count 0, and must roll initiative.")
        self.roller.note_lost_move(before)
        self.roller.uses.append(ARMOR)
        return self._with(after)

    def change(self, command: vitals_commands.VitalsCommand) -> F:
        """Change Health, conditions or uses by hand."""
        roller, turn, vitals = self.roller, self.fighter.turn, self.fighter.vitals
        match command:
            case vitals_commands.TakeHit():
                return self._take_told_hit(command)
            case vitals_commands.TakeDamage(damage):
                return self._with(turn, vitals_events.wounded(roller, vitals, damage))
            case vitals_commands.Heal(amount):
                return self._with(turn, vitals_events.healed(roller, vitals, amount))
            case vitals_commands.AddCondition(new):
                require_valid_condition(new.condition)
                return self._with(turn, vitals_events.gained(roller, vitals, new))
            case vitals_commands.RemoveCondition():
                return self._remove_condition(command)
            case vitals_commands.ReturnUse(count):
                return self._with(turn, vitals_events.use_returned(roller, vitals, count))
            case _:
                assert_never(command)

    def defend_elsewhere(self) -> F:
        """Use up the held Defense roll and one-use conditions on an attack judged elsewhere."""
        held = self.fighter.turn.defense
        return self.defend(held.skill if held else self.roller.sheet.best_defence.skill)[0]

    def _take_told_hit(self, hit: vitals_commands.TakeHit) -> F:
        """Take a hit that was judged elsewhere: its damage, and all that a hit costs."""
        require_whole("Damage", hit.damage, 0, MAX_COUNTER)
        fighter = self.fighter
        armor = fighter.vitals.armor(fighter.profile)
        vitals = vitals_events.hit_for(self.roller, fighter.vitals, hit.damage, armor)
        fighter = self.then(replace(fighter, vitals=vitals)).defend_elsewhere()
        return self.then(fighter).be_hit(same_square=hit.same_square, solid=hit.solid)

    def _remove_condition(self, command: vitals_commands.RemoveCondition) -> F:
        turn = self.fighter.turn
        vitals = self.fighter.vitals
        key = (command.condition, command.source)
        held = next((each for each in vitals.conditions if each.key == key), None)
        if held is None:
            raise IllegalMove("That condition has ended already.")
        if command.by_action:
            if held.ends.when is not When.ACTION:
                raise IllegalMove(f"No action ends {held.condition.name}.")
            turn = turns.spend(turn, turns.ending_cost(held.ends))
            self.roller.note_lost_move(self.fighter.turn)
        return self._with(turn, vitals_events.ended(self.roller, vitals, lambda each: each is held))

    def _after_accepting(self, turn: Turn, accepted: Move | None) -> tuple[F, Move | None]:
        if accepted and not accepted.targets:
            move_steps.log_accepted(self.roller, accepted)
            to_meet = accepted.to_meet
            has_missed = to_meet is not None and not meets(accepted.best.total, to_meet)
            turn = move_steps.with_targets_to_name(turn, accepted, has_missed=has_missed)
            accepted = None
        return self._with(turn), accepted

    def _with(self, turn: Turn, vitals: Vitals | None = None) -> F:
        """The fighter as this event leaves it, less the conditions and uses that it used up."""
        fighter = self.fighter
        vitals = vitals_events.used(self.roller, vitals or fighter.vitals, self.roller.uses)
        for each in self.roller.worked:
            vitals = vitals.counting(with_use(vitals.use_counts, each))
        if turn is fighter.turn and vitals is fighter.vitals:
            return fighter
        return replace(fighter, turn=turn, vitals=vitals)


def having_given(giver: F, effect: LastingEffect, recipient: Fighter, *, named: bool = True) -> F:
    """S5: the giver with its use on the recipient counted, if the effect's uses are limited."""
    if effect.limited is None:
        return giver
    name = recipient.name if named else ""
    counts = with_use(giver.vitals.use_counts, effect.limited, recipient.identity, name)
    return replace(giver, vitals=giver.vitals.counting(counts))


def defence_with(sheet: Sheet, turn: Turn, skill: str, *, attack: bool) -> tuple[Turn, Defence]:
    """C5: the number that counts when defending with this skill, and the turn once it is used."""
    return turns.use_defence(turn, _passive(sheet, turn, skill, attack))


def _passive(sheet: Sheet, turn: Turn, skill: str, attack: bool) -> Defence:
    """Return the passive defence with a skill.

    C5 ruling: whoever holds a roll of an unusual skill falls back on their best defence.
    """
    rolled_with = turn.defense is not None and turn.defense.skill == skill
    unusual = attack and rolled_with and all(each.id != skill for each in sheet.defences)
    return sheet.best_defence if unusual else sheet.passive(skill)

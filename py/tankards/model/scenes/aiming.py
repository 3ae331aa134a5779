"""S6 on the sheet's side: a check, Trick or effect is aimed at someone outside a fight.

The sheet rolls and logs its own dice, knowing nothing of the target. `verdicts.resolve` does the
rest, on the device that has the target's numbers.
"""

from dataclasses import dataclass, replace

from tankards.mechanics import turns
from tankards.mechanics.checks import Defence
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.lasting import LastingEffect, after_giving, counted_by_target
from tankards.mechanics.limited_uses import Limited, why_used_up
from tankards.mechanics.moves import Move, Phase, Target, with_check
from tankards.mechanics.rolls import Roll
from tankards.mechanics.tricks import GrantCheck, Recipient
from tankards.model import steps
from tankards.model.asking.rolls import first_made
from tankards.model.character.state import Character
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.results import Checked, Rolled
from tankards.model.turn import move_steps, standard_rolls
from tankards.model.turn.runner import TurnRunner


@dataclass(frozen=True)
class AimedMove:
    """A move that is final on its sheet, on its way to its `target`.

    It has the move's checks, or else a Standard Roll, or neither if it only gives an effect.
    `against` is the skill that resists it; an attack meets the best defence. `limited` is an
    ability whose use counts if the roll succeeds.
    """

    target: str
    against: str
    move: Move
    roll: Roll | None = None
    limited: Limited | None = None

    @property
    def is_resisted(self) -> bool:
        return bool(self.move.checks or self.roll)


def play(
    runner: TurnRunner[Character], target: str, against: str, step: steps.Step
) -> tuple[Character, AimedMove | None]:
    """Take a step that is aimed at someone. Return what goes to them too, once it is final."""
    if isinstance(step, steps.RollFollowUp):
        return _follow_up(runner.in_move(runner.roller.recorder.new_move_id), target, against, step)
    if isinstance(step, steps.StandardRoll):
        return _roll(runner.in_move(runner.roller.recorder.new_move_id), target, against, step)
    character, move = runner.fighter, runner.fighter.turn.move
    if move and isinstance(step, steps.RollCheck):
        refuse(why_not_on(runner.roller.sheet, move.lasting, target))
        # The defence's total is not known here, and only its skill is kept.
        move = replace(move, targets=(Target(target, defence=Defence(against, 0)),), to_meet=None)
        runner = runner.then(replace(character, turn=replace(character.turn, move=move)))
    after, accepted = runner.play(step)
    if accepted is None:
        return after, None
    move_steps.log_accepted(runner.in_move(accepted.id).roller, accepted)
    aimed_at = accepted.targets[0]
    resisted_by = aimed_at.defence.skill if aimed_at.defence else ""
    return after, AimedMove(aimed_at.id, resisted_by, replace(accepted, roll=None), accepted.roll)


def give(runner: TurnRunner[Character], target: str) -> tuple[Character, AimedMove]:
    """Give someone the oldest effect that waits for a recipient."""
    character = runner.fighter
    if not character.turn.unassigned:
        raise IllegalMove("Nothing is waiting to be given.")
    effect = character.turn.unassigned[0]
    refuse(why_not_on(runner.roller.sheet, (effect,), target))
    move = Move(effect.name, "", Phase.AIMING, id=runner.roller.recorder.new_move_id)
    return _having_aimed(character, (effect,), target), AimedMove(
        target, "", replace(move, lasting=(effect,))
    )


def why_not_on(
    sheet: Sheet, effects: tuple[LastingEffect, ...], target: str, name: str = ""
) -> str | None:
    """S5: why these effects cannot be given to this target, as far as its `name` is known."""
    if any(target in each.given_to for each in effects):
        return "They have it already."
    reasons = (why_used_up(sheet.use_counts, each.limited, target, name) for each in effects)
    return next(filter(None, reasons), None)


def hanging_on_follow_up(sheet: Sheet, character: Character) -> tuple[LastingEffect, ...]:
    """List the waiting effects that land only if the next follow-up check succeeds.

    They are those for targets, of a Trick whose check names the skill that it must meet.
    """
    check = character.turn.follow_ups[0]
    tricks = {
        trick.name
        for trick in sheet.tricks
        for each in trick.every_effect
        if isinstance(each, GrantCheck) and each.against and each.name == check.name
    }
    waiting = character.turn.unassigned
    return tuple(each for each in waiting if each.to is Recipient.TARGETS and each.name in tricks)


def _follow_up(
    runner: TurnRunner[Character], target: str, against: str, step: steps.RollFollowUp
) -> tuple[Character, AimedMove]:
    roller, before = runner.roller, runner.fighter
    refuse(turns.why_not_follow_up(before.turn))
    check, effects = before.turn.follow_ups[0], hanging_on_follow_up(roller.sheet, before)
    refuse(why_not_on(roller.sheet, effects, target))
    first = len(roller.recorder.records)
    # In T&B the target's roll is the Break Point, whatever other was set.
    standard = replace(step.standard, options=step.standard.options.against(None), resisting=None)
    after, _ = runner.play(steps.RollFollowUp(standard=standard))
    logged = roller.recorder.records[first:]
    name, made = logged[0].what, first_made(each.result for each in logged)
    move = Move(name, check.skill, Phase.AIMING, id=roller.move, lasting=effects)
    move = with_check(move, made.check) if isinstance(made, Checked) else move
    roll = made.roll if isinstance(made, Rolled) else None
    aimed = AimedMove(target, check.against or against, move, roll)
    return _having_aimed(after, effects, target), aimed


def _roll(
    runner: TurnRunner[Character], target: str, against: str, step: steps.StandardRoll
) -> tuple[Character, AimedMove]:
    roller, turn = runner.roller, runner.fighter.turn
    ability, name = (
        roller.sheet.ability(step.value),
        standard_rolls.name_of_roll(roller.sheet, step),
    )
    limited = ability.limited if ability else None
    given = standard_rolls.on_targets(roller.sheet, name, ability.condition if ability else "")
    effects = counted_by_target(given, limited)
    refuse(why_not_on(roller.sheet, effects, target))
    made = standard_rolls.make(roller, turn.movement, step)
    assert isinstance(made, Roll)
    roller.record(name, standard_rolls.result_of(made))
    move = Move(name, step.value, Phase.AIMING, id=roller.move, lasting=effects)
    return runner.paid_for(step, turn), AimedMove(target, against, move, made, limited)


def _having_aimed(
    character: Character, effects: tuple[LastingEffect, ...], target: str
) -> Character:
    waiting = character.turn.unassigned
    for each in effects:
        waiting = after_giving(waiting, each, target)
    return replace(character, turn=replace(character.turn, unassigned=waiting))

"""K4-K7 and C10: the steps of a move, from declaring it to accepting its check."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics import spending as spend
from tankards.mechanics import turns
from tankards.mechanics.actions import Action, paid_between
from tankards.mechanics.checks import Check
from tankards.mechanics.effects import Remark, effect_of, effects_bought
from tankards.mechanics.errors import IllegalMove, refuse, require_whole
from tankards.mechanics.field_types import MAX_VALUE
from tankards.mechanics.lasting import (
    LastingEffect,
    counted_by_target,
    lasting_effects,
    quantities_of,
)
from tankards.mechanics.limited_uses import Limited, why_used_up
from tankards.mechanics.modifiers import Modifier, unless_zero
from tankards.mechanics.moves import FROM_UPGRADES, Move, Phase, with_check
from tankards.mechanics.rounds import why_no_trick
from tankards.mechanics.spending import Spending
from tankards.mechanics.trick_dice import attempt_trick
from tankards.mechanics.tricks import Recipient
from tankards.mechanics.turns import PlayMode, Turn
from tankards.model import steps
from tankards.model.content.games import Game
from tankards.model.content.sheet import Sheet, skills_named_by
from tankards.model.rolls.results import Checked, Purpose, Rolled, Tried
from tankards.model.rolls.roller import Roller
from tankards.model.turn import standard_rolls, trick_rolls
from tankards.model.turn.called_moves import CalledMove, effects_of
from tankards.model.turn.standard_rolls import on_targets


def take(roller: Roller, turn: Turn, step: steps.MoveStep) -> tuple[Turn, Move | None]:
    """Take one step, and return the move too if its check is now final."""
    match step:
        case steps.DeclareCheck() | steps.DeclareAttack() | steps.AttemptTrick():
            opened = _open(roller, turn, step)
            roller.note_lost_move(turn)
            return opened, None
        case steps.Buy(upgrade):
            return _spent(turn, spend.buy(_spending(turn), upgrade)), None
        case steps.TakeBack(upgrade):
            return _spent(turn, spend.take_back(_spending(turn), upgrade)), None
        case steps.ChooseForm(form):
            return _spent(turn, spend.choose_form(_spending(turn), form)), None
        case steps.SetModifier(modifier):
            return _with_modifier(turn, modifier), None
        case steps.SetToMeet(number):
            return replace(turn, move=replace(_move(turn, Phase.AIMING), to_meet=number)), None
        case steps.SetAnnounced(on):
            return replace(turn, move=replace(_move(turn, Phase.AIMING), announced=on)), None
        case steps.Confirm():
            return _confirm(roller, turn), None
        case steps.RollCheck():
            return _first_check(roller, turn, step)
        case steps.Retry(announced):
            return _retry(roller, turn, announced), None
        case steps.Accept():
            refuse(turns.why_not_accept(turn))
            return replace(turn, move=None), turn.move
        case steps.GiveUp():
            roller.note_lost_move(turn)
            return turns.give_up(turn), None
        case _:
            assert_never(step)


def log_accepted(roller: Roller, move: Move) -> None:
    """Log the final check of a move that has no targets, against its number if it has one."""
    what = f"{move.name}, accepted" if move.retries else move.name
    result = Rolled(move.roll, trick=_attempt_of(move)) if move.roll else _result(move, move.best)
    roller.record(what, replace(result, effect=move.on_hit))


def with_targets_to_name(turn: Turn, move: Move, *, has_missed: bool) -> Turn:
    """S5: let a sheet say whom an attack has hit, if its uses are counted for each target."""
    limited = next((each.limited for each in move.lasting if each.limited), None)
    attack = move.effect.attack
    if limited is None or attack is None or has_missed:
        return turn
    use = LastingEffect(move.name, Recipient.TARGETS, count=attack.targets, limited=limited)
    return replace(turn, unassigned=(*turn.unassigned, use))


def is_attack(sheet: Sheet, step: steps.Step) -> bool:
    """Whether a step starts an attack, and so needs a target in the tracker."""
    if isinstance(step, steps.AttemptTrick):
        return sheet.known_trick(step.trick).attack is not None
    if isinstance(step, steps.StandardRoll):
        return step.is_attack
    return isinstance(step, steps.DeclareAttack)


def limited_by(sheet: Sheet, step: steps.Opening) -> Limited | None:
    """S5: the Trick that a step attempts, if its uses are limited."""
    return sheet.known_trick(step.trick).limited if isinstance(step, steps.AttemptTrick) else None


def against_name(sheet: Sheet, defence_skill: str) -> str:
    """The name of what upgrades add against one kind of defence (K7)."""
    return f"against {sheet.skill_name(defence_skill)}"


def open_called(roller: Roller, turn: Turn, called: CalledMove) -> Turn:
    """Start a move whose Trick Dice, if it has any, were rolled and spent elsewhere."""
    turn, move = _paid(roller, turn, called.opening)
    limited = limited_by(roller.sheet, called.opening)
    roller.count_use(limited)
    return _aimed(turn, move, effects_of(roller.sheet, called).lasting, limited)


def pay_for_move(
    sheet: Sheet, turn: Turn, action: Action, *, attack: bool
) -> tuple[Turn, tuple[Modifier, ...]]:
    """Pay a move's action, if the game has actions, and get the modifiers that it brings."""
    if sheet.campaign.game.has.actions:
        return turns.spend_on_move(turn, action, attack=attack)
    refuse(turns.why_busy(turn) or why_no_trick(turn.movement))
    return turns.give_up(turn), ()


def _open(roller: Roller, turn: Turn, step: steps.Opening) -> Turn:
    turn, move = _paid(roller, turn, step)
    if isinstance(step, steps.AttemptTrick):
        return _attempt(roller, turn, move, step.trick)
    return replace(turn, move=move)


def _paid(roller: Roller, turn: Turn, step: steps.Opening) -> tuple[Turn, Move]:
    """Declare a move, and pay its action."""
    sheet, tracked = roller.sheet, turn.mode.is_tracked
    move = _declared(sheet, step)
    refuse(why_used_up(sheet.use_counts, limited_by(sheet, step)))
    after, brought = pay_for_move(sheet, turn, move.action, attack=move.attack)
    return after, replace(
        move,
        paid=paid_between(turn.actions, after.actions),
        modifiers=(*move.modifiers, *brought),
        id=roller.move,
        modifier=step.modifier,
        to_meet=step.to_meet,
        retries=sheet.allows_retries(move.skill) and tracked,
        announced=not tracked,
    )


def _aimed(
    turn: Turn, move: Move, lasting: tuple[LastingEffect, ...], limited: Limited | None
) -> Turn:
    """Store an attack's effects on its targets in the move, and queue the rest to be assigned."""
    lasting = counted_by_target(lasting, limited, attacks=move.attack)
    on_hit = tuple(each for each in lasting if move.attack and each.to is Recipient.TARGETS)
    return replace(
        turn,
        move=replace(move, phase=Phase.AIMING, lasting=on_hit) if move.attack else None,
        unassigned=(*turn.unassigned, *(each for each in lasting if each not in on_hit)),
    )


def _attempt_of(move: Move) -> steps.AttemptTrick | None:
    if move.spending is None:
        return None
    return steps.AttemptTrick(move.spending.trick.id, move.modifier, move.to_meet)


def _opening(move: Move) -> steps.Opening:
    """The step that would start this move again."""
    if attempt := _attempt_of(move):
        return attempt
    if move.attack:
        return steps.DeclareAttack(move.attack_id, move.modifier, move.to_meet)
    return steps.DeclareCheck(move.skill, move.action, move.modifier, move.to_meet)


def _declared(sheet: Sheet, step: steps.Opening) -> Move:
    match step:
        case steps.DeclareCheck(skill, action):
            modifiers: tuple[Modifier, ...] = (sheet.value(skill),)
            return Move(sheet.skill_name(skill), skill, Phase.AIMING, modifiers, action=action)
        case steps.DeclareAttack(attack_id):
            if not attack_id:
                return Move("Attack", "", Phase.AIMING, attack=True)
            attack = sheet.attack(attack_id)
            return Move(
                attack.name,
                attack.skill,
                Phase.AIMING,
                sheet.attack_modifiers(attack),
                attack=True,
                damage=attack.damage,
                attack_id=attack_id,
                lasting=on_targets(sheet, attack.name, attack.condition),
            )
        case steps.AttemptTrick(trick_id):
            trick = sheet.as_played(sheet.known_trick(trick_id))
            return Move(
                trick.name,
                sheet.skill_for(trick),
                Phase.SPENDING,
                (sheet.value(sheet.skill_for(trick)),),
                attack=bool(trick.attack),
                action=trick.action,
            )
        case _:
            assert_never(step)


def _attempt(roller: Roller, turn: Turn, move: Move, trick_id: str) -> Turn:
    sheet, trick = roller.sheet, roller.sheet.as_played(roller.sheet.known_trick(trick_id))
    attempt = attempt_trick(
        roller.dice, trick.dc, sheet.pool(trick.skill), sheet.settings.trick_die
    )
    turn = turns.pay_initiative(turn, trick.initiative_cost, sheet.settings)
    if attempt.success:
        roller.count_use(trick.limited)
        turn = replace(turn, move=replace(move, spending=Spending(trick, attempt)))
        if not (attempt.upgrades and trick.upgrades) and len(trick.forms) < 2:
            return _confirm(roller, turn)
    roller.record(trick.name, Tried(attempt, trick.id, paid=move.paid))
    return turn


def _with_modifier(turn: Turn, modifier: int) -> Turn:
    require_whole("A modifier", modifier, -MAX_VALUE, MAX_VALUE)
    if turn.move and turn.mid_action:
        turn = replace(turn, move=replace(turn.move, modifier=modifier))
    elif not turn.follow_ups:
        raise IllegalMove("No check is waiting for a modifier.")
    return turns.with_follow_ups(turn, turn.follow_ups, modifier)


def _confirm(roller: Roller, turn: Turn) -> Turn:
    move, spending, sheet = _move(turn, Phase.SPENDING), _spending(turn), roller.sheet
    trick, effect = spending.trick, turns.as_charged(effect_of(spending), sheet.settings)
    bought = tuple(Remark(upgrade.name, times) for upgrade, times in spending.purchases)
    names = {each: sheet.skill_name(each) for each in sorted(skills_named_by(trick))}
    roller.record(trick.name, Tried(spending.attempt, trick.id, effect, bought, names, move.paid))
    if bonus := unless_zero(FROM_UPGRADES, effect.bonus_against("")):
        move = replace(move, modifiers=(*move.modifiers, *bonus))
    lasting = lasting_effects(
        trick.name, effects_bought(spending), quantities_of(effect), sheet.find_condition
    )
    turn = _aimed(turn, move, lasting, trick.limited)
    turn = turns.pay_initiative(turn, effect.initiative_cost, sheet.settings)
    return turns.with_follow_ups(turn, effect.follow_ups, move.modifier)


def _first_check(roller: Roller, turn: Turn, step: steps.RollCheck) -> tuple[Turn, Move | None]:
    """Make the move's check in the way of its game."""
    move = _move(turn, Phase.AIMING)
    match game := roller.sheet.campaign.game:
        case Game.TANKARDS:
            return _standard_roll(roller, turn, move, step)
        case Game.AVATAR:
            return _die_check(roller, turn, move, step.against, step.announced)
        case _:
            assert_never(game)


def _standard_roll(
    roller: Roller, turn: Turn, move: Move, step: steps.RollCheck
) -> tuple[Turn, Move | None]:
    """S7: the check is final at once, and any targets then roll against it."""
    after = replace(turn, move=None)
    if move.targets:
        return after, trick_rolls.with_roll(move, trick_rolls.check(roller, turn, move, step))
    result = trick_rolls.check_at_nobody(roller, turn, move, step, _attempt_of(move))
    return with_targets_to_name(after, move, has_missed=standard_rolls.has_failed(result)), None


def _die_check(
    roller: Roller, turn: Turn, move: Move, against: str, announced: int | None
) -> tuple[Turn, Move | None]:
    """C1: the check meets defences that are fixed already, and may be retried (C10)."""
    if any(target.defence is None for target in move.targets):
        raise IllegalMove("The target chooses a defence before the check is rolled.")
    # A target's own defence brings its bonus later, when the check is compared with it.
    if against and not move.targets:
        bonus = unless_zero(against_name(roller.sheet, against), move.effect.bonus_against(against))
        move = replace(move, modifiers=(*move.modifiers, *bonus))
    move = _checked(roller, turn, move, announced)
    return (replace(turn, move=move), None) if move.retries else (replace(turn, move=None), move)


def _retry(roller: Roller, turn: Turn, announced: int | None) -> Turn:
    refuse(turns.why_not_retry(turn))
    move, left = _move(turn, Phase.DECIDING), turns.spend(turn, turns.RETRY_COST).actions
    move = replace(move, paid=(*move.paid, *paid_between(turn.actions, left)))
    return replace(turn, move=_checked(roller, turn, move, announced), actions=left)


def _checked(roller: Roller, turn: Turn, move: Move, announced: int | None) -> Move:
    """Make the move's next check. One that is final at once is logged later, with its outcome.

    A live player's is logged now as well, since the outcome's entry may be secret.
    """
    what = f"{move.name}, retry {len(move.checks)}" if move.checks else move.name
    check = roller.check(what, move.skill, move.next_modifiers, announced)
    if move.retries or (move.targets and turn.mode is PlayMode.LIVE):
        roller.record(what, replace(_result(move, check), can_retry=move.retries))
    return with_check(move, check)


def _result(move: Move, check: Check) -> Checked:
    purpose = Purpose.ATTACK if move.attack else Purpose.CHECK
    return Checked(check, purpose, move.to_meet, step=_opening(move), paid=move.paid)


def _move(turn: Turn, phase: Phase) -> Move:
    if turn.move is None or turn.move.phase is not phase:
        raise IllegalMove("That step is not the next one.")
    return turn.move


def _spending(turn: Turn) -> Spending:
    spending = _move(turn, Phase.SPENDING).spending
    if spending is None:
        raise IllegalMove("There are no Trick Dice to spend.")
    return spending


def _spent(turn: Turn, spending: Spending) -> Turn:
    return replace(turn, move=replace(_move(turn, Phase.SPENDING), spending=spending))

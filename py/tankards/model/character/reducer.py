"""The reducer of a character: what each command on its sheet does."""

from dataclasses import replace
from typing import assert_never

from tankards.mechanics import turns
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.lasting import after_giving
from tankards.model import steps
from tankards.model.basics.participants import Issued
from tankards.model.character import commands, journal, level_changes, levels, rests
from tankards.model.character.edits import Edit, edited
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.recorder import Recorder
from tankards.model.rolls.roller import Roller
from tankards.model.turn import vitals_events
from tankards.model.turn.fighter import Fighter
from tankards.model.turn.move_steps import log_accepted
from tankards.model.turn.runner import TurnRunner, having_given
from tankards.model.turn.vitals_commands import VitalsCommand


def apply(
    character: Character,
    campaign: Campaign,
    issued: Issued[commands.CharacterCommand],
    recorder: Recorder,
    *,
    ticks: bool = True,
) -> Character:
    """Apply one command, or raise a `RulesError` that says why it cannot be.

    The sheet's own turns count for its conditions only if it `ticks`. While the character is in a
    fight in this device's tracker, that counts them instead.
    """
    if not issued.by.plays(character.id):
        raise IllegalMove(f"Only the GM or {character.name}'s player can do that.")
    command = issued.command
    vitals = character.vitals
    sheet = Sheet(
        character.profile, character.cached_content, campaign, vitals.conditions, vitals.use_counts
    )
    runner = TurnRunner(character, Roller(sheet, recorder, character.id))
    if isinstance(command, Edit):
        return _edited(character, runner.roller, command)
    if isinstance(command, steps.Step):
        after, accepted = runner.play(command)
        if accepted:  # its target has left the scene, so it is a check like any other
            log_accepted(runner.in_move(accepted.id).roller, accepted)
        return after
    if isinstance(command, VitalsCommand):
        return runner.change(command)
    if isinstance(command, commands.DowntimeCommand):
        return _in_downtime(character, runner.roller, command)
    return _in_fight(runner, command, ticks)


def _edited(character: Character, roller: Roller, edit: Edit) -> Character:
    sheet, cached = roller.sheet, character.cached_content
    profile = edited(character.profile, edit)
    if profile.level != sheet.profile.level:
        after = level_changes.at_level(character, sheet, profile.level)
        if profile.level < sheet.profile.level:
            roller.note(level_changes.taken_back_text(sheet, replace(sheet, profile=after.profile)))
    else:
        if character.levelling:
            profile = levels.with_numbers_following(sheet, profile)
        choices = level_changes.choices_after(character, sheet, profile)
        after = replace(character, profile=profile, level_choices=choices)
    # Old copies stay as they are until the player has read what changed in them.
    content = replace(sheet, profile=after.profile).content_used().preferring(cached)
    return replace(after, cached_content=content)


def _in_downtime(
    character: Character, roller: Roller, command: commands.DowntimeCommand
) -> Character:
    sheet = roller.sheet
    match command:
        case commands.TakeRest(rest_id):
            rest = rests.rest_of(sheet.campaign, rest_id)
            return replace(character, vitals=rests.rested(roller, character.vitals, rest))
        case commands.GrantLevel(level):
            refuse(levels.why_not_level(sheet, level))
            roller.note(f"Is given level {level}.")
            return replace(character, level_granted=max(level, character.level_granted))
        case commands.TakeLevel(level):
            if level != character.profile.level + 1:
                raise IllegalMove(f"{character.name} is at level {character.profile.level}.")
            refuse(levels.why_not_level(sheet, level))
            return replace(level_changes.at_level(character, sheet, level), levelling=True)
        case commands.ResumeLevel():
            return replace(character, levelling=True)
        case commands.FinishLevel():
            return replace(character, levelling=False)
        case commands.WriteJournal(entry):
            return replace(character, journal=journal.written(character.journal, entry))
        case _:
            assert_never(command)


def _in_fight(
    runner: TurnRunner[Character], command: commands.FightCommand, ticks: bool
) -> Character:
    """Tell the runner what the player says has happened in a fight that is run elsewhere."""
    character, turn = runner.fighter, runner.fighter.turn
    match command:
        case commands.SetHealth(health):
            return replace(character, vitals=character.vitals.at_health(character.profile, health))
        case commands.FightOn():
            runner.roller.note("Fights on, as the GM allows.")
            return replace(character, vitals=character.vitals.fighting_on(character.profile))
        case commands.EnterFight(surprised, modifier):
            if turn.fighting:
                raise IllegalMove(f"{character.name} is already in a fight.")
            runner = runner.then(_for_new_fight(character, ticks))
            return runner.enter_fight(surprised=surprised, modifier=modifier)
        case commands.LeaveFight():
            return runner.leave_fight(ticks=ticks)
        case commands.StartTurn():
            return _start_turn(runner, ticks)
        case commands.EndTurn():
            if not turn.acting:
                raise IllegalMove("The turn has not started.")
            return _end_turn(runner, ticks)
        case commands.UseDefense():
            if turn.defense is None:
                raise IllegalMove("No Defense roll is held.")
            character, defence = runner.defend(turn.defense.skill)
            name = runner.roller.sheet.skill_name(defence.skill)
            source = "the held roll" if defence.rolled else "passive"
            runner.roller.note(f"Defends with {name} {defence.total} ({source}).")
            return character
        case commands.Assign():
            return _assign(runner, command)
        case _:
            assert_never(command)


def _assign(runner: TurnRunner[Character], command: commands.Assign) -> Character:
    character, turn = runner.fighter, runner.fighter.turn
    if not turn.unassigned:
        raise IllegalMove("Nothing is waiting to be given.")
    effect = turn.unassigned[0]
    other = Fighter(command.other, Profile("", command.name))
    recipient = character if command.to_self else other
    if recipient.id in effect.given_to:
        raise IllegalMove(f"{recipient.name} has it already.")
    if recipient.id:
        refuse(character.why_used_up_on(effect.limited, recipient))
        character = runner.receive(effect, character) if command.to_self else character
        character = having_given(character, effect, recipient)
    waiting = after_giving(turn.unassigned, effect, recipient.id)
    return replace(character, turn=replace(turn, unassigned=waiting))


def _for_new_fight(character: Character, ticks: bool) -> Character:
    """S5: return the uses that are counted by the fight, unless a tracker runs that fight."""
    return replace(character, vitals=character.vitals.for_new_fight()) if ticks else character


def _start_turn(runner: TurnRunner[Character], ticks: bool) -> Character:
    """Start a turn. A sheet knows only its own, so every timed condition counts those."""
    character = runner.fighter
    if not character.turn.fighting:
        character = replace(_for_new_fight(character, ticks), turn=turns.enter_fight(0))
    elif character.turn.acting:
        character = _end_turn(runner, ticks)
    character = runner.then(character).start_turn(ticks=ticks)
    vitals = vitals_events.turn_started(runner.roller, character.vitals, lambda _: ticks)
    return replace(character, vitals=vitals)


def _end_turn(runner: TurnRunner[Character], ticks: bool) -> Character:
    character, _ = runner.end_turn()
    vitals = vitals_events.turn_ended(runner.roller, character.vitals, lambda _: ticks)
    return replace(character, vitals=vitals)

"""The rolls that a player's device makes by itself, since nothing is left to choose."""

from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.live.devices.player_state import PlayerState
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.automatic import is_ready_to_check
from tankards.model.rolls.results import Undone


def roll_what_is_due(player: PlayerState) -> None:
    """Make the roll that the GM's latest state waits for, or ask for its physical dice.

    Each move gets one try, and none once the GM has undone a part of it. Its button remains.
    """
    app, prediction, who = player.app, player.prediction, player.combatant
    if not (prediction and who) or prediction.waits or player.table.taps:
        return
    encounter = prediction.seen.encounter
    move, attack = who.turn.move, encounter.open_attack
    roll: commands.EncounterCommand
    if move and move.targets and is_ready_to_check(move):
        due, roll = move.id, commands.Act(who.id, steps.RollCheck())
    elif attack and attack.target == who.id and app.store.preferences.rolls_defense_unasked:
        due, roll = attack.move, commands.RollDefense(who.id)
    else:
        return
    would_interrupt = app.store.preferences.own_dice and app.view.is_busy
    if due != player.rolled_unasked and not would_interrupt and not _was_undone(player, due):
        player.rolled_unasked = due
        app.attempt(call(encounters.command, encounter.id, roll), ())


def _was_undone(player: PlayerState, move: str) -> bool:
    log = player.state.log if player.state else ()
    its_entries = {each.id for each in log if each.move == move}
    markers = (each.result for each in log if isinstance(each.result, Undone))
    return any(its_entries.intersection(each.entries) for each in markers)

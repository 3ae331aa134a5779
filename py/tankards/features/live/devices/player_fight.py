"""A player's part in the GM's fight: their taps, what those will do, and when they are needed."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import assert_never

from tankards.app.handlers import characters
from tankards.app.platform_requests import Vibrate
from tankards.app.route import to
from tankards.features.combat.acting.attacking import Aimed, AttackSetup
from tankards.features.live.devices.player_automatic import roll_what_is_due
from tankards.features.live.devices.player_state import PlayerState
from tankards.live.messages import SentTap, moment_of
from tankards.live.prediction import RecordingDice
from tankards.mechanics.errors import IllegalMove
from tankards.model import steps
from tankards.model.character import commands as on_sheet
from tankards.model.character import edits
from tankards.model.content.profile import REFLEXES
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.waiting import asked_for_totals
from tankards.model.rolls.log import Audience, numbered
from tankards.model.rolls.recorder import Recorder
from tankards.model.rolls.results import Checked, Rolled, Tried
from tankards.model.steps import StandardRoll
from tankards.model.turn.move_steps import is_attack
from tankards.model.turn.vitals_commands import Heal, RemoveCondition, TakeDamage, VitalsCommand


class Need(Enum):
    """What the table is waiting for from a player."""

    CALLED_ROLL = "called-roll"
    TOTAL = "total"
    DEFENCE = "defence"
    TURN = "turn"


def give(player: PlayerState, given: Sequence[commands.EncounterCommand], call: str = "") -> None:
    """Roll a tap's dice here, show them, and queue its commands for the GM's device."""
    app, before, who = player.app, player.prediction, player.combatant
    allowed = tuple(each for each in given if isinstance(each, commands.PlayerCommand))
    if not (before and who):
        raise IllegalMove("This device does not play anyone in that fight.")
    if len(allowed) < len(given):
        raise IllegalMove("Only the GM can do that.")
    dice = RecordingDice(app.recorder.dice())
    recorder = Recorder(dice, app.recorder.new_move_id)
    after = player.predict(before, allowed, recorder)
    moment = moment_of(before.seen, who)
    tap = SentTap(
        recorder.new_move_id,
        moment,
        allowed,
        tuple(dice.faces),
        call=call,
        for_gm=player.table.rolls_for_gm,
    )
    player.queue(tap)
    player.keep_prediction(after)
    made = (
        replace(app.entry(it), encounter=moment.fight, read_only=True) for it in recorder.records
    )
    entries = player.with_audiences(numbered(made, tap.id))
    # The table's log will bring the others back, but never these.
    app.save_in_log((it for it in entries if it.audience is Audience.GM), player.campaign_id)
    # Whatever else it logs may hang on a hidden number, and comes with the GM's answer.
    own = [
        it for it in entries if isinstance(it.result, Checked | Rolled | Tried) and not it.secret
    ]
    if own:
        app.view.show(tuple(own))


def from_sheet(
    player: PlayerState, given: Sequence[on_sheet.CharacterCommand], call: str = ""
) -> bool:
    """Give a sheet's commands in the fight, if its character is in one and they belong there."""
    app, who, first = player.app, player.combatant, given[0]
    for_order = isinstance(first, on_sheet.EnterFight) or first == StandardRoll(REFLEXES)
    if who and for_order and not call and waits_for(player) is Need.TOTAL:
        give(player, [commands.RollTotal(who.id)])
        return True
    if who is None or not who.turn.fighting or _stays_on_the_sheet(first):
        return False
    if not player.gm_is_here and _sets_health_or_conditions(first):
        return False  # the sheet keeps it for the next contact, by when this fight may be over
    sheet = characters.sheet_of(app, characters.required(app, who.character))
    if isinstance(first, Aimed) and is_attack(sheet, first):
        app.go(to("table"))
        app.set_draft(AttackSetup(first))
    else:
        give(player, [_in_fight(who, each) for each in given], call)
        if (after := player.combatant) and (after.turn.mid_action or after.turn.unassigned):
            app.go(to("table"))
    return True


def waits_for(player: PlayerState) -> Need | None:
    """What the table needs from this player now, if anything."""
    prediction, who = player.prediction, player.combatant
    if player.call:
        return Need.CALLED_ROLL
    if not (prediction and who) or prediction.waits:
        return None
    encounter = prediction.seen.encounter
    if who.id in prediction.seen.defenders:
        return Need.DEFENCE
    if not prediction.seen.hidden_acts and who in asked_for_totals(encounter):
        return Need.TOTAL
    return Need.TURN if encounter.round.acting == who.id else None


def alert(player: PlayerState, before: Need | None) -> None:
    """Tell a player who has just come to be needed, and open the fight unless they are busy.

    A roll that leaves them nothing to choose is made for them first.
    """
    roll_what_is_due(player)
    app, need = player.app, waits_for(player)
    if need is None or need is before:
        return
    app.platform_requests.append(Vibrate())
    idle = app.view.route.path in (("characters", player.table.character), ("roll",), ("tricks",))
    if need is not Need.CALLED_ROLL and idle and not app.view.is_busy:
        app.go(to("table"))


def _stays_on_the_sheet(command: on_sheet.CharacterCommand) -> bool:
    if isinstance(command, StandardRoll):
        return command.resisting is not None
    downtime = isinstance(command, on_sheet.DowntimeCommand)
    return isinstance(command, edits.Edit) or (
        downtime and not isinstance(command, on_sheet.TakeRest)
    )


def _sets_health_or_conditions(command: on_sheet.CharacterCommand) -> bool:
    costs_an_action = isinstance(command, RemoveCondition) and command.by_action
    return not costs_an_action and isinstance(
        command, VitalsCommand | on_sheet.SetHealth | on_sheet.TakeRest
    )


def _in_fight(who: Combatant, command: on_sheet.CharacterCommand) -> commands.EncounterCommand:
    if isinstance(command, steps.Step):
        return commands.Act(who.id, command)
    if isinstance(command, VitalsCommand):
        return commands.ChangeVitals(who.id, command)
    if isinstance(command, edits.Edit | on_sheet.DowntimeCommand):
        raise IllegalMove("That must wait until the fight is over.")
    match command:
        case on_sheet.SetHealth(health):
            lost = who.health - health
            return commands.ChangeVitals(who.id, TakeDamage(lost) if lost > 0 else Heal(-lost))
        case on_sheet.FightOn():
            raise IllegalMove("Ask the GM, who can put you back in the fight.")
        case on_sheet.EndTurn():
            return commands.NextTurn()
        case on_sheet.Assign(to_self):
            return commands.Assign(who.id, who.id if to_self else "")
        case (
            on_sheet.EnterFight()
            | on_sheet.LeaveFight()
            | on_sheet.StartTurn()
            | on_sheet.UseDefense()
        ):
            raise IllegalMove("The live table runs this fight, and does that when it is time.")
        case _:
            assert_never(command)

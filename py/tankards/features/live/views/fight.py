"""The GM's fight on a player's device: their own choices first, then the order and the map."""

import htpy as h

from tankards.app.app import App
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.combat import running
from tankards.features.combat.acting import played_here, tankards_rolls
from tankards.features.combat.fight import Fight, fight_of
from tankards.features.combat.map.card import battle_map
from tankards.features.combat.numbers import health_button
from tankards.features.live.devices.player import PlayerDevice
from tankards.features.live.devices.player_fight import Aim
from tankards.features.live.views import attacks
from tankards.features.live.views.order import order
from tankards.live.prediction import Prediction
from tankards.mechanics import turns
from tankards.mechanics.modifiers import total_of
from tankards.model.content.profile import REFLEXES
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.roll_options import PLAIN
from tankards.model.rolls.rolling import value_request
from tankards.ui.screen import Screen
from tankards.ui.turn import conditions, dialogs
from tankards.ui.turn.status_chips import action_pips, price
from tankards.ui.widgets.buttons import button, choice, link, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, hint, pair, stack
from tankards.ui.wording.words import signed


def screen(app: App, player: PlayerDevice, prediction: Prediction) -> Screen:
    fight, who = fight_of(app, prediction.seen.encounter.id), player.combatant
    acts = who is not None and who is fight.encounter.acting and not prediction.waits
    if who and not prediction.waits and (stage := running.open_choice(app, fight)):
        return stage
    if who and acts and (aim := app.draft(Aim)).attack:
        return attacks.targets_screen(fight, who, aim)
    title = "Your turn" if acts else who_acts(fight)
    sheet = link([icon("user"), "Sheet"], to("characters", player.table.character))
    number = fight.encounter.round.number
    body = [
        heading(
            title,
            f"Round {number} · {fight.encounter.name}" if number else fight.encounter.name,
            sheet,
        ),
        h.div(class_="live-columns")[
            h.div(class_="stack")[
                _own(fight, who, acts) if who else _not_live(fight), order(fight)
            ],
            battle_map(app, fight),
        ],
    ]
    waiting = prediction.waits and hint(icon("hourglass"), " Waiting for the GM's device.")
    return Screen(title, body, _bar(fight, who) if who and acts else waiting)


def who_acts(fight: Fight) -> str:
    if actor := fight.encounter.acting:
        return f"{actor.name} acts"
    return "The GM acts" if fight.seen.hidden_acts else "Rolling for the order"


def total_button(app: App, player: PlayerDevice) -> h.Node:
    """The button for the initiative or Reflexes roll that the next round is waiting for."""
    prediction, who = player.prediction, player.combatant
    if not (prediction and who):
        return None
    fight = fight_of(app, prediction.seen.encounter.id)
    sheet, name = fight.sheet(who), "initiative" if fight.avatar else "Reflexes"
    bonus = (
        sheet.initiative_bonus
        if fight.avatar
        else total_of(value_request(sheet, REFLEXES, PLAIN).modifiers)
    )
    roll = fight.does(commands.RollTotal(who.id))
    return button([icon("zap"), f"Roll {name} {signed(bonus)}"], roll, "main wide")


def _not_live(fight: Fight) -> h.Node:
    who = fight.encounter.played_by(fight.player.character if fight.player else "")
    if who is None:
        return hint("You are not in this fight.")
    if who.turn.mode.is_tracked:
        return hint(f"The GM is playing {who.name} for now.")
    return hint(f"The GM has {who.name} called out: roll on your sheet, and say your totals.")


def _own(fight: Fight, who: Combatant, acts: bool) -> h.Node:
    handle, sheet = fight.handle(who), fight.sheet(who)
    fighting = who.turn.fighting and not who.defeated
    return card(
        None,
        fighting and fight.avatar and action_pips(who.turn.actions),
        attacks.buttons(fight, who) if acts else fighting and _out_of_turn(fight, who),
        h.div(class_="cluster fill")[
            health_button(handle, who, sheet), conditions.opener(handle, sheet)
        ],
        css_class="turn acting" if acts else "turn",
    )


def _out_of_turn(fight: Fight, who: Combatant) -> h.Node:
    handle, turn = fight.handle(who), who.turn
    if not fight.avatar:
        return tankards_rolls.move_or_roll(handle)
    initiative = turns.initiative_cost(fight.campaign.settings)
    return pair(
        choice(
            [icon("shield"), "Defense check"],
            price(turn, turns.DEFENSE_COST),
            dialogs.ask(dialogs.defense, handle),
            disabled_reason=turns.why_not_spend(turn, turns.DEFENSE_COST),
        ),
        initiative.immediate
        and choice(
            [icon("zap"), "New initiative"],
            price(turn, initiative),
            dialogs.ask(dialogs.initiative, handle),
            disabled_reason=turns.why_not_spend(turn, initiative),
        ),
    )


def _bar(fight: Fight, who: Combatant) -> h.Node:
    if fight.encounter.open_attack:
        defender = fight.encounter.get(fight.encounter.open_attack.target)
        return hint(icon("hourglass"), f" {defender.name} is defending.")
    handle, waiting = fight.handle(who), running.after_roll(fight, who)
    if not fight.avatar:
        other = tankards_rolls.move_or_roll(handle)
    elif who.turn.must_roll:
        other = button([icon("zap"), "Roll initiative"], played_here.initiative_tap(handle, who))
    else:
        other = button("Other actions", opens(call(played_here.other_dialog, handle)))
    end = button("End turn", fight.does(commands.NextTurn()), "" if waiting else "main")
    return stack(waiting, h.div(class_="cluster fill")[other, end])

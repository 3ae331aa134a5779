"""The GM's fight on a player's device: their own choices first, then the order and the map."""

import htpy as h

from tankards.app.app import App
from tankards.app.route import to
from tankards.app.taps import Tap
from tankards.features.combat.acting import attacking, choices, open_choices, unasked
from tankards.features.combat.fight import Fight, fight_of
from tankards.features.combat.map.pane import with_map
from tankards.features.combat.numbers import health_button
from tankards.features.live.devices.player import PlayerDevice
from tankards.features.live.views.order import order
from tankards.live.prediction import Prediction
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.rounds import movement_modifiers
from tankards.mechanics.tricks import Trick
from tankards.model import steps
from tankards.model.content.profile import Attack
from tankards.model.encounter import commands
from tankards.model.encounter.actions import FightAction, Group, action_for
from tankards.model.encounter.order import order_value
from tankards.model.encounter.play.flow import order_rules
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Screen
from tankards.ui.tricks.cards import brief
from tankards.ui.turn import conditions
from tankards.ui.turn.actions import action_choice
from tankards.ui.turn.status_chips import action_pips, loss_warning
from tankards.ui.widgets.buttons import button, choice, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, hint, pair, stack, warning
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.acting import who_acts
from tankards.ui.wording.words import signed


def screen(app: App, player: PlayerDevice, prediction: Prediction) -> Screen:
    fight = fight_of(app, prediction.seen.encounter.id)
    return with_map(app, fight, open_choices.as_fighting(_stage(app, fight, player, prediction)))


def _stage(app: App, fight: Fight, player: PlayerDevice, prediction: Prediction) -> Screen:
    who = player.combatant
    acts = who is not None and who is fight.encounter.acting and not prediction.waits
    if who and not prediction.waits and (stage := open_choices.open_choice(app, fight)):
        return stage
    if (
        who
        and acts
        and (aimed := action_for(fight.actions(who), app.draft(attacking.AttackSetup).step))
    ):
        back = button("Choose something else", sets(attacking.AttackSetup()), "wide")
        controls = card(None, attacking.options_and_targets(app, fight, who, aimed))
        return Screen(aimed.name, [heading(aimed.name, "At whom?"), controls], back, stage="target")
    title = "Your turn" if acts else who_acts(fight.seen)
    sheet = link([icon("user"), "Sheet"], to("characters", player.table.character))
    number = fight.encounter.round.number
    body = [
        heading(title, f"Round {number}" if number else None, sheet),
        _own(app, fight, who, acts) if who else _not_live(fight),
        order(fight),
    ]
    waiting = prediction.waits and hint(icon("hourglass"), " Waiting for the GM's device.")
    return Screen(title, body, _bar(fight, who) if who and acts else waiting)


def total_button(app: App, player: PlayerDevice) -> h.Node:
    """The button for the initiative or Reflexes roll that the next round is waiting for."""
    prediction, who = player.prediction, player.combatant
    if not (prediction and who):
        return None
    fight = fight_of(app, prediction.seen.encounter.id)
    sheet, name = fight.sheet(who), fight.words.order_roll
    conditions = sheet.conditions_on_roll(order_rules(fight.encounter.game).SKILL)
    bonus = order_value(who.profile, fight.encounter.game) + total_of(conditions)
    roll = fight.does(commands.RollTotal(who.id))
    return button([icon("zap"), f"Roll {name} {signed(bonus)}"], roll, "main wide")


def _not_live(fight: Fight) -> h.Node:
    who = fight.encounter.played_by(fight.player.character if fight.player else "")
    if who is None:
        return hint("You are not in this fight.")
    if who.turn.mode.is_tracked:
        return hint(f"The GM is playing {who.name} for now.")
    return hint(f"The GM has {who.name} called out: roll on your sheet, and say your totals.")


def _own(app: App, fight: Fight, who: Combatant, acts: bool) -> h.Node:
    handle, sheet = fight.handle(who), fight.sheet(who)
    fighting = who.turn.fighting and not who.defeated
    return card(
        None,
        who.fell and warning("You are out of the fight until healed above 0 Health."),
        fighting and fight.has_actions and action_pips(who.turn.actions),
        _attacks_and_tricks(fight, who) if acts else fighting and _out_of_turn(fight, who),
        h.div(class_="cluster fill")[
            health_button(handle, who, sheet), conditions.opener(handle, sheet)
        ],
        fighting and not acts and unasked.players_toggle(app, fight),
        css_class="turn acting" if acts else "turn",
    )


def _attacks_and_tricks(fight: Fight, who: Combatant) -> h.Node:
    """Draw Buildup, each weapon and each Trick. An attack's target is picked next."""
    sheet, actions = fight.sheet(who), fight.actions(who)

    def tap(action: FightAction) -> Tap:
        if action.targets is not None and isinstance(action.step, attacking.Aimed):
            return sets(attacking.AttackSetup(action.step))
        return choices.tap_for(fight.handle(who), who, action)

    def weapon(action: FightAction) -> h.Node:
        if not isinstance(action.source, Attack):
            return action_choice(sheet, who.turn, action, tap(action))
        moving = total_of(movement_modifiers(who.turn.movement, defending=False))
        bonus = sheet.weapon_bonus(action.source) + who.turn.buildup + moving
        damage = action.source.damage and f"damage {action.source.damage}"
        return choice(
            action.name, damage, tap(action), disabled_reason=action.why_closed, aside=signed(bonus)
        )

    moves = sorted(
        (each for each in actions if each.group is not Group.OTHER),
        key=lambda it: it.group is Group.TRICKS,
    )
    buildup = action_for(actions, steps.BuildUp(""))
    weapons = [weapon(each) for each in moves if not isinstance(each.source, Trick)]
    return h.div(class_="stack", role="group", aria_label="Attacks and Tricks")[
        fight.has_actions and loss_warning(who.turn),
        buildup and action_choice(sheet, who.turn, buildup, tap(buildup)),
        weapons and h.div(class_="values")[weapons],
        [
            brief(each, sheet, who.turn, tap(each))
            for each in moves
            if isinstance(each.source, Trick)
        ],
    ]


def _out_of_turn(fight: Fight, who: Combatant) -> h.Node:
    handle, sheet = fight.handle(who), fight.sheet(who)
    immediate = (each for each in fight.actions(who) if each.is_immediate)
    return pair(
        [action_choice(sheet, who.turn, it, choices.tap_for(handle, who, it)) for it in immediate]
    )


def _bar(fight: Fight, who: Combatant) -> h.Node:
    if fight.encounter.open_attack:
        defender = fight.encounter.get(fight.encounter.open_attack.target)
        return hint(icon("hourglass"), f" {defender.name} is defending.")
    waiting = open_choices.after_roll(fight, who)
    other = choices.other_button(fight, who, fight.actions(who), "Other actions")
    end = button("End turn", fight.does(commands.NextTurn()), "" if waiting else "main")
    return stack(waiting, h.div(class_="cluster fill")[other, end])

"""K7 in the tracker: upgrades, then each target's defence, then the check."""

from dataclasses import dataclass
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap
from tankards.features.combat.acting import foe_turn, live, tankards_tricks, unasked
from tankards.features.combat.acting.incoming import what_is_coming
from tankards.features.combat.acting.targets import distance_row, target_picker
from tankards.features.combat.fight import Fight
from tankards.mechanics.checks import Defence
from tankards.mechanics.feats import Skill
from tankards.mechanics.moves import Move, Phase
from tankards.mechanics.position import reach_of, upgrades_to_reach
from tankards.mechanics.spending import Spending
from tankards.model import steps
from tankards.model.content.games import Game
from tankards.model.encounter import commands
from tankards.model.encounter.actions import defense_check
from tankards.model.encounter.play.moves import room_for_targets, why_not_add
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.targeting import aim
from tankards.model.turn.runner import defence_with
from tankards.ui.screen import Screen
from tankards.ui.tricks.aiming import read_aloud
from tankards.ui.tricks.last_purchase import repeat_button
from tankards.ui.tricks.spender import confirm_bar, spender
from tankards.ui.turn import dialogs
from tankards.ui.turn.actions import action_choice
from tankards.ui.turn.called_totals import total_pad
from tankards.ui.turn.prompts import modifier_row
from tankards.ui.turn.status_chips import roll_text
from tankards.ui.widgets.buttons import button, choice, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, fold, heading, hint, rule, warning
from tankards.ui.widgets.odds import check_odds
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.words import counted, signed, squares


@dataclass(frozen=True)
class _NextTarget:
    """How far away the next target to be added is, where the map does not say."""

    distance: int = 0


def screen(app: App, fight: Fight, actor: Combatant, move: Move) -> Screen | None:
    """Draw the current stage of a move, if this device has a choice to make in it."""
    if not fight.runs(actor):
        return _asked_to_defend(app, fight, actor, move)
    handle, sheet = fight.handle(actor), fight.sheet(actor)
    if move.phase is Phase.SPENDING and (spending := move.spending):
        short = any(target.distance > reach_of(spending) for target in actor.targets)
        best = foe_turn.best_purchase(fight, actor, spending)
        again = repeat_button(app, handle, spending)
        body = [
            spender(handle, sheet, spending, [_reach(fight, actor, spending), best, again]),
            modifier_row(handle, move),
        ]
        bar = confirm_bar(handle, sheet, spending, "Confirm, out of reach" if short else "Confirm")
        return Screen(move.name, body, bar, stage="spending", draws_result=True)
    waiting = [fight.encounter.get(target.id) for target in actor.targets if not target.defence]
    names = ", ".join(fight.encounter.get(target.id).name for target in actor.targets)
    cancel = (
        "Cancel it, and lose its action" if fight.has_actions else "Cancel it, and lose the attack"
    )
    body = [
        heading(f"{actor.name}: {move.name}", names and f"Against {names}"),
        _before_the_check(app, fight, actor, move, waiting),
        button(cancel, handle.take(steps.GiveUp()), "quiet"),
    ]
    return Screen(move.name, body, stage=f"aiming {len(waiting)}", draws_result=True)


def _before_the_check(
    app: App, fight: Fight, actor: Combatant, move: Move, waiting: list[Combatant]
) -> h.Node:
    """Draw what stands between a move's upgrades and its check, in the way of the game."""
    match fight.encounter.game:
        case Game.TANKARDS:
            return [
                bool(move.spending) and not fight.player and read_aloud(fight.sheet(actor), move),
                room_for_targets(actor) > 0 and _more_targets(fight, actor, app.draft(_NextTarget)),
                tankards_tricks.to_hit(app, fight, actor, move),
            ]
        case Game.AVATAR if waiting:
            return _aiming(app, fight, actor, move, waiting)
        case Game.AVATAR:
            return _total(app, fight, actor, move)
        case _:
            assert_never(fight.encounter.game)


def _asked_to_defend(app: App, fight: Fight, actor: Combatant, move: Move) -> Screen | None:
    asked = (fight.encounter.get(each) for each in fight.seen.defenders)
    defender = next((each for each in asked if fight.runs(each)), None)
    if defender is None:
        return None
    body = [
        heading(f"{actor.name}: {move.name}", f"Against {defender.name}"),
        what_is_coming(fight, defender),
        _defence(app, fight, actor, move, defender),
    ]
    return Screen(move.name, body, stage=f"defending {defender.id}")


def _reach(fight: Fight, actor: Combatant, spending: Spending) -> h.Node:
    def line(target: Combatant, distance: int) -> h.Node:
        name = target.name
        if not fight.is_whole and (actor.in_fog or target.in_fog):
            return warning(f"Fog hides how far away {name} is, so this may fall short.")
        where = f"{name} is {squares(distance)}" if distance else f"{name} is in the same square"
        if distance <= reach_of(spending):
            return hint(icon("check"), f" {where}: in ", rule("reach", fight.words.reach_rule), ".")
        needed = upgrades_to_reach(spending, distance)
        if needed is None:
            return warning(f"{where}: these dice cannot reach that far.")
        return warning(f"{where}: reaching takes {counted(needed, 'upgrade')} of range.")

    return [line(fight.encounter.get(each.id), each.distance) for each in actor.targets]


def _aiming(
    app: App, fight: Fight, actor: Combatant, move: Move, waiting: list[Combatant]
) -> h.Node:
    """Draw the attacker's screen while targets are added and their defences are chosen."""
    handle, room = fight.handle(actor), room_for_targets(actor) > 0
    if defender := next((each for each in waiting if fight.runs(each)), None):
        choosing = _defence(app, fight, actor, move, defender)
    elif room:
        choosing = button("No more targets", fight.does(commands.CloseTargets(actor.id)), "main")
    else:
        choosing = card(
            None, [live.waiting_for(fight, each, "is choosing a defence") for each in waiting]
        )
    return [
        not fight.player
        and (
            read_aloud(fight.sheet(actor), move)
            if move.spending
            else what_is_coming(fight, waiting[0])
        ),
        room and _more_targets(fight, actor, app.draft(_NextTarget)),
        choosing,
        not move.announced and modifier_row(handle, move),
        actor.turn.counts_actions
        and not fight.player
        and toggle(
            f"{actor.name}'s total is announced",
            move.announced,
            lambda on: handle.take(steps.SetAnnounced(on)),
        ),
    ]


def _defence(app: App, fight: Fight, actor: Combatant, move: Move, defender: Combatant) -> h.Node:
    sheet, announced = fight.sheet(defender), move.announced
    built = fight.seen.incoming.effect if fight.seen.incoming else move.effect

    def option(skill: Skill) -> h.Node:
        _, defence = defence_with(sheet, defender.turn, skill.id, attack=move.attack)
        bonus = fight.sheet(actor).move_bonus(move) + move.effect.bonus_against(defence.skill)
        odds = check_odds(
            bonus, defence.total, fight.campaign, "to hit" if move.attack else "to succeed"
        )
        source = f"held {sheet.skill_name(defence.skill)} roll" if defence.rolled else "passive"
        source += "".join(f", {signed(each.value)} {each.name}" for each in defence.conditions)
        if sheet.redacted and defender.turn.defense:
            source = "passive, or the held roll"
        against = built.bonus_against(defence.skill)
        return choice(
            skill.name,
            [
                source,
                bool(against) and [" · ", h.strong[f"the attack has {signed(against)} against it"]],
                [" ·", odds] if odds and not (announced or fight.hides(actor, defender)) else None,
            ],
            fight.does(commands.ChooseDefence(actor.id, defender.id, skill.id)),
            aside=not fight.hides(defender) and str(defence.total),
        )

    def grid(skills: list[Skill]) -> h.Node:
        return h.div(class_="values")[[option(skill) for skill in skills]]

    usual = list(sheet.defences if move.attack else sheet.skills.values())
    others = [skill for skill in sheet.skills.values() if skill not in usual]
    return card(
        f"How does {defender.name} defend?",
        [option(skill) for skill in usual] if move.attack else grid(usual),
        _defense_check(fight, defender),
        bool(others)
        and fold("other-defence", "Another skill", app.view.folds, lambda: grid(others)),
        move.attack and unasked.stop_asking(app, fight, defender),
    )


def _defense_check(fight: Fight, defender: Combatant) -> h.Node:
    announced = not defender.turn.mode.is_tracked
    name = "Announced Defense check" if announced else "Defense check first"
    action = defense_check(defender.turn)._replace(name=name)
    tap = dialogs.ask(dialogs.defense, fight.handle(defender), announced=announced)
    sheet, foe = fight.sheet(defender), fight.foe_of(defender)
    return action_choice(sheet, defender.turn, action, tap, foe, picture=icon("shield"))


def _more_targets(fight: Fight, actor: Combatant, draft: _NextTarget) -> h.Node:
    taken = {actor.id, *(target.id for target in actor.targets)}
    others = [each.id for each in fight.encounter.standing if each.id not in taken]
    return bool(others) and card(
        f"Room for {counted(room_for_targets(actor), 'more target')}",
        distance_row(fight, actor, others, draft.distance, lambda new: sets(_NextTarget(new))),
        target_picker(
            fight,
            actor,
            others,
            lambda each: fight.does(commands.AddTarget(actor.id, each.id, draft.distance)),
            why_not=lambda each: why_not_add(
                fight.encounter, actor, aim(fight.encounter, actor, each.id, draft.distance)
            ),
        ),
    )


def _chances(fight: Fight, actor: Combatant, move: Move) -> h.Node:
    """Tell a live player how each target defends, with the odds where the number is known."""

    def line(defender: Combatant, defence: Defence) -> h.Node:
        said = f"{defender.name} defends with {fight.sheet(defender).skill_name(defence.skill)}"
        if fight.hides(defender):
            return hint(f"{said}.")
        bonus = fight.sheet(actor).move_bonus(move) + move.effect.bonus_against(defence.skill)
        return hint(f"{said} {defence.total}.", check_odds(bonus, defence.total, fight.campaign))

    return [line(fight.encounter.get(it.id), it.defence) for it in move.targets if it.defence]


def _total(app: App, fight: Fight, actor: Combatant, move: Move) -> h.Node:
    handle = fight.handle(actor)

    def announce(total: int) -> Tap:
        return handle.take(steps.RollCheck(announced=total))

    roll = button(
        roll_text(fight.sheet(actor), fight.sheet(actor).move_bonus(move)),
        handle.take(steps.RollCheck()),
        "" if move.announced else "main big",
    )
    if fight.player:
        return [_chances(fight, actor, move), modifier_row(handle, move), roll]
    known = fight.sheet(actor).known_to_tracker(move)
    pad = card("Announced total", total_pad(app, "Announced total", actor, known, announce))
    return [pad, roll] if move.announced else [modifier_row(handle, move), roll, pad]

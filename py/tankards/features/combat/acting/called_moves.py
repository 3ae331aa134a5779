"""Entering an attack or Trick that a player has rolled elsewhere."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.features.combat.acting.tankards_tricks import defenses_rolled_here
from tankards.features.combat.acting.targets import target_picker
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.features.combat.numbers import defences_text
from tankards.mechanics.effects import Measure
from tankards.mechanics.tricks import Trick
from tankards.model import steps
from tankards.model.content.games import Game
from tankards.model.encounter import commands
from tankards.model.encounter.actions import FightAction, Group, required_action
from tankards.model.encounter.state import Combatant
from tankards.model.turn import standard_rolls
from tankards.model.turn.called_moves import (
    CalledEffects,
    CalledMove,
    OptionalCondition,
    effects_of,
)
from tankards.ui.screen import Dialog
from tankards.ui.turn.called_totals import total_pad
from tankards.ui.turn.health import HitDetails, defeat_toggle, hit_toggles
from tankards.ui.widgets.buttons import button, choice, opens, segmented, toggle
from tankards.ui.widgets.layout import chips, hint, pair, row
from tankards.ui.widgets.number_pad import number_pad
from tankards.ui.widgets.steppers import sets, stepper
from tankards.ui.widgets.terms import explained, trick_words
from tankards.ui.wording.conditions import lasting_text
from tankards.ui.wording.effects import measure_text
from tankards.ui.wording.words import sentence


@dataclass(frozen=True)
class _Form:
    """What the player has said of their move so far."""

    called: CalledMove = field(default_factory=lambda: CalledMove(steps.DeclareAttack()))
    targets: tuple[str, ...] = ()


def opener(handle: TrackerHandle, opening: steps.DeclareAttack | steps.AttemptTrick) -> Tap:
    return opens(call(_dialog, handle), _Form(CalledMove(opening)), HitDetails())


def _dialog(app: App, handle: TrackerHandle) -> Dialog:
    (fight, actor), form = handle.find(app), app.draft(_Form)
    actions = fight.actions(actor)
    picked = required_action(actions, form.called.opening)
    if picked.group is Group.ATTACKS:
        # A T&B weapon's attack is no move, and has the attack dialog even when it is called out.
        moves = (each for each in actions if isinstance(each.step, steps.Opening))
        attacks = [each for each in moves if each.group is Group.ATTACKS]
        return Dialog(f"{actor.name} attacks", _attack(app, fight, actor, attacks, picked))
    effects = effects_of(fight.sheet(actor), form.called)
    works = choice(
        "It works",
        "; ".join(map(lasting_text, effects.lasting)),
        fight.finishes(commands.CallMove(actor.id, form.called)),
        disabled_reason=picked.why_closed,
        css_class="main",
    )
    about = isinstance(picked.source, Trick) and hint(
        trick_words(picked.source, fight.sheet(actor)).marked(picked.source.text)
    )
    return Dialog(
        f"{actor.name}: {picked.name}",
        [about, _upgrades(form, effects), works, _fails(fight, actor, picked)],
    )


def _attack(
    app: App, fight: Fight, actor: Combatant, attacks: list[FightAction], picked: FightAction
) -> h.Node:
    """Ask with what and at whom. The verdict is asked for once there is a target."""
    form = app.draft(_Form)
    still_there = (fight.encounter.get(it) for it in form.targets if it in (picked.targets or ()))
    ids = tuple(each.id for each in still_there if not picked.why_not_at(actor, each))

    def pick(action: FightAction) -> Tap:
        assert isinstance(action.step, steps.DeclareAttack | steps.AttemptTrick)
        return sets(_Form(CalledMove(action.step), ids))

    def switch(target: Combatant) -> Tap:
        rest = tuple(each for each in ids if each != target.id)
        return sets(replace(form, targets=rest if target.id in ids else (*rest, target.id)))

    def numbers(target: Combatant) -> str:
        held = target.turn.defense
        roll = f" · holds a Defense roll of {held.total}" if held else ""
        return "" if fight.hides(target) else defences_text(fight.sheet(target)) + roll

    names = [(each, each.name) for each in attacks]
    return h.div(class_="stack will-grow")[
        segmented("Attack with", names, picked, pick, lambda each: each.why_closed),
        target_picker(
            fight,
            actor,
            picked.targets,
            switch,
            detail=numbers,
            why_not=partial(picked.why_not_at, actor),
            picked=ids,
        ),
        _outcome(app, fight, actor, picked, replace(form, targets=ids))
        if ids
        else bool(picked.targets) and hint("Tap each target."),
        _fails(fight, actor, picked),
    ]


def _fails(fight: Fight, actor: Combatant, action: FightAction) -> h.Node:
    """K4: draw the button for a Trick whose dice never met its DC."""
    trick = action.source
    return isinstance(trick, Trick) and choice(
        "It fails",
        f"No die met DC {trick.dc}",
        fight.finishes(commands.CallFailure(actor.id, trick.id)),
        disabled_reason=action.why_closed,
    )


def _outcome(app: App, fight: Fight, actor: Combatant, attack: FightAction, form: _Form) -> h.Node:
    """Ask what came of an attack, in the way of the game."""
    match fight.encounter.game:
        case Game.TANKARDS:
            return _total(app, fight, actor, form)
        case Game.AVATAR:
            return _verdict(app, fight, actor, attack, form)
        case _:
            assert_never(fight.encounter.game)


def _total(app: App, fight: Fight, actor: Combatant, form: _Form) -> h.Node:
    """S7: ask for the check's total, against which each target rolls Defense."""
    sheet, opening = fight.sheet(actor), form.called.opening
    assert isinstance(opening, steps.AttemptTrick)
    roll = steps.StandardRoll(sheet.skill_for(sheet.known_trick(opening.trick)))
    defenses = defenses_rolled_here(fight, [*map(fight.encounter.get, form.targets)])

    def enter(total: int) -> Tap:
        check = commands.Act(actor.id, steps.RollCheck(announced=total))
        begin = commands.CallMove(actor.id, form.called, form.targets)
        return fight.finishes(begin, check, *defenses)

    known = standard_rolls.known_to_tracker(actor.turn.movement, sheet, roll)
    return [
        _upgrades(form, effects_of(sheet, form.called)),
        hint("Tap their total to hit, with any upgrades in it."),
        total_pad(app, "Total", actor, known, enter),
    ]


def _verdict(app: App, fight: Fight, actor: Combatant, attack: FightAction, form: _Form) -> h.Node:
    """Ask for a hit's damage or a miss, or offer to compare the player's total with a defence."""
    sheet, details = fight.sheet(actor), app.draft(HitDetails)
    begin = commands.CallMove(actor.id, form.called, form.targets, details.same_square)

    def hits(damage: int) -> Tap:
        return fight.finishes(
            begin, commands.CallHit(actor.id, damage, details.solid, details.defeats)
        )

    targets = map(fight.encounter.get, form.targets)
    holds_buildup = any(
        it.turn.buildup and fight.encounter.distance(actor, it) is None for it in targets
    )
    trick = attack.source if isinstance(attack.source, Trick) else None
    is_harmless = bool(trick and trick.attack and not trick.attack.damage)  # without upgrades
    no_damage = button("A hit for no damage", hits(0), "main" * is_harmless)
    misses = button("It misses", fight.finishes(begin, commands.CallMiss(actor.id)))
    compare = "The target picks a defence, or makes a Defense check"
    return [
        _upgrades(form, effects_of(sheet, form.called)),
        is_harmless and no_damage,
        chips(defeat_toggle(details), hit_toggles(details, sheet, holds_buildup=holds_buildup)),
        hint("If it hits, tap the damage dealt. Armor comes off it."),
        number_pad(app, "Damage", hits),
        pair(misses, not is_harmless and no_damage),
        choice("Compare their total", compare, fight.finishes(begin)),
    ]


def _upgrades(form: _Form, effects: CalledEffects) -> h.Node:
    """Draw a switch for each condition that the move may give, and a stepper for each quantity."""

    def switch(each: OptionalCondition) -> h.Node:
        switches = sets(replace(form, called=form.called.switching(each.condition.id)))
        return explained(toggle(each.name, each.is_given, lambda _: switches), each.condition)

    def line(measure: Measure, least: int) -> h.Node:
        def set_to(new: int) -> Tap:
            return sets(replace(form, called=form.called.with_quantity(measure.quantity.id, new)))

        name = sentence(measure.quantity.text.replace("{n}", "…"))
        return row(sentence(measure_text(measure)), stepper(name, measure.amount, set_to, least))

    return [
        chips([switch(each) for each in effects.optional]),
        [line(*it) for it in effects.measures],
    ]

"""Starting an attack that is rolled on this device: its weapon or Trick, options and target."""

from dataclasses import dataclass, replace
from functools import partial

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.features.combat import encounters
from tankards.features.combat.acting import called_moves
from tankards.features.combat.acting.tankards_rolls import roll_options
from tankards.features.combat.acting.targets import distance_row, target_picker
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.mechanics.tricks import Trick
from tankards.model import steps
from tankards.model.content.profile import Attack
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.actions import FightAction, Group, required_action
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.rolling import attack_focus
from tankards.model.steps import PLAIN, Options
from tankards.model.turn.standard_rolls import known_to_tracker, request_for
from tankards.ui.screen import Dialog
from tankards.ui.tricks.cards import base_text
from tankards.ui.turn.called_totals import total_pad
from tankards.ui.turn.prompts import modifier_and_buildup
from tankards.ui.turn.status_chips import loss_warning
from tankards.ui.widgets.buttons import button, choice, opens, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, hint
from tankards.ui.widgets.odds import opposed_odds, trick_odds
from tankards.ui.widgets.steppers import sets
from tankards.ui.widgets.terms import trick_words
from tankards.ui.wording.words import signed

Aimed = steps.Opening | steps.StandardRoll


@dataclass(frozen=True)
class AttackSetup:
    """An attack that is being set up. `step` has the attacker's own options."""

    step: Aimed | None = None
    distance: int = 0
    defense: Options = PLAIN
    announces_attack: bool | None = None  # None leaves it to how the attacker is played
    announces_defense: bool = False
    plays_out: bool = False  # once it is built, the simulator rolls, accepts and applies it

    def attacking_with(self, step: Aimed) -> "AttackSetup":
        """The plan with another weapon or Trick, and the options that were set."""
        if isinstance(step, steps.StandardRoll) and isinstance(self.step, steps.StandardRoll):
            return replace(self, step=replace(self.step, attack=step.attack))
        if isinstance(step, steps.Opening) and isinstance(self.step, steps.Opening):
            step = replace(step, modifier=self.step.modifier)
        return replace(self, step=step)


def opener(handle: TrackerHandle, step: Aimed, *, plays_out: bool = False) -> Tap:
    return opens(call(_dialog, handle), AttackSetup(step, plays_out=plays_out))


def options_and_targets(app: App, fight: Fight, actor: Combatant, action: FightAction) -> h.Node:
    """Draw what can be set for the planned attack, and the targets, each of which starts it."""
    plan = app.draft(AttackSetup)
    if isinstance(plan.step, steps.StandardRoll):
        controls = _standard_roll(app, fight, actor, action, plan.step)
    else:
        controls = _opening(fight, actor, action, plan, plan.step) if plan.step else None
    return [loss_warning(actor.turn), controls]


def _dialog(app: App, handle: TrackerHandle) -> Dialog:
    (fight, actor), plan = handle.find(app), app.draft(AttackSetup)
    actions = fight.actions(actor)
    picked = required_action(actions, plan.step)

    def option(action: FightAction) -> h.Node:
        assert isinstance(action.step, Aimed)
        tap = sets(plan.attacking_with(action.step))
        if isinstance(action.step, steps.AttemptTrick) and not actor.turn.mode.is_tracked:
            tap = called_moves.opener(handle, action.step)
        return choice(
            [action is picked and icon("check"), action.name],
            _numbers(fight.sheet(actor), action),
            tap,
            disabled_reason=action.why_closed,
            pressed=action is picked,
        )

    controls = options_and_targets(app, fight, actor, picked)
    if picked.group is not Group.ATTACKS:
        return Dialog(picked.name, controls)
    if plan.plays_out:
        about = hint(_numbers(fight.sheet(actor), picked))
        words = _conditions_named(fight.sheet(actor), picked)
        return Dialog(f"{actor.name}: {picked.name}", [about, words, controls])
    attacks = [option(each) for each in actions if each.group is Group.ATTACKS]
    attack_with = h.div(class_="values", role="group", aria_label="Attack with")[attacks]
    return Dialog(
        f"{actor.name} attacks",
        [attack_with, _conditions_named(fight.sheet(actor), picked), controls],
    )


def _conditions_named(sheet: Sheet, action: FightAction) -> h.Node:
    trick = action.source
    if sheet.redacted or not isinstance(trick, Trick):
        return None
    return trick_words(trick, sheet).asking_about(base_text(trick, sheet))


def _numbers(sheet: Sheet, action: FightAction) -> h.Node:
    match action.source:
        case _ if sheet.redacted:
            return None
        case Attack() as weapon:
            return f"{signed(sheet.weapon_bonus(weapon))}, damage {weapon.damage or 0}"
        case Trick() as trick:
            odds = trick_odds(trick.dc, sheet.pool(trick.skill), sheet.campaign, upgrades=False)
            return [f"DC {trick.dc}: {base_text(trick, sheet)}", h.span(class_="line")[odds]]
    return "With no skill"


def _opening(
    fight: Fight, actor: Combatant, action: FightAction, plan: AttackSetup, step: steps.Opening
) -> h.Node:
    """K7: the controls of a move. Its check is rolled as soon as the defences are chosen."""

    def set_modifier(new: int) -> Tap:
        return sets(replace(plan, step=replace(step, modifier=new)))

    def begin(target: Combatant) -> Tap:
        return call(
            _start, fight.encounter.id, commands.Begin(actor.id, step, target.id, plan.distance)
        )

    return [
        modifier_and_buildup(fight.sheet(actor), actor.turn, step.modifier, set_modifier),
        distance_row(
            fight,
            actor,
            action.targets or (),
            plan.distance,
            lambda new: sets(replace(plan, distance=new)),
        ),
        not fight.player and h.h3["Target"],
        target_picker(
            fight, actor, action.targets, begin, why_not=partial(action.why_not_at, actor)
        ),
    ]


def _standard_roll(
    app: App, fight: Fight, actor: Combatant, action: FightAction, roll: steps.StandardRoll
) -> h.Node:
    """T2: the controls of an attack against a Defense roll."""
    plan, sheet = app.draft(AttackSetup), fight.sheet(actor)
    defense = replace(commands.DEFENSE_ROLL, options=plan.defense)
    announced = plan.announces_attack
    if announced is None:
        announced = not (actor.turn.mode.is_tracked and roll.attack)

    def odds(target: Combatant) -> h.Node:
        if fight.hides(actor, target):
            return None
        theirs = request_for(target.turn.movement, fight.sheet(target), defense)
        return opposed_odds(request_for(actor.turn.movement, sheet, roll), theirs, fight.campaign)

    def attack(target: Combatant) -> Tap:
        here = fight.runs(target)
        command = commands.RollAttack(actor.id, target.id, roll, defense if here else None)
        asks = here and (plan.announces_defense or not target.turn.mode.is_tracked)
        return _ask_totals(fight, command, bool(announced), asks)

    def rare() -> h.Node:
        return [
            hint("The defender's roll"),
            roll_options(
                "Defense modifier", True, plan.defense, lambda new: sets(replace(plan, defense=new))
            ),
            toggle(
                "The attack's total is announced",
                bool(announced),
                lambda on: sets(replace(plan, announces_attack=on)),
            ),
            toggle(
                "The Defense total is announced",
                plan.announces_defense,
                lambda on: sets(replace(plan, announces_defense=on)),
            ),
        ]

    def sets_roll(new: steps.StandardRoll) -> Tap:
        return sets(replace(plan, step=new))

    has_focus = isinstance(action.source, Attack) and bool(attack_focus(sheet, action.source))
    tokens = actor.profile.tokens if fight.player else 0
    return [
        not announced
        and roll_options(
            "Modifier", has_focus, roll.options, lambda new: sets_roll(replace(roll, options=new))
        ),
        bool(tokens)
        and toggle(
            f"Spend a Character Token ({tokens} left)",
            roll.token,
            lambda on: sets_roll(replace(roll, token=on)),
        ),
        not fight.player and h.h3["Target"],
        target_picker(
            fight, actor, action.targets, attack, detail=odds, why_not=lambda _: action.why_closed
        ),
        not fight.player
        and fold("clash", "Defense options, announced totals", app.view.folds, rare),
    ]


def _ask_totals(
    fight: Fight, attack: commands.RollAttack, ask_attack: bool, ask_defense: bool
) -> Tap:
    """The tap that asks for the next total which is announced, or else gives the command."""
    if ask_attack or ask_defense:
        return opens(call(_total_dialog, fight.encounter.id, attack, ask_attack, ask_defense))
    return call(_start, fight.encounter.id, attack)


def _total_dialog(
    app: App, encounter_id: str, attack: commands.RollAttack, ask_attack: bool, ask_defense: bool
) -> Dialog:
    fight, who = TrackerHandle(encounter_id, attack.who if ask_attack else attack.target).find(app)
    roll = attack.roll if ask_attack else attack.defense or commands.DEFENSE_ROLL

    def enter(total: int | None) -> Tap:
        told = replace(roll, announced=total)
        if ask_attack:
            return _ask_totals(fight, replace(attack, roll=told), False, ask_defense)
        return _ask_totals(fight, replace(attack, defense=told), False, False)

    known = known_to_tracker(who.turn.movement, fight.sheet(who), roll)
    return Dialog(
        f"{who.name}'s {'attack' if ask_attack else 'Defense'} total",
        [total_pad(app, "Total", who, known, enter), button("Roll it here", enter(None))],
    )


def _start(app: App, encounter_id: str, command: commands.Begin | commands.RollAttack) -> None:
    plays_out = app.draft(AttackSetup).plays_out
    app.view.dialog = None
    app.clear_draft(AttackSetup)
    if plays_out:
        encounters.play_out(app, encounter_id, command)
    else:
        encounters.command(app, encounter_id, command)

"""A live player's attacks: one tap picks the weapon or Trick, and the next its target."""

from dataclasses import replace

import htpy as h

from tankards.app.taps import Tap, call
from tankards.features.combat.acting.declaring import distance_row
from tankards.features.combat.acting.tankards_rolls import roll_options
from tankards.features.combat.fight import Fight
from tankards.features.live.devices import handlers
from tankards.features.live.devices.player_fight import Aim
from tankards.mechanics import turns
from tankards.mechanics.actions import Action
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import Cost
from tankards.model import steps
from tankards.model.content.profile import DEFENSE, Attack, named
from tankards.model.encounter import commands
from tankards.model.encounter.play.tankards_actions import why_not_attack
from tankards.model.encounter.play.targeting import why_unsettled
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.pair_rolls import request_for
from tankards.model.rolls.roll_options import PLAIN, SheetRoll
from tankards.model.rolls.rolling import attack_focus, value_request
from tankards.ui.screen import Screen
from tankards.ui.tricks.cards import brief
from tankards.ui.turn.status_chips import losses
from tankards.ui.widgets.buttons import button, choice, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, hint, warning
from tankards.ui.widgets.odds import opposed_odds
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.words import signed, squares


def buttons(fight: Fight, who: Combatant) -> h.Node:
    """A button for each weapon, and then for each Trick."""
    sheet = fight.sheet(who)

    def weapon(attack: Attack) -> h.Node:
        chosen: steps.Opening | SheetRoll
        if fight.avatar:
            chosen, bonus = (
                steps.DeclareAttack(attack.id),
                sheet.weapon_bonus(attack) + who.turn.buildup,
            )
            reason = turns.why_not_spend(who.turn, Cost(Action.PRIMARY))
        else:
            chosen, reason = (
                SheetRoll(attack=attack.id),
                why_not_attack(who) or why_unsettled(fight.encounter),
            )
            bonus = total_of(request_for(who.movement, sheet, chosen).modifiers)
        damage = attack.damage and f"damage {attack.damage}"
        return choice(
            named(attack.name),
            damage,
            sets(Aim(chosen)),
            disabled_reason=reason,
            aside=signed(bonus),
        )

    def trick(each: Trick) -> h.Node:
        attempt = steps.AttemptTrick(each.id)
        tap = sets(Aim(attempt)) if each.attack else fight.does(commands.Begin(who.id, attempt))
        return brief(each, sheet, who.turn, tap)

    return h.div(class_="stack", role="group", aria_label="Attacks and Tricks")[
        bool(who.profile.attacks) and h.div(class_="values")[map(weapon, who.profile.attacks)],
        map(trick, sorted(sheet.tricks, key=lambda each: not each.attack)),
    ]


def targets_screen(fight: Fight, who: Combatant, aim: Aim) -> Screen:
    attack, sheet = aim.attack, fight.sheet(who)
    others = [(each, fight.encounter.distance(who, each)) for each in fight.targets_for(who)]

    def tap(target: Combatant) -> Tap:
        assert attack
        if isinstance(attack, SheetRoll):
            return call(handlers.attack, attack, target.id)
        return call(
            handlers.begin,
            fight.encounter.id,
            commands.Begin(who.id, attack, target.id, aim.distance),
        )

    def option(target: Combatant, distance: int | None) -> h.Node:
        hurt = fight.seen.hurt.get(target.id)
        facts = (hurt and hurt.value, distance is not None and squares(distance))
        odds = (
            isinstance(attack, SheetRoll)
            and not fight.hides(target)
            and opposed_odds(
                request_for(who.movement, sheet, attack),
                value_request(fight.sheet(target), DEFENSE, PLAIN),
                fight.campaign,
            )
        )
        detail = [" · ".join(each for each in facts if each), odds]
        return choice(
            [icon("crosshair"), target.name],
            detail,
            tap(target),
            css_class="main" * (target.foe != who.foe),
        )

    lost = losses(who.turn, turns.give_up(who.turn))
    unmapped = fight.avatar and any(distance is None for _, distance in others)
    listed = [option(*each) for each in others]
    name = _name(fight, who, aim)
    body = [
        heading(name, "At whom?"),
        lost and warning(f"Attacking {lost}."),
        card(
            None,
            isinstance(attack, SheetRoll) and _options(fight, who, attack),
            unmapped and distance_row(aim.distance, lambda new: sets(replace(aim, distance=new))),
            h.div(class_="values", role="group", aria_label="Target")[listed]
            if listed
            else hint("Nobody else is standing."),
        ),
    ]
    return Screen(name, body, button("Choose something else", sets(Aim()), "wide"), stage="target")


def _name(fight: Fight, who: Combatant, aim: Aim) -> str:
    if isinstance(aim.attack, steps.AttemptTrick):
        names, wanted = {each.id: each.name for each in fight.sheet(who).tricks}, aim.attack.trick
    else:
        names = {each.id: named(each.name) for each in who.profile.attacks}
        wanted = (
            aim.attack.attack if isinstance(aim.attack, SheetRoll | steps.DeclareAttack) else ""
        )
    return names.get(wanted, "Attack")


def _options(fight: Fight, who: Combatant, roll: SheetRoll) -> h.Node:
    chosen = (each for each in who.profile.attacks if each.id == roll.attack)
    has_focus = any(attack_focus(fight.sheet(who), each) for each in chosen)
    token = f"Spend a Character Token ({who.profile.tokens} left)"
    return [
        roll_options(
            "Modifier", has_focus, roll.options, lambda new: sets(Aim(replace(roll, options=new)))
        ),
        bool(who.profile.tokens)
        and toggle(token, roll.token, lambda on: sets(Aim(replace(roll, token=on)))),
    ]

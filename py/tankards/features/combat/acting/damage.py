"""Entering and applying a hit's damage. The GM can adjust it: neither game has rules for it."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap
from tankards.features.combat.fight import Fight
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.model.encounter import commands
from tankards.model.encounter.play.damage import damage_due
from tankards.model.encounter.state import Combatant, Hit
from tankards.ui.screen import Screen
from tankards.ui.turn.health import HitDetails, defeat_toggle
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, pair
from tankards.ui.widgets.number_pad import number_pad
from tankards.ui.widgets.steppers import stepper
from tankards.ui.widgets.terms import marked
from tankards.ui.wording.conditions import armor_text
from tankards.ui.wording.words import signed


def damage_bar(fight: Fight, hit: Hit) -> h.Node:
    """The bar in which the GM adjusts and applies the oldest hit's damage."""
    victim, attacker = fight.encounter.get(hit.target), fight.encounter.find(hit.attacker)
    due, falls = damage_due(hit), fight.seen.would_fall

    def adjust(damage: int) -> Tap:
        return fight.does(commands.AdjustDamage(hit.adjustment + damage - due))

    apply = fight.does(commands.ApplyDamage())
    spare = fight.does(commands.ApplyDamage(defeats=False))
    return [
        _facts(victim, _numbers(fight, hit, victim, attacker or victim)),
        h.div(class_="cluster fill")[
            stepper("Damage", due, adjust, 0, MAX_COUNTER),
            [
                button("Fights on", spare, label=f"Fights on: {victim.name}, with no Health left"),
                button([icon("skull"), "Defeat"], apply, "main", label="Apply and mark defeated"),
            ]
            if falls
            else button("Apply", apply, "main"),
        ],
    ]


def called_damage(app: App, fight: Fight, hit: Hit) -> Screen:
    """The grid for damage that the attacker's player calls out, which one tap applies."""
    victim, attacker = fight.encounter.get(hit.target), fight.encounter.find(hit.attacker)
    details = app.draft(HitDetails)

    def enter(damage: int) -> Tap:
        return fight.does(
            commands.CallDamage(damage), commands.ApplyDamage(defeats=details.defeats)
        )

    armor = "Armor" if fight.hides(victim) else armor_text(hit.armor)
    caller = attacker.name if attacker else "The attacker"
    body = [
        heading(f"{victim.name} is hit", f"{caller} calls the damage. {armor} comes off it."),
        card(
            None,
            pair(defeat_toggle(details), button("No damage", enter(0))),
            number_pad(app, "Damage", enter),
        ),
    ]
    return Screen(f"{victim.name} is hit", body, stage="damage")


def _facts(victim: Combatant, facts: str) -> h.Node:
    return h.p(class_="facts")[h.b[f"{victim.name} is hit: "], marked(facts)]


def _numbers(fight: Fight, hit: Hit, victim: Combatant, attacker: Combatant) -> str:
    facts = [
        f"damage {hit.damage}",
        *([f"upgrades {signed(hit.upgrades)}"] if hit.upgrades else []),
    ]
    if not fight.hides(victim, attacker):
        facts.append(f"{fight.words.margin} {hit.margin}")
    if fight.hides(victim):
        return ", ".join([*facts, "before Armor"])
    return ", ".join([*facts, armor_text(hit.armor), f"Health {victim.health}"])

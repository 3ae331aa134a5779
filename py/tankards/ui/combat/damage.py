"""The end of a hit. Neither game publishes damage rules, so the GM has the last word."""

from dataclasses import dataclass

import htpy as h

from tankards.app import encounters
from tankards.app.loop import App
from tankards.app.taps import call
from tankards.table.encounter import commands as do
from tankards.table.encounter.state import Hit
from tankards.table.limits import MAX_COUNTER
from tankards.ui.combat.fight import Fight
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.steppers import stepper
from tankards.ui.words import signed


@dataclass(frozen=True)
class _Adjusted:
    hit: Hit | None = None
    damage: int = 0


def damage_bar(app: App, fight: Fight, hit: Hit) -> h.Node:
    """The stepper starts from the starter campaigns' sample guidance: damage less Armor."""
    victim, adjusted = fight.encounter.get(hit.target), app.draft(_Adjusted)
    armor, hidden = victim.profile.armor, fight.hides(victim)
    suggested = min(max(0, hit.damage + hit.upgrades - armor), MAX_COUNTER)
    damage = adjusted.damage if adjusted.hit == hit else suggested
    facts = [f"damage {hit.damage}", hit.upgrades and f"upgrades {signed(hit.upgrades)}"]
    margin = f"{'margin' if fight.avatar else 'Balance'} {hit.margin}"
    facts += [] if hidden else [margin, f"Armor {armor}", f"Health {victim.health}"]
    control = stepper(
        "Damage", damage, lambda n: call(App.set_draft, _Adjusted(hit, n)), 0, MAX_COUNTER
    )
    apply, fell = do.ApplyDamage(damage), do.Mark(victim.id, "defeated", True)
    falls = damage >= victim.health and not victim.defeated
    return [
        h.p(class_="facts")[h.b[f"{victim.name} is hit: "], ", ".join(f"{f}" for f in facts if f)],
        h.div(class_="cluster fill")[
            control,
            button("Apply", call(_settle, fight.encounter.id, (apply,)), "" if falls else "main"),
            falls
            and button(
                [icon("skull"), "Defeat"],
                call(_settle, fight.encounter.id, (apply, fell)),
                "main",
                label="Apply and mark defeated",
            ),
        ],
    ]


def _settle(app: App, encounter_id: str, commands: tuple[do.EncounterCommand, ...]) -> None:
    encounters.command(app, encounter_id, *commands)
    app.clear_draft(_Adjusted)

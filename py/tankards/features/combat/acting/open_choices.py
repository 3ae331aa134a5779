"""The choices that a fight waits for, drawn alike in the tracker and on a player's phone."""

from dataclasses import replace
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.features.combat.acting import (
    assigning,
    attack_stages,
    damage,
    tankards_defense,
    tankards_tricks,
)
from tankards.features.combat.fight import Fight
from tankards.mechanics import turns
from tankards.mechanics.moves import Move
from tankards.model.content.games import Game
from tankards.model.encounter.play.strikes import strike
from tankards.model.encounter.state import Combatant
from tankards.ui.screen import Screen
from tankards.ui.turn.prompts import accept_or_retry, follow_ups
from tankards.ui.wording.words import signed


def as_fighting(screen: Screen) -> Screen:
    """Mark a screen as a fight's, so that a phone draws the bars above its tabs compactly."""
    return replace(screen, css_class=f"{screen.css_class} fighting".strip())


def open_choice(app: App, fight: Fight) -> Screen | None:
    """The screen for a choice that this device must make before the fight can go on."""
    encounter, actor = fight.encounter, fight.encounter.acting
    if actor and actor.turn.move and actor.turn.mid_action:
        return attack_stages.screen(app, fight, actor, actor.turn.move)
    if encounter.open_attack:
        return tankards_defense.screen(app, fight, encounter.open_attack)
    if encounter.hits and encounter.hits[0].damage is None:
        return damage.called_damage(app, fight, encounter.hits[0])
    givers = (
        each for each in encounter.combatants if each.turn.unassigned and not each.turn.follow_ups
    )
    giver = next(filter(fight.runs, givers), None)
    return assigning.screen(fight, giver) if giver and not encounter.hits else None


def after_roll(fight: Fight, actor: Combatant) -> h.Node:
    """The choice that a roll has left: to accept or retry it, or to make a follow-up check."""
    turn, handle = actor.turn, fight.handle(actor)
    if turn.move and turns.why_not_accept(turn) is None:
        outlook = _outlook(fight, actor, turn.move)
        return accept_or_retry(handle, fight.sheet(actor), turn, turn.move, outlook)
    if not turn.follow_ups:
        return None
    match fight.encounter.game:
        case Game.TANKARDS:
            return tankards_tricks.follow_up(fight, actor)
        case Game.AVATAR:
            return follow_ups(handle, turn)
        case _:
            assert_never(fight.encounter.game)


def _outlook(fight: Fight, actor: Combatant, move: Move) -> str:
    """Say what accepting the best check so far would bring."""
    said: list[str] = []
    if (succeeding := fight.seen.would_succeed) is None:
        return ""
    for target in move.targets:
        defender, success = fight.encounter.get(target.id), target.id in succeeding
        verb = (("fails against", "beats"), ("misses", "hits"))[move.attack][success]
        margin = ""
        if target.defence and not fight.hides(actor, defender):
            struck = strike(move, target.defence, fight.sheet(defender))
            margin = f" by {abs(struck.margin)}"
            if upgrades := struck.check.total - move.best.total:
                margin += f" with {signed(upgrades)} against {struck.defence_name}"
        said.append(f"{verb} {defender.name}{margin}")
    return ", ".join(said)

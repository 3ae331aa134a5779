"""Defending without being asked. A device remembers the choice from fight to fight."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.combat.fight import Fight
from tankards.mechanics.turns import PlayMode
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.ui.widgets.buttons import choice, toggle
from tankards.ui.wording.words import sentence


def stop_asking(app: App, fight: Fight, defender: Combatant) -> h.Node:
    """Draw the button that answers this attack and every later one.

    On the GM's device it is for foes. A player gets it only where there is no defence to pick.
    """
    if fight.player:
        rolls = call(_roll_from_now_on, fight.encounter.id, defender.id)
        offered = not (fight.has_actions or app.store.preferences.rolls_defense_unasked)
        return offered and choice("Stop asking me", "From now on, roll a plain Defense", rolls)
    offered = defender.foe and defender.turn.mode is PlayMode.HERE
    return (offered and not app.store.preferences.foes_defend_unasked) and choice(
        "Stop asking me",
        f"From now on, each foe {fight.words.defends_unasked}. The Encounter menu takes it back.",
        call(_defend_from_now_on, fight.encounter.id),
    )


def foes_toggle(app: App, fight: Fight) -> h.Node:
    """The GM's switch for every foe."""
    return _gm_is_ever_asked(fight) and toggle(
        "Ask me how foes defend",
        not app.store.preferences.foes_defend_unasked,
        lambda asks: call(_set_for_foes, not asks),
    )


def combatant_toggle(app: App, fight: Fight, who: Combatant) -> h.Node:
    """The GM's switch for one combatant, unless the one for every foe overrides it."""
    settled = who.foe and app.store.preferences.foes_defend_unasked
    offered = who.turn.mode is PlayMode.HERE and _gm_is_ever_asked(fight) and not settled
    return offered and toggle(
        f"{sentence(fight.words.defends_unasked)} unasked",
        who.defends_unasked,
        lambda on: fight.does(commands.Mark(who.id, "defends_unasked", on)),
    )


def players_toggle(app: App, fight: Fight) -> h.Node:
    """A player's switch for their own Defense roll."""
    return not fight.has_actions and toggle(
        "Ask me before Defense",
        not app.store.preferences.rolls_defense_unasked,
        lambda asks: call(_set_for_player, not asks),
    )


def _gm_is_ever_asked(fight: Fight) -> bool:
    """Without actions there is no defence to choose, and few attacks wait for a Defense roll.

    Those are a phone's, and a Trick's whose earlier target has rolled elsewhere.
    """
    return fight.has_actions or fight.at_table or fight.campaign.has_tricks


def _set_for_foes(app: App, unasked: bool) -> None:
    app.store.preferences = replace(app.store.preferences, foes_defend_unasked=unasked)


def _set_for_player(app: App, unasked: bool) -> None:
    app.store.preferences = replace(app.store.preferences, rolls_defense_unasked=unasked)


def _defend_from_now_on(app: App, encounter_id: str) -> None:
    _set_for_foes(app, True)
    encounters.go_on(app, encounter_id)


def _roll_from_now_on(app: App, encounter_id: str, who: str) -> None:
    _set_for_player(app, True)
    encounters.command(app, encounter_id, commands.RollDefense(who))

"""The GM's controls for combatants who are played on phones at the live table."""

import htpy as h

from tankards.app.app import App
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.combat.fight import Fight
from tankards.mechanics.turns import PlayMode
from tankards.model.encounter import commands
from tankards.model.encounter.play.flow import uncalled, why_not_start
from tankards.model.encounter.play.roster import why_not_live
from tankards.model.encounter.state import Combatant
from tankards.ui.widgets.buttons import button, choice, segmented, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, pair, stack, warning

CAPTIONS = {PlayMode.HERE: "", PlayMode.CALLED_OUT: "own device", PlayMode.LIVE: "live"}
_MODES = ((PlayMode.LIVE, "Live"), (PlayMode.CALLED_OUT, "Called out"), (PlayMode.HERE, "By me"))


def mode_switch(app: App, fight: Fight, who: Combatant) -> h.Node:
    """The control for how a combatant is played."""
    if not (who.is_live or app.live.is_seated(who.character)):
        return toggle(
            "Plays on their own device",
            who.turn.mode is PlayMode.CALLED_OUT,
            lambda on: fight.does(
                commands.SetMode(who.id, PlayMode.CALLED_OUT if on else PlayMode.HERE)
            ),
        )
    return segmented(
        f"How {who.name} is played",
        _MODES,
        encounters.as_it_will_start(app, fight.encounter, who).turn.mode,
        lambda mode: fight.does(commands.SetMode(who.id, mode)),
        lambda mode: why_not_live(who) if mode is PlayMode.LIVE else None,
    )


def waiting_for(fight: Fight, who: Combatant, doing: str, skip: h.Node = None) -> h.Node:
    """Say whose choice is awaited. The GM can take it from a phone that does not answer."""

    def switch(text: str, mode: PlayMode) -> h.Node:
        label = f"{text}: {who.name}"
        return button(text, fight.does(commands.SetMode(who.id, mode)), "quiet", label=label)

    if fight.player:
        return hint(icon("hourglass"), f" {who.name if who.is_live else 'The GM'} {doing}.")
    return h.div(class_="awaited")[
        warning(f"{who.name}'s phone is away.")
        if who.character in fight.away
        else hint(icon("hourglass"), f" {who.name} {doing}, on their phone."),
        switch("Call it out", PlayMode.CALLED_OUT),
        switch("Play it here", PlayMode.HERE),
        skip,
    ]


def options(fight: Fight) -> h.Node:
    encounter = fight.encounter
    return fight.at_table and [
        toggle(
            "Show players the foes' numbers",
            encounter.shows_numbers,
            lambda on: fight.does(commands.SetOption("shows_numbers", on)),
        ),
        toggle(
            "Let me adjust each hit first",
            encounter.confirms_hits,
            lambda on: fight.does(commands.SetOption("confirms_hits", on)),
        ),
    ]


def add_players(app: App, fight: Fight) -> h.Node:
    """The button that adds everyone at the table who is not in the fight yet."""
    encounter = fight.encounter
    absent = encounters.seated_outside(app, encounter) if fight.at_table else []
    return bool(absent) and choice(
        [icon("users"), "Add everyone at the table"],
        ", ".join(each.name for each in absent),
        call(encounters.add_seated, encounter.id),
    )


def start_bar(app: App, fight: Fight, start_now: h.Node) -> h.Node:
    """The bar that starts a fight in which anyone is played live. Otherwise there is none."""
    encounter = fight.encounter
    if encounter.awaits_totals:
        names = ", ".join(each.name for each in uncalled(encounter))
        cancel = button("Not yet", fight.does(commands.EndFight()))
        if not names:  # the GM rolls physical dice
            roll = button("Roll for the foes", fight.does(commands.StartRound()), "main")
            return stack(hint("Every player's total is in."), pair(cancel, roll))
        return stack(hint(icon("hourglass"), f" Waiting for {names}."), pair(cancel, start_now))
    played = (encounters.as_played(app, each) for each in encounter.combatants)
    if not (fight.at_table and any(each.is_live for each in played)):
        return None
    start, reason = call(encounters.start, encounter.id), why_not_start(encounter)
    return button([icon("play"), "Start the fight"], start, "main wide", disabled_reason=reason)

"""Finishing a step of the fight that no tap on the GM's device began."""

from contextlib import suppress

from tankards.app.app import App, new_id
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.combat.play import Play
from tankards.mechanics.dice import ScriptedDice
from tankards.mechanics.errors import OutOfFaces
from tankards.model.basics.participants import GM
from tankards.model.encounter import commands
from tankards.model.encounter.play.flow import lags_behind_health
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.recorder import Recorder


def own_recorder(app: App, move_id: str = "") -> Recorder:
    """Make a recorder with the GM's dice. Physical ones have no faces yet."""
    dice = ScriptedDice(()) if app.store.preferences.own_dice else app.dice
    return Recorder(dice, move_id or new_id())


def finish(app: App, play: Play, recorder: Recorder, id_prefix: str = "") -> None:
    """Play what follows by itself, and save the step with the recorder's records.

    A GM with physical dice is asked for them, unless they are busy or elsewhere. The fight's screen
    then has a button.
    """
    lacks_faces = False
    try:
        play.follow(recorder)
    except OutOfFaces:
        lacks_faces = True
    fight = play.encounter.id
    app.recorder.records[:] = recorder.records
    play.commit(id_prefix)
    is_watching = app.view.route.path in (("table",), ("combat", fight))
    if lacks_faces and is_watching and not app.view.is_busy:
        app.attempt(call(encounters.go_on, fight), ())


def follow_health(app: App, encounter: Encounter) -> None:
    """S1: bring the order in line with a sheet that has arrived with another Health."""
    if lags_behind_health(with_characters(encounter, app.store.characters.get)):
        play, recorder = Play(app, encounter), own_recorder(app)
        with suppress(OutOfFaces):  # the GM's next tap then does it, and asks for the dice
            play.give(GM, [commands.FollowHealth()], recorder)
            finish(app, play, recorder)

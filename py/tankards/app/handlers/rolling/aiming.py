"""A sheet's check, Trick or effect at someone, which is resolved on the target's device."""

from typing import assert_never, cast

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.fighters import Fighters
from tankards.app.handlers.rolling import checks, rolls, targets
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.model import steps
from tankards.model.character.state import Character
from tankards.model.content.games import Game
from tankards.model.scenes import aiming, verdicts
from tankards.model.scenes.aiming import AimedMove
from tankards.model.turn.runner import TurnRunner


def take(app: App, character_id: str, target: str, against: str, *taken: steps.Step) -> None:
    """Take a sheet's steps that are aimed at someone in the scene, `against` a skill of theirs."""
    character, step = characters.required(app, character_id), Fighters(app)
    if not any(each.id == target for each in targets.people(app, character)):
        raise IllegalMove("They are no longer in the scene.")
    aimed = None
    with step.about(character):
        for each in taken:
            played = checks.with_roll_options(app, each)
            after, aimed = aiming.play(_runner(step, character), target, against, played)
            step.keep(character, after)
    _deliver(app, step, character, aimed)
    checks.clear_roll_options(app)


def roll_skill(app: App, character_id: str, target: str, against: str, skill: str) -> None:
    """Roll a skill or an ability at someone, with the options that are set on the sheet."""
    game = characters.required(app, character_id).game
    match game:
        case Game.AVATAR:
            modifier = checks.options_of(app, character_id).modifier
            check = steps.DeclareCheck(skill, modifier=modifier)
            take(app, character_id, target, against, check, steps.RollCheck())
            checks.set_options(app, character_id, checks.NO_OPTIONS)
        case Game.TANKARDS:
            take(app, character_id, target, against, rolls.next_roll(app, skill))
        case _:
            assert_never(game)


def give(app: App, character_id: str, target: str) -> None:
    """Give the effect that waits on a sheet to someone in the scene or in the party."""
    character, step = characters.required(app, character_id), Fighters(app)
    known = (*targets.people(app, character), *targets.companions(app, character))
    if targets.is_fighting(app, character) or all(each.id != target for each in known):
        raise IllegalMove("They are no longer in the scene.")
    after, aimed = aiming.give(_runner(step, character), target)
    step.keep(character, after)
    _deliver(app, step, character, aimed)


def resolve(app: App, step: Fighters, actor: Character, aimed: AimedMove) -> None:
    """Add to a step all that comes of an aimed move, whose target is on this device."""
    target, card = characters.required(app, aimed.target), aimed.move.id
    with step.about(actor):
        giver, bearer = verdicts.resolve(aimed, step.runner(actor, card), step.runner(target, card))
    step.keep(actor, giver)
    step.keep(target, bearer)


def _runner(step: Fighters, character: Character) -> TurnRunner[Character]:
    """Return the runner of a character who is in no fight, and so stands as itself."""
    return cast(TurnRunner[Character], step.runner(character))


def _deliver(app: App, step: Fighters, actor: Character, aimed: AimedMove | None) -> None:
    is_elsewhere = app.live.people_for(actor.id) is not None
    if aimed and is_elsewhere:
        refuse(app.live.why_not_send())
    elif aimed:
        resolve(app, step, actor, aimed)
    move = aimed.move.name if aimed else "A check"
    app.commit(f"{actor.name}: {move}", *step.changes())
    if aimed and is_elsewhere:
        app.live.aim(aimed)
        # What lands on the GM's device could not be taken back from here, and would land again.
        app.history.forget(app.store.characters, actor.id)

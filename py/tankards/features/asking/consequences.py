"""S6: landing a consequence, by the commands that any hit or condition is entered with."""

from collections.abc import Sequence
from dataclasses import dataclass

from tankards.app.app import App, new_id
from tankards.app.handlers import scenes
from tankards.app.handlers.fighters import Fighters
from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.mechanics.notation import parse_damage_field
from tankards.mechanics.sums import Sum, roll_sum
from tankards.model.asking.request import Consequence
from tankards.model.basics.limits import clamped
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Summed
from tankards.model.scenes.scene import Scene
from tankards.model.turn.vitals_commands import AddCondition, TakeDamage, TakeHit, VitalsCommand

THE_GM = "The GM"


@dataclass(frozen=True)
class Verdict:
    """How one character did. What follows is logged on `card`, and for the GM alone if `secret`."""

    character: Character
    succeeded: bool
    shortfall: int
    card: str
    secret: bool = False


def roll_damage(app: App, consequence: Consequence) -> Sum | None:
    """Roll a consequence's damage, which is the same for everyone on whom it lands."""
    if not consequence.damage:
        return None
    request = parse_damage_field(consequence.damage).request
    return roll_sum(app.recorder.dice(THE_GM), request.handfuls, request.modifiers)


def affected(consequence: Consequence, verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [it for it in verdicts if consequence and it.succeeded == consequence.on_success]


def land(
    app: App,
    step: Fighters,
    campaign: Campaign,
    consequence: Consequence,
    damage: Sum | None,
    verdicts: Sequence[Verdict],
    card: str,
) -> Scene:
    """Land a consequence on those whom it is for, and return the scene with its track moved.

    The damage's dice are logged on `card`, which if there is one is the id of the track's step.
    """
    scene, due = scenes.of(app, campaign.id), affected(consequence, verdicts)
    if due and damage and damage.thrown:
        is_secret = all(each.secret for each in due)
        app.recorder.records.append(Record(THE_GM, "Damage", Summed(damage), is_secret, move=card))
    for each in due:
        with step.about(each.character, secret=each.secret):
            for command in _commands(campaign, consequence, damage, each.shortfall):
                step.keep(each.character, step.runner(each.character, each.card).change(command))
    track = scenes.track_named(scene, consequence.track) if consequence.track else None
    return scene.stepped(track, consequence.steps * len(due), card or new_id()) if track else scene


def _commands(
    campaign: Campaign, consequence: Consequence, damage: Sum | None, shortfall: int
) -> list[VitalsCommand]:
    commands: list[VitalsCommand] = []
    if consequence.hurts:
        dealt = (damage.total if damage else 0) + shortfall * consequence.negative_balance
        kind = TakeHit if consequence.less_armor else TakeDamage
        commands.append(kind(clamped(dealt, 0, MAX_COUNTER)))
    if condition := campaign.conditions_by_id.get(consequence.condition):
        commands.append(AddCondition(ActiveCondition(condition)))
    return commands

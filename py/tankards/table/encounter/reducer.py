"""The one way into an encounter: a command is applied, and then the turn is settled."""

from tankards.mechanics.errors import IllegalMove
from tankards.table.campaign import Campaign
from tankards.table.encounter import avatar, flow, overrulings, roster, tankards
from tankards.table.encounter import commands as do
from tankards.table.encounter.scene import Scene
from tankards.table.encounter.state import Encounter
from tankards.table.profile import Game
from tankards.table.records import Scribe


def apply(
    encounter: Encounter, campaign: Campaign, command: do.EncounterCommand, scribe: Scribe
) -> Encounter:
    scene = Scene(campaign, encounter.kept, scribe)
    if isinstance(command, do.RosterCommand):
        encounter = roster.apply(encounter, command, scene)
    elif isinstance(command, do.OrderCommand):
        encounter = flow.apply(encounter, command, scene)
    elif isinstance(command, do.Overruling) and _fits(command, encounter.game):
        encounter = overrulings.apply(encounter, command, scene)
    elif isinstance(command, do.AvatarCommand) and encounter.game is Game.AVATAR:
        encounter = avatar.apply(encounter, command, scene)
    elif isinstance(command, do.TankardsCommand) and encounter.game is Game.TANKARDS:
        encounter = tankards.apply(encounter, command, scene)
    else:
        raise IllegalMove("That belongs to the other game.")
    if isinstance(command, do.Join | do.StartRound | do.EditProfile):
        encounter = roster.keep_copies(encounter, scene)
    return flow.settle(encounter, scene)


def _fits(command: do.Overruling, game: Game) -> bool:
    """A T&B combatant has no actions, no "must roll" and nothing held."""
    held = isinstance(command, do.SetValue) and command.value in ("buildup", "defense")
    return game is Game.AVATAR or not (held or isinstance(command, do.SetMustRoll | do.SetAction))

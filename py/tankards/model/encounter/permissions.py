"""Who may give which command in a fight."""

from tankards.model.basics.participants import Participant
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.turn.vitals_commands import ReturnUse


def why_not_give(
    encounter: Encounter, by: Participant, command: commands.EncounterCommand
) -> str | None:
    """The GM may give any command, and a player only those that are their combatant's choice."""
    who = chooser(encounter, command)
    if by.plays(who.character if who else ""):
        return None
    player = f" or the player of {who.name}" if who and not who.hidden else ""
    return f"Only the GM{player} can do that."


def chooser(encounter: Encounter, command: commands.EncounterCommand) -> Combatant | None:
    """The combatant whose choice a command is. None if it is the GM's alone."""
    match command:
        case commands.ChooseDefence():
            return encounter.find(command.target)
        case commands.RollAttack() if command.defense:  # it makes both sides' choices
            return None
        case commands.ChangeVitals(defeats=False) | commands.ChangeVitals(change=ReturnUse()):
            return None
        case commands.NextTurn():
            return encounter.acting
        case commands.CallDamage():
            return encounter.find(encounter.hits[0].attacker) if encounter.hits else None
    return encounter.find(command.who) if isinstance(command, commands.PlayerCommand) else None

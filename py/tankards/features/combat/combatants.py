"""Adding combatants to an encounter."""

from dataclasses import dataclass, replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters
from tankards.features.combat.encounters import as_played, command, required
from tankards.model.encounter import commands, new_combatants
from tankards.model.encounter.new_combatants import QuickCombatant, is_in
from tankards.model.encounter.state import Combatant

READY_PARTY = 4  # of a campaign's first ready characters, on a device with no party of its own


@dataclass(frozen=True)
class JoinOptions:
    """How the next combatants to be added come into the fight."""

    count: int = 1
    surprised: bool = False
    hidden: bool = False
    announced: int | None = None


def add_character(app: App, encounter_id: str, character_id: str) -> None:
    _join(app, encounter_id, new_combatants.from_character(characters.required(app, character_id)))


def add_ready(app: App, encounter_id: str, profile_id: str, foe: bool) -> None:
    campaign = campaigns.of(app, required(app, encounter_id))
    profile = characters.ready_profile(campaign, profile_id, foe)
    _join(app, encounter_id, new_combatants.from_profile(profile, foe=foe))


def add_quick_combatant(app: App, encounter_id: str) -> None:
    quick, campaign = app.draft(QuickCombatant), campaigns.of(app, required(app, encounter_id))
    profile = new_combatants.quick_profile(quick, campaign)
    _join(app, encounter_id, new_combatants.from_profile(profile, foe=not quick.player))
    app.set_draft(replace(quick, name=""))


def absent_party(app: App, encounter_id: str) -> list[Combatant]:
    """List the party for an encounter with no players: the saved one, or else the ready one."""
    encounter = required(app, encounter_id)
    if not all(each.foe for each in encounter.combatants):
        return []
    campaign = campaigns.of(app, encounter)
    saved = map(new_combatants.from_character, characters.characters_of(app, campaign))
    party = [each for each in saved if not is_in(encounter, each)]
    ready = campaign.characters[:READY_PARTY]
    return party or [new_combatants.from_profile(each, foe=False) for each in ready]


def add_party(app: App, encounter_id: str) -> None:
    """Add the absent party as one step of undo."""
    party = (replace(each, id=new_id()) for each in absent_party(app, encounter_id))
    if joining := [commands.Join((as_played(app, each),)) for each in party]:
        command(app, encounter_id, *joining)


def _join(app: App, encounter_id: str, newcomer: Combatant) -> None:
    joining = app.draft(JoinOptions)
    newcomer = replace(
        newcomer, surprised=joining.surprised, hidden=joining.hidden, called_total=joining.announced
    )
    again = is_in(required(app, encounter_id), newcomer)
    if joining.count == 1 and not again:
        newcomer = as_played(app, newcomer)
    group = tuple(replace(newcomer, id=new_id()) for _ in range(joining.count))
    command(app, encounter_id, commands.Join(group))
    app.clear_draft(JoinOptions)
    added = required(app, encounter_id).get(group[-1].id).name
    said = f"Added {len(group)} × {newcomer.name}." if len(group) > 1 else f"Added {added}."
    if twice := again or (bool(newcomer.character) and len(group) > 1):
        said = (
            f"{newcomer.name} is in this fight more than once. Each extra one has its own Health."
        )
    app.say(said, undo=twice)

"""Adding combatants to an encounter."""

from dataclasses import dataclass, replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters
from tankards.features.combat.encounters import as_played, command, required
from tankards.model.encounter import commands, new_combatants
from tankards.model.encounter.new_combatants import QuickCombatant, is_in
from tankards.model.encounter.state import Combatant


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

"""“Is this fight fair?”: simulating a prepared encounter as a job, which saves and logs nothing."""

from dataclasses import dataclass, field, replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, jobs
from tankards.app.job import Progress, Work
from tankards.app.taps import Tap
from tankards.features.combat import combatants, encounters
from tankards.model.content.campaign import Campaign
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.encounter.state import Encounter
from tankards.model.simulation.results import Results
from tankards.model.simulation.simulator import Simulator, for_simulation, why_not_simulate

TITLE = "Playing the fight out"
FIGHTS = 400  # at a time, which gives a margin of 5 points at worst


@dataclass(frozen=True)
class Simulation:
    """The fights played so far, and the encounter and campaign that they were played with."""

    encounter: Encounter | None = None
    campaign: Campaign | None = None
    harmless: tuple[str, ...] = ()  # the names of those who cannot deal damage
    results: Results = field(default_factory=Results)


def start(app: App, encounter_id: str, dialog: Tap) -> None:
    """Open the dialog and play more fights, starting afresh if the encounter has changed."""
    encounter, campaign = as_it_stands(app, encounters.required(app, encounter_id))
    if why_not_simulate(encounter):  # the dialog says so, and offers the party
        app.view.dialog = dialog
        return
    simulator = Simulator(encounter, campaign)
    if not is_current(app, encounter_id):
        harmless = tuple(each.name for each in simulator.harmless())
        app.set_draft(Simulation(simulator.encounter, campaign, harmless))
    app.view.dialog = dialog
    jobs.start(app, TITLE, _fights(app, encounter_id, simulator, dialog), modal=False)


def add_party(app: App, encounter_id: str, dialog: Tap) -> None:
    """Add the absent party, and simulate the encounter with it."""
    combatants.add_party(app, encounter_id)
    start(app, encounter_id, dialog)


def is_current(app: App, encounter_id: str) -> bool:
    """Say whether the encounter and campaign are unchanged since the fights were played."""
    stored, played = app.store.encounters.get(encounter_id), app.draft(Simulation)
    if stored is None or stored.started or stored.over:
        return False
    encounter, campaign = as_it_stands(app, stored)
    return (for_simulation(encounter, campaign), campaign) == (played.encounter, played.campaign)


def as_it_stands(app: App, encounter: Encounter) -> tuple[Encounter, Campaign]:
    """Return an encounter with its saved characters as they now are, and its campaign."""
    return with_characters(encounter, app.store.characters.get), campaigns.of(app, encounter)


def _fights(app: App, encounter_id: str, simulator: Simulator, dialog: Tap) -> Work:
    """Play fights until there are enough, the dialog closes or the encounter changes."""
    played = app.draft(Simulation)
    first = played.results.fights
    last = (first // FIGHTS + 1) * FIGHTS
    for number in range(first, last):
        progress = Progress(number, last, f"{number} of {last} fights played")
        for outcome in simulator.play(number):
            if app.view.dialog != dialog:
                return
            if outcome is None:
                yield progress
            elif is_current(app, encounter_id):
                played = replace(played, results=played.results.plus(outcome))
                app.set_draft(played)
            else:
                return

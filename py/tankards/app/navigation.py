"""Arriving at an address."""

from tankards.app import campaigns, characters
from tankards.app.loop import App
from tankards.app.route import Route, to


def arrive(app: App, route: Route) -> None:
    """The bare address reopens the last character used, and the dice if there is none."""
    if not route.path:
        last = characters.last_used(app)
        route = to("characters", last.id) if last else to("roll")
    app.go(route)
    match route.path:
        case ("characters", character_id, *_):
            characters.remember(app, character_id)
        case ("combat", encounter_id) if encounter := app.store.encounters.get(encounter_id):
            app.prefer(encounter=encounter.id)
            campaigns.activate(app, encounter.campaign)

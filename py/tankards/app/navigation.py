"""Arriving at an address."""

from tankards.app import campaigns, characters
from tankards.app.characters import LENT_SHEETS
from tankards.app.loop import App
from tankards.app.route import Route, to


def arrive(app: App, route: Route) -> None:
    """The bare address reopens the last character used, and the dice if there is none."""
    if not route.path:
        last = characters.last_used(app)
        route = to("characters", last.id) if last else to("roll")
    app.go(route)
    _lend_or_return_sheet(app, route)
    match route.path:
        case ("characters", character_id, *_):
            characters.remember(app, character_id)
        case ("combat", encounter_id) if encounter := app.store.encounters.get(encounter_id):
            app.prefer(encounter=encounter.id)
            campaigns.activate(app, encounter.campaign)
        case ("join", campaign_id):
            campaigns.activate(app, campaign_id)


def _lend_or_return_sheet(app: App, route: Route) -> None:
    table, profile_id = route.part(1), route.part(2)
    editing = route.part(0) == "campaign" and table in LENT_SHEETS and profile_id
    wanted = editing and app.store.preferences.gm
    if wanted or any(map(app.store.characters.get, LENT_SHEETS.values())):
        from tankards.app.authoring import ready_sheets  # ordinary play never needs the editor

        if wanted:
            ready_sheets.take_out(app, table, profile_id)
        else:
            ready_sheets.put_back(app)

"""Arriving at an address."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaign_copies, campaigns, characters, format_1_sheets, updates
from tankards.app.route import Route, to


def lead_to(app: App, route: Route) -> None:
    """Open an address, dropping this screen's forms, and remember what it opens as last used.

    The bare address reopens the last screen, or the welcome on a first visit.
    """
    if not route.path:
        route = where_left(app)
    if route.part(0) == "campaign" and route.part(1) not in ("", "new"):
        _enter_editor(app, route)
        return
    format_1_sheets.write_into_campaigns(app)
    app.go(route)
    app.store.archive.ask_again()
    finished = app.store.finished
    match route.path:
        case ("characters", "new", campaign_id, *_):
            campaigns.activate(app, campaign_id)
        case ("characters", character_id, *_):
            characters.remember(app, character_id)
        case ("combat", fight) if (campaign := finished.campaign_by_id(fight)) is not None:
            app.store.preferences = replace(app.store.preferences, encounter=fight)
            campaigns.activate(app, campaign)
        case ("open", _):
            from tankards.app.handlers.opened_links import fetch_base  # few starts open a link

            fetch_base(app)
        case ("notebook", page_id, *_) if page := app.store.pages.get(page_id):
            campaigns.activate(app, page.campaign)
        case ("join", campaign_id):
            campaigns.activate(app, campaign_id)
        case ("table",):
            campaigns.activate(app, app.live.campaign_id)
        case ("campaign",):
            campaigns.activate(app, campaigns.id_in_address(app) or campaigns.active(app).id)
            app.go(to("campaign"))
    updates.look_if_needed(app)


def run_game(app: App, campaign_id: str) -> None:
    """Make this the GM's device, and open the GM's home for a campaign."""
    app.store.preferences = replace(app.store.preferences, gm=True)
    campaigns.activate(app, campaign_id)
    lead_to(app, to("table"))


def in_campaign(campaign_id: str, *path: str) -> Route:
    """Make an address under `#/campaign` that names its campaign, active or not."""
    return Route(("campaign", *path), ((campaigns.OF, campaign_id),))


def where_left(app: App) -> Route:
    """Find the last screen that was open, or failing that the last fight or character in play."""
    store, path = app.store, app.store.preferences.last_screen
    match path:
        case ("characters", character_id) if not store.characters.get(character_id):
            return to("characters")
        case ("combat", encounter_id) if store.finished.campaign_by_id(encounter_id) is None:
            return to("combat")
        case ("notebook", page_id) if not store.pages.get(page_id):
            return to("notebook")
        case ("join", campaign_id) if not campaigns.find(app, campaign_id):
            return to("characters")
        case (_, *_):
            return Route(path)
    fight = store.encounters.get(store.preferences.encounter)
    if fight and fight.started and not fight.over:
        return to("combat", fight.id)
    if character := characters.last_used(app):
        return to("characters", character.id)
    return to("roll") if app.chosen_campaign else to("welcome")


def _enter_editor(app: App, route: Route) -> None:
    campaign_id = dict(route.query).get(campaigns.OF) or campaigns.active(app).id
    app.go(in_campaign(campaign_copies.id_for_edits(app, campaign_id), *route.path[1:]))
    format_1_sheets.write_into_campaigns(app)  # a starter's copy takes its id from the address
    if campaign := campaign_copies.addressed(app):
        campaigns.activate(app, campaign.id)

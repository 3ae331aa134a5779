"""Following a link, a tab or Back, and finding each screen as it was left."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import add_forms, campaigns, characters, jobs, parts
from tankards.app.handlers.navigation import lead_to
from tankards.app.route import Route
from tankards.app.taps import call
from tankards.app.view import Entered, ScreenKey

MOST_SCREENS_KEPT = 20


def arrive(app: App, route: Route) -> None:
    """Follow a link, a tab or Back. Each screen is found again as it was left."""
    jobs.stop(app)
    if _leads_up(app.view.route, route):
        route = _finish_forms(app, route)
    view = app.view
    left = {**view.left, _screen_in_view(app): view.entered}
    if route.part(0) == "rules" and view.route.part(0) != "rules":
        view.before_rules = view.route
    if route.part(0) == "rules" and route.part(1):
        left.pop((route.path, ""), None)  # an old search could hide the rule that is asked for
    lead_to(app, route)
    parts.forget_failures(app)
    parts.run_when_here(app, call(_enter_lab))
    view.entered = left.pop(_screen_in_view(app), Entered())
    in_use = [(screen, entered) for screen, entered in left.items() if entered != Entered()]
    view.left = dict(in_use[-MOST_SCREENS_KEPT:])


def _enter_lab(app: App) -> None:
    if app.view.route.part(0) == "odds":
        from tankards.features.odds import lab

        lab.enter(app, app.view.route)


def _leads_up(here: Route, there: Route) -> bool:
    """Say whether `there` is a parent address of `here`, as when an editor's Done is tapped."""
    return 0 < len(there.path) < len(here.path) and here.path[: len(there.path)] == there.path


def _finish_forms(app: App, route: Route) -> Route:
    """Add the names left in a screen's forms, and give the address at which to go on.

    Adding may turn a starter into its copy, so the address keeps the editor's own campaign.
    """
    query = app.view.route.query
    return replace(route, query=query) if add_forms.submit_all(app) else route


def _screen_in_view(app: App) -> ScreenKey:
    route = app.view.route
    match route.part(0):
        case "tricks" if character := characters.last_used(app, with_tricks=True):
            return route.path, character.id
        case "campaign":
            return route.path, campaigns.id_in_address(app) or campaigns.active(app).id
    return route.path, ""

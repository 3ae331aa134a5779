"""The copy of a screen that `preview.js` shows at the next start, until Python is running."""

import re
from copy import copy
from dataclasses import replace
from typing import Any, Literal

from tankards.app.app import App
from tankards.app.device import WIDE
from tankards.app.handlers.navigation import where_left
from tankards.app.history import History
from tankards.app.route import HOME, screen_to_reopen
from tankards.app.tap_meanings import meaning_of
from tankards.app.view import View
from tankards.shell import rendering

# The others hold what a start does not bring back (results, dialogs, a live table's prompts), or
# photos, which are large. An emblem shows its sign until its photo is there.
REGIONS = ("top-bar", "main", "log", "bar", "tabs")
MAX_CHARACTERS = 300_000

# Quotes in users' text are escaped, so this matches only an attribute.
_TAP = re.compile(r' data-(tap|input|submit)="(\d+)"')


def last_screen(app: App) -> dict[str, Any] | None:
    """Draw the preview of the current screen, or return None if none may be stored.

    None is stored for a screen that is only passed through, such as an opened link; for the live
    table's, which shows its invitation; while something on screen is unsaved; or while its code
    may be lacking.
    """
    route = app.view.route
    is_live = app.store.live_tab is not None
    may_invite = is_live if route.path in HOME else route.part(0) == "table"
    if not screen_to_reopen(route) or may_invite or app.store.unsaved:
        return None
    if app.downloads.lacking:
        return None
    drawn = preview(app, "live" if is_live else "stored")
    return drawn if sum(map(len, drawn["regions"].values())) <= MAX_CHARACTERS else None


def preview(app: App, kind: Literal["welcome", "stored", "live"]) -> dict[str, Any]:
    """Draw the current screen as a start would, with each tap's meaning in place of its id.

    At a live table taps get no meaning, since the fight goes on without this device.
    """
    page = rendering.draw(_as_started(app))

    def meaning(found: re.Match[str]) -> str:
        digest = kind != "live" and found[1] == "tap" and meaning_of(app.taps, found[2])
        return f' data-meaning="{digest}"' if digest else ""

    return {
        "kind": kind,
        "route": str(app.view.route),
        "atBareAddress": where_left(app) == app.view.route,
        "wide": app.device.wide,
        "wideQuery": WIDE,
        "folds": "\n".join(sorted(app.view.folds)),
        "title": page.title,
        "bodyClass": page.body_class,
        "regions": {name: _TAP.sub(meaning, page.regions[name]) for name in REGIONS},
    }


def _as_started(app: App) -> App:
    """Copy the app as a reload would leave it: with no dialog, form, result or job."""
    started = copy(app)
    started.view = View(app.view.route, folds=app.view.folds)
    started.device = replace(app.device, update_ready=False)
    started.job, started.just_rolled = None, False
    if not app.fight_in_view:
        started.history = History()
    return started

"""The offer of a starter's adventure, and its download. Nothing of the adventure is in the app."""

from collections.abc import Generator

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, jobs
from tankards.app.handlers.page_in_play import require_privacy
from tankards.app.handlers.saving.archive_jobs import answer
from tankards.app.job import Progress, Work
from tankards.app.platform_requests import Fetch
from tankards.app.taps import call, with_input
from tankards.mechanics.errors import IllegalMove
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.storage.exchange.adventures import path_of
from tankards.storage.saves.archive import Lacking
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.icons import icon

NO_SIGNAL = (
    "The adventure did not download. It needs a signal once, so try again when you have one."
)
_LABEL = "Add the starter adventure"
_ABOUT = "Three scenes and a fight, to run tonight with no preparation. Players see none of it."


def offer(app: App, campaign: Campaign) -> h.Node:
    """Draw the offer for an empty notebook, if the campaign is a starter or a copy of one."""
    tap = call(_start, campaign.id)
    return bool(_starter_of(app, campaign)) and choice(
        [icon("sparkles"), _LABEL], _ABOUT, tap, css_class="main"
    )


def offer_button(app: App, campaign: Campaign) -> h.Node:
    """Draw the same offer as a plain button, for a notebook that has pages."""
    tap = call(_start, campaign.id)
    return bool(_starter_of(app, campaign)) and button([icon("sparkles"), _LABEL], tap)


def _starter_of(app: App, campaign: Campaign) -> Campaign | None:
    starter_id = campaign.id if campaign.id in STARTERS else campaign.based_on
    return app.hosted.get(starter_id) if starter_id in STARTERS else None


def _start(app: App, campaign_id: str) -> None:
    from tankards.features.notebook.files.adventure import bring_in

    def add(starter: Campaign) -> Work:
        data = yield from _downloaded(app, path_of(starter.id))
        yield from bring_in(app, campaign_id, starter, data)

    require_privacy(app)
    if starter := _starter_of(app, campaigns.required(app, campaign_id)):
        jobs.start(app, "Adding the adventure", add(starter))


def _downloaded(app: App, path: str) -> Generator[Progress, None, bytes]:
    app.fetched[path] = Lacking.WAITING
    app.platform_requests.append(Fetch(path, with_input(_arrived, path)))
    data = yield from answer(lambda: app.fetched[path], Progress(text="Downloading"))
    del app.fetched[path]
    if not isinstance(data, bytes):
        raise IllegalMove(NO_SIGNAL)
    return data


def _arrived(app: App, path: str, data: bytes | None) -> None:
    app.fetched[path] = data

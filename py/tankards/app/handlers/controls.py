"""Handlers that belong to no screen: folds, dialogs, drafts and requests to the browser."""

from collections.abc import Callable
from typing import TypeVar

from tankards.app.app import App
from tankards.app.handlers import jobs
from tankards.app.platform_requests import Copy, Download, DownloadZip, PlatformRequest
from tankards.app.taps import Tap
from tankards.app.terms import Term
from tankards.mechanics.conditions import Condition
from tankards.mechanics.errors import IllegalMove

Input = TypeVar("Input")

LOG_PAGE = 50


def explain(app: App, reason: str) -> None:
    """Say why a disabled control does nothing."""
    raise IllegalMove(reason)


def toggle_fold(app: App, name: str) -> None:
    app.view.folds = app.view.folds ^ {name}


def open_dialog(app: App, dialog: Tap, *drafts: object) -> None:
    for draft in drafts:
        app.set_draft(draft)
    app.view.dialog = dialog


def show_meaning(app: App, word: Term | Condition) -> None:
    app.view.meaning = word


def close_dialog(app: App) -> None:
    """Close the topmost dialog."""
    if app.view.crash:
        app.view.crash = ""
    elif app.view.meaning:
        app.view.meaning = None
    elif app.view.pending_die:
        app.view.pending_die = None
    elif app.view.picker:
        app.view.picker = None
    elif app.job and app.job.modal:
        jobs.stop(app)
    else:
        app.view.dialog = None


def then_close(app: App, tap: Tap) -> None:
    app.view.dialog = None
    tap(app)


def type_into(app: App, draft_with: Callable[[Input], object], entered: Input) -> None:
    """Keep what is entered in a form: `draft_with` makes the form's draft from it."""
    app.set_draft(draft_with(entered))


def put_away_result(app: App) -> None:
    app.view.shown = ()


def dismiss_message(app: App) -> None:
    app.view.message = None


def show_more_log(app: App) -> None:
    app.view.log_window = app.view.log_window + LOG_PAGE


def ask_platform(app: App, request: PlatformRequest) -> None:
    """Queue a request for the browser. A copy or a download is confirmed in a message."""
    app.platform_requests.append(request)
    if isinstance(request, Copy):
        app.say("Copied.")
    elif isinstance(request, Download | DownloadZip):
        app.say(f"Downloaded as {request.name}.")


def ask_platform_for(app: App, request: Tap) -> None:
    """Queue the request that a tap builds, so that a costly one is not built at each drawing."""
    ask_platform(app, request(app))

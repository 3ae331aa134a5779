"""Downloading a part of the app's code for a screen, or for work that no tap asked for."""

from tankards.app.app import App
from tankards.app.parts import PartMissing
from tankards.app.platform_requests import LoadPart
from tankards.app.taps import Tap, with_input


def run_when_here(app: App, work: Tap) -> None:
    """Do the work now, or once its code is downloaded. A failed download drops it in silence."""
    try:
        work(app)
    except PartMissing as missing:
        app.platform_requests.append(LoadPart(missing.part, with_input(_run_if_here, work)))


def ask_for(app: App, part: str) -> None:
    """Download a part that a screen lacks, unless it has been asked for."""
    if part not in app.downloads.lacking:
        app.downloads.lacking[part] = False
        app.platform_requests.append(LoadPart(part, with_input(_note_download, part)))


def forget_failures(app: App) -> None:
    """Have the next screen that lacks a part ask for it again."""
    lacking = app.downloads.lacking
    app.downloads.lacking = {part: False for part, failed in lacking.items() if not failed}


def _run_if_here(app: App, work: Tap, downloaded: bool) -> None:
    if downloaded:
        run_when_here(app, work)


def _note_download(app: App, part: str, downloaded: bool) -> None:
    if downloaded:
        del app.downloads.lacking[part]
    else:
        app.downloads.lacking[part] = True

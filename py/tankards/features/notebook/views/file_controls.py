"""The controls that bring `.md` files in and send them out, and what is said of an import."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import jobs
from tankards.app.handlers.controls import close_dialog
from tankards.app.handlers.page_in_play import require_privacy
from tankards.app.job import Work
from tankards.app.picked_files import PickedFile
from tankards.app.taps import call, with_input
from tankards.features.notebook.files import exporting
from tankards.features.notebook.files.importing import ImportReport, Outcome, import_files
from tankards.ui.screen import Dialog
from tankards.ui.tap_ids import tap_id
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.wording.words import counted

_MOST_PROBLEMS = 20  # that are listed


def import_picker(campaign_id: str) -> h.Node:
    """Draw the picker. It accepts any file, since a phone does not know the ending `.md`."""
    field = h.input(type="file", multiple=True, data_files=tap_id(with_input(_start, campaign_id)))
    return h.label(class_="btn picture-picker")[h.span[icon("upload"), "Import .md files"], field]


def export_button(campaign_id: str, campaign_name: str) -> h.Node:
    tap = call(exporting.export_all, campaign_id, campaign_name)
    return button([icon("download"), "Export all pages"], tap)


def tell(app: App, report: ImportReport) -> None:
    """Say what an import did, in a dialog if any file was left out."""
    summary = _summary(report)
    if report.problems:
        app.view.dialog = call(_dialog, summary, tuple(dict.fromkeys(report.problems)))
    else:
        app.say(summary, undo=report.changed)


def _start(app: App, campaign_id: str, files: tuple[PickedFile, ...]) -> None:
    jobs.start(app, "Bringing in the pages", _import(app, campaign_id, files))


def _import(app: App, campaign_id: str, files: tuple[PickedFile, ...]) -> Work:
    tell(app, (yield from import_files(app, campaign_id, files)))


def _summary(report: ImportReport) -> str:
    wording = {
        Outcome.ADDED: "Added {}.",
        Outcome.UPDATED: "Updated {}.",
        Outcome.KEPT_APART: "Added the file's version beside {} whose text it would have replaced.",
        Outcome.KNOWN: "The notebook had {} already.",
    }
    counts = report.outcomes
    said = [
        words.format(counted(counts[it], "page")) for it, words in wording.items() if counts[it]
    ]
    return " ".join(said) or ("Added the pictures." if report.changed else "Nothing was added.")


def _dialog(app: App, summary: str, problems: tuple[str, ...]) -> Dialog:
    require_privacy(app)
    more = len(problems) - _MOST_PROBLEMS
    return Dialog(
        "Not everything came in",
        [
            h.p[summary],
            h.ul(class_="told")[[h.li[each] for each in problems[:_MOST_PROBLEMS]]],
            more > 0 and h.p[f"And {more} more."],
            button("Done", call(close_dialog), "main"),
        ],
    )

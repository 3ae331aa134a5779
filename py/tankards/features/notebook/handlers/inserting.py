"""Putting a link, a picture or a block into the text being edited, where the caret is."""

import re
from dataclasses import dataclass
from itertools import count

from tankards.app.app import App
from tankards.app.platform_requests import ReadSelection, Select
from tankards.app.taps import with_input
from tankards.features.notebook.handlers import pages
from tankards.features.notebook.handlers.links import Target
from tankards.features.notebook.markdown.references import key_of


@dataclass(frozen=True)
class Snippet:
    """Text to insert. Its `sample` is selected, to be typed over, unless there was a selection.

    A block stands between blank lines. `line_start` goes before each line of a selection, with
    the line's number in place of any `{}`. `link` is an entry for `Page.links`.
    """

    before: str
    sample: str = ""
    after: str = ""
    is_block: bool = True
    line_start: str = ""
    link: tuple[str, str] | None = None


def insert(app: App, page_id: str, snippet: Snippet) -> None:
    app.view.dialog = None
    app.platform_requests.append(ReadSelection(with_input(_insert_at, page_id, snippet)))


def insert_picture(app: App, page_id: str, picture_id: str) -> None:
    insert(app, page_id, Snippet(f"![]({picture_id}.jpg)"))


def insert_link(app: App, page_id: str, target: Target) -> None:
    """Insert a link by name. It gets a number if the page has that name for something else."""
    links = pages.being_edited(app, page_id).links
    name = " ".join(re.sub(r"[\[\]|#\\]", " ", target.name).split()) or target.kind.value
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    free = next(each for each in names if links.get(key_of(each), target.key) == target.key)
    link = (key_of(free), target.key)
    insert(app, page_id, Snippet(f"[[{free}", after="]]", is_block=False, link=link))


def _insert_at(app: App, page_id: str, snippet: Snippet, selection: tuple[int, int] | None) -> None:
    app.store.pages.reload(page_id)
    text = pages.being_edited(app, page_id).text
    start, end = selection or (len(text), len(text))
    head, selected, tail = text[:start], text[start:end], text[end:]
    before, middle, after = _around(snippet, selected)
    if snippet.is_block:
        head = head.rstrip("\n ") + "\n\n" * bool(head.strip())
        after, tail = after + "\n\n", tail.lstrip("\n")
    elif selection is None and head[-1:].strip():
        head += " "
    pages.write(app, page_id, head + before + middle + after + tail, snippet.link)
    start = len(head + before)
    if middle == snippet.sample != "":
        app.platform_requests.append(Select(start, start + len(middle)))
    else:
        caret = start + len(middle + after)
        app.platform_requests.append(Select(caret, caret))


def _around(snippet: Snippet, selected: str) -> tuple[str, str, str]:
    """Return the three parts of what takes a selection's place. The selected words are all kept."""
    if not selected.strip():
        return snippet.before, snippet.sample, snippet.after
    if snippet.line_start:
        lines = enumerate(selected.strip("\n").split("\n"), 1)
        return "", "\n".join(snippet.line_start.format(n) + line for n, line in lines), ""
    if snippet.sample:
        return snippet.before, selected.strip("\n"), snippet.after
    if snippet.link and not re.search(r"[\[\]\n]", selected):
        return (
            f"{snippet.before}|",
            selected.rstrip(),
            snippet.after + selected[len(selected.rstrip()) :],
        )
    return selected + ("\n\n" if snippet.is_block else " ") + snippet.before, "", snippet.after

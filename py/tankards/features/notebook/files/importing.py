"""Bringing `.md` files into a campaign's notebook, with their pictures, as one step of undo.

A file that is here already changes nothing. One that might overwrite newer work becomes a page
of its own.
"""

import binascii
from collections import Counter
from collections.abc import Generator, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns
from tankards.app.handlers.saving import backup_reminders
from tankards.app.history import Change
from tankards.app.job import Progress
from tankards.app.picked_files import PickedFile
from tankards.features.notebook.files import versions
from tankards.features.notebook.files.page_file import PageFile
from tankards.features.notebook.files.picked import Picked, path_meant, sorted_out
from tankards.features.notebook.handlers import pages
from tankards.features.notebook.handlers.links import Targets
from tankards.features.notebook.markdown.references import (
    is_picture,
    key_of,
    last_part,
    references,
    with_addresses,
)
from tankards.features.pictures import files as picture_files
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.basics.ids import digest
from tankards.model.basics.names import with_remark
from tankards.model.basics.pictures import ids_in
from tankards.model.scenes.page import MAX_PAGES, Page, relinked

_STAND_IN = f"picture-{'0' * 20}.jpg"  # as long as a stored picture's address


class Outcome(Enum):
    """What became of a file."""

    ADDED = "added"
    UPDATED = "updated"
    KEPT_APART = "kept apart"  # its page has words that it lacks, so it is a page beside that
    KNOWN = "known"


@dataclass
class ImportReport:
    """What an import did. `pages` are the ids of the files' pages, in the files' order."""

    pages: list[str] = field(default_factory=list)
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    changed: bool = False


def import_files(
    app: App, campaign_id: str, files: Iterable[PickedFile]
) -> Generator[Progress, None, ImportReport]:
    """Take in pages and pictures, within a job. Raise `IllegalMove` if there are too many."""
    return (yield from read_in(app, campaign_id, files)).save()


def read_in(
    app: App, campaign_id: str, files: Iterable[PickedFile]
) -> Generator[Progress, None, "Notebook"]:
    """Store the files' pictures, and give the notebook as it is with their pages, unsaved."""
    picked = sorted_out(files)
    picked.pages = [each for each in picked.pages if _fits(each, picked.problems)]
    if len(picked.pages) > MAX_PAGES:
        raise IllegalMove(f"Those are {len(picked.pages)} pages. {pages.TOO_MANY}")
    # Pictures that come alone are for the pages that lack them.
    here = [] if picked.pages else pages.of_campaign(app, campaign_id)
    texts = [(it.path, it.text) for it in picked.pages] + [(it.source.path, it.text) for it in here]
    pictures = _Pictures(picked)
    yield from pictures.store(app, texts)
    campaigns.required(app, campaign_id)
    app.store.pages.refresh()
    notebook = Notebook(app, campaign_id, pictures, ImportReport(problems=picked.problems))
    for file in picked.pages:
        notebook.take_in(file)
    for page in here:
        notebook.add_pictures(page.id, page.source.path)
    return notebook


def _fits(file: PageFile, problems: list[str]) -> bool:
    text = file.text
    if len(text) <= 2 * MAX_TEXT or "data:image/" in text:  # or else no picture makes it fit
        text = with_addresses(text, lambda address: _STAND_IN if is_picture(address) else None)
    length = max(len(text), len(file.front_matter), len(file.path))
    if length > MAX_TEXT:
        problems.append(
            f"{file.path} has {length:,} characters, and a page holds {MAX_TEXT:,}. Split it."
        )
    return length <= MAX_TEXT


class _Pictures:
    """The picked pictures that some text shows, each stored once."""

    def __init__(self, picked: Picked) -> None:
        self._picked = picked
        self._ids: dict[str, str] = {}  # by path or `data:` address; "" if it was refused

    def store(self, app: App, texts: list[tuple[str, str]]) -> Generator[Progress, None, None]:
        """Store the pictures of these texts, each given with the path of its file."""
        problems = self._picked.problems
        for done, (path, text) in enumerate(texts):
            yield Progress(done, len(texts), "Reading the pages")
            for address in dict.fromkeys(each.address for each in references(text)):
                source = self._source(address, path)
                if source and source not in self._ids:
                    self._ids[source] = yield from self._add(app, source, path)
                elif not source and self._picked.pages and _lacks(app, address):
                    problems.append(f"{path} shows {last_part(address)}, which was not picked.")
        unused = [each for each in self._picked.pictures if each not in self._ids]
        problems += [f"{each} is on none of the pages." for each in unused]

    def put_into(self, text: str, path: str) -> str:
        """Return a text with the addresses of the stored pictures in place of its own."""

        def stored(address: str) -> str | None:
            picture_id = self._ids.get(self._source(address, path) or "")
            if picture_id:
                return f"{picture_id}.jpg"
            return "unreadable.jpg" if address.startswith("data:image/") else None

        return with_addresses(text, stored)

    def _source(self, address: str, beside: str) -> str | None:
        if address.startswith("data:image/"):
            return address
        return path_meant(address, beside, self._picked.pictures) if is_picture(address) else None

    def _add(self, app: App, source: str, beside: str) -> Generator[Progress, None, str]:
        is_file = source in self._picked.pictures
        try:
            data = self._picked.pictures[source] if is_file else _embedded(source)
            return (yield from picture_files.add(app, data))
        except IllegalMove as refusal:
            name = source if is_file else f"A picture in {beside}"
            self._picked.problems.append(f"{name}: {refusal}")
            return ""


def _lacks(app: App, address: str) -> bool:
    return is_picture(address) and not any(map(app.store.pictures.has, ids_in(address)))


def _embedded(address: str) -> bytes:
    """Read the picture in a `data:` address, as Google Docs writes them."""
    try:
        return binascii.a2b_base64(address.partition(";base64,")[2])
    except ValueError:
        raise IllegalMove("It is damaged.") from None


class Notebook:
    """A campaign's pages as an import changes them. Nothing is saved before `save`."""

    def __init__(
        self, app: App, campaign_id: str, pictures: _Pictures, report: ImportReport
    ) -> None:
        self._app, self._pictures, self._report = app, pictures, report
        self._pages = {each.id: each for each in pages.of_campaign(app, campaign_id)}
        self._blank = pages.at_the_end(app, "", campaign_id)
        self._files: dict[str, PageFile] = {}  # by the id of the page that each became

    def take_in(self, file: PageFile) -> None:
        # Two files that come together are two pages, however alike.
        others = [each for each in self._pages.values() if each.id not in self._files]
        same = [each for each in others if versions.is_same_page(each, file)]
        equal = [it for it in others if versions.version_of(it) == versions.version_of(file)]
        known = [each for each in (*same, *equal) if versions.has_met(each, file)]
        settled = (each for each in same if not self._app.store.pages.conflicts(each.id))
        text = self._pictures.put_into(file.text, file.path)
        if known:
            self.add_pictures(known[0].id, file.path)
            self._note(Outcome.KNOWN, known[0].id, file)
        elif older := next((it for it in settled if versions.can_replace(it, file, text)), None):
            self._write(Outcome.UPDATED, older, file, file.name)
        elif len(self._pages) >= MAX_PAGES:
            self._report.problems.append(f"{file.path} is left out. {pages.TOO_MANY}")
        else:
            position = self._blank.position + len(self._files)
            new = replace(self._blank, id=self._id_for(file), position=position)
            if same:
                self._write(Outcome.KEPT_APART, new, file, with_remark(file.name, "from the file"))
            else:
                self._write(Outcome.ADDED, new, file, file.name)

    def add_pictures(self, page_id: str, path: str) -> None:
        """Give a page that is here any pictures that it has lacked."""
        if page := self._pages.get(page_id):
            text = self._pictures.put_into(page.text, path)
            if len(text) <= MAX_TEXT and not self._app.store.pages.conflicts(page_id):
                self._pages[page_id] = replace(page, text=text)

    def save(self, *others: Change) -> ImportReport:
        """Save the pages, and in the same step any new people and encounters that they link to."""
        app, repository = self._app, self._app.store.pages
        targets = Targets(app, self._blank.campaign, list(self._pages.values()), others)
        linked = (targets.noted_in(self._linked(each)) for each in self._pages.values())
        changes = [
            Change(repository, each.id, repository.get(each.id), each)
            for each in linked
            if each != repository.get(each.id)
        ]
        changes += others
        app.commit("Bring in pages", *changes)
        if changes:
            backup_reminders.start(app)
        return replace(self._report, pages=list(self._files), changed=bool(changes))

    def _write(self, outcome: Outcome, page: Page, file: PageFile, name: str) -> None:
        text = self._pictures.put_into(file.text, file.path)
        if len(text) > MAX_TEXT:
            self._report.problems.append(f"{file.path} is too long for a page. Split it.")
            return
        page = replace(page, name=name, text=text, links={**page.links, **file.links})
        self._pages[page.id] = versions.as_imported(page, file)
        self._note(outcome, page.id, file)

    def _note(self, outcome: Outcome, page_id: str, file: PageFile) -> None:
        self._files[page_id] = file
        self._report.outcomes[outcome] += 1

    def _id_for(self, file: PageFile) -> str:
        """Pick an id that the same file gets on any device, so that their pages meet."""
        campaign, repository = self._blank.campaign, self._app.store.pages
        is_at_home = file.campaign == campaign and "/" not in file.id
        own = [file.id] * is_at_home
        ids = [*own, digest(campaign, file.id or versions.version_of(file)), new_id()]
        taken = (*self._pages, *repository.ids())
        return next(it for it in ids if it not in taken and not repository.is_damaged(it))

    def _linked(self, page: Page) -> Page:
        """Have a new page's links lead to the pages that the files beside it became."""
        file = self._files.get(page.id)
        if file is None or page == self._app.store.pages.get(page.id):
            return page
        by_path = {each.path: page_id for page_id, each in self._files.items()}
        beside = {
            key_of(each.address): f"page:{by_path[path]}"
            for each in references(page.text)
            if (path := path_meant(each.address, file.path, by_path))
        }
        new_ids = {each.id: page_id for page_id, each in self._files.items() if each.id}
        return replace(page, links=beside | relinked(page.links, new_ids))

"""Whether an imported file is already here, is newer than its page, or would overwrite edits.

Files carry no dots, so they cannot merge. A page keeps digests of the versions that it has met.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from tankards.features.notebook.files.page_file import PageFile
from tankards.features.notebook.markdown.references import last_part, plain
from tankards.model.basics.ids import digest
from tankards.model.scenes.page import Page

_MOST_VERSIONS = 50


def version_of(page: Page | PageFile) -> str:
    return digest(page.name.strip(), page.text.strip())


def knowing(page: Page, versions: Iterable[str]) -> Page:
    """Add these versions of its file, the latest last, to those that a page remembers."""
    latest_first = dict.fromkeys(reversed([*page.source.versions.split(), *versions]))
    kept = " ".join(reversed(list(latest_first)[:_MOST_VERSIONS]))
    return replace(page, source=replace(page.source, versions=kept))


def as_imported(page: Page, file: PageFile) -> Page:
    """Note that a page is just as this file has made it."""
    source = replace(
        page.source,
        path=file.path,
        id=file.id,
        front_matter=file.front_matter,
        imported=_imported(page, file),
    )
    return knowing(replace(page, source=source), [*file.versions, version_of(file)])


def is_same_page(page: Page, file: PageFile) -> bool:
    """Whether a file is about this page: by its id, or else by its name and most of its lines."""
    if file.id:
        return file.id in (page.id, page.source.id)
    paths = plain(page.source.path), plain(file.path)
    # A picker gives no folders, and a zip does.
    if paths[0] != paths[1] and paths[0] != last_part(paths[1]) and last_part(paths[0]) != paths[1]:
        return False
    old, new = ({*each.text.split("\n")} - {""} for each in (page, file))
    return has_met(page, file) or (page.name == file.name and 2 * len(old & new) >= len(old))


def has_met(page: Page, file: PageFile) -> bool:
    return version_of(file) in (version_of(page), *page.source.versions.split())


def can_replace(page: Page, file: PageFile, text: str) -> bool:
    """Whether a page can become this file, whose `text` has its pictures, with nothing lost.

    Only a file that grew from the page as it now is may take words away. Any other may be older.
    """
    if version_of(page) in file.versions:
        return True
    arriving = iter(_words(file.name, file.front_matter, text))
    only_adds = all(it in arriving for it in _words(page.name, page.source.front_matter, page.text))
    return only_adds and page.source.imported == _imported(page, file)


def _words(*texts: str) -> list[str]:
    return re.findall(r"\w+", " ".join(texts))


def _imported(page: Page, file: PageFile) -> str:
    """Digest a page together with the export that a file grew from, if any."""
    return digest(version_of(page), *file.versions[-1:])

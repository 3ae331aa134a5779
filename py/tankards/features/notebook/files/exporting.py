"""Downloading pages: one as a `.md` file, and several, or one with pictures, as a zip of them."""

import io
import re
import time
import zipfile
from collections.abc import Mapping

from tankards.app.app import App
from tankards.app.handlers import jobs
from tankards.app.handlers.controls import ask_platform
from tankards.app.job import Work
from tankards.app.platform_requests import Download, DownloadZip
from tankards.features.notebook.files import page_file, versions
from tankards.features.notebook.handlers import links, pages
from tankards.features.notebook.markdown.references import last_part, plain
from tankards.features.pictures import files as picture_files
from tankards.model.basics.pictures import ids_in
from tankards.model.scenes.page import Page
from tankards.ui.wording.words import counted

# What some system or Obsidian does not take in a file's name.
_UNFIT = re.compile(r'[\x00-\x1f<>:"/\\|?*#^\[\]]')


def export_page(app: App, page_id: str) -> None:
    page = pages.required(app, page_id)
    app.view.dialog = None
    jobs.start(app, "Saving the page", _export(app, page.campaign, page.title, page.id))


def export_all(app: App, campaign_id: str, campaign_name: str) -> None:
    jobs.start(app, "Saving the pages", _export(app, campaign_id, f"{campaign_name} notebook"))


def _export(app: App, campaign_id: str, name: str, only: str = "") -> Work:
    app.store.pages.refresh()
    links.note_all(app, campaign_id)
    texts: dict[str, str] = {}
    for order, page in enumerate(pages.of_campaign(app, campaign_id), 1):
        if only in ("", page.id):
            noted = versions.knowing(page, [versions.version_of(page)])
            if noted != page:
                app.store.pages.put(page.id, noted)
            texts[_file_name(page, texts)] = page_file.written(noted, order)
    ids = sorted(ids_in("".join(texts.values())))
    if len(texts) == 1 and not ids:
        ask_platform(app, Download(*texts.popitem()))
        return
    files = {path: text.encode() for path, text in texts.items()}
    for each in ids:
        if isinstance(jpeg := (yield from picture_files.read(app, each)), bytes):
            files[f"{each}.jpg"] = jpeg
    download = DownloadZip(f"{_fit(name)}.zip", _zipped(files, app.clock()))
    ask_platform(app, download)
    if lacking := len(texts) + len(ids) - len(files):
        app.refuse(
            f"Downloaded as {download.name}, without {counted(lacking, 'picture')} that this "
            "device does not have."
        )


def _file_name(page: Page, taken: Mapping[str, str]) -> str:
    """Name a page's file as it came, so that the others' links to it hold, or else by its title."""
    stem = _fit(last_part(page.source.path).rpartition(".")[0] or page.title)
    used = {plain(each) for each in taken}
    names = (f"{stem} {n}.md" if n > 1 else f"{stem}.md" for n in range(1, len(used) + 2))
    return next(each for each in names if plain(each) not in used)


def _fit(name: str) -> str:
    return " ".join(_UNFIT.sub(" ", name).split()).strip(". ") or "Page"


def _zipped(files: Mapping[str, bytes], now: float) -> bytes:
    content = io.BytesIO()
    when = max(time.localtime(now)[:6], (1980, 1, 1, 0, 0, 0))  # a zip knows no earlier day
    with zipfile.ZipFile(content, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path, when), data)
    return content.getvalue()

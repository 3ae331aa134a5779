"""Writing, importing and exporting notebook pages without a browser."""

import io
import zipfile

from tankards.app.handlers import campaigns
from tankards.app.picked_files import PickedFile
from tankards.app.platform_requests import Download, ReadSelection
from tankards.model.scenes.page import in_order


def write(user, *texts):
    """Write a new page of each text. The last stays open."""
    for text in texts:
        user.go("#/notebook").tap("New page").type("Text", text).tap("Done")
    return user


def pages_of(user):
    return in_order(user.app.store.pages.all(), campaigns.active(user.app).id)


def titles(user):
    return [each.title for each in pages_of(user)]


def texts(user):
    return [each.text for each in pages_of(user)]


def open_page(user, title):
    page = next(each for each in pages_of(user) if each.title == title)
    return user.go(f"#/notebook/{page.id}")


def page_text(user, region="main"):
    """The element that holds what is written on the open page."""
    return next(
        it for it in user.region(region).walk() if it.attributes.get("class") == "page-text"
    )


def selecting(user, start=None, end=None):
    """Tell the editor, which has just asked, where the caret or the selection is."""
    request = user.platform_request()
    assert isinstance(request, ReadSelection)
    return user.run(request.then.given(None if start is None else (start, end or start)))


def bring_in(user, files):
    """Pick files, given as their contents by name."""
    picked = (
        PickedFile(name, data.encode() if isinstance(data, str) else data)
        for name, data in files.items()
    )
    field = user.go("#/notebook").find("Import .md files", "input")
    return user.run(user.app.taps.get(field.attributes["data-files"]).given(tuple(picked))).wait()


def exported(user):
    """Export all pages, and give the files that this makes, out of any zip."""
    download = user.go("#/notebook").tap("Export all pages").wait().platform_request()
    if isinstance(download, Download):
        return {download.name: download.text.encode()}
    with zipfile.ZipFile(io.BytesIO(download.data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()

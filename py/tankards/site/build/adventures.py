"""Packs each starter's adventure into the one file that a GM's device fetches."""

import io
import zipfile

from tankards.model.content.campaign import STARTERS
from tankards.site.sources import source
from tankards.storage.exchange.adventures import FOLDER, path_of

_SENT = (".jpg", ".md", ".toml")  # the SVG files are what the pictures are drawn from


def adventure_files() -> dict[str, bytes]:
    """The zip of each starter's folder in static/adventures, by its path on the site."""
    return {path_of(starter): _zipped(starter) for starter in STARTERS}


def _zipped(starter: str) -> bytes:
    folder, content = source(f"static/{FOLDER}/{starter}"), io.BytesIO()
    paths = (each for each in folder.rglob("[!.]*") if each.suffix in _SENT)
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(each.relative_to(folder).as_posix() for each in paths):
            entry = zipfile.ZipInfo(name)  # with no date, so that every build gives the same bytes
            entry.create_system = 0
            archive.writestr(entry, (folder / name).read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()

"""Reads the bases: the released starters that short links depend on."""

from pathlib import Path

from tankards.site.errors import SiteError
from tankards.site.sources import source
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.bases import FOLDER, Base, path_of, read_base

RELEASED = source(f"static/{FOLDER}")


def released_bases(folder: Path = RELEASED) -> dict[str, Base]:
    """Each base in a folder, by name. Raises SiteError if one has been changed."""
    return {path.stem: _read(path) for path in sorted(folder.glob("[!.]*.json"))}


def base_files() -> dict[str, bytes]:
    """The site's file for each released base, by path."""
    return {path_of(name): base.file_text.encode() for name, base in released_bases().items()}


def _read(path: Path) -> Base:
    try:
        return read_base(path.stem, path.read_bytes())
    except Unreadable as error:
        problem = f"{path} has been changed, and players' links depend on it. Put it back."
        raise SiteError(problem) from error

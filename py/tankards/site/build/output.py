"""Writes a site into a folder that may hold other people's files."""

import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path

from tankards.site.errors import SiteError

RECORD = ".tankards-files"


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Writes the files into a folder, in place of an earlier build.

    A file that no build wrote is neither deleted nor overwritten.
    """
    folder.mkdir(parents=True, exist_ok=True)
    present = [name for name in files if (folder / name).exists()]
    ours = _recorded(folder)
    for name in present:
        if name not in ours and (folder / name).read_bytes() != files[name]:
            raise SiteError(
                f"{folder / name} was not written by tankards, and the site needs that name. "
                "Move it, or build into another folder."
            )
    # Recorded before they are written, so an interrupted build leaves no file unaccounted for.
    _record(folder, ours | files.keys())
    for name, content in files.items():
        _replace(folder / name, content)
    for name in ours - files.keys():
        _remove(folder, name)
    _record(folder, files)


def _recorded(folder: Path) -> set[str]:
    record = folder / RECORD
    names = record.read_text("utf-8").splitlines() if record.exists() else []
    return {name for name in names if folder.resolve() in (folder / name).resolve().parents}


def _record(folder: Path, names: Iterable[str]) -> None:
    _replace(folder / RECORD, "".join(f"{name}\n" for name in sorted(names)).encode())


def _replace(path: Path, content: bytes) -> None:
    # A server, or another build, never sees half a file.
    path.parent.mkdir(exist_ok=True)
    unfinished = path.with_name(f".{uuid.uuid4().hex}")
    unfinished.write_bytes(content)
    unfinished.replace(path)


def _remove(folder: Path, name: str) -> None:
    path = folder / name
    path.unlink(missing_ok=True)
    if path.parent != folder and path.parent.is_dir() and not any(path.parent.iterdir()):
        path.parent.rmdir()

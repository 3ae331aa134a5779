"""Sorting picked files, and those inside any zip, into pages, pictures and refusals."""

import io
import json
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tankards.app.picked_files import MAX_PICKED_BYTES, MAX_PICKED_FILES, PickedFile
from tankards.features.notebook.files import page_file
from tankards.features.notebook.files.page_file import PageFile
from tankards.features.notebook.markdown.references import (
    PAGE_ENDINGS,
    PICTURE_ENDINGS,
    key_of,
    last_part,
    plain,
)
from tankards.mechanics.errors import IllegalMove

OVER_THE_LIMITS = (
    f"At most {MAX_PICKED_FILES} files, of {MAX_PICKED_BYTES // 10**6} MB in all, can be brought "
    "in at once."
)
MAX_PAGE_BYTES = 10_000_000  # with any pictures that are written into it
_OF_A_SYSTEM = re.compile(r"(^|/)(\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass
class Picked:
    """The pages in their order, the pictures by path, and a line on each file that is left out."""

    pages: list[PageFile] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def sorted_out(files: Iterable[PickedFile]) -> Picked:
    """Sort files by their endings. Raise `IllegalMove` if they are too many or too large."""
    picked = Picked()
    for path, data in _unpacked(files, picked.problems):
        if path.casefold().endswith(PICTURE_ENDINGS):
            picked.pictures[path] = data
        elif not path.casefold().endswith(PAGE_ENDINGS):
            picked.problems.append(f"{path} is neither a .md file nor a picture.")
        elif len(data) > MAX_PAGE_BYTES:
            picked.problems.append(f"{path} is larger than {MAX_PAGE_BYTES // 10**6} MB.")
        elif (text := _text(data)) is None:
            picked.problems.append(f"{path} is not UTF-8 text. Save it again as UTF-8.")
        else:
            picked.pages.append(page_file.read(path, text))
    picked.pages.sort(key=lambda it: (it.order is None, it.order or 0, _by_numbers(it.path)))
    return picked


def path_meant(address: str, beside: str, paths: Iterable[str]) -> str | None:
    """Find the file that an address means in the file `beside`: by its path, or else its name."""
    wanted, folder = key_of(address), posixpath.dirname(plain(beside))
    named = {plain(each): each for each in paths if last_part(plain(each)) == last_part(wanted)}
    in_folders = (path for key, path in named.items() if f"/{key}".endswith(f"/{wanted}"))
    exact = named.get(posixpath.normpath(posixpath.join(folder, wanted)))
    return exact or next(in_folders, None) or next(iter(named.values()), None)


def _unpacked(files: Iterable[PickedFile], problems: list[str]) -> Iterator[tuple[str, bytes]]:
    room = MAX_PICKED_BYTES
    for file in files:
        if file.data is None:
            raise IllegalMove(f"The files could not be read. {OVER_THE_LIMITS}")
        if not file.name.casefold().endswith(".zip"):
            yield file.name, file.data
            continue
        try:
            with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
                inside = [
                    each
                    for each in archive.infolist()
                    if not (each.is_dir() or _OF_A_SYSTEM.search(each.filename))
                ]
                room -= sum(each.file_size for each in inside)
                if room < 0 or len(inside) > MAX_PICKED_FILES:
                    raise IllegalMove(f"{file.name} holds too much. {OVER_THE_LIMITS}")
                unpacked = [(_path_in_zip(each), archive.read(each)) for each in inside]
        except IllegalMove:
            raise
        except BROKEN_ZIP:
            problems.append(f"{file.name} is damaged or locked. Unpack it, and pick its files.")
        else:
            yield from unpacked


def _path_in_zip(entry: zipfile.ZipInfo) -> str:
    """Return an entry's path. A Mac writes it as UTF-8 without saying so."""
    try:
        path = entry.filename.encode("cp437").decode()
    except UnicodeError:
        path = entry.filename
    return path.replace("\\", "/")


def _text(data: bytes) -> str | None:
    try:
        text = data.decode(json.detect_encoding(data))  # by any mark: UTF-8 or UTF-16
    except (LookupError, UnicodeError):
        return None
    return None if "\0" in text else text


def _by_numbers(path: str) -> list[tuple[int, str]]:
    """Make a key that sorts "2 The road" before "10 The end"."""
    parts = re.findall(r"([0-9]{0,9})([^0-9]*)", plain(path))
    return [(int(digits) if digits else 10**9, words) for digits, words in parts if digits or words]

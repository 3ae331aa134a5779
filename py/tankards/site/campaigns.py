"""Reads the campaign and pack files that a site hosts."""

import sys
from collections.abc import Iterable
from pathlib import Path

from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.model.validation import warnings
from tankards.site.errors import SiteError
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_file import MAX_BYTES, read_file, summary
from tankards.storage.exchange.hosted import bundle


def check(path: Path) -> str:
    """What `tankards check` prints for a file: a summary and any warnings. Raises SiteError."""
    content = read_or_report(path)
    lines = [summary(content), *(f"Warning: {each}" for each in warnings(content))]
    return printable("\n".join(lines))


def read_or_report(path: Path) -> Campaign | Pack:
    """Read a file that the command line names. Raises SiteError, listing its mistakes."""
    try:
        return _read(path)
    except Unreadable as error:
        raise SiteError(_report(f"{path} cannot be used", error.problems)) from error


def printable(text: str) -> str:
    """Escape any letters that the console lacks, as a name may hold."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def campaigns_json(folder: Path) -> str:
    """The folder's TOML files as one JSON text. Raises SiteError, naming each bad file.

    Anything else in the folder is named in a warning, unless it is hidden.
    """
    contents, reports = [], []
    every = sorted(folder.glob("[!.]*"))
    paths = [path for path in every if path.suffix.lower() == ".toml" and path.is_file()]
    for path in (each for each in every if each not in paths):
        print(f"Warning: {path.name} is skipped: it is not a .toml file.", file=sys.stderr)
    for path in paths:
        try:
            contents.append(_read(path))
        except Unreadable as error:
            reports.append(_report(f"{path.name} cannot be used", error.problems))
    if reports:
        raise SiteError("\n\n".join(reports))
    try:
        return bundle(contents)
    except Unreadable as error:
        names = ", ".join(path.name for path in paths)
        raise SiteError(_report(f"{names} cannot be used together", error.problems)) from error


def _read(path: Path) -> Campaign | Pack:
    with path.open("rb") as file:
        return read_file(file.read(MAX_BYTES + 1))


def _report(heading: str, problems: Iterable[str]) -> str:
    return "\n".join([f"{heading}:", *(f"- {problem}" for problem in problems)])

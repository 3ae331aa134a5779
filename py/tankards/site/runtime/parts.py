"""Divides the app's Python into what every device starts with and parts downloaded on first use.

This runs under both CPython and Pyodide, with the standard library alone.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

# Relative, as Pyodide sees this folder without the package around it.
from .imports import Import, imports_of, module_name, with_parents

APP = "app"
# A file that several parts import goes into the first of them, which the later ones then need.
PARTS = (APP, "table", "linking", "gm")

# Whose code a file is, by the longest beginning of its path that is here. A file with none, as in
# the lower layers, goes wherever it is imported.
OWNERS = {
    "tankards/browser/": APP,
    "tankards/shell/": APP,
    "tankards/features/backups/": APP,
    "tankards/features/campaign/": APP,
    "tankards/features/characters/": APP,
    "tankards/features/dice/": APP,
    "tankards/features/giving/carr": APP,  # what a character carries
    "tankards/features/linking/": APP,
    "tankards/features/live/": APP,
    "tankards/features/making/": APP,
    "tankards/features/menu/": APP,
    "tankards/features/merging/": APP,
    "tankards/features/pictures/": APP,
    "tankards/features/rules/": APP,
    "tankards/features/saves/": APP,
    "tankards/features/sessions/": APP,
    "tankards/features/sharing/": APP,
    "tankards/features/showing/": APP,
    "tankards/features/welcome/": APP,
    "tankards/browser/live": "table",
    "tankards/features/combat/acting/": "table",
    "tankards/features/combat/map/": "table",
    "tankards/features/live/devices/": "table",
    "tankards/features/live/views/": "table",
    "tankards/live/": "table",
    "tankards/features/linking/devices/": "linking",
    "tankards/browser/television": "gm",
    "tankards/features/": "gm",
    "tankards/features/combat/map/painting": "gm",
    "tankards/features/combat/map/size": "gm",
    "tankards/features/live/devices/gm": "gm",
    "tankards/features/live/views/gm": "gm",
    "tankards/model/simulation/": "gm",
}
# The libraries that go wherever they are imported. The others are in libraries.zip.
MOVABLE_LIBRARIES = ("markdown_it/", "mdurl/", "tomli_w/")


class Part(NamedTuple):
    """The paths of a part's files, and the earlier parts that these import."""

    paths: frozenset[str]
    needs: tuple[str, ...]


def divided(files: Mapping[str, bytes]) -> dict[str, Part]:
    """Each part by name. `files` are the app's and those of the movable libraries.

    A part has the files that it owns and all that they import. Only an import inside a function,
    of a file that another part owns, is left for when that function runs.
    """
    modules = {module_name(path): path for path in files if path.endswith(".py")}
    parts: dict[str, Part] = {}
    for name in PARTS:
        own = [path for path in modules.values() if owner_of(path) == name]
        wanted = _with_imports(own, name, files, modules)
        needs = tuple(other for other, part in parts.items() if wanted & part.paths)
        wanted = wanted.difference(*(part.paths for part in parts.values()))
        # A data file is read through its package.
        wanted |= {it for it in files.keys() - modules.values() if _package_of(it) in wanted}
        parts[name] = Part(frozenset(wanted), needs)
    # A module that no statement imports may still be imported by a computed name.
    left = {path for path in files if path.startswith("tankards/")}
    left = left.difference(*(part.paths for part in parts.values()))
    parts[APP] = Part(parts[APP].paths | left, ())
    return parts


def owner_of(path: str) -> str | None:
    """The part that `OWNERS` gives a file to."""
    return OWNERS.get(max((it for it in OWNERS if path.startswith(it)), key=len, default=""))


def _with_imports(
    roots: Iterable[str], part: str, files: Mapping[str, bytes], modules: Mapping[str, str]
) -> set[str]:
    found: set[str] = set()
    waiting = [Import(module_name(path), deferred=False) for path in roots]
    while waiting:
        name, deferred = waiting.pop()
        paths = [modules[each] for each in with_parents(name) if each in modules]
        if not paths or (deferred and owner_of(paths[-1]) not in (None, part)):
            continue
        for path in set(paths) - found:
            found.add(path)
            waiting += _imports_of(path, files[path])
    return found


def _package_of(path: str) -> str:
    return f"{path.rpartition('/')[0]}/__init__.py"


@cache  # parsing is most of the work
def _imports_of(path: str, text: bytes) -> tuple[Import, ...]:
    return tuple(imports_of(path, text))

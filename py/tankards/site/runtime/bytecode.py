"""The zips of precompiled Python: the parts of the app, the libraries and Python's own."""

import zipfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from tankards.site import node
from tankards.site.cache import cached
from tankards.site.runtime.imports import imports_of, module_name, with_parents
from tankards.site.runtime.libraries import library_files
from tankards.site.sources import PACKAGE

TOOLS = (
    "run_compiler.mjs",
    "compiler.py",
    "imports.py",
    "parts.py",
    "sitecustomize.py",
    "trimming.py",
)


def python_zips(modules: Path) -> dict[str, bytes]:
    """The zips by file name, compiled by the Pyodide in `modules` or taken from the cache."""
    app = app_files()
    libraries = library_files() | _pyscript_files(modules)
    with zipfile.ZipFile(modules / "pyodide/python_stdlib.zip") as stdlib:
        available = {module_name(path) for path in [*stdlib.namelist(), *libraries]}
    # Only this list ties the slow step to the app, so most edits leave that step cached.
    imports = "\n".join(sorted(imported_names(app) & available)).encode()
    steps = {
        "app": _under("app", app) | _under("libraries", libraries),
        "dependencies": _under("libraries", libraries) | {"imports.txt": imports},
    }
    with ThreadPoolExecutor() as pool:
        folders = pool.map(lambda step: _compile(modules, step, steps[step]), steps)
    return {path.name: path.read_bytes() for folder in folders for path in folder.glob("*.zip")}


def app_files() -> dict[str, bytes]:
    """Every module and data file of the package, except `site`."""
    return {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in PACKAGE.rglob("*")
        if path.is_file()
        and not path.is_relative_to(PACKAGE / "site")
        and not path.name.startswith(".")
        and path.parent.name != "__pycache__"
    }


def imported_names(files: Mapping[str, bytes]) -> set[str]:
    """Every name that these files may import, and the packages above each."""
    return {
        name
        for path, text in files.items()
        if path.endswith(".py")
        for name in _imported_by(path, text)
    }


@cache  # parsing every module is most of a second build's work
def _imported_by(path: str, text: bytes) -> frozenset[str]:
    return frozenset(name for found in imports_of(path, text) for name in with_parents(found.name))


def _pyscript_files(modules: Path) -> dict[str, bytes]:
    package = modules / "@pyscript/core/src/stdlib/pyscript"
    return {f"pyscript/{path.name}": path.read_bytes() for path in package.glob("*.py")}


def _under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{path}": content for path, content in files.items()}


def _compile(modules: Path, step: str, inputs: dict[str, bytes]) -> Path:
    runtime = modules / "pyodide"
    tools = {name: Path(__file__).with_name(name).read_bytes() for name in TOOLS}
    version = {"pyodide.json": (runtime / "package.json").read_bytes()}

    def make(folder: Path) -> None:
        node.run("node", "tools/run_compiler.mjs", runtime, step, folder=folder)

    return cached(step, inputs | _under("tools", tools) | version, make)

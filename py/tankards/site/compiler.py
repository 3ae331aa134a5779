"""Runs inside Pyodide, because only the browser's own Python can write its bytecode.

The working directory is the cache folder that `bytecode.py` filled.
"""

import importlib.util
import marshal
import zipfile
from collections.abc import Iterable, Mapping
from importlib.machinery import FrozenImporter
from pathlib import Path

# Relative, as Pyodide sees this folder without the package around it.
from .imports import module_name, reachable
from .trimming import ALWAYS, LEFT_OUT


def app(_booted: Iterable[str]) -> None:
    _write("app.zip", _read(Path("app")))


def dependencies(booted: Iterable[str]) -> None:
    with zipfile.ZipFile(str(Path(zipfile.__file__).parent.parent)) as whole:
        stdlib = {path: whole.read(path) for path in whole.namelist() if path.endswith(".py")}
    libraries = _read(Path("libraries"))
    roots = [*booted, *ALWAYS, *Path("imports.txt").read_text().split()]
    needed = reachable(roots, stdlib | libraries, LEFT_OUT)
    # The interpreter has these inside it.
    needed -= {path for path in needed if FrozenImporter.find_spec(module_name(path))}
    for name, files in (("stdlib.zip", stdlib), ("libraries.zip", libraries)):
        _write(name, {path: files[path] for path in needed & files.keys()})


def _read(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _write(name: str, files: Mapping[str, bytes]) -> None:
    # A bare ZipInfo has a fixed date, so the same sources give the same bytes and the same name.
    with zipfile.ZipFile(name, "w") as archive:
        for path, content in sorted(files.items()):
            if path.endswith(".py"):
                path, content = f"{path}c", _compile(path, content)
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 9)


def _compile(path: str, text: bytes) -> bytes:
    # Docstrings are dead weight, but Pyodide reads its own and the app keeps its assertions.
    as_written = path.startswith(("tankards/", "pyodide/", "_pyodide/"))
    code = compile(text, path, "exec", dont_inherit=True, optimize=0 if as_written else 2)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)

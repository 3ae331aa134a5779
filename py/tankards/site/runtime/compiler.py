"""Compiles Python sources into the zips of bytecode that the browser imports.

It runs inside Pyodide, because only the browser's own Python can write its bytecode. The working
directory is the cache folder that `bytecode.py` filled.
"""

import ast
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Container, Iterable, Mapping
from importlib.machinery import FrozenImporter
from pathlib import Path
from types import CodeType

# Relative, as Pyodide sees this folder without the package around it.
from .imports import module_name, reachable
from .sitecustomize import DICTIONARY, GENERATED_CODE, key_of, route_generated_code
from .trimming import ALWAYS, EMPTIED, LEFT_OUT, LIVE_TABLE, NOTEBOOK, NOTEBOOK_LIBRARIES

DICTIONARY_BYTES = 100_000
ZSTD_LEVEL = 16
# Python reads these before `sitecustomize` has taught it Zstandard.
READ_FIRST = ("encodings/", "sitecustomize.")


def app(_booted: Iterable[str]) -> None:
    """Writes app.zip, live.zip and notebook.zip, each with the code that libraries generate."""
    sources = _read(Path("app"))
    compiled = _compiled(sources)
    _write("modules", compiled, stored=compiled)  # to import from
    sys.path[:0] = ["modules", "libraries"]
    generated: dict[bytes, bytes] = {}

    def keep(text: str, name: str) -> CodeType:
        code: CodeType = compile(text, name, "exec", dont_inherit=True)
        generated[key_of(text)] = marshal.dumps(code)
        return code

    def write(name: str, files: Mapping[str, bytes]) -> None:
        _import_all(files)
        _write_compressed(name, {**files, GENERATED_CODE: marshal.dumps(generated)})
        generated.clear()

    route_generated_code(keep)
    live = {path: compiled.pop(path) for path in list(compiled) if path.startswith(LIVE_TABLE)}
    notebook = {path: compiled.pop(path) for path in list(compiled) if path.startswith(NOTEBOOK)}

    from tankards.shell.warm_up import STORED, prepare_types

    prepare_types(STORED)
    write("app.zip", compiled)

    from tankards.live.messages import Outbox, TableState
    from tankards.live.saves import GmTable, PlayerTable

    prepare_types((GmTable, PlayerTable, TableState, Outbox))
    write("live.zip", live)
    write("notebook.zip", notebook | _compiled(_notebook_libraries(sources)))


def dependencies(booted: Iterable[str]) -> None:
    """Writes stdlib.zip and libraries.zip, with what the app and the `booted` modules import."""
    with zipfile.ZipFile(str(Path(zipfile.__file__).parent.parent)) as whole:
        stdlib = {path: whole.read(path) for path in whole.namelist() if path.endswith(".py")}
    stdlib |= dict.fromkeys(EMPTIED, b"")
    stdlib["sitecustomize.py"] = Path("tools/sitecustomize.py").read_bytes()
    libraries = _read(Path("libraries"))
    roots = [*booted, "sitecustomize", *ALWAYS, *Path("imports.txt").read_text().split()]
    needed = reachable(roots, stdlib | libraries, LEFT_OUT)
    needed -= {path for path in needed if path.startswith(NOTEBOOK_LIBRARIES)}
    # The interpreter has these inside it.
    needed -= {path for path in needed if FrozenImporter.find_spec(module_name(path))}
    for name, files in (("stdlib.zip", stdlib), ("libraries.zip", libraries)):
        _write_compressed(name, _compiled({path: files[path] for path in needed & files.keys()}))


def _notebook_libraries(app_sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files of the notebook's libraries that its modules import, directly or not."""
    files = {path: text for path, text in app_sources.items() if path.startswith(NOTEBOOK)}
    roots = [module_name(path) for path in files]
    files |= _read(Path("libraries"))
    needed = reachable(roots, files, LEFT_OUT)
    return {path: files[path] for path in needed if path.startswith(NOTEBOOK_LIBRARIES)}


def _import_all(files: Iterable[str]) -> None:
    """Import each module, so that libraries generate its code. Any fault in one stops the build.

    There is no page here, so PyScript is blocked. A module that imports it is passed over, and its
    code is generated in the browser.
    """
    sys.modules["pyscript"] = None  # type: ignore[assignment]
    for path in sorted(files):
        if path.endswith(".pyc"):
            try:
                importlib.import_module(module_name(path.removesuffix("c")))
            except ModuleNotFoundError as error:
                if error.name != "pyscript":
                    raise


def _read(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _write_compressed(name: str, files: Mapping[str, bytes]) -> None:
    """Writes a zip whose code is compressed by Zstandard, with one dictionary made from it all.

    That is smaller than the zip gzipped as a whole, and a start unpacks only what it imports.
    """
    zstd = importlib.import_module("compression.zstd")  # new in Python 3.14
    code = {
        path: content
        for path, content in files.items()
        if path.endswith((".pyc", GENERATED_CODE)) and not path.startswith(READ_FIRST)
    }
    size = min(DICTIONARY_BYTES, sum(map(len, code.values())) // 10)
    dictionary = zstd.train_dict(list(code.values()), size)
    packed = {
        path: zstd.compress(content, ZSTD_LEVEL, zstd_dict=dictionary.as_digested_dict)
        for path, content in code.items()
    }
    _write(name, {**files, **packed, DICTIONARY: dictionary.dict_content}, stored=packed)


def _write(name: str, files: Mapping[str, bytes], stored: Container[str]) -> None:
    # A bare ZipInfo has a fixed date, so the same sources give the same bytes and the same name.
    with zipfile.ZipFile(name, "w") as archive:
        for path, content in sorted(files.items()):
            method = zipfile.ZIP_STORED if path in stored else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(path), content, method, 9)


def _compiled(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return dict(
        (f"{path}c", _compile(path, content)) if path.endswith(".py") else (path, content)
        for path, content in sorted(files.items())
    )


def _compile(path: str, text: bytes) -> bytes:
    # Docstrings only take up room, but Pyodide reads its own and the app keeps its assertions.
    optimize = 0 if path.startswith(("tankards/", "pyodide/", "_pyodide/")) else 2
    source = _without_notes(ast.parse(text, path)) if path.startswith("tankards/") else text
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _without_notes(module: ast.Module) -> ast.Module:
    """Drops docstrings and functions' annotations, which the running app never reads.

    Each docstring leaves one word, or `dataclass` would slowly work out one of its own.
    """
    for node in ast.walk(module):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and node.body:
            first = node.body[0]
            if isinstance(first, ast.Expr) and ast.get_docstring(node):
                first.value = ast.copy_location(ast.Constant("Omitted."), first)
    return module

"""Compiles Python sources into the zips of bytecode that the browser imports.

It runs inside Pyodide, because only the browser's own Python can write its bytecode. The working
directory is the cache folder that `bytecode.py` filled.
"""

import ast
import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Container, Iterable, Mapping
from importlib.machinery import FrozenImporter
from pathlib import Path
from types import CodeType

# Relative, as Pyodide sees this folder without the package around it.
from .imports import module_name, reachable
from .parts import APP, MOVABLE_LIBRARIES, divided
from .sitecustomize import BYTECODE, DICTIONARY, INDEX, key_of, route_generated_code
from .trimming import ALWAYS, EMPTIED, LEFT_OUT

DICTIONARY_BYTES = 100_000
ZSTD_LEVEL = 19
PYC_HEADER = importlib.util.MAGIC_NUMBER + bytes(12)
# Python reads these before `sitecustomize` has taught it Zstandard.
READ_FIRST = ("encodings/", "sitecustomize.")


def app(_booted: Iterable[str]) -> None:
    """Writes a zip for each part of the app, with the code that libraries generate for it."""
    libraries = _read(Path("libraries"))
    sources = _read(Path("app"))
    sources |= {
        path: text for path, text in libraries.items() if path.startswith(MOVABLE_LIBRARIES)
    }
    parts = divided(sources)
    contents = {
        name: _compiled({path: sources[path] for path in part.paths})
        for name, part in parts.items()
    }
    whole = {path: content for files in contents.values() for path, content in files.items()}
    _write("modules", whole, stored=whole)  # to import from
    sys.path[:0] = ["modules", "libraries"]
    index = {
        name: {"needs": part.needs, "modules": _modules_in(contents[name])}
        for name, part in parts.items()
    }
    contents[APP][INDEX] = json.dumps(index).encode()
    generated: dict[bytes, bytes] = {}

    written: set[bytes] = set()

    def keep(text: str, name: str) -> CodeType:
        code: CodeType = compile(text, name, "exec", dont_inherit=True)
        if key_of(text) not in written:
            generated[key_of(text)] = marshal.dumps(code)
        return code

    route_generated_code(keep)
    from tankards.shell import warm_up

    for name, files in contents.items():
        _import_all(_modules_in(files))
        warm_up.prepare_types()
        _write_at_once(f"{name}.zip", files, generated)
        if name == APP:  # which every device has
            written |= generated.keys()
        generated.clear()


def dependencies(booted: Iterable[str]) -> None:
    """Writes stdlib.zip and libraries.zip, with what the app and the `booted` modules import."""
    with zipfile.ZipFile(str(Path(zipfile.__file__).parent.parent)) as whole:
        stdlib = {path: whole.read(path) for path in whole.namelist() if path.endswith(".py")}
    stdlib |= dict.fromkeys(EMPTIED, b"")
    stdlib["sitecustomize.py"] = Path("tools/sitecustomize.py").read_bytes()
    libraries = _read(Path("libraries"))
    roots = [*booted, "sitecustomize", *ALWAYS, *Path("imports.txt").read_text().split()]
    needed = reachable(roots, stdlib | libraries, LEFT_OUT)
    needed -= {path for path in needed if path.startswith(MOVABLE_LIBRARIES)}
    # The interpreter has these inside it.
    needed -= {path for path in needed if FrozenImporter.find_spec(module_name(path))}
    _write_stdlib(_compiled({path: stdlib[path] for path in needed & stdlib.keys()}))
    kept = _compiled({path: libraries[path] for path in needed & libraries.keys()})
    _write_at_once("libraries.zip", kept, generated={})


def _modules_in(files: Iterable[str]) -> list[str]:
    return sorted(module_name(path.removesuffix("c")) for path in files if path.endswith(".pyc"))


def _import_all(modules: Iterable[str]) -> None:
    """Import each module, so that libraries generate its code. Any fault in one stops the build.

    There is no page here, so PyScript is blocked. A module that imports it is passed over, and its
    code is generated in the browser.
    """
    sys.modules["pyscript"] = None  # type: ignore[assignment]
    for name in modules:
        try:
            importlib.import_module(name)
        except ModuleNotFoundError as error:
            if error.name != "pyscript":
                raise


def _read(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _write_at_once(name: str, files: Mapping[str, bytes], generated: dict[bytes, bytes]) -> None:
    """Writes a zip of the data files, and of all the bytecode as one entry, which is smallest."""
    zstd = importlib.import_module("compression.zstd")  # new in Python 3.14
    modules = {
        module_name(path.removesuffix("c")): (path, content.removeprefix(PYC_HEADER))
        for path, content in files.items()
        if path.endswith(".pyc")
    }
    data = {path: content for path, content in files.items() if not path.endswith(".pyc")}
    # Version 2 writes equal values as equal bytes, whichever of them are the same object.
    bytecode = zstd.compress(marshal.dumps((modules, generated), 2), ZSTD_LEVEL)
    _write(name, data | {BYTECODE: bytecode}, stored=[BYTECODE])


def _write_stdlib(files: Mapping[str, bytes]) -> None:
    """Writes stdlib.zip, whose modules are each compressed with one dictionary made from them all.

    That is smaller than the zip gzipped as a whole, and a start unpacks only what it imports.
    """
    zstd = importlib.import_module("compression.zstd")  # new in Python 3.14
    code = {path: content for path, content in files.items() if not path.startswith(READ_FIRST)}
    dictionary = zstd.train_dict(list(code.values()), DICTIONARY_BYTES)
    packed = {
        path: zstd.compress(content, ZSTD_LEVEL, zstd_dict=dictionary.as_digested_dict)
        for path, content in code.items()
    }
    _write("stdlib.zip", {**files, **packed, DICTIONARY: dictionary.dict_content}, stored=packed)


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
    return PYC_HEADER + marshal.dumps(code)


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

"""Makes the site's zips importable in the browser, and shortens a start that has no snapshot.

It goes into the browser's standard library, where Python imports it first of all. Until it has run
no other module there can be read, so it imports only those that the interpreter has inside it.
"""

import builtins
import gc
import marshal
import os
import sys
import zipimport
from _imp import source_hash

TYPE_CHECKING = False  # as in `typing`, which cannot be read yet
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType
    from typing import Any
else:
    from _frozen_importlib import ModuleSpec

INDEX = "parts.json"  # in app.zip: the modules of each part, and the parts that it needs
BYTECODE = "bytecode.zst"
DICTIONARY = "zstd.dictionary"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
ZIP_HEADER_BYTES = 30  # before an entry's name

# The build's bytecode for the functions that dataclasses, attrs and cattrs write as text.
_generated: dict[bytes, bytes] = {}


class _Importer:
    """Imports the libraries and the app, whose parts may come after the start.

    Each of their zips has all its bytecode in one entry, which is unpacked when first needed.
    """

    def __init__(self, index: "dict[str, dict[str, list[str]]]") -> None:
        self.parts = {name: part for part, it in index.items() for name in it["modules"]}
        self._opened: set[str] = set()
        # By name, each module that is unpacked but not yet imported: its file's path and bytecode.
        self._unpacked: dict[str, tuple[str, bytes]] = {}

    def unpack(self, part: str) -> None:
        if not _is_here(part):
            from tankards.app.parts import PartMissing

            raise PartMissing(part)
        modules, generated = marshal.loads(_read(f"/{part}.zip", BYTECODE))
        for name, (path, code) in modules.items():
            self._unpacked[name] = f"/{part}.zip/{path}", code
        _generated.update(generated)
        self._opened.add(part)

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        if (part := self.parts.get(name)) and part not in self._opened:
            self.unpack(part)
        if name not in self._unpacked:
            return None
        path = self._unpacked[name][0]
        spec = ModuleSpec(name, self, origin=path, is_package=path.endswith("/__init__.pyc"))  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, _spec: "ModuleSpec") -> None:
        """Leaves it to Python to make the module."""

    def exec_module(self, module: "ModuleType") -> None:
        name = module.__name__
        exec(marshal.loads(self._unpacked[name][1]), vars(module))
        del self._unpacked[name]

    def get_resource_reader(self, package: str) -> object:
        """Lets `importlib.resources` read a package's data files, which are in its zip."""
        import types
        import zipfile

        folder = zipfile.Path(f"/{self.parts[package]}.zip", package.replace(".", "/") + "/")
        return types.SimpleNamespace(files=lambda: folder)


def add_app() -> None:
    """Makes the app importable, once its zips are in place. A restored snapshot has it already."""
    if any(isinstance(each, _Importer) for each in sys.meta_path):
        return
    import json

    importer = _Importer(json.loads(_read("/app.zip", INDEX)))
    importer.unpack("libraries")
    sys.meta_path.insert(0, importer)
    route_generated_code(_bytecode_of)


def modules_here() -> list[str]:
    """The names of the modules in the parts of the app that have been downloaded."""
    importer = next(each for each in sys.meta_path if isinstance(each, _Importer))
    return [name for name, part in importer.parts.items() if _is_here(part)]


def key_of(text: str) -> bytes:
    """The key under which the bytecode of a generated source text is stored."""
    return source_hash(0, text.encode(errors="surrogatepass"))


def route_generated_code(compiler: "Callable[[str, str], CodeType | None]") -> None:
    """Lets `compiler` supply the bytecode whenever a library compiles generated source text."""
    import dataclasses

    original = builtins.compile

    def compile_text(*given: "Any", **options: "Any") -> "Any":
        match given:
            case (str(text), str(name), "exec") if not options and (code := compiler(text, name)):
                return code
        return original(*given, **options)

    def run(text: str, *scopes: dict[str, object]) -> None:
        exec(compile_text(text, "<string>", "exec"), *scopes)

    vars(builtins)["compile"] = compile_text
    vars(dataclasses)["exec"] = run


def _bytecode_of(text: str, _name: str) -> "CodeType | None":
    compiled = _generated.get(key_of(text))
    return marshal.loads(compiled) if compiled else None


def _is_here(part: str) -> bool:
    return os.access(f"/{part}.zip", os.F_OK)


def _read(archive: str, name: str) -> bytes:
    return zipimport.zipimporter(archive).get_data(name)


def _read_zstd_too() -> None:
    """Has `zipimport` unpack the entries that the build compressed with Zstandard."""
    zstd = __import__("_zstd")
    read_entry = vars(zipimport)["_get_data"]
    dictionaries = {}

    def read(archive: str, entry: "tuple[Any, ...]") -> object:
        path, method, size, _, offset = entry[:5]
        if method:
            return read_entry(archive, entry)
        # The original's buffered file costs more than unpacking does.
        name = path[len(archive) + 1 :].encode()
        file = os.open(archive, os.O_RDONLY)
        data = os.pread(file, size, offset + ZIP_HEADER_BYTES + len(name))
        os.close(file)
        if not data.startswith(ZSTD_MAGIC):
            return data
        if path.endswith(BYTECODE):
            return zstd.ZstdDecompressor().decompress(data)
        if archive not in dictionaries:
            dictionaries[archive] = zstd.ZstdDict(_read(archive, DICTIONARY))
        return zstd.ZstdDecompressor(dictionaries[archive]).decompress(data)

    vars(zipimport)["_get_data"] = read


def _filename(importer: zipimport.zipimporter, name: str) -> str:
    """A module's path in its zip. The original loads the whole module just to learn this."""
    ending = "/__init__.pyc" if importer.is_package(name) else ".pyc"
    return f"{importer.archive}/{importer.prefix}{name.rpartition('.')[2]}{ending}"


if __name__ == "sitecustomize":
    _read_zstd_too()
    zipimport.zipimporter.get_filename = _filename  # type: ignore[assignment, method-assign]
    # A start makes next to no garbage. `browser/main.py` turns collection back on.
    gc.disable()

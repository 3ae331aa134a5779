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
    from types import CodeType
    from typing import Any

APP, LIBRARIES = "/app.zip", "/libraries.zip"
GENERATED_CODE = "generated.marshal"
DICTIONARY = "zstd.dictionary"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
ZIP_HEADER_BYTES = 30  # before an entry's name

# The build's bytecode for the functions that dataclasses, attrs and cattrs write as text.
_generated: dict[bytes, bytes] = {}


def add_app() -> None:
    """Makes the app importable, once its zips are in place. A restored snapshot has it already."""
    if APP in sys.path:
        return
    sys.path[:0] = [APP, LIBRARIES]
    _add_generated_code(APP)
    route_generated_code(_bytecode_of)


def add_part(archive: str) -> None:
    """Makes a zip that came after the start importable. It adds modules to the app's packages."""
    import tankards.features.linking
    import tankards.features.live
    import tankards.features.notebook
    import tankards.live  # noqa: F401  (the zips add to these, so they must be known)

    if archive in sys.path:
        return
    sys.path.append(archive)
    for name, module in sys.modules.items():
        folder = name.replace(".", "/")
        if name.startswith("tankards") and f"{APP}/{folder}" in getattr(module, "__path__", []):
            module.__path__.append(f"{archive}/{folder}")
    _add_generated_code(archive)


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


def _add_generated_code(archive: str) -> None:
    _generated.update(marshal.loads(zipimport.zipimporter(archive).get_data(GENERATED_CODE)))


def _read_zstd_too() -> None:
    """Has `zipimport` unpack the entries that the build compressed with their zip's dictionary."""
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
        if archive not in dictionaries:
            content = zipimport.zipimporter(archive).get_data(DICTIONARY)
            dictionaries[archive] = zstd.ZstdDict(content)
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

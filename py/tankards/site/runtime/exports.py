"""Takes out of Pyodide what it has for linking compiled packages, of which the page loads none.

It exports some 8,500 symbols for them, and a start makes a JavaScript object and a table entry
for each. Only those that its own scripts name are kept.
"""

import re
from collections.abc import Container

from tankards.site.errors import SiteError

WORD = re.compile(r"[\w$]+")
# A variable is declared for each export, and then assigned in one function.
ASSIGNING = re.compile(r"var ([\w$,]+);function assignWasmExports\(wasmExports\)\{([^}]*)\}")
IN_EVERY_ASSIGNMENT = {"Module", "wasmExports", "value", "0"}
EDITS = {
    # Only what the interpreter itself imports needs an address.
    "updateGOT(origExports);": (
        "updateGOT(Object.fromEntries(Object.entries(origExports).filter(([it])=>it in GOT)));"
    ),
    # So there is no need to look through the whole table for a function that is being added.
    "updateTableMap(0,wasmTable.length)": "",
    # Each of OpenGL's functions would be compiled into a module of its own.
    "of Object.entries(GOT)){": (
        "of Object.entries(GOT)){if(/^(emscripten_)?gl[A-Z]/.test(symName))entry.value=0;"
    ),
}
WASM_HEADER_BYTES = 8
EXPORT_SECTION = 7


def without_linking(script: str, wasm: bytes, loader: str) -> tuple[str, bytes]:
    """pyodide.asm.mjs and its WebAssembly, less the exports that neither it nor `loader` names."""
    found = ASSIGNING.search(script)
    if found is None or any(script.count(old) != 1 for old in EDITS):
        raise SiteError(f"This version of Pyodide does not fit {__name__}.")
    before, after = script[: found.start()], script[found.end() :]
    named = set(WORD.findall(f"{before} {after} {loader}")) - IN_EVERY_ASSIGNMENT
    assignments = ";".join(it for it in found[2].split(";") if named.intersection(WORD.findall(it)))
    named.update(WORD.findall(assignments))
    variables = ",".join(it for it in found[1].split(",") if it in named)
    script = (
        f"{before}var {variables};function assignWasmExports(wasmExports){{{assignments}}}{after}"
    )
    for old, new in EDITS.items():
        script = script.replace(old, new)
    return script, with_exports(wasm, named)


def with_exports(wasm: bytes, names: Container[str]) -> bytes:
    """A WebAssembly module with only those of its exports that have these names."""
    start = WASM_HEADER_BYTES
    while True:
        size, at = _read_number(wasm, start + 1)
        if wasm[start] == EXPORT_SECTION:
            break
        start = at + size
    count, at = _read_number(wasm, at)
    kept = []
    for _ in range(count):
        # An export is its name's length, the name, a byte for its kind, and an index.
        length, name_at = _read_number(wasm, at)
        _, end = _read_number(wasm, name_at + length + 1)
        if wasm[name_at : name_at + length].decode() in names:
            kept.append(wasm[at:end])
        at = end
    section = _number(len(kept)) + b"".join(kept)
    return wasm[: start + 1] + _number(len(section)) + section + wasm[at:]


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    """The number at `at`, in LEB128, and where it ends."""
    value = shift = 0
    while True:
        byte, at = data[at], at + 1
        value, shift = value | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            return value, at


def _number(value: int) -> bytes:
    if value < 0x80:
        return bytes([value])
    return bytes([value & 0x7F | 0x80]) + _number(value >> 7)

import pytest

from tankards.site.errors import SiteError
from tankards.site.runtime.exports import EDITS, with_exports, without_linking

HEADER = b"\0asm\1\0\0\0"
TYPES, CODE = b"\1\4\1\x60\0\0", b"\x0a\4\1\2\0\x0b"
SCRIPT = (
    "var _used,_idle,_loads;function assignWasmExports(wasmExports){"
    '_used=Module["_used"]=wasmExports["used"];'
    '_idle=Module["_idle"]=wasmExports["idle"].value>>>0;'
    '_loads=Module["_loads"]=wasmExports["loads"]}'
    "_used(0);wasmExports.direct();"
)


def exporting(*names):
    entries = b"".join(bytes([len(name)]) + name.encode() + b"\0\x81\1" for name in names)
    section = bytes([len(names)]) + entries
    size = [len(section)] if len(section) < 128 else [len(section) % 128 + 128, len(section) // 128]
    return HEADER + TYPES + bytes([7, *size]) + section + CODE


@pytest.mark.parametrize("kept", [(), ("b",), ("a" * 100, "c" * 100)])
def test_only_the_export_section_changes(kept):
    assert with_exports(exporting("a" * 100, "b", "c" * 100), kept) == exporting(*kept)


def test_an_export_stays_if_either_script_names_it():
    wasm = exporting("used", "idle", "loads", "direct", "unnamed")
    script, wasm = without_linking(SCRIPT + " ".join(EDITS), wasm, "module._loads()")
    assert wasm == exporting("used", "loads", "direct")
    assert (script.startswith("var _used,_loads;"), "idle" in script) == (True, False)


def test_a_pyodide_that_reads_otherwise_stops_the_build():
    with pytest.raises(SiteError, match="This version of Pyodide does not fit"):
        without_linking(SCRIPT, exporting("used"), "")

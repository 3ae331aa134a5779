"""The few files of Pyodide and PyScript that the page loads."""

import json
import re
from pathlib import Path

from tankards.site.runtime.exports import without_linking

# `error` loads even when turned off; `toml-V4Savzlc` is the small parser that reads pyconfig.toml.
PYSCRIPT_FILES = ("core.js", "core-*.js", "error-*.js", "toml-V4Savzlc.js")
SOURCE_MAP = re.compile(rb"\n//# sourceMappingURL=\S+\s*\Z")
# Has Chrome compile a whole script as it arrives, on another thread, and keep the result. Otherwise
# the page's own thread compiles each function at its first call, at every start.
COMPILE_EARLY = b"//# allFunctionsCalledOnLoad\n"


def pyodide_files(modules: Path) -> dict[str, bytes]:
    """The interpreter's files by name, without its standard library."""
    folder = modules / "pyodide"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    loader = _script(folder / "pyodide.mjs")
    script, wasm = without_linking(
        _script(folder / "pyodide.asm.mjs").decode(),
        (folder / "pyodide.asm.wasm").read_bytes(),
        loader.decode(),
    )
    return {
        "pyodide.mjs": COMPILE_EARLY + loader,
        "pyodide.asm.mjs": COMPILE_EARLY + script.encode(),
        "pyodide.asm.wasm": wasm,
        # The page installs no packages, so it needs no catalogue of them.
        "pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
    }


def pyscript_files(modules: Path) -> dict[str, bytes]:
    """PyScript's scripts by name, without the plugins that are turned off."""
    folder = modules / "@pyscript/core/dist"
    return {
        path.name: COMPILE_EARLY + _script(path)
        for name in PYSCRIPT_FILES
        for path in folder.glob(name)
    }


def _script(path: Path) -> bytes:
    # The maps are not shipped, and developer tools would ask for them.
    return SOURCE_MAP.sub(b"\n", path.read_bytes())

"""A build of the site in which the address can turn off one patch: `?without=zipimport`.

Both sides of a comparison then share their files, and so the browser's compiled code.
"""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
SOURCES = ("py", "static", "index.html", "pyconfig.toml", "LICENSE", "package.json")
SOURCES += ("package-lock.json",)
BUILD = "import sys; from tankards.site.command import main; sys.exit(main())"


@dataclass(frozen=True)
class Insertion:
    """Code to put into a source file, in front of a text that it holds exactly once."""

    path: str
    before: str
    code: str

    def applied_to(self, source: str) -> str:
        if source.count(self.before) != 1:
            raise SystemExit(f"{self.path} must hold {self.before!r} once, for {__name__}.")
        return source.replace(self.before, self.code + self.before)


PYTHON = "py/tankards/site/runtime/sitecustomize.py"
DOWNLOADS, INTERPRETER = "static/js/downloads.js", "static/js/interpreter.js"

GROW_BY_EMSCRIPTENS_HOOK = """if (WITHOUT === "instantiateStreaming") {
  const { instantiateWasm } = settings;
  settings.instantiateWasm = (imports, done) => instantiateWasm(imports, (instance, module) => {
    const { memory } = instance.exports;
    memory.grow((image.memorySize - memory.buffer.byteLength) / PAGE_BYTES);
    done(instance, module);
  });
}"""
PASS_WHOLE_SNAPSHOT = """if (WITHOUT === "restoreSnapshot") {
  return { _loadSnapshot: image.contents.then(({ head, tail, tailAt }) => {
    const header = new Uint32Array(head.buffer, 0, 2)[1];
    const whole = new Uint8Array(header + image.memorySize);
    whole.set(head);
    whole.set(tail, header + tailAt);
    return whole;
  }) };
}"""
INSERTIONS = (
    Insertion(
        "static/js/python.js",
        "export const locations",
        'globalThis.WITHOUT = new URLSearchParams(location.search).get("without") ?? "";',
    ),
    Insertion("static/js/python.js", "indexURL:", "env: { WITHOUT },"),
    Insertion(PYTHON, "APP, LIBRARIES, LIVE =", "WITHOUT = os.getenv('WITHOUT')\n"),
    Insertion(PYTHON, "route_generated_code(_bytecode_of)", "if WITHOUT != 'compile': "),
    Insertion(PYTHON, "zipimport.zipimporter.get_filename =", "if WITHOUT != 'zipimport': "),
    Insertion(PYTHON, "gc.disable()", "if WITHOUT != 'gc': "),
    Insertion(DOWNLOADS, "const browserFetch", 'if (WITHOUT === "fetch") return;'),
    Insertion(DOWNLOADS, 'url.endsWith(".wasm")', 'WITHOUT !== "instantiateStreaming" && '),
    Insertion(
        INTERPRETER,
        "WebAssembly.instantiateStreaming = (",
        'if (WITHOUT !== "instantiateStreaming") ',
    ),
    Insertion(INTERPRETER, "const module = await createModule", GROW_BY_EMSCRIPTENS_HOOK),
    Insertion(INTERPRETER, "async function createPyodideModule", PASS_WHOLE_SNAPSHOT),
    Insertion(
        "static/js/loader.js", "skipWritingPyScript(interpreter);", 'if (WITHOUT !== "runPython") '
    ),
)


def site_with_switches() -> dict[str, bytes]:
    """Every file of that site, by path. It is built from a copy of this checkout."""
    with TemporaryDirectory() as scratch:
        copy = Path(scratch)
        for name in SOURCES:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
        for insertion in INSERTIONS:
            file = copy / insertion.path
            file.write_text(insertion.applied_to(file.read_text("utf-8")), "utf-8")
        site = copy / "site"
        subprocess.run(
            [sys.executable, "-c", BUILD, "build", site, "--broker", "none"],
            env=os.environ | {"PYTHONPATH": str(copy / "py")},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        files = (path for path in site.rglob("*") if path.is_file())
        return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}

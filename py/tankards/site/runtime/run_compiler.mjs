// Usage: node run_compiler.mjs PYODIDE_FOLDER FUNCTION, from a folder that bytecode.py filled.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, step] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// No source is shipped, so a traceback has no use for column numbers.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", process.cwd());
pyodide.FS.chdir("/work");
try {
  pyodide.runPython(`
    import sys
    booted = list(sys.modules)
    from tools import compiler
    compiler.${step}(booted)
  `);
} catch (error) {
  // Left to itself, Node would print a megabyte-long line of Pyodide's source first.
  console.error(error.message);
  process.exitCode = 1;
}

// What pyconfig.toml names as the interpreter: Pyodide, pointed at this site's own files.
import { compiled } from "./downloads.js";
import { loadPyodide as loadStockPyodide } from "./pyodide/pyodide.mjs";
import { locations } from "./python.js";
import { takeSnapshot } from "./snapshot.js";

export { version } from "./pyodide/pyodide.mjs";

const PAGE_BYTES = 65536;

// Pyodide restores into memory of the starting size, which an image may have outgrown.
function grow({ memory }, size) {
  memory.grow(Math.max(size - memory.buffer.byteLength, 0) / PAGE_BYTES);
}

async function instantiate(imports, image) {
  const module = await compiled;
  const instance = await WebAssembly.instantiate(module, imports);
  if (image) grow(instance.exports, image.memorySize);
  return { module, instance };
}

export async function loadPyodide(options) {
  const image = await takeSnapshot();
  // If its WebAssembly is refused, Pyodide logs a warning and waits for ever.
  const { instantiateStreaming } = WebAssembly;
  const refused = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const made = instantiate(imports, image);
      made.catch(reject);
      return made;
    };
  });
  const loaded = loadStockPyodide({ ...options, ...locations, _loadSnapshot: image?.bytes });
  const pyodide = await Promise.race([loaded, refused]);
  // Pyodide keeps its options for good, and the image with them.
  delete pyodide._api.config._loadSnapshot;
  if (image) image.bytes = null;
  return pyodide;
}

// What pyconfig.toml names as the interpreter: Pyodide, pointed at this site's own files.
import { loadPyodide as loadStockPyodide } from "./pyodide/pyodide.mjs";

export { version } from "./pyodide/pyodide.mjs";

export async function loadPyodide(options) {
  // If its WebAssembly is refused, Pyodide logs a warning and waits for ever.
  const { instantiateStreaming } = WebAssembly;
  const refused = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const instance = instantiateStreaming(...given);
      instance.catch(reject);
      return instance;
    };
  });
  const loaded = loadStockPyodide({
    ...options,
    indexURL: new URL("./pyodide/", import.meta.url).href,
    stdLibURL: new URL("./stdlib.zip", import.meta.url).href,
  });
  return Promise.race([loaded, refused]);
}

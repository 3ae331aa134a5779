// Starts every download at once, counts the bytes and reports any that fails. Left alone, PyScript
// and Pyodide fetch one file after another, and wait for ever on some failures.
import { showProgress } from "./progress.js";
import { files, modules } from "./site.js";

const SHARE_OF_BAR = 80;
const total = Object.values({ ...modules, ...files }).reduce((sum, size) => sum + size);
const hasServiceWorker = Boolean(navigator.serviceWorker?.controller);
// Chrome stores optimised WebAssembly beside its response, but only as it is being optimised. The
// snapshot's worker does that for the service worker's copy, unless it shares this page's code,
// whose optimising is over. An option that the module does not use keeps the two apart.
const COMPILE_OPTIONS = hasServiceWorker ? {} : { importedStringConstants: "unused" };
let received = 0;

function count(bytes) {
  received += bytes;
  const status = received < total ? "Downloading…" : "Starting Python…";
  showProgress((SHARE_OF_BAR * received) / total, status);
}

async function watch(request, size) {
  const response = await request;
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  // The service worker checked each file as it stored it.
  if (hasServiceWorker) return count(size);
  // The original goes on untouched, which lets the browser cache its compiled code.
  const reader = response.clone().body.getReader();
  let length = 0;
  for (let chunk; (chunk = (await reader.read()).value); length += chunk.length) {
    count(chunk.length);
  }
  if (length !== size) throw new Error(`${length} bytes arrived, not ${size}`);
}

// Pyodide's WebAssembly, compiled while PyScript and Pyodide's own script are still starting.
export let compiled;

export function downloadFiles() {
  const started = new Map();
  for (const [url, size] of Object.entries(files)) {
    const request = fetch(url);
    started.set(new URL(url, location).href, request);
    const watched = watch(request, size).catch((error) => {
      cannotStart("download", `${url}: ${error.message}`);
    });
    if (url.endsWith(".wasm")) {
      // A file cut short fails to compile too, and the download is then the cause to report.
      compiled = WebAssembly.compileStreaming(request, COMPILE_OPTIONS).finally(() => watched);
    }
  }
  // Pyodide takes addresses, not responses, so `fetch` hands ours over until all are claimed.
  const browserFetch = window.fetch;
  window.fetch = (resource, options) => {
    const url = new URL(resource, location).href;
    const request = started.get(url) ?? browserFetch(resource, options);
    started.delete(url);
    if (started.size === 0) window.fetch = browserFetch;
    return request;
  };
}

export async function downloadModule(url) {
  try {
    return await import(url);
  } catch (error) {
    // A module that arrives but cannot be parsed gives a SyntaxError, which the guard explains.
    if (error instanceof TypeError) cannotStart("download", `${url}: ${error.message}`);
    throw error;
  }
}

export function downloadModules() {
  for (const [url, size] of Object.entries(modules)) downloadModule(url).then(() => count(size));
}

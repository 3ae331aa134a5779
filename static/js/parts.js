// The parts of the app's Python that are downloaded on first use. Python finds each at /NAME.zip.
import { parts } from "./site.js";
import { updates } from "./updates.js";

const TIMEOUT_MS = 20_000;

const withNeeds = (names) => [...new Set(names.flatMap((name) => [name, ...parts[name].needs]))];
const downloads = new Map(); // by part, the promise of its bytes, or of null if it failed
const here = new Set();
let files; // the interpreter's file system

async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status === 404) updates.look(); // the host has moved on to another version
  return response.ok ? new Uint8Array(await response.arrayBuffer()) : null;
}

// The service worker keeps the file as it passes. On a first visit it is not yet there to see it.
function keepOffline(url) {
  const worker = navigator.serviceWorker;
  if (!worker || worker.controller) return;
  worker.addEventListener("controllerchange", () => download(url).catch(() => null), { once: true });
}

function begin(name) {
  if (!downloads.has(name)) downloads.set(name, download(parts[name].url).catch(() => null));
  return downloads.get(name);
}

// Resolves to whether a part can now be imported. It is added with all that it needs, or not at all.
async function load(part) {
  const names = withNeeds([part]).filter((name) => !here.has(name));
  const zips = await Promise.all(names.map(begin));
  for (const name of names) downloads.delete(name);
  if (zips.includes(null)) return false;
  for (const [at, name] of names.entries()) {
    if (here.has(name)) continue;
    files.writeFile(`/${name}.zip`, zips[at], { canOwn: true });
    here.add(name);
    keepOffline(parts[name].url);
  }
  return true;
}

// The parts that the service worker has stored, with all that they need.
export async function keptParts() {
  const names = Object.keys(parts);
  // Where storage is blocked, even naming `caches` can throw.
  const find = async (name) => globalThis.caches?.match(parts[name].url, { ignoreVary: true });
  const found = await Promise.all(names.map(find)).catch(() => []);
  const kept = names.filter((_, at) => found[at]);
  return kept.filter((name) => parts[name].needs.every((other) => kept.includes(other)));
}

// Each file of these parts, by its address, with its path in Python.
export const filesOf = (names) =>
  Object.fromEntries(names.map((name) => [parts[name].url, `/${name}.zip`]));

let first = [];

// Begins to read the parts that the start is to have, while Python itself is starting.
export function readParts(names) {
  first = names;
  withNeeds(names).forEach(begin);
}

// Calls `start` once those parts and the `wanted` ones are here, or have failed.
function beforeStart(start, ...wanted) {
  const names = [...first, ...wanted];
  if (names.length) Promise.all(names.map(load)).then(() => start());
  else start();
}

export function installParts(interpreter) {
  files = interpreter.FS;
  globalThis.tankardsParts = { load, beforeStart };
}

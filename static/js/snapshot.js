// An image of Python's memory with the app imported, made on the device and restored at each start.
import { layoutOf } from "./image.js";
import { filesOf, keptParts } from "./parts.js";
import { build, pythonFiles, ready, root } from "./site.js";

// The service worker removes those of other builds.
const CACHE = `tankards:${root.pathname}:snapshot:${build}`;
// A device that cannot restore should not try at every other start for ever.
const MOST_FAILURES = 3;

const stored = (name) => caches.match(name, { cacheName: CACHE });
const readRecord = async () => (await stored("record"))?.json() ?? { failures: 0 };

async function note(record) {
  await (await caches.open(CACHE)).put("record", new Response(JSON.stringify(record)));
}

// Whether the image may be used. The record says "restoring" from then until the app is ready.
async function mayRestore() {
  const { restoring, failures } = await readRecord();
  if (restoring) {
    // The last start from it never finished: it may have hung, or crashed the tab.
    await (await caches.open(CACHE)).delete("image");
    await note({ failures: failures + 1 });
    return false;
  }
  await note({ restoring: true, failures });
  return true;
}

// Reads a stored image. Its size is known at once, and its contents once they are checked.
function unpack(response) {
  const { memorySize, headSize, tailAt, parts, sum } = layoutOf(response);
  const worker = new Worker(new URL("./restore-worker.js", root), { type: "module" });
  const answer = new Promise((resolve, reject) => {
    worker.onmessage = worker.onerror = ({ data }) => resolve(data ?? {});
    response.blob().then((blob) => worker.postMessage(blob), reject);
  }).finally(() => worker.terminate());
  const contents = answer.then(({ contents: kept, sum: found }) => {
    if (found !== sum) throw new Error("The snapshot is damaged.");
    return { head: new Uint8Array(kept, 0, headSize), tail: new Uint8Array(kept, headSize), tailAt };
  });
  return { memorySize, parts, contents };
}

async function read() {
  const response = globalThis.caches && (await stored("image"));
  if (!response) return null;
  const allowed = mayRestore();
  const image = unpack(response);
  // Its failure counts only if it is used.
  image.contents.catch(console.warn);
  if (!(await allowed)) return null;
  ready.then(() => note({ failures: 0 }));
  return image;
}

// Reloads if the start fails. The record still says "restoring", so that is an ordinary start.
function reloadOnFailure() {
  const explain = window.cannotStart;
  window.cannotStart = (reason, cause) =>
    reason === "download" ? explain(reason, cause) : location.reload();
  ready.then(() => (window.cannotStart = explain));
}

let reading;

// Begins to read the image. Resolves to the parts of the app that it has imported.
export function readSnapshot() {
  reading = read().catch(console.warn);
  return reading.then((image) => image?.parts ?? []);
}

// Hands over the image, if there is one, and lets go of it.
export async function takeSnapshot() {
  const image = await reading;
  reading = null;
  if (image) reloadOnFailure();
  return image;
}

// Makes an image with the parts that the device keeps, unless it has just that.
export async function makeSnapshot() {
  const [image, parts, { failures }] = await Promise.all([stored("image"), keptParts(), readRecord()]);
  if ((image && `${layoutOf(image).parts}` === `${parts}`) || failures >= MOST_FAILURES) return;
  const worker = new Worker(new URL("./snapshot-worker.js", root), { type: "module" });
  worker.onmessage = worker.onerror = () => worker.terminate();
  worker.postMessage({ cacheName: CACHE, pythonFiles: { ...pythonFiles, ...filesOf(parts) }, parts });
}

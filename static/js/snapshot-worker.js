// Starts a second Python, which never sees the page or a save, and stores an image of its memory.
import { pack } from "./image.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";
import { ADD_APP, locations } from "./python.js";

const WARM_UP = `
from tankards.shell.warm_up import warm_up
warm_up("/campaigns.json", sitecustomize.modules_here())
`;

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function make({ cacheName, pythonFiles, parts }) {
  const pyodide = await loadPyodide({ ...locations, _makeSnapshot: true });
  // Files are not in the image. The page has the same ones, at the same paths.
  for (const [url, path] of Object.entries(pythonFiles)) {
    pyodide.FS.writeFile(path, await download(url));
  }
  pyodide.runPython(ADD_APP);
  pyodide.runPython(WARM_UP);
  const image = await pack(pyodide.makeMemorySnapshot(), pyodide._module.HEAP8.length, parts);
  await (await caches.open(cacheName)).put("image", image);
}

// Without a snapshot, as on a full device, the next start is only slower.
onmessage = ({ data }) => make(data).catch(console.warn).then(() => postMessage("done"));

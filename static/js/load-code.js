// Adds a part of the app's Python that is downloaded on first use: "live" or "notebook".
import { laterCode } from "./site.js";

const TIMEOUT_MS = 15000;

async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  return response.ok ? new Uint8Array(await response.arrayBuffer()) : null;
}

// The service worker keeps the file as it passes. On a first visit it is not yet there to see it.
function keepOffline(url) {
  const worker = navigator.serviceWorker;
  if (!worker || worker.controller) return;
  worker.addEventListener("controllerchange", () => download(url).catch(() => null), { once: true });
}

// `done` is told whether the code can now be imported.
export async function loadCode(interpreter, part, done) {
  const zip = await download(laterCode[part]).catch(() => null);
  if (zip) {
    interpreter.FS.writeFile(`/${part}.zip`, zip);
    interpreter.runPython(`import sitecustomize; sitecustomize.add_part("/${part}.zip")`);
    keepOffline(laterCode[part]);
  }
  done?.(Boolean(zip));
}

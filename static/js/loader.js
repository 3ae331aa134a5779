// Takes the page from its frame to the moment PyScript runs the Python in index.html.
import { downloadFiles, downloadModule, downloadModules } from "./downloads.js";
import { installParts, keptParts, readParts } from "./parts.js";
import { showProgress } from "./progress.js";
import { ADD_APP } from "./python.js";
import { makeSnapshot, readSnapshot } from "./snapshot.js";
import { switchToWaitingVersion, updates, watchForUpdates } from "./updates.js";

// PyScript begins by writing out the source of its package, which libraries.zip has compiled.
function skipWritingPyScript(interpreter) {
  const { runPython } = interpreter;
  interpreter.runPython = (code, ...rest) => {
    interpreter.runPython = runPython;
    const writes = code.includes("import pyscript as _pyscript");
    return runPython(writes ? "import pyscript" : code, ...rest);
  };
}

// PyScript opens two databases for features that the app does not use, and never starts where
// IndexedDB is blocked or hangs. Until the result is called, it finds only empty ones.
function hideIndexedDB() {
  function answered(result) {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  }
  const store = { getAllKeys: () => answered([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  const real = Object.getOwnPropertyDescriptor(window, "indexedDB");
  const value = { open: () => answered(database) };
  Object.defineProperty(window, "indexedDB", { value, configurable: true });
  return () => Object.defineProperty(window, "indexedDB", real ?? { value: undefined });
}

function onPythonReady({ interpreter, io }) {
  showProgress(90, "Setting the table…");
  interpreter.runPython(ADD_APP);
  installParts(interpreter);
  skipWritingPyScript(interpreter);
  // PyScript catches the script's exception and passes it here, among ordinary lines of stderr.
  const { stderr } = io;
  io.stderr = (output) => {
    if (output instanceof Error) cannotStart("error", output.message);
    stderr(output);
  };
}

async function load() {
  globalThis.tankardsUpdates = updates;
  const inImage = readSnapshot();
  if (await switchToWaitingVersion()) return location.reload();
  downloadFiles();
  downloadModule("./interpreter.js");
  const used = Promise.all([keptParts(), inImage]).then((lists) => readParts(lists.flat()));
  const modules = ["./page.js", "./morphdom.js", "./storage.js", "./archive.js"];
  const [page, morphdom, ...others] = await Promise.all(modules.map(downloadModule));
  page.install(morphdom.default);
  for (const each of others) each.install();

  await used;
  const showIndexedDB = hideIndexedDB();
  // Importing PyScript starts it.
  const { hooks } = await downloadModule("./pyscript/core.js");
  // No sooner: PyScript awaits at its top level, and WebKit fails a second import made meanwhile.
  downloadModules();
  // This hook is compiled with Function(), which the content security policy forbids.
  hooks.worker.onBeforeRunAsync.clear();
  hooks.main.onReady.add((python) => {
    showIndexedDB();
    onPythonReady(python);
  });

  // Where a browser will not keep the site's files, it will not keep a snapshot either.
  if (await watchForUpdates()) makeSnapshot().catch(console.warn);
}

load();

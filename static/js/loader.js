// Takes the page from its frame to the moment PyScript runs the Python in index.html.
import { downloadFiles, downloadModule, downloadModules } from "./downloads.js";
import { showProgress } from "./progress.js";

function onPythonReady({ interpreter, io }) {
  showProgress(90, "Setting the table…");
  // Ahead of the working directory, where PyScript writes an uncompiled copy of its package.
  interpreter.runPython("import sys; sys.path[:0] = ['/app.zip', '/libraries.zip']");
  // PyScript catches the script's exception and passes it here, among ordinary lines of stderr.
  const { stderr } = io;
  io.stderr = (output) => {
    if (output instanceof Error) cannotStart("error", output.message);
    stderr(output);
  };
}

async function load() {
  downloadFiles();
  const [page, morphdom] = await Promise.all(["./page.js", "./morphdom.js"].map(downloadModule));
  page.install(morphdom.default);

  // Importing PyScript starts it.
  const pyscript = downloadModule("./pyscript/core.js");
  downloadModules();
  const { hooks } = await pyscript;
  // This hook is compiled with Function(), which the content security policy forbids.
  hooks.worker.onBeforeRunAsync.clear();
  hooks.main.onReady.add(onPythonReady);
}

load();

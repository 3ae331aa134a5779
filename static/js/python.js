// What the page's Python and the snapshot's must agree on.

export const locations = {
  indexURL: new URL("./pyodide/", import.meta.url).href,
  stdLibURL: new URL("./stdlib.zip", import.meta.url).href,
};

export const ADD_APP = "import sitecustomize; sitecustomize.add_app()";

// What the build says about this version of the site.

export const { build, modules, files, pythonFiles, parts, live } = JSON.parse(
  document.getElementById("downloads").textContent,
);

export const root = new URL(".", location);

export const ready = new Promise((resolve) => {
  new MutationObserver(() => resolve()).observe(document.documentElement, {
    attributeFilter: ["data-ready"],
  });
});

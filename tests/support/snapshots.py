"""Lets a new device start as on a second visit, from a snapshot that another device has made."""

import base64
import json
import re
from contextlib import contextmanager

from support.browser import new_context, serving
from support.deploys import named

# The server does not compress a file with this ending.
FILE = "lent-snapshot.zip"
FACTS = re.compile(r'(?<=id="downloads">).*?(?=</script>)')
MAKE = """async ([script, pythonFiles, parts]) => {
  const worker = new Worker(script, { type: "module" });
  worker.postMessage({ cacheName: "lent", pythonFiles, parts });
  await new Promise((done) => (worker.onmessage = worker.onerror = done));
  const image = await caches.match("image");
  if (!image) throw new Error("The worker made no snapshot; test_snapshot.py may say why.");
  const reader = new FileReader();
  reader.readAsDataURL(await image.blob());
  await new Promise((done) => (reader.onload = done));
  return [reader.result.split(",")[1], image.headers.get("Layout")];
}"""
# A page with no secure context has no caches, and starts without a snapshot as it really would.
LEND = """if (globalThis.caches) {
  const match = caches.match.bind(caches);
  const lent = async () => new Response((await fetch("%s")).body, { headers: { Layout: %s } });
  caches.match = (name, options) => (name === "image" ? lent() : match(name, options));
}"""


class Snapshot:
    """An image with every part of the app. It fits every site with the same code and campaigns."""

    def __init__(self, browser, site):
        """Runs the site's own worker, from a page that does not start the app."""
        self._python_files = _python_files(site)
        with serving(site) as url, new_context(browser) as context:
            page = context.new_page()
            page.goto(url + "licences.txt")
            image, layout = page.evaluate(
                MAKE,
                [named(site, "snapshot-worker-*"), self._python_files, list(_facts(site)["parts"])],
            )
        self._image = base64.b64decode(image)
        self._script = LEND % (FILE, json.dumps(layout))
        self._urls = set()

    @contextmanager
    def serving(self, site):
        """Yields the address of `site`, served with the image beside it."""
        assert _python_files(site) == self._python_files, "The app was edited during this run."
        with serving(site | {FILE: self._image}) as url:
            self._urls.add(url)
            try:
                yield url
            finally:
                self._urls.remove(url)

    def lend_to(self, context, site_url):
        """Has a device find the image in its cache, if its site is one from `serving`."""
        if site_url in self._urls:
            context.add_init_script(self._script)


def _python_files(site):
    facts = _facts(site)
    parts = {part["url"]: f"/{name}.zip" for name, part in facts["parts"].items()}
    return facts["pythonFiles"] | parts


def _facts(site):
    return json.loads(FACTS.search(site["index.html"].decode())[0])

"""Serves a built site and opens it in Chromium, for tests, benchmarks and scripts."""

import functools
import re
import shutil
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tankards.site.build.whole import build_site
from tankards.site.node import node_modules
from tankards.site.serve.server import SiteServer

SUB_PATH = "/some-gm/table/"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TABLET = PHONE | {"viewport": {"width": 820, "height": 1180}}
# Chromium's engine without its windows, which otherwise cost a second for each new device.
HEADLESS_SHELL = "chromium-headless-shell"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", HEADLESS_SHELL)
# A test's page is closed before optimising Python's WebAssembly would pay, and has no GPU to use.
QUICK_ARGUMENTS = ("--js-flags=--liftoff-only", "--disable-gpu")
# A name for the same server that browsers do not trust as they do loopback, as on a home network.
LAN_HOST = "table.test"
START_TIMEOUT_MS = 90_000
LOOPBACK_SOCKET = re.compile(rf"^WebSocket connection to 'ws://(127\.0\.0\.1|{LAN_HOST}):")

REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`Content policy: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""
SNAPSHOT_CACHE = """
`tankards:${new URL(".", location).pathname}:snapshot:${JSON.parse(downloads.textContent).build}`
""".strip()
# All that is saved, as text. The copy of the last screen is no save.
SAVES = "JSON.stringify(Object.entries(localStorage).filter(([k]) => !/:preview$/.test(k)).sort())"
# A cache has no event to wait for.
# Whether every fight has moved to IndexedDB.
IS_ARCHIVED = """() => {
  const kinds = Object.keys(localStorage).map((key) => key.split(":").pop().split("/")[0]);
  return kinds.includes("archived-fight") && !kinds.includes("encounter");
}"""
WAIT_FOR_SNAPSHOT = f"""async (timeout) => {{
  const limit = AbortSignal.timeout(timeout);
  while (!(await caches.match("image", {{ cacheName: {SNAPSHOT_CACHE} }}))) {{
    limit.throwIfAborted();
    await new Promise((again) => setTimeout(again, 50));
  }}
}}"""
# Importing PyScript a second time gives the copy that is running.
RUN_PYTHON = """async (code) => {
  const { whenDefined } = await import(document.querySelector('link[href$="/core.js"]').href);
  return (await whenDefined("py")).interpreter.runPython(code);
}"""
RUN_AXE = """
async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations.flatMap(
  (rule) => rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`))
"""


@contextmanager
def serving(files=None, base=SUB_PATH, broker=None):
    """Yields the address of `files`, by default a fresh build, on a free loopback port.

    A `broker` is offered on the same port, as `tankards serve` offers its own.
    """
    with SiteServer(("127.0.0.1", 0), build_site() if files is None else files, base) as server:
        server.page_cache = "max-age=600"  # as on GitHub Pages
        server.broker_port = broker and broker.port
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{base}"
        finally:
            server.shutdown()


@contextmanager
def chromium(quick=False):
    """Yields the Chromium on PATH, else Playwright's own. It can look up no other host.

    A `quick` one takes less of the processor, but its timings are not those of a real browser.
    """
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options(quick))


def launch_options(quick=False):
    names = (HEADLESS_SHELL, *CHROMIUM_NAMES) if quick else CHROMIUM_NAMES
    path = next(filter(None, map(shutil.which, names)), None)
    rules = f"MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server"]
    arguments += QUICK_ARGUMENTS if quick else ()
    return {"executable_path": path, "args": arguments}


def new_context(browser, device=PHONE, dark=False, **options):
    """A device with empty storage. `options` are those of Playwright's `new_context`."""
    defaults = {
        "color_scheme": "dark" if dark else "light",
        "reduced_motion": "reduce",
        # With no service worker the page makes no snapshot either, and so leaves the cores free.
        "service_workers": "block",
        "permissions": ["clipboard-read", "clipboard-write"],
    }
    return browser.new_context(**device | defaults | options)


def watch(context, site_url, problems):
    """Appends console errors, page errors, policy violations and outside requests to `problems`."""

    def on_console(message):
        # Chromium logs each failed attempt to reach a broker, and tests stop brokers on purpose.
        expected = LOOPBACK_SOCKET.search(message.text)
        # It also asks the host for an icon when a test opens a file that is not a page.
        expected = expected or message.location["url"].endswith("/favicon.ico")
        if message.type == "error" and not expected:
            problems.append(f"Console error: {message.text}")

    def on_request(request):
        own = (site_url, site_url.replace("127.0.0.1", LAN_HOST), "blob:", "data:")
        if not request.url.startswith(own):
            problems.append(f"Outside request: {request.url}")

    def on_socket(socket):
        if urlsplit(socket.url).hostname not in ("127.0.0.1", LAN_HOST):
            problems.append(f"Outside socket: {socket.url}")

    context.on("page", lambda page: page.on("websocket", on_socket))
    context.add_init_script(REPORT_VIOLATIONS)
    context.on("console", on_console)
    context.on("request", on_request)
    context.on("weberror", lambda event: problems.append(f"Page error: {event.error}"))


def wait_until_ready(page):
    """Waits for Python to answer taps, and fails at once with the cause if it cannot start."""
    outcome = page.locator("html[data-ready], #cannot-start:not([hidden])")
    outcome.first.wait_for(state="attached", timeout=START_TIMEOUT_MS)
    failure = page.locator("#cannot-start:not([hidden])")
    assert failure.count() == 0, failure.inner_text()
    return page


def wait_for_snapshot(page):
    """Waits until the site is stored for use offline, and a snapshot of this build with it."""
    page.evaluate(WAIT_FOR_SNAPSHOT, START_TIMEOUT_MS)
    return page


def run_python(page, code):
    """The value of the last line of `code`, run by the page's own interpreter."""
    return page.evaluate(RUN_PYTHON, code)


def axe_findings(page, only=()):
    """What axe-core finds wrong, by all its rules or `only` by those named."""
    # Playwright evaluates through the debugger, which the page's content policy does not govern.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    return page.evaluate(RUN_AXE, {"runOnly": list(only)} if only else {})


@functools.cache
def _axe_source():
    return (node_modules() / "axe-core/axe.min.js").read_text("utf-8")

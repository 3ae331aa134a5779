"""A host whose site can change under a browser, and ways to alter a built site."""

import re
from contextlib import ExitStack
from fnmatch import fnmatch

from support.browser import serving, wait_until_ready
from tankards.site.build.bases import base_files
from tankards.site.build.offline import BUILD_MARK, WORKER, is_on_demand, with_service_worker

BUILD = re.compile(r'(?<="build": ")\w+')


class Hosted:
    """Files for `serving` that note each request."""

    def __init__(self, files):
        self.files = files
        self.requested = []

    def __contains__(self, name):
        return name in self.files

    def __getitem__(self, name):
        self.requested.append(name)
        return self.files[name]


class Host(Hosted, ExitStack):
    """`close()` takes it off the network."""

    def __init__(self, files):
        Hosted.__init__(self, files)
        ExitStack.__init__(self)
        self.url = self.enter_context(serving(self))

    def deploy(self, files):
        self.files, self.requested = files, []

    def open(self, page, route="#/roll"):
        """A new start, even where only the route differs."""
        page.goto("about:blank")
        page.goto(self.url + route, wait_until="commit")
        return wait_until_ready(page)


def named(site, pattern):
    [name] = [name for name in site if fnmatch(name, pattern)]
    return name


def stored_at_once(site):
    """The names of the files that a first visit fetches."""
    return {name for name in site.keys() - base_files() if not is_on_demand(name)}


def without(site, name):
    return {other: content for other, content in site.items() if other != name}


def build_of(site):
    return BUILD.search(site["index.html"].decode())[0]


def build_in(page):
    return BUILD.search(page.locator("#downloads").text_content())[0]


def rebuilt(site, **options):
    """The site as another version, with a service worker to match."""
    page = BUILD.sub(BUILD_MARK, site["index.html"].decode()) + "\n"
    return with_service_worker(without(site, WORKER) | {"index.html": page.encode()}, **options)


def wait_until_kept(page):
    """Waits until the service worker has stored the site and taken charge of the page."""
    page.evaluate("""() => navigator.serviceWorker.controller || new Promise((done, fail) => {
      navigator.serviceWorker.addEventListener("controllerchange", () => done());
      setTimeout(fail, 90_000, new Error("No service worker took charge."));
    })""")
    return page


def empty_http_cache(page):
    """Or else it could stand in for the service worker, unnoticed."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def roll(page, expression):
    box = page.get_by_role("textbox", name="Dice expression")
    box.fill(expression)
    box.press("Enter")

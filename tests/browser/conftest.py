"""Every page made here is watched: an error, an outside request or an axe finding fails a test."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from support.brokers import site_with
from support.browser import (
    PHONE,
    TABLET,
    axe_findings,
    chromium,
    new_context,
    wait_until_ready,
    watch,
)
from support.deploys import Host
from support.snapshots import Snapshot
from tankards.site.build.whole import build_site

TIMEOUT_MS = 15_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site():
    return build_site()


@pytest.fixture(scope="session")
def snapshot(browser, site):
    return Snapshot(browser, site)


@pytest.fixture(scope="session")
def site_url(site, snapshot):
    with snapshot.serving(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with chromium(quick=True) as browser:
        yield browser


@pytest.fixture
def problems():
    """What has gone wrong so far. A test that provokes an error asserts on it and clears it."""
    return []


@pytest.fixture
def contexts():
    contexts = []
    yield contexts
    for context in contexts:
        context.close()


@pytest.fixture
def new_page(request, browser, site_url, snapshot, problems, contexts):
    """Makes a blank page on a device of its own: `new_page(TABLET, dark=True)`.

    It starts from `snapshot`, unless it is for another site or the test is marked `cold_start`.
    """
    is_cold = request.node.get_closest_marker("cold_start")

    def new_page(device=PHONE, dark=False, site_url=site_url, **options):
        context = new_context(browser, device, dark, **options)
        context.set_default_timeout(TIMEOUT_MS)
        contexts.append(context)
        watch(context, site_url, problems)
        if not is_cold:
            snapshot.lend_to(context, site_url)
        return context.new_page()

    return new_page


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def tablet_page(new_page):
    return new_page(TABLET)


@pytest.fixture
def dark_page(new_page):
    return new_page(dark=True)


@pytest.fixture
def open_app(request, site_url, new_page):
    """Opens a route in `page`, by default the phone, and returns the page once it is ready."""

    def open_app(route="#/roll", page=None):
        page = page or request.getfixturevalue("page")
        page.goto(site_url + route, wait_until="commit")
        return wait_until_ready(page)

    return open_app


@pytest.fixture
def second_tab(open_app):
    """Opens the app beside `page`, sharing its storage."""
    return lambda page, route="#/roll": open_app(route, page.context.new_page())


@pytest.fixture
def live_app(new_page, snapshot):
    """Serves a site that uses these brokers, and gives an `open_app` for it.

    Each call of that opens a new phone, unless it is given a page: `live_app(broker)("#/table")`.
    """
    with ExitStack() as servers:

        def live_app(*brokers):
            url = servers.enter_context(snapshot.serving(site_with(*brokers)))

            def open_app(route="#/roll", page=None, **options):
                page = page or new_page(site_url=url, **options)
                page.goto(url + route, wait_until="commit")
                return wait_until_ready(page)

            return open_app

        yield live_app


@pytest.fixture
def host(site):
    """A server for this test alone, which can take a new deploy or go away."""
    with Host(site) as host:
        yield host


@pytest.fixture
def keeping_page(new_page, host):
    """A blank phone that lets `host` install its service worker and make a snapshot."""
    return new_page(site_url=host.url, service_workers="allow")


@pytest.fixture
def check_axe():
    """Checks a state that the test is about to leave; the last state is always checked."""

    def check_axe(page):
        assert axe_findings(page) == []

    return check_axe


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    # Here and not in a teardown, so that a finding counts as the test's own failure.
    problems = pyfuncitem.funcargs.get("problems", [])
    try:
        result = yield
    except Exception as failure:
        for problem in problems:
            failure.add_note(problem)
        raise
    for context in pyfuncitem.funcargs.get("contexts", []):
        for page in context.pages:
            if page.url != "about:blank":
                problems += (f"axe: {finding}" for finding in axe_findings(page))
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)
    return result

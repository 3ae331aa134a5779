import json

from playwright.sync_api import expect

from support.brokers import Aedes, site_with
from support.browser import SUB_PATH, run_python, wait_for_snapshot
from support.deploys import Host, empty_http_cache, go, roll, stored_at_once, wait_until_kept
from support.taps import control, tab, tap

SCREENS = (
    "welcome",
    "roll",
    "characters",
    "tricks",
    "combat",
    "odds",
    "campaign",
    "join",
    "open",
    "saves",
    "rules",
)

FILES = f"tankards:{SUB_PATH}:files"


def test_after_one_visit_every_screen_works_with_no_signal(host, keeping_page):
    page = wait_for_snapshot(host.open(keeping_page))
    roll(page, "1d6+100")
    host.close()
    empty_http_cache(page)

    host.open(page, "?from=chat#/roll")
    expect(page.get_by_role("log")).to_contain_text("100")
    # A screen that cannot be drawn logs an error.
    for screen in SCREENS:
        go(page, f"#/{screen}")
    tab(page, "Tricks")
    expect(page.get_by_role("main")).to_contain_text("Wallrun")
    assert page.evaluate("tankardsUpdates.apply()") is False
    assert page.evaluate("fetch('licences.txt').then((file) => file.status)") == 200


def test_a_first_visit_downloads_each_file_once(host, keeping_page, site):
    wait_for_snapshot(host.open(keeping_page))
    # The page has two addresses, and a private profile's cache has no room for the largest file.
    again = (".html", ".wasm", "service-worker.js")
    once = [name for name in host.requested if not name.endswith(again)]
    assert sorted(once) == sorted(set(once))
    assert set(host.requested) == stored_at_once(site)


def test_the_live_tables_code_comes_only_on_opening_one_and_is_then_kept(new_page):
    with Aedes() as broker, Host(site_with(broker)) as host:
        page = new_page(site_url=host.url, service_workers="allow")
        host.open(wait_for_snapshot(host.open(page, "#/join/avatar")), "#/table")
        assert [name for name in host.requested if name.startswith("live-")] == []
        assert run_python(page, "import sys; 'tankards.live' in sys.modules") is False

        tap(page, "Open the table")
        expect(control(page, "Close the table")).to_be_visible()
        expect(page.get_by_text("Connecting to the table…")).to_have_count(0)
        host.close()
        empty_http_cache(page)
        assert control(host.open(page, "#/table"), "Close the table").count() == 1
        page.close()


def test_a_cache_that_another_site_emptied_is_filled_again(host, keeping_page, site):
    page = wait_until_kept(host.open(keeping_page))
    page.evaluate("(name) => caches.delete(name)", FILES)
    wait_for_snapshot(host.open(page))
    kept = page.evaluate("async (name) => (await (await caches.open(name)).keys()).length", FILES)
    assert kept == len(stored_at_once(site)) - 1  # all but the worker itself


def test_the_browser_accepts_the_manifest_and_its_icons(open_app, site_url):
    page = open_app()
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert (found["manifest"]["startUrl"], found["manifest"]["scope"]) == (site_url, site_url)
    icons = [icon["src"] for icon in json.loads(found["data"])["icons"]]
    icons.append(page.locator("[rel=apple-touch-icon]").get_attribute("href"))
    width = "async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width"
    assert [page.evaluate(width, icon) for icon in icons] == [192, 512, 512, 180]

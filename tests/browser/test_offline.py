import json

from playwright.sync_api import expect

from support.brokers import Aedes, site_with
from support.browser import SUB_PATH, run_python, wait_for_snapshot, wait_until_ready
from support.deploys import (
    Host,
    build_in,
    build_of,
    empty_http_cache,
    named,
    rebuilt,
    roll,
    stored_at_once,
    wait_until_kept,
    without,
)
from support.taps import control, go, tab, tap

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


def test_after_one_visit_a_players_screens_work_with_no_signal(host, keeping_page, problems):
    page = wait_for_snapshot(host.open(keeping_page))
    roll(page, "1d6+100")
    host.close()
    empty_http_cache(page)

    host.open(page, "?from=chat#/roll")
    expect(page.get_by_role("log")).to_contain_text("100")
    # A screen that cannot be drawn logs an error.
    for screen in SCREENS:
        go(page, f"#/{screen}")
    go(page, "#/combat")
    expect(page.get_by_role("alert")).to_contain_text("It needs a signal the first time.")
    problems[:] = [each for each in problems if "Failed to load resource" not in each]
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
        assert [name for name in host.requested if name.startswith(("live-", "table-"))] == []
        assert run_python(page, "import sys; 'tankards.live.wire' in sys.modules") is False

        tap(page, "Open the table")
        expect(control(page, "Close the table")).to_be_visible()
        expect(page.get_by_text("Connecting to the table…")).to_have_count(0)
        host.close()
        empty_http_cache(page)
        assert control(host.open(page, "#/table"), "Close the table").count() == 1
        page.close()


def test_the_gms_tools_come_on_first_use_and_stay_through_an_update(host, keeping_page, site):
    # The first version has no part for linking, so an update must take that code to be in use.
    first = site["index.html"].replace(b'"./linking-', b'"./other-')
    host.deploy(rebuilt(site | {"index.html": first}))
    page = wait_for_snapshot(host.open(keeping_page))
    assert run_python(page, "import sys; 'tankards.features.combat' in sys.modules") is False
    # The next version is installed before the tools are first used, and has another zip of them.
    old, new = named(site, "gm-*.zip"), "gm-0123456789ab.zip"
    index = site["index.html"].replace(old.encode(), new.encode())
    host.deploy(
        rebuilt(without(site, old) | {new: site[old], "index.html": index}) | {old: site[old]}
    )
    assert page.evaluate("tankardsUpdates.look()") is True
    assert [name for name in host.requested if name.endswith(".zip")] == [named(site, "linking-*")]
    go(page, "#/combat")
    tap(page, "Closing Time")
    with page.expect_navigation():
        page.evaluate("void tankardsUpdates.apply()")
    wait_for_snapshot(wait_until_ready(page))
    assert build_in(page) == build_of(host.files)

    host.close()
    empty_http_cache(page)
    host.open(page, "#/roll")
    assert run_python(page, "import sys; 'tankards.features.odds.lab' in sys.modules") is True
    go(page, "#/combat")
    expect(page.get_by_role("link", name="Closing Time")).to_be_visible()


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

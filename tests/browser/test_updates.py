import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from support.browser import (
    LAN_HOST,
    START_TIMEOUT_MS,
    SUB_PATH,
    wait_for_snapshot,
    wait_until_ready,
)
from support.campaigns import with_trick
from support.deploys import (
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
from support.table import CAMPAIGNS
from support.taps import tap
from tankards.site.build.whole import build_site
from tankards.storage.exchange.campaign_file import read_file, write_file

PREFIX = f"tankards:{SUB_PATH}:"
TOLD = """() => new Promise((done, fail) => {
  tankardsUpdates.onReady(done);
  setTimeout(fail, 60_000, new Error("No update was announced."));
})"""
COME_BACK_TO_THE_TAB = "document.dispatchEvent(new Event('visibilitychange'))"
KEPT = """async (name) =>
  (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname)"""


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    """The site with one more campaign, and a new revision of another."""
    folder = shutil.copytree(CAMPAIGNS, tmp_path_factory.mktemp("newer") / "campaigns")
    (folder / "tavern.toml").write_text('id = "tavern"\nname = "The Tavern"\ngame = "tankards"\n')
    avatar = read_file((folder / "avatar.toml").read_bytes())
    harder = replace(with_trick(avatar, "wallrun", dc=5), revision=avatar.revision + 1)
    (folder / "avatar.toml").write_text(write_file(harder), "utf-8")
    return build_site(folder)


@pytest.fixture
def updating_page(keeping_page):
    """A phone that keeps the site, but spends no time on making a snapshot of each version."""
    keeping_page.context.add_init_script("Worker.prototype.postMessage = () => {}")
    return keeping_page


def apply_update(page):
    with page.expect_navigation():
        page.evaluate("void tankardsUpdates.apply()")
    return wait_until_ready(page)


def test_a_deploy_waits_during_play_and_arrives_whole_at_the_next_start(
    host, keeping_page, site, newer
):
    page = wait_for_snapshot(host.open(keeping_page))
    neighbours = ["another-app", f"tankards:{SUB_PATH}inner/:files", "tankards:/:snapshot:0"]
    page.evaluate("(names) => Promise.all(names.map((name) => caches.open(name)))", neighbours)
    empty_http_cache(page)
    host.deploy(newer)

    page.evaluate(COME_BACK_TO_THE_TAB)
    page.evaluate(TOLD)
    page.evaluate(TOLD)  # a late subscriber hears too
    roll(page, "1d6+100")
    assert build_in(page) == build_of(site)
    fetched = {name.partition("-")[0] for name in host.requested}
    assert fetched == {"service", "index.html", "campaigns", "pyconfig"}

    host.close()
    page.reload(wait_until="commit")
    wait_for_snapshot(wait_until_ready(page))
    assert build_in(page) == build_of(newer)
    expect(page.get_by_role("log")).to_contain_text("100")
    ours = [f"{PREFIX}files", f"{PREFIX}snapshot:{build_of(newer)}"]
    assert sorted(page.evaluate("caches.keys()")) == sorted(ours + neighbours)
    kept = [path.removeprefix(SUB_PATH) for path in page.evaluate(KEPT, ours[0])]
    assert sorted(kept) == sorted(stored_at_once(newer) - {"service-worker.js"})


def test_a_second_tab_in_play_is_never_reloaded(host, updating_page, site, newer):
    playing = wait_until_kept(host.open(updating_page))
    playing.evaluate("window.untouched = true")
    host.deploy(newer)
    host.open(playing.context.new_page()).evaluate(TOLD)

    other = host.open(playing.context.pages[1], "#/odds")
    expect(other.get_by_role("heading", name="Odds lab")).to_be_visible()  # it sets the address
    assert build_in(other) == build_of(site)
    apply_update(other)
    assert (build_in(other), other.url.split("?")[0]) == (build_of(newer), f"{host.url}#/odds")

    playing.evaluate(TOLD)
    roll(playing, "1d6+100")
    expect(playing.get_by_role("log")).to_contain_text("100")
    assert playing.evaluate("window.untouched") is True
    assert build_in(apply_update(playing)) == build_of(newer)


def test_a_broken_download_leaves_the_old_version_until_a_whole_one_comes(
    host, updating_page, site, newer
):
    page = wait_until_kept(host.open(updating_page))
    assert page.evaluate("tankardsUpdates.apply()") is False
    campaigns = named(newer, "campaigns-*")
    for broken in (
        without(newer, campaigns),
        newer | {campaigns: newer[campaigns][:-1]},
        newer | {"index.html": site["index.html"]},
    ):
        host.deploy(broken)
        # What an earlier try had fetched whole would be used again.
        page.evaluate(
            """async ([name, kept]) => {
              const cache = await caches.open(name);
              for (const key of (await cache.keys()).slice(kept)) await cache.delete(key);
            }""",
            [f"{PREFIX}files", len(stored_at_once(site)) - 1],
        )
        empty_http_cache(page)
        assert page.evaluate("tankardsUpdates.apply()") is False
    assert build_in(host.open(page)) == build_of(site)

    host.deploy(newer)
    assert build_in(apply_update(page)) == build_of(newer)


def test_with_no_service_worker_an_update_is_a_reload(host, new_page, newer):
    page = new_page(site_url=host.url)
    page.goto(host.url.replace("127.0.0.1", LAN_HOST) + "#/odds")
    wait_until_ready(page).evaluate("tankardsUpdates.onReady(() => console.error('An update?'))")
    assert page.evaluate("tankardsUpdates.apply()") is False
    host.deploy(newer)
    assert build_in(apply_update(page)) == build_of(newer)


def test_a_developer_sees_an_edit_at_the_first_reload(host, updating_page, site, newer):
    before, after = (rebuilt(each, page_from_network=True) for each in (site, newer))
    host.deploy(before)
    page = wait_until_kept(host.open(updating_page))
    host.deploy(after)
    page.reload(wait_until="commit")
    assert build_in(wait_until_ready(page)) == build_of(after)
    assert page.evaluate("tankardsUpdates.apply()") is False


def test_a_link_to_a_new_campaign_opens_by_itself_beside_another_tab(host, updating_page, newer):
    playing = wait_until_kept(host.open(updating_page))
    playing.evaluate("window.untouched = true")
    host.deploy(newer)
    page = playing.context.new_page()
    page.goto(f"{host.url}#/join/tavern", wait_until="commit")
    expect(page.get_by_role("heading", name="The Tavern")).to_be_visible(timeout=START_TIMEOUT_MS)
    assert playing.evaluate("window.untouched") is True
    page.evaluate("location.hash = '#/join/nowhere'")
    expect(page.get_by_role("heading", name="Campaign not found")).to_be_visible()


def test_a_revision_is_offered_on_the_sheet_and_what_changed_opens_in_view(
    host, updating_page, newer, check_axe
):
    page = wait_until_kept(host.open(updating_page, "#/join/avatar"))
    tap(page, "Nessa")
    page.evaluate("scrollTo(0, 900)")
    before = page.get_by_role("main").bounding_box()
    host.deploy(newer)
    page.evaluate(COME_BACK_TO_THE_TAB)
    update = page.get_by_role("button", name="Update to the new version")
    expect(update).to_be_in_viewport(timeout=START_TIMEOUT_MS)
    assert page.get_by_role("main").bounding_box() == before
    check_axe(page)
    with page.expect_navigation():
        update.click()
    expect(wait_until_ready(page).get_by_text("Wallrun: DC 4 → 5")).to_be_in_viewport()

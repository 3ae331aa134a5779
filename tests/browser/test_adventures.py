"""A starter's adventure in a real browser: its download, its pictures and turning its pages."""

from playwright.sync_api import expect

from support.deploys import wait_until_kept
from support.taps import control, go, tap


def test_it_is_fetched_only_when_asked_for_and_needs_a_signal(host, keeping_page, problems):
    def fetched():
        return {each for each in host.requested if each.startswith("adventures/")}

    page = host.open(keeping_page, "#/run")
    tap(page, "Avatar")
    wait_until_kept(page)
    go(page, "#/notebook")
    expect(control(page, "Add the starter adventure")).to_be_visible()
    assert fetched() == set()

    go(page, "#/table")
    tap(page, "Add the starter adventure", "Turn to The Dry Ford")
    assert fetched() == {"adventures/avatar.zip"}
    expect(page.get_by_role("heading", name="The Dry Ford")).to_be_in_viewport()
    expect(control(page, "A warrant that closes the river", "img")).to_be_visible()
    tap(page, "Turn to The Gorge Gate")
    expect(page.get_by_role("heading", name="The Gorge Gate")).to_be_in_viewport()

    go(page, "#/run")
    tap(page, "Tankards")
    go(page, "#/notebook")
    host.close()
    tap(page, "Add the starter adventure")
    expect(page.get_by_text("The adventure did not download.")).to_be_visible()
    assert [each for each in problems if "Failed to" not in each] == []
    problems.clear()

"""A starter's adventure in a real browser: its download, its pictures and turning its pages."""

from playwright.sync_api import expect

from support.deploys import wait_until_kept
from support.taps import control, tap


def test_it_is_fetched_only_when_asked_for_and_needs_a_signal_once(host, keeping_page):
    page = host.open(keeping_page, "#/run")
    tap(page, "Avatar")
    wait_until_kept(page)
    assert [each for each in host.requested if each.startswith("adventures/")] == []

    page.context.set_offline(True)
    tap(page, "Add the starter adventure")
    expect(page.get_by_text("did not download.")).to_be_visible()

    page.context.set_offline(False)
    tap(page, "Add the starter adventure", "Turn to The Dry Ford")
    assert "adventures/tankards.zip" not in host.requested
    expect(page.get_by_role("heading", name="The Dry Ford")).to_be_in_viewport()
    expect(control(page, "A warrant that closes the river", "img")).to_be_visible()
    tap(page, "Turn to The Gorge Gate")
    expect(page.get_by_role("heading", name="The Gorge Gate")).to_be_in_viewport()

from playwright.sync_api import expect

from freeze_bases import campaign_of
from support.deploys import wait_until_kept, without
from support.taps import go, tap
from tankards.model.content.campaign import own_copy
from tankards.site.build.bases import released_bases
from tankards.storage.exchange import links, short_links
from tankards.storage.exchange.bases import path_of

FIRST = released_bases()["avatar-86db8adfebcd"]
ROUTE = f"#/open/{short_links.encode(own_copy(campaign_of(FIRST), 'salt', 'Salt Road'), FIRST)}"


def test_an_earlier_starter_is_fetched_to_open_a_short_link_and_to_make_one(
    host, keeping_page, site, problems, check_axe
):
    path, page = path_of(FIRST.name), wait_until_kept(host.open(keeping_page))
    assert path not in host.requested

    host.deploy(without(site, path))
    go(page, ROUTE)
    expect(page.get_by_role("main")).to_contain_text("does not have that version of the starter")
    assert [each for each in problems if "404" not in each] == []
    problems.clear()
    check_axe(page)

    host.deploy(site)
    tap(page, "Try again", "Join this campaign")
    host.open(page, "#/campaign")  # a new start has no base in memory
    tap(page, "I am the GM", "Share", "QR code", "Copy link")
    link = page.evaluate("navigator.clipboard.readText()")
    assert links.decode(link.partition("#/open/")[2]).base == FIRST.name

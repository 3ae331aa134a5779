from playwright.sync_api import expect

from support.taps import clipboard, tap


def test_a_view_of_the_lab_is_shared_by_its_address(open_app, dark_page, site_url, check_axe):
    page = open_app("#/odds")
    for view in ("Opposed", "Trick DC", "Find a DC"):
        check_axe(page)
        tap(page, view)
    expect(page.get_by_role("main")).to_contain_text("DC 8 lets 4 dice succeed 76% of the time.")
    tap(page, "Lower Pool", "Table", "Copy a link")
    route = "#/odds?view=find&table=1&pool=3&percent=75&sides=10"
    assert clipboard(page) == page.url == site_url + route

    shared = open_app(route, dark_page)
    expect(shared.get_by_role("main")).to_contain_text("DC 7 lets 3 dice succeed 78% of the time.")
    expect(shared.get_by_role("row", name="4 97%")).to_be_visible()

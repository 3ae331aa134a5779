from playwright.sync_api import expect

from support.browser import serving, wait_until_ready
from support.taps import bar, control, follow, tap
from tankards.site.build import build_site


def add(page, label, name):
    field = page.get_by_label(label, exact=True)
    field.fill(name)
    field.press("Enter")


def test_a_gm_writes_a_trick_tries_it_and_publishes_it_for_a_player(
    open_app, new_page, check_axe, tmp_path
):
    page = open_app("#/campaign")
    tap(page, "I am the GM")
    check_axe(page)
    follow(page, "Edit the campaign")
    name = page.get_by_label("Name", exact=True)
    name.fill("")
    # The first key makes a copy of the starter, and clears a mistake; the field must keep focus.
    name.press_sequentially("Salt Road")
    expect(page.get_by_role("banner")).to_contain_text("Salt Road")
    expect(page.get_by_text("Not yet published")).to_be_visible()
    check_axe(page)

    follow(page, "Tricks", page.get_by_role("main"))
    page.get_by_label("Start from").select_option(label="Copy of Wallrun")
    add(page, "New Trick", "火 <b>Dash")
    expect(page.get_by_text("No feat grants it, so")).to_be_visible()
    page.get_by_label("Granted by").select_option(label="Wall Runner")
    expect(page.get_by_label("Also granted by")).to_have_value("")
    tap(page, "Raise Trick DC", "5 ft more along", "+10: raise Amount")
    check_axe(page)
    tap(page, "Try it", "Skip the roll", "Buy 5 ft more along")
    expect(bar(page)).to_contain_text("25 ft along the wall")
    tap(page, "Back to editing")

    follow(page, "Done")
    follow(page, "Overview")
    follow(page, "Foes")
    follow(page, "Bandit")
    tap(page, "Raise Full Health")
    follow(page, "Done")
    expect(control(page, "Bandit", "link")).to_contain_text("9 Health")
    follow(page, "Overview")
    with page.expect_download() as download:
        tap(page, "Publish", "Leave the foes out", "Download the file")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)

    with serving(build_site(tmp_path)) as fork:
        player = new_page(dark=True, site_url=fork)
        player.goto(f"{fork}#/join/{file.stem}", wait_until="commit")
        wait_until_ready(player)
        expect(player.get_by_role("heading", level=1)).to_have_text("Salt Road")
        check_axe(player)
        tap(player, "Nessa")
        expect(control(player, "火 <b>Dash")).to_contain_text("DC 5")


def test_a_sheet_says_what_changed_and_what_is_missing(open_app, check_axe):
    page = open_app("#/join/avatar")
    tap(page, "I am the GM", "Nessa")
    sheet = page.url
    page.evaluate("location.hash = '#/campaign/tricks/wallrun'")
    tap(page, "Raise Trick DC")
    follow(page, "Wall Runner")
    check_axe(page)
    page.get_by_role("button", name="Remove", exact=True).click()
    page.goto(sheet)
    tap(page, "Missing from the campaign: Wall Runner")
    expect(page.get_by_text("Wallrun: DC 4 → 5")).to_be_visible()
    check_axe(page)
    tap(page, "Got it")
    expect(page.get_by_text("What changed for you")).to_have_count(0)
    expect(control(page, "Wallrun")).to_contain_text("DC 5")

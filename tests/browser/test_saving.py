import zlib
from base64 import urlsafe_b64encode

from playwright.sync_api import expect

from support.browser import serving, wait_until_ready
from support.taps import clipboard, control, downloaded, follow, reloaded, tab, tap, tray

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)
FILL_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(`other${n}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
BLOCK_STORAGE = """
for (const area of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def health(page):
    return page.get_by_role("group", name="Health")


def test_with_storage_full_the_app_says_so_and_the_earlier_save_stays_whole(open_app, tmp_path):
    page = open_app("#/characters")
    tap(page, "Brenna", "Lower Health")
    follow(page, "Edit")
    page.evaluate(FILL_STORAGE)
    page.get_by_label("Notes").fill("A long note. " * 20)
    follow(page, "Done")
    expect(page.get_by_role("banner")).to_contain_text("Not saved.")
    assert "A long note." in downloaded(page, "Back up", into=tmp_path).read_text()

    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    reloaded(page)
    assert asked == ["beforeunload"]
    expect(health(page)).to_contain_text("15/16")
    expect(page.get_by_role("main")).not_to_contain_text("A long note.")


def test_with_storage_blocked_the_app_plays_and_says_that_it_is_not_saving(open_app, page):
    page.add_init_script(BLOCK_STORAGE)
    tap(open_app("#/characters"), "Brenna", "Melee")
    expect(tray(page)).to_contain_text("+ 4 Melee")
    expect(page.get_by_role("banner")).to_contain_text("Not saving.")


def test_two_tabs_keep_each_others_edits(open_app, second_tab):
    one = open_app("#/characters")
    two = second_tab(one, "#/characters")
    tap(one, "Brenna", "Lower Health")
    tap(two, "Corvin", "Lower Health", "Lower Health")
    tab(one, "Characters")
    expect(control(one, "Corvin", "link")).to_contain_text("12/14")
    tab(reloaded(two), "Characters")
    expect(control(two, "Brenna", "link")).to_contain_text("15/16")


def test_two_sites_on_one_origin_keep_their_saves_apart(new_page, site):
    nested = {f"{name}/{path}": data for name in ("one", "two") for path, data in site.items()}
    with serving(nested) as url:
        page = new_page(site_url=url)
        page.goto(f"{url}one/index.html#/characters")
        tap(wait_until_ready(page), "Brenna")
        page.goto(f"{url}two/index.html#/characters")
        expect(control(wait_until_ready(page), "Had a character?", "link")).to_be_visible()


def test_a_character_goes_to_the_gm_by_link_and_comes_back(open_app, new_page, check_axe):
    player = open_app("#/characters", new_page(user_agent=IPHONE))
    expect(player.get_by_role("main")).to_contain_text("erased after 7 days")
    tap(player, "Dorrun", "More", "Share, or send", "QR code", "Copy link")
    expect(player.get_by_role("img", name="QR code")).to_be_visible()
    check_axe(player)
    link = clipboard(player)

    gm = new_page(dark=True)
    gm.goto(link)
    check_axe(wait_until_ready(gm))
    tap(gm, "Add this character", "Lower Health")
    expect(gm.get_by_role("main")).to_contain_text("Copy of")
    expect(control(gm, "Stone Shot").locator("..")).to_contain_text("4 dice")
    tap(gm, "More", "Share, or send", "Copy link")

    returned = clipboard(gm)
    tap(player, "Close")
    tab(player, "Characters")
    follow(player, "Open a link")
    player.get_by_label("Paste a link").fill(f"Here he is: {returned} - have fun!")
    tap(player, "Open", "Update")
    expect(health(player)).to_contain_text("15/16")


def test_hostile_links_are_refused_with_the_limit_named(open_app):
    page = open_app("#/open")
    for data, refusal in (
        (b"[" * 200_000, "Data can be nested at most 40 deep."),
        (b" " * 200_000_000, "A link of this length can unpack to at most 12,000,000 bytes."),
    ):
        payload = urlsafe_b64encode(zlib.compress(data)).decode()
        page.get_by_label("Paste a link").fill(f"#/open/{payload}")
        tap(page, "Open")
        expect(page.get_by_role("alert")).to_contain_text(refusal)

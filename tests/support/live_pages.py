"""A live table in browsers: seating its devices, loading their dice, and reading their screens."""

from playwright.sync_api import expect

from support.browser import run_python
from support.taps import clipboard, control, go, tap

# A start freezes what it made, which hides it from `get_objects`.
FIND_APP = """
if "app" not in globals():
    import gc
    from tankards.browser.session import Session
    gc.unfreeze()
    [app] = (each._app for each in gc.get_objects() if type(each) is Session)
    gc.freeze()
"""
ARRIVED = "your taps have arrived"
LOAD_DICE = "from tankards.mechanics import ScriptedDice; app.dice = ScriptedDice({faces})"


def in_app(page, code):
    """The value of the last line of `code`, which the page runs with its `App` as `app`."""
    return run_python(page, FIND_APP + code)


def rolling(page, *faces):
    """Makes the page's dice show these faces, and no more."""
    in_app(page, LOAD_DICE.format(faces=faces))
    return page


def status(page):
    return page.get_by_role("region", name="Live table")


def title(page):
    return page.get_by_role("heading", level=1)


def row(page, name):
    """A combatant's place in the order."""
    return page.get_by_role("list", name="Order").get_by_role("listitem").filter(has_text=name)


def arrived(*players):
    for page in players:
        expect(status(page)).to_contain_text(ARRIVED)


def open_table(gm):
    """Opens the table for the active campaign, and gives the invitation's whole address."""
    go(gm, "#/table")
    tap(gm, "Open the table")
    expect(gm.get_by_role("heading", name="Invitation")).to_be_in_viewport()
    tap(gm, "Copy invitation")
    return clipboard(gm)


def route_of(address):
    return address[address.index("#") :]


def sit_down(player, character):
    """Joins from the invitation's screen, and takes a ready character."""
    tap(player, "Join the table")
    arrived(player)  # until then the list of characters can move
    tap(player, character)
    expect(title(player)).to_contain_text(character)
    arrived(player)
    return player


def prepare_fight(gm, game, foe, *players):
    """Makes an encounter of one foe and everyone at the table, who have these names."""
    go(gm, "#/combat")
    tap(gm, f"New {game}")
    for name in players:
        expect(control(gm, "Add everyone")).to_contain_text(name)
    tap(gm, "Add everyone", "Add combatants", foe, "Close")


def wake(page):
    """Tells the page that its phone is back, as a browser does."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def counted_taps(*pages):
    """A function that gives how many times each page has been tapped since this call."""
    for page in pages:
        page.evaluate("window.taps = 0; window.onclick = () => { taps += 1; }; 0")
    return lambda: [page.evaluate("taps") for page in pages]

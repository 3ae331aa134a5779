"""Walks a fresh app through every screen and dialog, and yields the name of each in turn.

The app's site must name a broker of the test's own, since the tour links a device.
"""

from support.live_pages import route_of
from support.taps import clipboard, faces, follow, go, scope, tab, tap

LONG_NAME = "Sir Aldous Fenwick-Thistlewood the Unpronounceable, of Llanfairpwllgwyngyllgogery"[:80]


def tour(page):
    for part in PARTS:
        yield from part(page)


def dialogs(page, *openers):
    """Each opener is the taps that lead to one dialog."""
    for opener in openers:
        taps = opener if isinstance(opener, tuple) else (opener,)
        tap(page, *taps)
        yield " > ".join(taps)
        tap(page, "Close")


def _empty(page):
    for screen in ("welcome", "run", "menu"):
        go(page, f"#/{screen}")
        yield screen
    for name in ("Characters", "Tricks", "Combat", "Roll"):
        tab(page, name)
        yield f"{name}, empty"


def _rolling(page):
    tap(page, "My own dice", "Opposed roll", "d20 Rethought check", "Weighted")
    faces(page, 3, 5)
    yield "own dice"
    faces(page, 1)
    yield from dialogs(page, "Break Point?")
    tap(page, "Roll both sides")
    faces(page, 1, 2, 6, 5)
    page.get_by_label("Dice expression").fill("2d + banana")
    page.keyboard.press("Enter")
    yield "a failed roll and a mistyped one"


def _sheets(page):
    tab(page, "Characters")
    tap(page, "Brenna")
    follow(page, "Edit")
    page.get_by_label("Name", exact=True).fill(LONG_NAME)
    tap(page, "Add a skill")
    yield "T&B editor"
    yield from dialogs(page, "Emblem")
    follow(page, "Done")
    tap(page, "Break Point", "7", "Weighted", "Melee")
    faces(page, 6, 6)
    yield "T&B sheet"
    tab(page, "Characters")
    yield "characters"
    tap(page, "Other campaigns", "Dorrun")
    follow(page, "Edit")
    tap(page, "Earthbending 3", "Earthbending Mastery", "Defence modifiers")
    yield "Avatar editor"
    follow(page, "Done")
    tap(page, "My turn starts", "The odds assume")
    yield "Avatar sheet in a fight"
    yield from dialogs(page, "Explain DC")
    tap(page, "End turn")
    yield "Avatar sheet, out of turn"
    tap(page, "My turn starts")
    yield from dialogs(
        page, "Buildup", "Defense check", "Side check", "Roll initiative", "I was hit"
    )


def _tricks(page):
    tap(page, "Stone Shot")
    faces(page, 2, 10, 3)
    tap(page, "Buy Big wind-up")
    yield "spender"
    tap(page, "Confirm")
    yield "read aloud"
    tap(page, "Against Dodge")
    faces(page, 2)
    yield "accept or retry"
    tab(page, "Tricks")
    tap(page, "Accept", "Acrobatics")
    yield "Tricks"


def _sharing(page):
    tab(page, "Characters")
    yield from dialogs(page, "More")
    tap(page, "More", "Share, or send", "QR code", "Copy link")
    yield "share"
    link = page.evaluate("navigator.clipboard.readText()")
    tap(page, "Close", "Lower Health")
    tab(page, "Characters")
    follow(page, "Keeping characters safe")
    yield "backups"
    follow(page, "Restore")
    for pasted in ("banana", link):
        page.get_by_label("Paste a link").fill(pasted)
        tap(page, "Open")
        yield f"pasted {pasted[:6]}"


def _avatar_fight(page):
    go(page, "#/combat")
    tap(page, "New Avatar")
    yield "empty encounter"
    tap(
        page,
        "Add combatants",
        "I am the GM",
        "Hired Torch",
        "Surprised",
        "Bandit",
        "Dorrun",
        "Just a name",
    )
    scope(page).get_by_label("Name").fill(LONG_NAME[:76])
    yield "add combatants"
    tap(page, "Add", "Close", "Map", "row 2, column 2", "row 2, column 3", "row 3, column 3")
    tap(page, "Wall", "row 1, column 1", "Size", "Raise Columns", "Raise Columns")
    yield "a map's size"
    tap(page, "Close", "Label")
    page.get_by_label("Label", exact=True).fill("Pit")
    tap(page, "row 1, column 2", "Fog", "row 1, column 3", "Move")
    tap(page, "row 2, column 3", "row 2, column 2", "row 2, column 2")
    yield "preparing"
    tap(page, "Is this fight fair?", "Stop", "How it plays")
    yield "a simulation"
    tap(page, "Close")
    tap(page, "Start the fight")
    yield "a missing total"
    tap(page, "Roll for them here")
    faces(page, 10, 1, 2)
    yield "fight"
    yield from dialogs(
        page,
        "Encounter menu",
        "Other",
        ("Other", "Make a check"),
        ("12 Hired Torch", "Overrule the turn", "Change the sheet"),
    )
    tap(page, "Attack", "Wheel of Embers")
    yield "declaring"
    tap(page, "Set Modifier")
    yield "a number's picker"
    tap(page, "0")
    tap(page, "Bandit")
    faces(page, 9)
    yield "tracker's spender"
    tap(page, "Confirm", "Hired Torch's total")
    yield "defence"
    tap(page, "Dodge")
    yield "announced total"
    tap(page, "12")
    yield "tracker's retry"
    tap(page, "Accept")
    yield "damage"


def _tankards_fight(page):
    tab(page, "Combat")
    yield "encounters"
    follow(page, "Campaign")
    tap(page, "Tankards & Broadswords")
    go(page, "#/combat")
    tap(
        page,
        "New Tankards",
        "Add combatants",
        "Cutthroat",
        "Sir Aldous",
        "Close",
        "Start",
        "Roll for them",
    )
    faces(page, 6, 6, 1, 1)
    yield "T&B fight"
    yield from dialogs(
        page, "Move or roll", ("Attack", "Defense options"), ("Attack", "Sir Aldous")
    )
    tap(page, "Next turn", "Next turn")
    yield "between rounds"
    tap(page, "Encounter menu", "End the fight")
    yield "a fight that is over"


def _party(page):
    go(page, "#/party")
    yield "party"
    tap(page, "Give…")
    page.get_by_label("Coins and things", exact=True).fill("41 coins, a brass key, 3 torches")
    yield "giving"
    tap(page, "Close")
    tap(page, "Ask for a roll", "Someone's check")
    yield "a check against the party"
    tap(page, "Enter a total", "9")
    faces(page, 3, 4)
    yield "who is beaten"
    tap(page, "Bring someone in")
    yield "bringing someone in"
    page.get_by_label("Someone new").fill(LONG_NAME)
    page.keyboard.press("Enter")
    tap(page, "Sir Aldous")
    yield "a person"
    tap(page, "Close", "Ask for a roll", "9", "Damage", "A condition")
    yield "asking for a roll"
    tap(page, "Take their totals")
    faces(page, 3)
    yield "waiting for totals"
    tap(page, "Cancel the roll")
    page.locator(".party .member a").first.click()
    page.locator(".btn.person").wait_for()
    yield "a sheet with someone in the scene"
    page.locator(".btn.person").click()
    yield "rolling against someone"
    tap(page, "Close")


def _tracks(page):
    go(page, "#/party")
    tap(page, "New track")
    scope(page).get_by_label("Name", exact=True).fill(LONG_NAME)
    yield "a new track"
    tap(page, "Start it", "Raise Sir Aldous")
    yield "a track"


def _sessions(page):
    go(page, "#/sessions")
    yield "sessions"
    page.get_by_label("Search the log").fill("round")
    page.keyboard.press("Enter")
    page.get_by_role("log", name="Found").wait_for()
    yield "found in the log"
    page.locator("main .evening-start").first.click()
    tap(page, "Write")
    scope(page).get_by_label("Only for you").fill(LONG_NAME)
    yield "writing a recap"
    tap(page, "Done")
    yield "an evening"


def _showing(page):
    go(page, "#/shown")
    yield "nothing shown yet"
    picture = {"name": "map.png", "mimeType": "image/png", "buffer": page.screenshot()}
    page.get_by_label("Pick a picture").set_input_files(picture)
    page.locator(".handout img").wait_for()
    yield "a picture, turned round"
    tap(page, "Take it down")
    yield "what was shown"
    follow(page, "A picture")
    yield "a handout"
    go(page, "#/television")
    yield "opening the television"


def _notebook(page):
    go(page, "#/notebook")
    tap(page, "New page")
    page.get_by_role("textbox", name="Text").fill(f"# {LONG_NAME}")
    tap(page, "Done")
    follow(page, "All pages")
    tap(page, "New page")
    page.get_by_role("textbox", name="Text").fill(
        f"Inn\n\n[[{LONG_NAME}]] and [[Nowhere]]\n\n| a | b |\n|-|-|\n| c | d |"
    )
    tap(page, "Heading")
    for tool in ("Passage", "List", "Loot", "Track", "Roll"):
        page.keyboard.press("Control+End")
        tap(page, tool)
    yield "writing a page"
    yield from dialogs(page, "Link")
    tap(page, "Done", "Put in play")
    yield "a page"
    yield from dialogs(page, "Sir Aldous", "Page menu")
    follow(page, "All pages")
    tap(page, "Change the order")
    yield "the list of pages"
    go(page, "#/party")
    yield "a page in play"


def _making(page):
    go(page, "#/characters/new/tankards/focuses")
    yield "new character, Focuses"
    go(page, "#/characters/new/avatar")
    page.get_by_label("Name", exact=True).fill("Oru")
    tap(page, "Earthbender", "Firebender")
    yield "new character, who"
    yield from dialogs(page, "1 advantage over")
    for step in ("skills", "feats", "weapons"):
        tap(page, "Next", "Choose for me")
        yield f"new character, {step}"
    tap(page, "Done", "Write in the journal")
    scope(page).get_by_label("What happened").fill(LONG_NAME)
    yield "journal"
    tap(page, "Done")
    follow(page, "Level up")
    yield "level up"


def _reference(page):
    tab(page, "Odds")
    for view in ("Break Point", "Opposed", "Trick DC", "Find a DC"):
        for shown in (view, "Table"):
            tap(page, shown)
            yield f"lab, {view}, {shown}"
    tap(page, "Compare")
    for kind in ("Tricks", "2d6 rolls", "Checks"):
        page.get_by_role("group", name="Dice", exact=True).get_by_text(kind).click()
        yield f"lab, comparing {kind}"
    go(page, "#/join/avatar")
    go(page, "#/odds?view=feats")
    tap(page, "Airbending")
    yield "lab, feats"
    yield from dialogs(page, "Preview")
    follow(page, "Rules")
    yield "rules"


def _campaign(page):
    main = page.get_by_role("main")
    follow(page, "Campaign")
    tap(page, "Avatar RPG")
    yield "campaign"
    yield from dialogs(page, "Share")
    follow(page, "New campaign")
    yield "new campaign"
    follow(page, "Campaign")
    follow(page, "Edit the campaign")
    page.get_by_label("Name", exact=True).fill(LONG_NAME)
    yield "editor's overview"
    yield from dialogs(page, "Publish")
    for table in (
        "Skills",
        "Feats",
        "Conditions",
        "Ready characters",
        "Foes",
        "Sample encounters",
        "Add-on packs",
        "Tricks",
    ):
        follow(page, table, main)
        yield table
        follow(page, "Overview")
    for entry in (
        "edit/budget",
        "skills/stance",
        "encounters/trouble-at-the-ford",
        "conditions/prone",
        "tricks/take-root",
        "feats/wall-runner",
        "tricks/wallrun",
    ):
        go(page, f"#/campaign/{entry}")
        yield entry
    tap(page, "Raise Trick DC", "5 ft more along")
    yield "upgrade editor"
    tap(page, "Try it")
    yield "trying a Trick"
    go(page, "#/join/avatar")
    yield "joining"


def _linking(page):
    go(page, "#/saves")
    tap(page, "Link another device", "Copy link")
    yield "a link for another device"
    go(page, route_of(clipboard(page)))
    yield "linking this device"
    go(page, "#/link/banana")
    yield "a damaged link"
    go(page, "#/menu")
    yield "the GM's menu"


def _tankards_tricks(page):
    go(page, "#/join/tankards")
    go(page, "#/campaign/packs")
    yield "T&B packs"
    tap(page, "Add Steel and Swagger")
    go(page, "#/characters")
    tap(page, "Corvin")
    follow(page, "Choose feats")
    tap(page, "Thievery 0 of 3", "Light Fingers", "Buckle Biter")
    yield "T&B feats"
    follow(page, "Done")
    tap(page, "Cut the Straps")
    faces(page, 4)
    tap(page, "Confirm")
    yield "a T&B Trick's roll to hit"
    tap(page, "Cancel the attack", "Beg Your Pardon")
    faces(page, 3)
    tap(page, "Confirm")
    yield "a T&B follow-up check"
    go(page, "#/combat")
    tap(page, "New Tankards", "Add combatants", "Cutthroat", "Corvin", "Close", "Start")
    tap(page, "Roll for them")
    faces(page, 1, 1, 6, 6)
    yield from dialogs(page, ("Attack", "Cut the Straps", "Cutthroat"))
    tap(page, "15 Corvin", "Plays on their own device", "Close", "Attack", "Cut the Straps")
    tap(page, "Cutthroat")
    faces(page, 4)
    tap(page, "Confirm", "Defense options")
    yield "a T&B Trick's roll to hit in the tracker"
    tap(page, "Cancel it")


PARTS = (
    _empty,
    _rolling,
    _sheets,
    _tricks,
    _sharing,
    _avatar_fight,
    _tankards_fight,
    _party,
    _tracks,
    _sessions,
    _showing,
    _notebook,
    _making,
    _reference,
    _campaign,
    _tankards_tricks,
    _linking,
)

"""Show to the table: at a live table, and on the GM's own screen."""

import zlib
from base64 import b64encode
from dataclasses import replace

import pytest

from support.backends import MemoryArchive
from support.live import Broker, fighting, join, logged, open_table
from support.pictures import jpeg, pick, stored
from support.table import NOON
from support.user import User, _Tree
from tankards.app.taps import call
from tankards.features.showing import handlers, views
from tankards.live import messages, wire
from tankards.model.basics.emblems import Sign
from tankards.model.basics.pictures import picture_of
from tankards.model.rolls.events import Shown
from tankards.model.scenes.handout import EVENING_SECONDS, Handout
from tankards.model.scenes.page import Page
from tankards.ui.tap_ids import drawing_with

LETTER = "Come to the mill at midnight.\n\nCome alone."
LARGE = 200_000


def table(campaign="tankards", character="Brenna"):
    gm = open_table(Broker(), campaign, archive=MemoryArchive())
    return gm, join(gm, character, archive=MemoryArchive())


def television(gm):
    return join(gm, archive=MemoryArchive()).tap("Just watch")


def press(user, draw, *arguments, **options):
    """Tap a button that another feature would put on its screen, and give its name."""
    with drawing_with(user.app.taps):
        [button] = _Tree(str(draw(user.app, *arguments, **options))).root.children
    user.press(button)
    return button.name


def show(user, campaign="tankards", **content):
    return press(user, views.show_button, campaign, **content)


def kept(device):
    return sorted(each.name for each in device.app.store.handouts.all())


def picture_on(device, picture_id):
    return device.app.store.pictures.fetch(picture_id).data


def heard(device):
    """Every whole message that a device could read, as text."""
    envelopes = [wire.envelope_of(each) for each in device.heard]
    bodies = {}
    for each in envelopes:
        bodies.setdefault(each.revision, {})[each.body] = None
    joined = (b"".join(each) for each in bodies.values())
    return [zlib.decompress(each[2:] if each[0] == 0 else each).decode() for each in joined]


def pieces_on(broker):
    return [name for _, _, name in broker.retained if name.endswith(messages.PICTURE)]


@pytest.mark.parametrize(("campaign", "character"), [("tankards", "Brenna"), ("avatar", "Dorrun")])
def test_one_tap_shows_a_passage_everywhere_and_one_takes_it_down(campaign, character):
    gm, player = table(campaign, character)
    screen = television(gm)
    assert show(gm, campaign, text=LETTER) == "Show to the table"
    assert "Come to the mill at midnight. Come alone." in player.text("dialog")
    assert "Come alone." in screen.text()
    assert screen.text("dialog") == ""
    assert logged(player) == ["The GM: Shown: “Come to the mill at midnight. Come…”"]

    assert show(gm, campaign, text=LETTER) == "Take it down"
    assert (player.text("dialog"), "Come alone." in screen.text()) == ("", False)
    assert "On the table" not in player.text("live")
    assert "Come alone." in player.go("#/menu").tap("What was shown", "“Come to the mill").text()


def test_players_get_nothing_but_what_was_shown():
    gm, player = table()
    shown, unshown = stored(gm.app, 1, size=LARGE), stored(gm.app, 2)
    text = f"The miller did it. ![]({shown}) ![]({unshown})"
    gm.app.store.pages.put("mill", Page("mill", "tankards", "The miller's secret", text))
    show(gm, picture=shown)
    assert picture_on(player, shown) == jpeg(1, size=LARGE)

    player.live.shown = replace(player.live.shown, pictures=(unshown,))  # it asks for another
    player._draw()
    everything = "\n".join(heard(player))
    assert picture_of(jpeg(1, size=LARGE)).jpeg in everything
    for secret in ("miller", unshown, picture_of(jpeg(2)).jpeg, "sent_at"):
        assert secret not in everything


def test_a_portrait_is_a_name_and_a_face_and_does_not_say_foe():
    gm, player = table()
    foe = gm.app.hosted["tankards"].foes[0]
    person = replace(foe, name="Odo", emblem=Sign.CROWN, notes="A werewolf")
    press(gm, views.portrait_button, "tankards", person)
    [handout] = player.app.store.handouts.all()
    assert handout == Handout(handout.id, "tankards", NOON, "Odo", sign=Sign.CROWN)
    assert "foe" not in player.html["dialog"]

    photo = jpeg(width=128, height=128)
    press(gm, views.portrait_button, "tankards", replace(person, photo=b64encode(photo).decode()))
    assert picture_on(player, handlers.now_up(player.app).picture) == photo
    assert "werewolf" not in "\n".join(heard(player))


def test_a_picture_goes_once_only_while_a_device_lacks_it_and_is_then_cleared():
    gm, player = table()
    screen, picture = television(gm), stored(gm.app, size=LARGE)
    show(gm, picture=picture)
    gm.tap("Take it down")
    show(gm, picture=picture)
    for each in (player.reload(), screen):
        assert picture_on(each, picture) == jpeg(size=LARGE)
        assert sum(len(it) for it in each.heard if len(it) > 20_000) < 1.1 * LARGE
        assert kept(each) == ["A picture"]
    assert pieces_on(gm.broker) == []


def test_a_phone_that_slept_or_joins_later_gets_the_evenings_handouts_but_not_older_ones():
    gm, player = table()
    player.signal(False)
    first, second = stored(gm.app, 1, size=LARGE), stored(gm.app, 2, size=LARGE)
    show(gm, title="The map", picture=first)
    show(gm, title="The seal", picture=second)
    gm.tap("Take it down")
    assert pieces_on(gm.broker) == []
    for each in (player.signal(True), television(gm)):
        assert kept(each) == ["The map", "The seal"]
        assert [picture_on(each, it) for it in (first, second)] == [
            jpeg(1, size=LARGE),
            jpeg(2, size=LARGE),
        ]
        assert each.text("dialog") == ""

    gm.app.clock = lambda: NOON + EVENING_SECONDS
    assert kept(television(gm._draw())) == []
    assert kept(player) == ["The map", "The seal"]


def test_pieces_that_a_reload_left_on_the_broker_are_cleared():
    gm, player = table()
    gm.patient = True
    show(gm, picture=stored(gm.app, size=LARGE))
    while not pieces_on(gm.broker):
        gm.broker.deliver()
    player.patient, gm.patient = True, False
    player.signal(False)
    gm.reload()
    assert pieces_on(gm.broker) == []


def test_a_picture_that_is_not_what_its_id_says_is_dropped():
    gm, player = table()
    forged = replace(picture_of(jpeg(1)), jpeg=picture_of(jpeg(2)).jpeg)
    gm.live.publish(messages.PICTURE, forged)
    gm.broker.settle()
    assert not player.app.store.pictures.has(forged.id)


def test_a_phone_whose_archive_is_blocked_still_sees_it_and_stores_it_later():
    gm, _ = table()
    archive = MemoryArchive(blocked=True)
    player = join(gm, "Corvin", archive=archive)
    picture = stored(gm.app)
    show(gm, picture=picture)
    assert picture_of(jpeg()).jpeg in player.html["dialog"]
    assert "The archive will not open." in player.text("saving")
    archive.blocked, player.app.clock = False, lambda: NOON + 60
    assert picture_on(player.pause().reload(), picture) == jpeg()


def test_a_picture_that_the_browser_erased_is_sent_again():
    gm, player = table()
    picture = stored(gm.app)
    show(gm, picture=picture)
    player.options["archive"].entries.clear()
    assert picture_on(player.reload(), picture) == jpeg()


def test_undo_takes_a_handout_back_from_the_phones_but_removing_it_does_not():
    gm, player = table()
    show(gm, title="Right", text="One")
    show(gm, title="Wrong", text="Two")
    gm.tap("Undo")
    assert kept(player) == ["Right"]
    assert "One" in player.text("dialog")
    assert kept(gm.tap("Redo")) == kept(player) == ["Right", "Wrong"]
    gm.go("#/shown").tap("Wrong", "Remove")
    assert (kept(gm), kept(player)) == (["Right"], ["Right", "Wrong"])


def test_it_does_not_cover_a_turn_and_makes_way_for_one():
    gm, brenna, corvin = fighting(
        "tankards", ["Brenna", "Corvin"], ["Cutthroat"], [(6, 5), (4, 3), (2, 1)]
    )
    show(gm, title="The letter", text=LETTER)
    assert brenna.text("dialog") == ""
    assert "Come alone." in corvin.text("dialog")
    assert "Come alone." in brenna.tap("On the table: The letter").text("dialog")
    brenna.tap("Close", "End turn")
    assert (brenna.text("dialog"), corvin.text("dialog")) == ("", "")


def test_a_players_backup_has_what_they_were_shown():
    gm, player = table()
    picture = stored(gm.app)
    show(gm, title="The map", picture=picture)
    text = player.tap("Close").go("#/saves").tap("Back up").platform_request().text
    new = User("#/open", archive=MemoryArchive()).pick_file(text.encode()).tap("Restore")
    assert (kept(new), picture_on(new, picture)) == (["The map"], jpeg())


def test_with_no_table_it_fills_the_screen_through_back_and_a_reload_with_nothing_private():
    gm = User("#/run", archive=MemoryArchive()).tap("Tankards")
    gm.go("#/roll").rolling(3).submit("Dice expression", "1d6")
    show(gm, text=LETTER)
    reloaded = User("#/party", backend=gm.app.store.storage)
    for each in (gm.go("#/party"), reloaded):
        assert {name for name, html in each.html.items() if html} == {"main"}
        assert each.text() == "On the table Come to the mill at midnight. Come alone. Take it down"
    assert "Your table" in gm.tap("Take it down").text()
    entry = next(gm.app.store.log.newest_first())
    assert entry.result.event == Shown(*gm.app.store.handouts.ids(), *kept(gm))


def test_what_was_shown_before_the_table_opened_is_not_sent_to_it():
    gm, player = table()
    gm.run(call(lambda app: app.live.close()))
    show(gm, text="A rehearsal")
    gm.tap("Take it down", "Open the table")
    assert player.live.is_playing
    assert "rehearsal" not in "\n".join(heard(player))


def test_handouts_stay_up_and_are_found_when_the_starter_becomes_the_gms_copy():
    gm, player = table()
    show(gm, title="The letter", text=LETTER)
    gm.go("#/campaign/edit").type("Name", "The mill road").go("#/table")
    assert gm.live.campaign_id != "tankards"
    assert "Come alone." in player.text("dialog")
    assert [each.campaign for each in player.app.store.handouts.all()] == [gm.live.campaign_id]


def test_the_gm_can_pick_a_picture_and_show_it():
    gm, player = table()
    pick(gm.go("#/shown"), "Pick a picture", jpeg())
    assert picture_on(player, handlers.now_up(player.app).picture) == jpeg()

"""Adding a starter's adventure: what arrives, how often, and who never sees it."""

from dataclasses import replace

import pytest

from support.adventures import OFFER, download, site_files, take
from support.backends import MemoryArchive
from support.campaigns import gm
from support.linking import OwnDevice, link
from support.live import Broker, join, open_table
from support.notebook import open_page, page_text, pages_of, titles
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.app.handlers import campaigns, page_in_play, people, preferences
from tankards.app.taps import call
from tankards.features.notebook.adventure_offer import NO_SIGNAL
from tankards.features.notebook.files.adventure import NOT_ON_SITE, read
from tankards.features.notebook.handlers.links import Targets
from tankards.features.notebook.markdown.references import is_picture, key_of, references
from tankards.model.content.campaign import Campaign, own_copy
from tankards.model.validation import campaign_problems
from tankards.site.build.bases import released_bases
from tankards.storage.converter import from_data
from tankards.storage.exchange.adventures import path_of
from tankards.storage.formats import upgraded

STARTERS = {"avatar": AVATAR, "tankards": TANKARDS}
FIRST_PAGES = {"avatar": "The Borrowed River", "tankards": "Old Mother Is Missing"}
WHOLE = (6, 3, 1)  # pages, people and encounters
each_game = pytest.mark.parametrize("game", STARTERS)


def new_gm(game):
    return gm(f"#/join/{game}", hosted=(AVATAR, TANKARDS), archive=MemoryArchive())


def counts(user):
    campaign = campaigns.active(user.app)
    fights = [each for each in user.app.store.encounters.all() if each.campaign == campaign.id]
    return len(pages_of(user)), len(people.saved(user.app, campaign)), len(fights)


def in_play(user):
    return page_in_play.of(user.app, campaigns.active(user.app).id).title


def faults(user):
    """List each link that leads nowhere, lacking picture, and block that is not understood."""
    found, targets = [], Targets(user.app, campaigns.active(user.app).id)
    for page in pages_of(user):
        for address in (each.address for each in references(page.text)):
            if is_picture(address):
                is_there = user.app.store.pictures.has(address.removesuffix(".jpg"))
            else:
                target = targets.find(page.links, address)
                is_there = target and target.key == page.links.get(key_of(address))
            found += [] if is_there else [address]
        drawn = page_text(open_page(user, page.title)).walk()
        found += [each.text for each in drawn if each.attributes.get("class") == "problem"]
    return found


def secrets(game):
    """List the names of all that is in an adventure."""
    adventure = read(site_files()[path_of(game)])
    cast, pages = adventure.cast, (v for k, v in adventure.files.items() if k.endswith(".md"))
    headings = (each.decode().splitlines()[0].removeprefix("# ") for each in pages)
    return [*headings, *(each.name for each in (*cast.people, *cast.foes, cast.encounter))]


@each_game
@pytest.mark.parametrize("route", ["#/table", "#/notebook"])
def test_one_tap_brings_it_all_with_the_first_page_in_play(game, route):
    user = take(new_gm(game), route)
    assert (counts(user), in_play(user)) == (WHOLE, FIRST_PAGES[game])
    assert user.app.store.campaigns.all() == []
    assert counts(user.tap("Undo")) == (0, 0, 0)
    assert counts(take(user)) == WHOLE


@each_game
def test_every_link_picture_and_block_resolves(game):
    assert faults(take(new_gm(game))) == []


@each_game
def test_the_cast_is_sound_and_everyone_to_talk_to_has_a_portrait(game):
    cast = read(site_files()[path_of(game)]).cast
    whole = replace(STARTERS[game], foes=cast.people + cast.foes, encounters=(cast.encounter,))
    assert campaign_problems(whole) == []
    assert [bool(each.photo) for each in cast.people] == [True] * 3


@pytest.mark.parametrize("base", released_bases().values(), ids=released_bases())
def test_it_works_in_a_copy_of_any_released_revision(base):
    released = from_data(upgraded("campaign", base.data, base.format), Campaign)
    user, copy = new_gm(released.id), own_copy(released, "ours", "Ours")
    user.app.store.campaigns.put(copy.id, copy)
    campaigns.activate(user.app, copy.id)
    take(user)
    assert (counts(user), faults(user), campaigns.active(user.app)) == (WHOLE, [], copy)
    cast = read(site_files()[path_of(released.id)]).cast
    assert campaign_problems(replace(copy, foes=cast.people + cast.foes, encounters=())) == []


def test_it_is_offered_only_to_the_gm_of_a_starter_or_its_copy():
    player, shared = User("#/join/avatar"), new_gm("avatar")
    shared.run(call(preferences.share_screen, True))
    for user in (player, shared, gm("#/join/road")):
        assert [OFFER in user.go(each).text() for each in ("#/table", "#/notebook")] == [False] * 2


def test_a_second_tap_doubles_nothing_and_keeps_the_gms_changes():
    user = take(new_gm("tankards")).tap("Next page", "Gudrun Tapp", "Edit").type("Name", "Gertie")
    open_page(user, "The Mill").tap("Edit").type("Title", "Ours").type("Text", "New.").tap("Done")
    user.go("#/campaign").type("Table note", "This makes a copy.")
    before = titles(user)
    assert take(user, "#/notebook").message == "The notebook has the whole adventure already."
    assert (counts(user), titles(user), in_play(user)) == (WHOLE, before, "The Leaning Eel")


def test_a_second_tap_brings_back_what_was_deleted():
    user = open_page(take(new_gm("avatar")), "The Kettle").tap("Page menu", "Delete this page")
    take(user, "#/notebook")
    assert (counts(user), faults(user)) == (WHOLE, [])


def test_a_campaign_made_from_a_copy_gets_its_own_people_and_encounter():
    user = take(new_gm("avatar")).go("#/campaign")
    user.tap("New campaign").type("Name", "Second group").tap("Copy Avatar")
    take(user, "#/notebook")
    assert (counts(user), faults(user)) == (WHOLE, [])
    assert len(user.app.store.encounters.all()) == 2


def test_two_devices_that_each_took_it_have_it_once_when_they_are_linked():
    broker = Broker()
    devices = [OwnDevice(broker, "#/run", name, seed=n) for n, name in enumerate("AB")]
    for each in devices:
        take(each.tap("Avatar"))
    link(*devices)
    for each in devices:
        take(each, "#/notebook")
        assert (counts(each), faults(each)) == (WHOLE, [])
        assert "two versions" not in each.go("#/notebook").text()


@pytest.mark.parametrize(
    ("answer", "message"), [(None, NO_SIGNAL), (b"", NOT_ON_SITE), (b"<html>", NOT_ON_SITE)]
)
def test_a_failed_download_is_explained_and_can_be_tried_again(answer, message):
    user = download(new_gm("avatar").go("#/table").tap(OFFER), lambda _: answer)
    assert (user.message, counts(user)) == (message, (0, 0, 0))
    assert counts(take(user)) == WHOLE


def test_a_browser_that_stores_no_pictures_gets_the_rest_and_is_told():
    user = take(gm("#/join/avatar"))
    assert user.message.startswith("Not all of the adventure came in. warrant.jpg: The picture")
    assert (counts(user), faults(user)) == (WHOLE, ["warrant.jpg", "chart.jpg"])


@pytest.mark.parametrize(("game", "name"), [("avatar", "Nessa"), ("tankards", "Brenna")])
def test_a_player_at_the_table_gets_and_sees_none_of_it(game, name):
    master = open_table(Broker(), game, archive=MemoryArchive())
    player = join(master, name, archive=MemoryArchive())
    take(master).tap(*["Next page"] * 4)
    master.tap(secrets(game)[-1], "Open it with the party")
    seen = [player.all_heard, *player.backend.texts.values()]
    for screen in ("table", "combat", "characters", "campaign", "notebook", "shown", "sessions"):
        seen += player.go(f"#/{screen}").html.values()
    seen += player.go("#/combat").tap("New", "Add combatants").html.values()
    assert name in player.all_heard
    assert [each for each in secrets(game) if each in "".join(seen)] == []
    assert player.app.store.pictures.stubs.all() == []

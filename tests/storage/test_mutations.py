"""A link, file, backup or key with one value changed is refused, or every screen draws."""

import json
import os
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from random import Random

import pytest

import freeze_format
from support.mutations import mutated
from support.table import new_app
from tankards.app.route import Route, to
from tankards.app.taps import call
from tankards.features.sharing.opening import imports
from tankards.model.content.pack import Pack
from tankards.shell import rendering
from tankards.shell.arrival import arrive
from tankards.storage.errors import Unreadable
from tankards.storage.exchange import links
from tankards.storage.exchange.backup import Backup
from tankards.storage.formats import FORMAT
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import LIVE_TAB
from tankards.ui.wording.results import plain_text

ROUNDS = int(os.environ.get("MUTATIONS", 12))  # set it higher for a longer search
SCREENS = ("roll", "characters", "tricks", "combat", "odds", "campaign", "saves")


@pytest.fixture(scope="module", params=range(1, FORMAT + 1), ids="format {}".format)
def samples(request, tmp_path_factory):
    if request.param < FORMAT:
        return freeze_format.FROZEN / str(request.param)
    under = tmp_path_factory.mktemp("frozen")
    freeze_format.main(["--under", str(under)])
    return under / str(FORMAT)


def visit(app, route):
    app.run(call(arrive, Route.parse(str(route))))
    assert "cannot be shown" not in "".join(rendering.render(app).regions.values())


def draw_every_screen(app):
    store = app.store
    for name in SCREENS:
        visit(app, to(name))
    for each in store.characters.all():
        for route in (to("characters", each.id), to("characters", each.id, "edit"), to("tricks")):
            visit(app, route)
    for each in store.encounters.all():
        visit(app, to("combat", each.id))
    for each in store.campaigns.all():
        for route in (to("join", each.id), to("campaign"), to("campaign", "tricks")):
            visit(app, route)
    assert all(isinstance(plain_text(each), str) for each in store.log.newest_first())


def is_taken_in(opening):
    """Open something on a new device, accept it if it is offered, and draw everything.

    Say whether all of it was taken in.
    """
    backend = MemoryBackend()
    app = new_app(backend=backend)
    visit(app, to("open"))
    app.run(opening)
    rendering.render(app)
    found = imports.incoming(app)
    if isinstance(found, Unreadable):
        assert backend.texts == {}
        return False
    if not isinstance(found, Pack):
        app.run(call(imports.accept))
    reloaded = new_app(backend=backend)
    draw_every_screen(reloaded)
    assert reloaded.store.damaged == []
    return not (isinstance(found, Backup) and found.damaged)


def link_to(text):
    stream = zlib.compressobj(zdict=links._DICTIONARY)
    return urlsafe_b64encode(stream.compress(text.encode()) + stream.flush()).decode()


def text_of(payload):
    """Give the JSON in a link as it was written, in its own format."""
    stream = zlib.decompressobj(zdict=links._DICTIONARY)
    return stream.decompress(urlsafe_b64decode(payload + "==")).decode()


def hold(samples, name, attempt):
    """Try many mutations, of which some must be accepted and some refused."""
    outcomes = set()
    for seed in range(ROUNDS):
        outcomes.add(attempt(Random(f"{samples.name} {name} {seed}")))
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", ["backup.json", "character.json"])
def test_files(samples, name):
    def attempt(random):
        text, change = mutated((samples / name).read_text("utf-8"), random)
        print(change)
        return is_taken_in(call(imports.open_file, text.encode()))

    hold(samples, name, attempt)


def test_links(samples):
    sent = json.loads((samples / "links.json").read_text("utf-8")).values()
    texts = [text_of(link.rpartition("/")[2]) for link in sent]

    def attempt(random):
        text, change = mutated(random.choice(texts), random)
        print(change)
        return is_taken_in(call(arrive, to("open", link_to(text))))

    hold(samples, "links", attempt)


def test_keys(samples):
    def attempt(random):
        backend = MemoryBackend()
        backend.texts = json.loads((samples / "saves.json").read_text("utf-8"))
        key = random.choice([each for each in backend.names() if each != LIVE_TAB])  # no JSON
        text, change = mutated(backend.texts[key], random)
        print(key, change)
        backend.write(key, text)
        app = new_app(backend=backend)
        draw_every_screen(app)
        damaged = [each.key for each in app.store.damaged]
        assert damaged == [] or (damaged, backend.read(key)) == ([key], text)
        return not damaged

    hold(samples, "keys", attempt)

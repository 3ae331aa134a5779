"""Whatever is tapped or typed, in any order, the app draws itself and keeps what it saved."""

import os
from random import Random

import pytest

from support.campaigns import SWAGGERING
from support.table import AVATAR, TANKARDS, new_app
from support.user import User
from tankards.app.taps import call
from tankards.features.backups import gathering
from tankards.mechanics import FairDice
from tankards.model.preferences import Preferences
from tankards.storage.exchange.exports import validate
from tankards.storage.saves.backend import MemoryBackend

HOSTILE = '<i id="x">&amp;"\'{n}\\1'
TEXTS = ("", " ", "2d+3 vs 9", "1d6+2", "Jäger 火", "x" * 81, HOSTILE)
OPENINGS = {
    "asking": ("#/characters", "I am the GM", "Maren", "Table", "Ask for a roll", "9", "Damage"),
    "someone in the scene": (
        *("#/characters", "I am the GM", "Nessa", "Table", "Bring someone in", "Bandit"),
        *("Nessa", "Bandit"),
    ),
    "nothing": ("#/roll",),
    "a T&B sheet": ("#/characters", "Brenna"),
    "an Avatar sheet": ("#/characters", "Dorrun", "My turn starts"),
    "editing": ("#/characters", "Maren", "Edit"),
    "an Avatar fight": (
        *(
            "#/combat",
            "New Avatar",
            "Add combatants",
            "I am the GM",
            "Bandit",
            "Hired Torch",
            "Quarry Tyrant",
        ),
        *("Ready characters", "Nessa", "Close", "Map", "Start the fight", "8"),
    ),
    "a T&B fight": (
        *(
            "#/combat",
            "New Tankards",
            "Add combatants",
            "I am the GM",
            "Raise How many",
            "Cutthroat",
        ),
        *("Ready characters", "Brenna", "Close", "Start the fight", "8"),
    ),
    "a T&B sheet with Tricks": ("#/characters", "Corvin", "Cut the Straps"),
    "a T&B fight with Tricks": (
        *("#/combat", "New Tankards", "Add combatants", "I am the GM", "Raise How many"),
        *("Sellsword", "Ready characters", "Ysolde", "Close", "Start the fight", "8"),
    ),
    "a campaign's Trick": ("#/campaign/tricks/wallrun",),
    "the lab": ("#/odds",),
    "a comparison": ("#/odds?view=compare",),
    "the chart of feats": ("#/odds?view=feats", "Airbending"),
}
SCREENS = (
    *("welcome", "run", "roll", "tricks", "characters", "characters/new/avatar", "combat"),
    *("characters/new/tankards", "party", "table", "odds", "campaign", "campaign/edit"),
    *(
        "join/avatar",
        "join/tankards",
        "rules/K5",
        "notebook",
        "sessions",
        "sessions/2026-03-06",
        "open",
        "saves",
        "shown",
        "television",
    ),
)
WALKS = int(os.environ.get("WALKS", "2"))


def wander(user, random):
    controls = user.controls("button", "a", "input", "textarea", "select")
    open_ones = [each for each in controls if "aria-disabled" not in each.attributes]
    # The bar and the top of the screen come first in the list, and are where play happens.
    control = open_ones[int(len(open_ones) * random.random() ** 2)]
    attributes = control.attributes
    if "data-input" in attributes:
        options = [each.attributes["value"] for each in control.walk() if each.tag == "option"]
        user.run(user.app.taps.get(attributes["data-input"]).given(random.choice(options or TEXTS)))
    elif "data-tap" in attributes or (
        attributes.get("href", "").startswith("#") and random.random() < 0.2
    ):
        user.press(control)
    return control.name


def check_page(user):
    page = "".join(user.html.values())
    assert "<i id" not in page
    assert "cannot be shown" not in page


def check_saves(app, backend):
    """A new start finds what the app holds, and each document keeps its invariants."""
    validate(gathering.everything(app))
    reloaded = new_app(backend=backend).store
    for repository in ("characters", "encounters", "campaigns"):
        kept = {each.id: each for each in getattr(app.store, repository).all()}
        assert {each.id: each for each in getattr(reloaded, repository).all()} == kept
    assert list(reloaded.log.newest_first()) == list(app.store.log.newest_first())
    assert list(reloaded.damaged) == []


def character_keys(backend):
    return {each for each in backend.names() if each.startswith("character/")}


@pytest.mark.parametrize("seed", range(WALKS // 2))
@pytest.mark.parametrize("opening", OPENINGS)
def test_random_taps_never_crash_never_inject_and_always_save(opening, seed):
    random, backend = Random(f"{opening} {seed}"), MemoryBackend()
    app = new_app(backend=backend, hosted=(AVATAR, SWAGGERING if "Tricks" in opening else TANKARDS))
    app.dice = FairDice(random)
    if "campaign" in opening:
        app.store.preferences = Preferences(campaigns=("avatar",), gm=True)
    route, *taps = OPENINGS[opening]
    user = User(route, app).tap(*taps)
    for _ in range(150):
        wander(user, random)
        check_page(user)
        validate(gathering.everything(app))
    check_saves(app, backend)


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_walk_over_every_screen_with_restarts_and_two_tabs_loses_nothing(seed):
    random, backend = Random(seed), MemoryBackend()

    def open_tab(route):
        app = new_app(backend=backend)
        app.dice = FairDice(random)
        return User(route, app)

    tabs = [
        open_tab("#/characters").tap("Dorrun").go("#/characters").tap("Other campaigns", "Brenna"),
        open_tab("#/combat"),
    ]
    for screen in random.sample(SCREENS, len(SCREENS)):
        tabs[0].go(f"#/{screen}")
        for _ in range(20):
            # A tab in the background may not have heard yet what the other wrote.
            user, held = random.choice(tabs), character_keys(backend)
            if random.random() < 0.8:
                user.app.store.refresh()
                user.run(call(lambda _: None))
            used = wander(user, random)
            check_page(user)
            assert held <= character_keys(backend) or used.startswith(("Delete", "Undo", "Redo"))
        restarted = random.randrange(2)
        tabs[restarted].app.store.refresh()
        check_saves(tabs[restarted].app, backend)
        tabs[restarted].app.saved_undo.save()
        tabs[restarted] = open_tab(str(tabs[restarted].app.view.route))
        tabs.reverse()

"""A campaign of d20 Rethought says nothing of Avatar, bending or elements until its GM does."""

import ast
import re
from dataclasses import replace
from functools import lru_cache
from html import unescape

from support.campaigns import PACK, gm
from support.table import AVATAR, TANKARDS
from tankards.app.handlers import campaigns
from tankards.app.handlers.controls import open_dialog, show_meaning, toggle_fold
from tankards.app.route import Route
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.tricks import Trick, TrickAttack
from tankards.model.authoring import templates
from tankards.model.content.budget import Budget, Levels
from tankards.model.content.games import Game
from tankards.model.content.profile import Attack, Profile
from tankards.site.sources import PACKAGE

AVATARS_WORDS = re.compile(r"\w*(avatar|bend|element)\w*|\b(air|earth)\b", re.IGNORECASE)
READ_OUT = re.compile(r'(?:aria-label|title|placeholder|alt)="([^"]*)"')
ONLY_SHOW = (open_dialog, show_meaning, toggle_fold)
# Screens list the site's other campaigns by name. All else of the starter's would be a fault.
SITE = (replace(AVATAR, name="The starter", about=""), TANKARDS, PACK)
UNLINKED = (
    *("#/roll", "#/tricks", "#/characters", "#/combat", "#/party", "#/table", "#/sessions"),
    *("#/notebook", "#/shown", "#/saves", "#/open", "#/menu", "#/campaign", "#/rules"),
    *(f"#/odds?view={each}" for each in ("trick", "find", "compare", "compare-checks", "feats")),
)

HERO = Profile(
    "hero",
    "Hero",
    ranks={"wit": 2},
    attacks=(Attack("cane", "Cane", "wit", "2"),),
    feats=("quick",),
    tricks=("quip",),
)
WRITTEN = replace(
    templates.campaign("salt", "Salt", Game.AVATAR),
    skills=(Skill("wit", "Wit", defence=True, retries=True), Skill("puns", "Puns", parent="wit")),
    feats=(Feat("quick", "Quick", "wit", grants=("quip",)),),
    tricks=(Trick(id="quip", name="Quip", skill="wit", dc=3, attack=TrickAttack(damage=2)),),
    budget=Budget(ranks=4, feats=1, levels=Levels(feats=1)),
    characters=(HERO,),
    foes=(replace(HERO, id="rival", name="Rival"),),
)


@lru_cache(maxsize=64)
def words_in(markup):
    """Give the text of some HTML, and the labels that are read out or shown on hovering."""
    return unescape(" ".join([re.sub("<[^>]*>", " ", markup), *READ_OUT.findall(markup)]))


def check_words(user):
    words = " ".join(map(words_in, user.html.values()))
    assert AVATARS_WORDS.findall(words) == [], user.app.view.route


def look_around(user, seen):
    """Check a screen with each fold, dialog and meaning opened, and any within them."""
    check_words(user)
    taps = user.app.taps
    controls = [(it, taps.get(it.attributes.get("data-tap"))) for it in user.controls("button")]
    for control, tap in controls:
        only_shows = tap and tap.handler in ONLY_SHOW
        if only_shows and tap not in seen and control.name != "Other campaigns":
            seen.add(tap)
            view = user.app.view
            dialog = view.dialog
            look_around(user.run(tap), seen)
            view.dialog, view.meaning = dialog, None


def crawl(user, *starts):
    """Look around every screen that links lead to, and give their paths."""
    waiting, visited, seen = [*starts, *UNLINKED], set(), set()
    while waiting:
        address = waiting.pop()
        route = Route.parse(address)
        elsewhere = route.part(0) in ("join", "run", "welcome") or "tankards" in address
        if (
            address not in visited
            and not elsewhere
            and not (route.part(0) == "rules" and route.part(1))
        ):
            visited.add(address)
            look_around(user.go(address), seen)
            links = (each.attributes["href"] for each in user.wait().controls("a"))
            waiting += [each for each in links if each.startswith("#/")]
    return {Route.parse(each).path for each in visited}


def test_no_screen_of_a_blank_campaign_speaks_of_avatar():
    user = (
        gm("#/campaign", SITE).tap("New campaign").type("Name", "Salt").tap("Blank d20 Rethought")
    )
    salt = campaigns.active(user.app).id
    look_around(user.go(f"#/join/{salt}").tap("New character"), set())
    fight = str(user.go("#/combat").tap("New Salt encounter").app.view.route)
    assert {("campaign", "edit"), ("campaign", "packs")} <= crawl(user, fight)


def test_nor_does_any_once_it_has_content_and_is_played():
    user = gm("#/join/salt", (WRITTEN, *SITE)).tap("Hero")
    sheet = str(user.app.view.route)
    look_around(user.rolling(9).tap("Quip"), set())
    look_around(user.wait().rolling(5).tap("Against Wit"), set())
    look_around(user.go("#/join/salt").tap("New character"), set())
    user.go("#/combat").tap("New Salt", "Add combatants", "Hero", "Rival", "Close")
    look_around(user.tap("Is this fight fair?"), set())
    user.wait().tap("Close").rolling(10, 1).tap("Start the fight", "Roll for them here")
    visited = crawl(user, sheet, str(user.app.view.route))
    assert {("campaign", "skills", "puns"), ("campaign", "tricks", "quip")} <= visited


def test_nor_does_any_message_or_other_sentence_in_the_source():
    """A sentence has a space or a capital letter, which stored words and CSS classes lack."""
    found = []
    for layer in ("mechanics", "model", "storage", "live", "app", "ui", "features", "shell"):
        for path in (PACKAGE / layer).rglob("*.py"):
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            docstrings = {each.value for each in nodes if isinstance(each, ast.Expr)}
            texts = (
                it.value for it in nodes if isinstance(it, ast.Constant) and it not in docstrings
            )
            sentences = (
                it for it in texts if isinstance(it, str) and re.search(r"\w \w|[A-Z]", it)
            )
            found += [(path.name, each) for each in sentences if AVATARS_WORDS.search(each)]
    assert found == []


def test_nor_does_the_reference_or_the_glossary():
    for path in (PACKAGE / "features" / "rules").glob("*.toml"):
        assert AVATARS_WORDS.findall(path.read_text("utf-8")) == []

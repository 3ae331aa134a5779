"""`#/welcome`, where a first visit opens, and `#/run`, where it sends a GM."""

from collections.abc import Iterable
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.navigation import run_game
from tankards.app.route import to
from tankards.app.taps import call
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.model.content.games import Game
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.dice import dice
from tankards.ui.widgets.emblems import game_class
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import heading, hint
from tankards.ui.wording.results import Face
from tankards.ui.wording.words import APP_NAME

_OTHER_WAYS = (
    ("swords", "Run a game", "For the GM: fights, foes and rules", "run"),
    ("clipboard-paste", "Open an invitation", "A link or a file that someone sent you", "open"),
    ("dices", "Just roll", "Dice and a log, with no character", "roll"),
)


def screen(app: App) -> Screen:
    return Screen("Welcome", welcome(app.hosted.values()), without_log=True)


def welcome(hosted: Iterable[Campaign]) -> h.Node:
    """Draw the welcome. It reads no save and has only links, so the build can draw it too."""
    games = [
        link(_game(each), to("join", each.id), f"choice game {game_class(each.game)}")
        for each in sorted(hosted, key=lambda each: each.id in STARTERS)
    ]
    others = [
        link(_worded(icon(picture), title, about), to(path), "choice")
        for picture, title, about, path in _OTHER_WAYS
    ]
    return h.div(class_="welcome")[
        h.div(class_="welcome-title")[
            h.h1(tabindex="-1")[APP_NAME],
            h.p["Dice, character sheets and a fight tracker for two tabletop games."],
        ],
        games
        and h.section(class_="stack")[
            h.h2["Play ", h.small["Pick a game, then a character"]], h.div(class_="ways-in")[games]
        ],
        h.div(class_="ways-in")[others],
    ]


def run_screen(app: App) -> Screen:
    games = [
        button(_game(each), call(run_game, each.id), f"choice game {game_class(each.game)}")
        for each in campaigns.every(app)
    ]
    body = h.div(class_="welcome")[
        heading("Run a game", "Pick the game that you will run."),
        h.div(class_="ways-in")[games],
        hint(
            "This switches on “I am the GM”, which shows the foes and the GM's tabs. To invite "
            "your players or change the rules, tap Campaign at the top."
        ),
    ]
    return Screen("Run a game", body, without_log=True)


def _game(campaign: Campaign) -> h.Node:
    return _worded(dice(_faces(campaign.game)), campaign.name, campaign.about)


def _faces(game: Game) -> tuple[Face, ...]:
    """Return the dice that picture a game."""
    match game:
        case Game.TANKARDS:
            return Face(6, 5), Face(6, 3)
        case Game.AVATAR:
            return Face(10, 10), Face(10, 7)
        case _:
            assert_never(game)


def _worded(picture: h.Node, title: str, about: str) -> h.Node:
    words = h.span(class_="words")[h.b[title], " ", about and h.small[about]]
    return [words, h.span(class_="picture", aria_hidden="true")[picture], icon("chevron-right")]

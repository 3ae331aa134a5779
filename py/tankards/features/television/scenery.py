"""The landscape behind the television: an inn under a keep, or a pagoda among peaks."""

from functools import cache
from typing import assert_never

import htpy as h
from markupsafe import Markup

from tankards.model.content.games import Game

# Each is a list of layers, the farthest first: a CSS class and an outline in a 1600 by 900 box.
_INN = (
    ("orb", "M1040 70a70 70 0 1 0 .1 0z"),
    ("far", "M0 560q170-110 360-50t380-10 330-60q130-70 270-30t260 70v420H0z"),
    (
        "far",
        (
            "M1130 430V330h14v14h14v-14h14v40h40v-92h-8v-30h16v14h16v-14h16v14h16v-14h16v30h-"
            "8v92h44v-50l24-56 24 56v110zM1247 248v-52l44 12-40 12v28z"
        ),
    ),
    ("middle", "M0 640q220-70 470-10t520 0 610-40v310H0z"),
    (
        "middle",
        (
            "M1380 620l34-74h-18l30-60h-14l28-66 28 66h-14l30 60h-18l34 74zM1490 "
            "620l26-56h-13l22-46h-10l21-50 21 50h-10l22 46h-13l26 56zM1300 "
            "630l22-46h-11l18-38h-8l17-42 17 42h-8l18 38h-11l22 46z"
        ),
    ),
    (
        "near",
        (
            "M0 720q260-50 560 10t560 0 480-20v190H0zM90 "
            "720V570H62l78-130h46v-56h34v56h110l62 104h78l50 76h-26v110zM494 "
            "640h70v6h-8v12h8v40h-48v-40h8v-12h-30z"
        ),
    ),
    (
        "lit",
        (
            "M128 590h38v44h-38zM204 590h38v44h-38zM212 492h34v40h-34zM290 700v-78q26-34 52 "
            "0v78zM400 632h48v36h-48zM530 668h16v22h-16zM1244 300h10v22h-10z"
        ),
    ),
)
_PEAKS = (
    ("orb", "M1060 50a88 88 0 1 0 .1 0z"),
    (
        "far",
        (
            "M0 520c70-20 90-190 150-200s60 130 120 130 50-60 100-50 90 150 230 160 210-70 "
            "300-60 110 30 160-30 60-200 120-200 60 150 110 150 60-230 130-230 90 220 180 "
            "250v460H0z"
        ),
    ),
    (
        "cloud",
        (
            "M940 330h250a14 14 0 0 1 0 28H1100a12 12 0 0 0 0 24h210a14 14 0 0 1 0 28H980a14 "
            "14 0 0 1 0-28h40a12 12 0 0 0 0-24h-80a14 14 0 0 1 0-28zM250 190h220a12 12 0 0 1 "
            "0 24H400a10 10 0 0 0 0 20h130a12 12 0 0 1 0 24H310a12 12 0 0 1 0-24h20a10 10 0 0"
            " 0 0-20h-80a12 12 0 0 1 0-24z"
        ),
    ),
    (
        "middle",
        (
            "M0 640c120-10 200 20 330 0s170-70 270-40 220 90 400 60 200-140 280-130 70 60 130"
            " 50 90-110 190-100v420H0z"
        ),
    ),
    (
        "near",
        (
            "M0 640c60-30 110-40 200-40s150 20 200 80 300 90 560 80 460-70 640-40v180H0zM150 "
            "610v-56q-36-2-56-26 56 4 72-30v-22q-30-2-46-24 48 2 62-28v-18q-24-2-36-20 48 0 "
            "61-44v-34h6v34q13 44 61 44-12 18-36 20v18q14 30 62 28-16 22-46 24v22q16 34 72 "
            "30-20 24-56 26v60z"
        ),
    ),
    ("lit", "M196 600v-40h28v40zM199 478h22v22h-22zM202 408h16v16h-16z"),
)


@cache
def scenery(game: Game) -> Markup:
    match game:
        case Game.TANKARDS:
            layers: tuple[tuple[str, str], ...] = _INN
        case Game.AVATAR:
            layers = _PEAKS
        case _:
            assert_never(game)
    return Markup(
        h.svg(
            class_="television-scenery",
            viewBox="0 0 1600 900",
            preserveAspectRatio="xMinYMax slice",
            aria_hidden="true",
        )[[h.path(class_=name, d=outline) for name, outline in layers]]
    )

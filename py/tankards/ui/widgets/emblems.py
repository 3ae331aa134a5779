"""Emblems, the elements' signs and the Health bar. Each only repeats the text beside it."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from tankards.mechanics.feats import Element
from tankards.model.basics.emblems import Emblem, Sign
from tankards.model.content.games import Game
from tankards.model.content.profile import Profile, emblem_of
from tankards.ui.widgets.icons import ELEMENT_ICONS, SIGN_ICONS, icon
from tankards.ui.wording.elements import ELEMENT_NAMES

LOW_HEALTH = 33  # percent


@lru_cache(maxsize=256)
def emblem(shown: Emblem, name: str, foe: bool = False) -> Markup:
    """Draw an emblem: round for a player, square for a foe. With no sign, it has initials.

    A photo is only referred to. `shell/photos.py` puts it into the page once, if the device has it.
    """
    plain = shown.sign is Sign.NONE
    return Markup(
        h.span(
            class_=["emblem", "foe" if foe else "player"],
            data_initials=initials(name) if plain else None,
            aria_hidden="true",
        )[
            not plain and icon(SIGN_ICONS[shown.sign]),
            shown.photo_id and h.svg(class_="photo")[h.use(href=f"#photo-{shown.photo_id}")],
        ]
    )


def profile_emblem(profile: Profile, foe: bool = False) -> Markup:
    return emblem(emblem_of(profile), profile.name, foe)


def portrait(drawn: Markup, count: h.Node) -> h.Element:
    """Draw an emblem with a combatant's count, for the order of a fight."""
    return h.span(class_="portrait")[drawn, h.span(class_="count")[count]]


def initials(name: str) -> str:
    """Shorten a name to two letters, or to a letter and the number that it ends in."""
    first, *rest = name.split() or ["?"]
    if not rest:
        return first[:2]
    return first[0] + (rest[-1] if rest[-1].isdecimal() else rest[-1][0])


def game_class(game: Game) -> str:
    """Name the CSS class that gives a game's look to all that is inside it."""
    return f"game-{game.value}"


def element_class(element: Element) -> str:
    """Name the CSS class that gives an element's colour to all that is inside it."""
    return f"element-{element.value}"


@lru_cache(maxsize=len(Element))
def element_sign(element: Element) -> Markup:
    """Draw an element's sign in its colour. What has no element gets a plain one."""
    css_class = f"element-sign {element_class(element)}"
    title = element is not Element.NONE and ELEMENT_NAMES[element]
    sign = h.span(class_=css_class, title=title, aria_hidden="true")
    return Markup(sign[icon(ELEMENT_ICONS[element])])


@lru_cache(maxsize=256)
def health_bar(health: int, full: int) -> Markup:
    """Draw the share of full Health that is left. Any Health at all shows as a sliver."""
    percent = 0 if health <= 0 else min(100, max(3, 100 * health // max(full, 1)))
    state = "low" if percent <= LOW_HEALTH else "hurt" if percent <= 2 * LOW_HEALTH else None
    bar = h.svg(class_=["health-bar", state], aria_hidden="true")
    return Markup(bar[h.rect(width=f"{percent}%", height="100%")])

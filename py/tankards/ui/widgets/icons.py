"""Icons, all from Lucide. The build puts those named here into the page as one sprite."""

from functools import cache

from markupsafe import Markup

from tankards.mechanics.feats import Element
from tankards.model.basics.emblems import Sign

_UNLIKE_THEIR_SIGNS = {
    Sign.BOW: "bow-arrow",
    Sign.FIST: "hand-fist",
    Sign.HORSE: "chess-knight",
    Sign.TANKARD: "beer",
    Sign.KEY: "key-round",
    Sign.MASK: "venetian-mask",
    Sign.QUILL: "feather",
    Sign.BOOK: "book-open",
    Sign.WAND: "wand-sparkles",
    Sign.FLASK: "flask-round",
    Sign.WATER: "droplet",
    Sign.PAW: "paw-print",
    Sign.SERPENT: "worm",
    Sign.TOWER: "chess-rook",
}
SIGN_ICONS: dict[Sign, str] = {
    each: _UNLIKE_THEIR_SIGNS.get(each, each.value) for each in Sign if each is not Sign.NONE
}
ELEMENT_ICONS = {
    Element.NONE: "sparkles",
    Element.AIR: "wind",
    Element.WATER: "droplet",
    Element.EARTH: "mountain",
    Element.FIRE: "flame",
}

_ON_CONTROLS = (
    "book-open",
    "chart-column",
    "check",
    "chevron-down",
    "chevron-left",
    "chevron-right",
    "chevron-up",
    "clipboard-paste",
    "coins",
    "copy",
    "crosshair",
    "dices",
    "download",
    "ellipsis",
    "eraser",
    "eye",
    "eye-off",
    "flame",
    "footprints",
    "heading",
    "gift",
    "heart",
    "hourglass",
    "image",
    "info",
    "link",
    "list-ordered",
    "lock",
    "map",
    "menu",
    "minus",
    "move",
    "pencil",
    "play",
    "plus",
    "printer",
    "qr-code",
    "quote",
    "radio",
    "redo-2",
    "repeat",
    "scroll-text",
    "share-2",
    "shield",
    "skull",
    "sparkles",
    "square",
    "square-check",
    "swords",
    "tag",
    "trash",
    "triangle-alert",
    "tv",
    "undo-2",
    "upload",
    "user",
    "users",
    "x",
    "zap",
    "zoom-in",
    "zoom-out",
)
NAMES = tuple(sorted({*_ON_CONTROLS, *SIGN_ICONS.values(), *ELEMENT_ICONS.values()}))


@cache
def icon(name: str) -> Markup:
    """Draw a decorative icon, which must be one of `NAMES`."""
    if name not in NAMES:
        raise KeyError(name)
    return Markup('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>').format(name)

"""The controls that show something to the table, and a handout as everyone sees it."""

from binascii import a2b_base64
from dataclasses import replace
from functools import lru_cache

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, photos
from tankards.app.route import HOME, to
from tankards.app.taps import call
from tankards.features.pictures import views as pictures
from tankards.features.showing import handlers
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_NAME, MAX_TEXT
from tankards.model.basics.emblems import Emblem, Sign, is_photo_id
from tankards.model.basics.pictures import Picture, picture_of
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import Profile
from tankards.model.scenes.handout import Handout
from tankards.ui.screen import Dialog
from tankards.ui.widgets import layout
from tankards.ui.widgets.buttons import button, link, opens
from tankards.ui.widgets.emblems import emblem
from tankards.ui.widgets.icons import icon

LIST_TITLE = "What was shown"
TAKE_DOWN = "Take it down"

_SHORT = 280  # characters of a passage that is set in the largest type
_LONG = 900  # past which it is set in the smallest


def show_button(
    app: App, campaign_id: str, *, title: str = "", text: str = "", picture: str = ""
) -> h.Node:
    """Draw "Show to the table" for a picture or a plain text. Players get all three arguments."""
    title, text = title.strip()[:MAX_NAME], text.strip()[:MAX_TEXT]
    return button_for(app, Handout("", campaign_id, title=title, text=text, picture=picture))


def portrait_button(app: App, campaign_id: str, profile: Profile) -> h.Node:
    """Draw "Show to the table" for a person. Players get only the name, the sign and the photo."""
    photo = (
        photos.by_id(app).get(profile.photo, "") if is_photo_id(profile.photo) else profile.photo
    )
    picture = _photo_as_picture(photo) if photo else None
    portrait = Handout("", campaign_id, title=profile.name, sign=profile.emblem)
    return button_for(app, replace(portrait, picture=picture.id if picture else ""), picture)


def button_for(app: App, wanted: Handout, photo: Picture | None = None) -> h.Node:
    """Draw the button that shows a handout, or that takes it down while it is up."""
    up = handlers.now_up(app)
    if up and up.content == wanted.content and not app.live.is_a_players:
        return _take_down("main")
    return button([icon("eye"), "Show to the table"], call(handlers.show, wanted, photo))


def card(app: App, campaign: Campaign) -> h.Node:
    """Draw the GM's card: what is up, or else the way to all that was shown."""
    up = handlers.now_up(app)
    earlier = link("See all", to("shown"), "bare")
    if up and up.campaign == campaign.id:
        drawn = h.div(class_="handout-small")[handout(app, up)]
        return layout.card("On the table", drawn, _take_down("main"), aside=earlier)
    return list_link(app)


def list_link(app: App) -> h.Node:
    """Link to all that was shown, if anything was."""
    handouts = app.store.handouts
    return any(map(handouts.get, handouts.known_ids())) and link(
        [icon("eye"), LIST_TITLE], to("shown")
    )


def line(app: App) -> h.Node:
    """Draw the line above the tabs that opens what is up. The GM can take it down there."""
    up = handlers.now_up(app)
    if up is None:
        return None
    is_gm = not app.live.is_a_players
    if is_gm and app.view.route.path in HOME and campaigns.active(app).id == up.campaign:
        return None  # the card is there
    words = h.span(class_="words")[h.small["On the table:"], " ", h.b[up.name]]
    look = button([thumbnail(app, up), words], opens(call(dialog)), "bare")
    return h.div(class_="shown-line")[look, is_gm and _take_down()]


def dialog(app: App) -> Dialog:
    """Show what is up. The dialog closes by itself when that is taken down."""
    up = handlers.now_up(app)
    if up is None:
        raise IllegalMove("Nothing is being shown.")
    return Dialog("On the table", [handout(app, up), list_link(app)])


def handout(app: App, shown: Handout) -> h.Element:
    """Draw a handout. Its size comes from what holds it."""
    if shown.sign is not None:
        face = pictures.image(app, shown.picture, "Portrait") if shown.picture else _sign(shown)
        return h.figure(class_="handout person")[
            h.div(class_="frame")[face], h.figcaption[shown.title]
        ]
    length = "short" if len(shown.text) <= _SHORT else "long" if len(shown.text) > _LONG else None
    paragraphs = [h.p[each.strip("\n")] for each in shown.text.split("\n\n") if each.strip()]
    return h.figure(class_="handout")[
        shown.picture and pictures.image(app, shown.picture, ""),
        paragraphs and h.blockquote(class_=length)[paragraphs],
        shown.title and h.figcaption[shown.title],
    ]


def thumbnail(app: App, shown: Handout) -> h.Element:
    if app.store.pictures.stubs.get(shown.picture):
        inside = pictures.image(app, shown.picture, "")
    elif shown.sign is not None:
        inside = _sign(shown)
    else:
        inside = icon("image" if shown.picture else "quote")
    return h.span(class_="thumbnail", aria_hidden="true")[inside]


def _sign(portrait: Handout) -> h.Node:
    """Draw a portrait's emblem. It is never a foe's, which would tell the players something."""
    return emblem(Emblem(portrait.sign or Sign.NONE), portrait.title)


def _take_down(css_class: str = "") -> h.Node:
    return button([icon("x"), TAKE_DOWN], call(handlers.take_down), css_class)


@lru_cache(maxsize=32)
def _photo_as_picture(photo: str) -> Picture | None:
    return picture_of(a2b_base64(photo))

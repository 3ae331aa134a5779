"""The frame around every screen, and the one function that draws the page."""

from collections.abc import Callable
from dataclasses import dataclass

import htpy as h
from markupsafe import Markup

from tankards.app.app import App
from tankards.app.handlers import controls, preferences
from tankards.app.parts import PartMissing
from tankards.app.route import Route, to
from tankards.app.taps import TapTable, call
from tankards.app.view import Message
from tankards.mechanics.errors import IllegalMove
from tankards.model.scenes.handout import Handout
from tankards.shell import downloading, notices, own_dice
from tankards.shell.messages import crash, toast
from tankards.shell.photos import photos_for
from tankards.shell.routes import screen_for
from tankards.shell.setting_aside import set_aside_undrawable
from tankards.shell.tabs import first_tabs, tabs
from tankards.ui import undoing
from tankards.ui.markup import to_html
from tankards.ui.results.log import campaign_log
from tankards.ui.results.tray import announcements, tray
from tankards.ui.screen import Dialog, Screen
from tankards.ui.tap_ids import drawing_with
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, icon_button, link
from tankards.ui.widgets.emblems import game_class
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import heading
from tankards.ui.widgets.progress import progress_bar
from tankards.ui.wording.undo_names import name_of
from tankards.ui.wording.words import APP_NAME

_REGIONS = (
    "photos",
    "top-bar",
    "main",
    "map",
    "log",
    "tray",
    "live",
    "bar",
    "tabs",
    "saving",
    "toast",
    "announcer",
    "dialog",
    "prompt",
)


@dataclass(frozen=True)
class Page:
    """The whole page as drawn.

    `regions` holds the inner HTML of each part of the frame, by its id. `scroll_key` names the
    screen whose scroll position applies; `anchor` and `follow` are those of `Screen`.
    """

    title: str
    regions: dict[str, str]
    body_class: str
    scroll_key: str
    anchor: str
    follow: str


@drawing_with(TapTable())
def loading_frame(inside: str) -> str:
    """Draw the page as the build writes it. Its elements stay; only their contents change."""
    return str(
        h.fragment[
            h.header(id="top")[
                h.div(id="top-bar")[h.span(class_="brand")[APP_NAME]], _status_region("saving")
            ],
            h.main(id="main")[h.h1(class_="unseen")[APP_NAME], Markup(inside)],
            h.aside(id="map", aria_label="Battle map"),
            h.aside(id="log", aria_label="Log"),
            h.div(id="dock")[
                h.section(id="messages", aria_label="Messages")[
                    _status_region("toast"), _status_region("announcer")
                ],
                h.section(id="tray", aria_label="Latest result"),
                h.section(id="live", aria_label="Live table", aria_live="polite"),
                h.section(id="bar", aria_label="Quick actions"),
                h.nav(id="tabs", aria_label="Screens")[first_tabs()],
            ],
            h.div(id="photos", class_="unseen", aria_hidden="true"),
            h.dialog(id="dialog", aria_labelledby="dialog-title"),
            h.dialog(id="prompt", aria_labelledby="prompt-title"),
        ]
    )


def render(app: App) -> Page:
    """Draw the whole page as the app now is."""
    app.taps.clear_if_full()
    return draw(app)


def draw(app: App) -> Page:
    """Draw a page without clearing the tap table, so that the page on screen goes on working."""
    with drawing_with(app.taps):
        return _page(app)


def render_alone(app: App, screen_of: Callable[[App], Screen]) -> Page:
    """Draw a page that has one screen, whatever its address."""
    with drawing_with(app.taps):
        return _alone(app, screen_of(app))


def _page(app: App) -> Page:
    view, showing = app.view, app.store.preferences.showing
    if showing and (handout := app.store.handouts.get(showing)):
        return _handout_alone(app, handout)
    try:
        screen = screen_for(app)
    except PartMissing as missing:
        screen = downloading.screen(app, missing.part)
    if screen.alone and not view.crash:
        return _alone(app, screen)
    dialog = _open_dialog(app)
    prompt = _prompt(app)
    regions: dict[str, h.Node] = {
        "top-bar": _top_bar(app),
        "main": [notices.damaged(app), notices.update(app), screen.body],
        "map": screen.map,
        "log": [screen.beside, _log(app, screen)],
        "tray": tray(app),
        "live": _live_table(app),
        "bar": screen.bar,
        "tabs": tabs(app),
        "saving": notices.saving(app),
        "toast": None if dialog or prompt else toast(view.message),
        "announcer": announcements(app),
        "dialog": _dialog("dialog", dialog, None if prompt else view.message) if dialog else None,
        "prompt": _dialog("prompt", prompt, view.message) if prompt else None,
    }
    html = {name: str(to_html(content)) if content else "" for name, content in regions.items()}
    return Page(
        f"{screen.title} · {APP_NAME}",
        {"photos": photos_for(app, html.values()), **html},
        _body_class(app, screen, has_log=bool(html["log"])),
        f"{Route(view.route.path)} {screen.stage}",
        screen.anchor,
        screen.follow,
    )


def _handout_alone(app: App, handout: Handout) -> Page:
    """Draw a handout and nothing else, whatever the address. The screen behind is kept."""
    from tankards.features.showing.screen import full_screen

    return _alone(app, full_screen(app, handout))


def _alone(app: App, screen: Screen) -> Page:
    main = str(to_html(screen.body))
    drawn = {"main": main, "photos": photos_for(app, [main], screen.photos)}
    return Page(
        f"{screen.title} · {APP_NAME}",
        dict.fromkeys(_REGIONS, "") | drawn,
        _body_class(app, screen, has_log=False),
        screen.stage,
        "",
        "",
    )


def _log(app: App, screen: Screen) -> h.Node:
    """Draw the log for a screen that asks for it. A wide page has it anyway, unless it is empty."""
    is_beside = app.device.wide and not screen.without_log
    return (screen.with_log or is_beside) and campaign_log(app, even_if_empty=screen.with_log)


def _body_class(app: App, screen: Screen, *, has_log: bool) -> str:
    """Return the body's CSS classes: the game's theme, and the state of the page."""
    campaign = app.chosen_campaign
    classes = (
        campaign and game_class(campaign.game),
        screen.draws_result and "draws-result",
        screen.css_class,
        not has_log and "no-log",
        screen.roomy and "roomy",
        app.just_rolled and "just-rolled",
    )
    return " ".join(each for each in classes if each and isinstance(each, str))


def render_without_faults(app: App) -> Page | None:
    """Draw a page that has just failed, after setting aside the documents that break it."""
    return render(app) if set_aside_undrawable(app.store, lambda: render(app)) else None


def render_crash(app: App, details: str) -> dict[str, str]:
    """Draw the report for a screen that could not be drawn. The tabs still lead away from it."""
    with drawing_with(app.taps):
        report = crash(details)
    body = h.fragment[heading(report.title), report.body]
    return {"main": str(body), "map": "", "bar": "", "dialog": "", "prompt": ""}


def _live_table(app: App) -> h.Node:
    if app.live.shared:
        from tankards.features.live.views.gm_status import status
    elif app.live.is_on:
        from tankards.features.live.views.status import status
    elif app.television:
        from tankards.features.television.opening import status
    else:
        return None
    from tankards.features.showing.views import line

    return [line(app), status(app)]


def _open_dialog(app: App) -> Dialog | None:
    """Draw the open dialog, or close it if another tab has deleted what it is about."""
    try:
        dialog: Dialog | None = app.view.dialog(app) if app.view.dialog else None
    except IllegalMove:
        app.view.dialog = None
        return None
    except PartMissing as missing:
        return downloading.dialog(app, missing.part)
    return dialog


def _prompt(app: App) -> Dialog | None:
    """Draw the prompt above any dialog: a crash report, a meaning, a die, a number or a job."""
    if app.view.crash:
        return crash(app.view.crash)
    if app.view.meaning:
        from tankards.features.rules import glossary  # a start does not need it

        return glossary.dialog(app, app.view.meaning)
    if app.view.pending_die:
        return own_dice.dialog(app.view.pending_die)
    if app.view.picker:
        picker: Dialog = app.view.picker(app)
        return picker
    return Dialog(app.job.title, progress_bar(app.job)) if app.job and app.job.modal else None


def _dialog(name: str, dialog: Dialog, message: Message | None) -> h.Node:
    close = icon_button("x", "Close", call(controls.close_dialog))
    return h.div(class_="dialog")[
        h.div(class_="dialog-head")[h.h2(id=f"{name}-title", tabindex="-1")[dialog.title], close],
        h.div(class_="stack")[dialog.body],
        h.div(class_="dialog-message", role="status")[toast(message)],
    ]


def _status_region(name: str) -> h.Element:
    return h.div(id=name, role="status", class_="unseen" if name == "announcer" else None)


def _top_bar(app: App) -> h.Node:
    tools = _tools(
        name_of(app, app.next_undo()),
        name_of(app, app.history.next_redo(app.fight_in_view)),
        app.store.preferences.own_dice,
    )
    campaign = app.chosen_campaign
    name = campaign.name if campaign else "Pick a game"
    return [_campaign_link(name), notices.update_in_play(app), tools]


@cached_by_identity
def _campaign_link(name: str) -> h.Node:
    words = h.span(class_="brand")[h.small["Campaign"], " ", h.span[name]]
    return h.a(href=str(to("campaign")), class_="campaign-button")[words, icon("chevron-right")]


@cached_by_identity
def _tools(undo: str, redo: str, own: bool) -> h.Node:
    nothing = None if undo else "There is nothing to undo."
    switch = call(preferences.use_own_dice, not own)
    return [
        redo and icon_button("redo-2", f"Redo: {redo}", call(undoing.redo)),
        icon_button(
            "undo-2",
            f"Undo: {undo}" if undo else "Undo",
            call(undoing.undo),
            disabled_reason=nothing,
        ),
        button("My own dice", switch, "switch labelled", pressed=own),
        link(icon("book-open"), to("rules"), "bare", "Rules"),
    ]

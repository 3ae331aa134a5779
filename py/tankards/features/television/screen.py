"""The whole of a television's screen, drawn from one `TelevisionState`."""

import htpy as h

from tankards.app.app import App
from tankards.features.showing.views import handout
from tankards.features.television import fight, figures, tiles
from tankards.features.television.moments import Moments, is_won
from tankards.features.television.roll import latest_roll, roll_view
from tankards.features.television.scenery import scenery
from tankards.features.television.state import TelevisionState
from tankards.model.encounter.visibility import SeenFight
from tankards.ui.answers import answer_rows
from tankards.ui.screen import Screen
from tankards.ui.tracks import track_list
from tankards.ui.widgets.emblems import game_class
from tankards.ui.widgets.icons import icon

TITLE = "Television"
_FEW = 4  # members of the party that stand in one row on any screen


def screen(
    app: App,
    state: TelevisionState | None,
    moments: Moments,
    trouble: h.Node = None,
    leave: h.Node = None,
) -> Screen:
    """Draw the television. With no control to `leave` by, it gets one that closes its window."""
    if state:
        moments.follow(state)
    shown = state or TelevisionState(title=TITLE)
    classes = [
        "television",
        game_class(shown.game),
        "fighting" if shown.fight else "between-fights",
        bool(shown.fight and (shown.fight.encounter.mapped or shown.handout)) and "with-map",
        is_won(shown.fight) and "won",
    ]
    body = h.div(class_=classes)[
        scenery(shown.game),
        _in_a_fight(app, shown, shown.fight, moments)
        if shown.fight
        else _between(app, shown, moments),
        h.div(class_="television-banners", aria_hidden="true")[_banner(shown, moments)],
        h.div(class_="television-trouble", role="status")[trouble or None],
        _controls(leave),
    ]
    return Screen(
        TITLE, body, stage="television", css_class="watching", alone=True, photos=shown.photos
    )


def _in_a_fight(app: App, state: TelevisionState, seen: SeenFight, moments: Moments) -> h.Node:
    centre = handout(app, state.handout) if state.handout else fight.centre(app, seen, moments)
    return [
        _part("heading", fight.heading(seen)),
        _part("centre", centre),
        _part("side", [_call(state), fight.order(seen, moments), _tracks(state)]),
        _latest(state, moments),
    ]


def _between(app: App, state: TelevisionState, moments: Moments) -> h.Node:
    """Give the centre to a handout, a call or the people, in that order. The rest stand aside."""
    people = [figures.person(each) for each in state.people]
    has_room = not (state.handout or state.call)
    by_rank: list[h.Node] = [
        handout(app, state.handout) if state.handout else None,
        _call(state),
        tiles.tiles(
            "In the scene", f"television-people {'television-large' * has_room}", people, moments
        ),
    ]
    centre = next(filter(None, by_rank), None)
    side = [each for each in by_rank if each and each is not centre]
    party = figures.party(state)
    title = h.h1(tabindex="-1")[state.title]
    return [
        _part("heading", title if centre else None),
        _part("centre", centre or h.div(class_="television-title")[title]),
        _part("side", [*side, _tracks(state)]),
        _latest(state, moments),
        _part("party", tiles.tiles("The party", "many" * (len(party) > _FEW), party, moments)),
    ]


def _part(name: str, content: h.Node, role: str | None = None) -> h.Element:
    """Draw one box of the layout. `television.js` shrinks its type until the content fits."""
    return h.div(id=f"television-{name}", class_="television-part", role=role)[content]


def _latest(state: TelevisionState, moments: Moments) -> h.Element:
    roll = latest_roll(state)
    drawn = roll is not None and roll_view(roll, is_new=roll.id not in moments.old_entries)
    fallen = _fallen(state, moments)
    fall = fallen and h.p(class_="television-fall")[icon("skull"), fallen]
    return _part("latest", [drawn, fall], "status")


def _call(state: TelevisionState) -> h.Node:
    if state.call is None:
        return None
    return h.div(class_="television-panel television-call")[
        h.h2[icon("dices"), f"Roll {state.call_title}"], answer_rows(state.call)
    ]


def _tracks(state: TelevisionState) -> h.Node:
    return h.div(class_="television-panel")[track_list(state.tracks)] if state.tracks else None


def _fallen(state: TelevisionState, moments: Moments) -> str:
    names = [each.name for each in figures.on_screen(state) if each.id in moments.falls]
    if len(names) > 2:
        return f"{names[0]} and {len(names) - 1} others fall"
    return f"{' and '.join(names)} {'fall' if names[1:] else 'falls'}" if names else ""


def _banner(state: TelevisionState, moments: Moments) -> h.Node:
    """Draw the words that sweep across the screen. They repeat what stays there afterwards."""
    fallen, last_fall = _fallen(state, moments), next(reversed(moments.falls.values()), "")
    return [
        h.div(id=f"television-fall-{last_fall}", class_="fall", data_moment=last_fall)[
            icon("skull"), h.b[fallen]
        ]
        if fallen
        else None,
        moments.victory
        and h.div(id="television-victory", class_="victory", data_moment=moments.victory)[
            icon("swords"), h.b["Victory!"]
        ],
    ]


def _controls(leave: h.Node) -> h.Element:
    """Draw the controls, which `television.js` brings into sight and works."""

    def control(name: str, text: h.Node) -> h.Element:
        return h.button(type="button", class_="btn", data_television=name)[text]

    return h.div(class_="television-controls", role="group", aria_label=TITLE)[
        control("full-screen", [icon("tv"), "Full screen"]),
        leave or control("close", [icon("x"), "Close the television"]),
    ]

"""A figure as the television draws it. What holds the tile sets its shape and size."""

import htpy as h

from tankards.features.television.figures import ShownPerson
from tankards.features.television.moments import Moments
from tankards.model.encounter.visibility import Hurt
from tankards.ui.widgets.emblems import emblem, health_bar
from tankards.ui.widgets.icons import icon

MOST_CONDITIONS = 3  # that are named on one tile


def tiles(label: str, css_class: str, listed: list[ShownPerson], moments: Moments) -> h.Node:
    """Draw a list of figures, or nothing if there are none."""
    drawn = [
        h.li(class_=_classes(each), aria_current=each.status == "acting" and "true")[
            inside(each, moments)
        ]
        for each in listed
    ]
    return drawn and h.ol(class_=["television-tiles", css_class], aria_label=label)[drawn]


def inside(figure: ShownPerson, moments: Moments) -> h.Node:
    count = icon("skull") if figure.is_down else figure.count is not None and str(figure.count)
    named, more = figure.conditions[:MOST_CONDITIONS], len(figure.conditions) - MOST_CONDITIONS
    marks = " · ".join((*named, *([f"+{more}"] if more > 0 else [])))
    wound = moments.wounds.get(figure.id)
    return [
        h.span(class_="television-face", data_moment=moments.falls.get(figure.id))[
            emblem(figure.emblem, figure.name, figure.foe),
            count and h.span(class_="television-count")[count],
        ],
        " ",
        h.b(class_="television-name")[_name(figure.name)],
        " ",
        h.span(class_="television-health")[_health(figure)],
        marks and [" ", h.span(class_="television-marks")[marks]],
        wound is not None
        and h.span(
            class_="television-wound",
            data_moment=wound.moment,
        )[" ", h.b[f"-{wound.damage}" if wound.damage else "Hit"]],
    ]


def _name(name: str) -> h.Node:
    """Set a namesake's number apart, so that it stays when the name is cut short."""
    words, _, number = name.rpartition(" ")
    return [h.span[words], " ", number] if words and number.isdecimal() else h.span[name]


def _health(figure: ShownPerson) -> h.Node:
    if figure.health:
        now, full = figure.health
        return [h.span[f"{now}/{full}"], health_bar(now, full)]
    if figure.hurt:
        words = "Out" if figure.is_down and figure.hurt is not Hurt.DOWN else figure.hurt.value
        return h.span(class_=f"looks-{figure.hurt.name.lower()}")[words.capitalize()]
    return None


def _classes(figure: ShownPerson) -> list[str | bool]:
    return ["television-tile", figure.status, figure.is_down and "down", figure.foe and "foe"]

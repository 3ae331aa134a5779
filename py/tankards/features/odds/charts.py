"""Figures as inline SVG, each of which can be shown as a table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

import htpy as h

from tankards.ui.wording.words import percent

WIDTH = 320
_LEFT, _TOP, _PLOT_WIDTH, _PLOT_HEIGHT = 38, 10, 272, 180
_CELL_WIDTH, _CELL_HEIGHT, _MARGIN = 29, 24, 28
_SHADES = 6
_MOST_LABELS = 15
_ARROW = 6  # the height of an arrowhead


@dataclass(frozen=True)
class ChartData:
    """The numbers of a chart or table: a row for each of `xs`, with a value for each series."""

    title: str
    x_name: str
    xs: Sequence[str]
    series: Sequence[str]
    rows: Sequence[Sequence[Fraction]]
    text: Callable[[Fraction], str] = percent


def table(figure: ChartData) -> h.Node:
    head = h.tr[[h.th(scope="col")[name] for name in (figure.x_name, *figure.series)]]
    rows = [
        h.tr[h.th(scope="row")[x], [h.td[figure.text(value)] for value in values]]
        for x, values in zip(figure.xs, figure.rows, strict=True)
    ]
    return framed_table(figure.title, head, rows)


def framed_table(title: str, head: h.Node, rows: Iterable[h.Node]) -> h.Node:
    """Draw a table under its title, in a frame that scrolls if it is too wide."""
    return h.div(class_="table", role="region", tabindex="0", aria_label=title)[
        h.table[h.caption[title], h.thead[head], h.tbody[rows]]
    ]


def one_decimal(value: Fraction) -> str:
    return f"{float(value):.1f}"


def lines(
    figure: ChartData,
    marked: int | None = None,
    *,
    most: Fraction | None = None,
    with_gaps: bool = False,
) -> h.Node:
    """Draw a line chart of chances, or else of counts up to `most`.

    `marked` is the index of an x to highlight. `with_gaps` draws an arrow from the first series to
    the second. Series differ in dash and marker as well as in colour.
    """
    step, bottom = _PLOT_WIDTH / (len(figure.xs) - 1), _TOP + _PLOT_HEIGHT
    across = [round(_LEFT + n * step, 1) for n in range(len(figure.xs))]
    levels = _grid_levels(most)
    top = max(levels)
    heights = [[_height(value / top) for value in row] for row in figure.rows]
    grid = [
        [
            h.path(class_="grid", d=f"M{_LEFT} {_height(level / top)}h{_PLOT_WIDTH}"),
            _text(_LEFT - 5, _height(level / top) + 4, label, "end"),
        ]
        for level, label in levels.items()
    ]
    labels = list(zip(across, figure.xs, strict=True))[:: ceil(len(across) / _MOST_LABELS)]
    curves = [
        _curve(n, [(x, row[n]) for x, row in zip(across, heights, strict=True)])
        for n in range(len(figure.series))
    ]
    keys = [
        h.span[h.svg(viewBox="0 0 30 12", aria_hidden="true")[_curve(n, [(4, 6), (26, 6)])], name]
        for n, name in enumerate(figure.series)
    ]
    drawing = [
        marked is not None and h.path(class_="marked", d=f"M{across[marked]} {_TOP}V{bottom}"),
        with_gaps and [_gap(x, *row) for x, row in zip(across, heights, strict=True)],
        grid,
        [_text(x, bottom + 16, name) for x, name in labels],
        _text(_LEFT + _PLOT_WIDTH / 2, bottom + 33, figure.x_name, "axis"),
        curves,
    ]
    return _figure(figure, bottom + 38, drawing, len(keys) > 1 and h.p(class_="keys")[keys])


def heat_map(figure: ChartData, columns_name: str, darkest: Fraction) -> h.Node:
    """Draw a grid of shaded cells. Each holds its number, so the shade is never the only sign."""
    top = _MARGIN + 6

    def cell(column: int, row: int, value: Fraction) -> h.Node:
        x, y = _MARGIN + column * _CELL_WIDTH, top + row * _CELL_HEIGHT
        shade = min(int(value / darkest * _SHADES), _SHADES - 1)
        return h.g(class_=f"heat shade-{shade}")[
            h.rect(x=x, y=y, width=_CELL_WIDTH - 1, height=_CELL_HEIGHT - 1, rx=3),
            _text(x + 14, y + 16, figure.text(value)),
        ]

    drawing = [
        _text(_MARGIN + 5 * _CELL_WIDTH, 11, columns_name, "axis"),
        _text(12, top - 6, figure.x_name, "axis"),
        [
            _text(_MARGIN + n * _CELL_WIDTH + 14, top - 6, name)
            for n, name in enumerate(figure.series)
        ],
        [_text(12, top + n * _CELL_HEIGHT + 16, name) for n, name in enumerate(figure.xs)],
        [
            cell(c, r, value)
            for r, values in enumerate(figure.rows)
            for c, value in enumerate(values)
        ],
    ]
    return _figure(figure, top + len(figure.xs) * _CELL_HEIGHT, drawing)


def _figure(figure: ChartData, height: int, drawing: h.Node, keys: h.Node = None) -> h.Node:
    label = f"{figure.title}. The table view has the same figures."
    svg = h.svg(viewBox=f"0 0 {WIDTH} {height}", role="img", aria_label=label)[drawing]
    return h.figure(class_="chart")[h.figcaption[figure.title], svg, keys]


def _grid_levels(most: Fraction | None) -> dict[Fraction, str]:
    """Return the label of each line of the grid: quarters for chances, or else whole numbers."""
    if most is None:
        return {each: percent(each) for each in (Fraction(quarter, 4) for quarter in range(5))}
    step = ceil(most / 5)
    return {Fraction(each): str(each) for each in range(0, ceil(most) + step, step)}


def _gap(x: float, start: float, end: float) -> h.Node:
    """Draw a band between two heights, with an arrowhead that points from `start` to `end`."""
    middle, reach = round((start + end) / 2, 1), _ARROW if end > start else -_ARROW
    arrow = h.path(class_="arrow", d=f"M{x - 4} {middle - reach / 2}h8l-4 {reach}z")
    return [h.path(class_="gap", d=f"M{x} {start}V{end}"), abs(end - start) > 2 * _ARROW and arrow]


def _height(chance: Fraction) -> float:
    return round(_TOP + _PLOT_HEIGHT * (1 - float(chance)), 1)


def _curve(series: int, points: list[tuple[float, float]]) -> h.Node:
    line = "M" + "L".join(f"{x} {y}" for x, y in points)
    dots = "".join(f"M{x} {y}h0" for x, y in points)
    return h.g(class_=f"series series-{series}")[h.path(d=line), h.path(class_="dots", d=dots)]


def _text(x: float, y: float, text: str, css_class: str | None = None) -> h.Node:
    return h.text(x=str(x), y=str(y), class_=css_class)[text]

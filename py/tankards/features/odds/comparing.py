"""Two set-ups side by side, A and B, with how B differs from A."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

import htpy as h

from tankards.app.taps import call
from tankards.features.odds import charts
from tankards.features.odds.charts import ChartData
from tankards.features.odds.lab import (
    BY_POOL,
    EXPECTED,
    SET_UPS,
    A,
    B,
    Input,
    Inputs,
    Question,
    SetUp,
    open_tab,
)
from tankards.features.odds.questions import input_toggle, sets_input
from tankards.mechanics import odds
from tankards.mechanics.odds import checks, tricks
from tankards.mechanics.settings import Settings
from tankards.ui.widgets.buttons import button, segmented
from tankards.ui.widgets.layout import columns
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.words import counted, signed

KINDS = {
    Question.COMPARE_TRICKS: "Tricks",
    Question.COMPARE_ROLLS: "2d6 rolls",
    Question.COMPARE_CHECKS: "Checks",
}
POINTS_SHOWN = 10


def compare_tricks(inputs: Inputs) -> h.Node:
    """Compare two Trick attempts, each with its own Trick Die, DC and pool."""

    def controls(side: SetUp) -> h.Node:
        return [
            _stepper(inputs, side, "Trick Die", side.sides, f"d{inputs[side.sides]}"),
            _stepper(inputs, side, "DC", side.dc),
            _stepper(inputs, side, "Pool", side.pool),
        ]

    attempts = [(inputs[it.dc], inputs[it.pool], inputs[it.sides]) for it in SET_UPS]
    chances = [tricks.success(*each) for each in attempts]
    upgrades = [tricks.expected_upgrades(*each) for each in attempts]
    summary = [
        _difference_row("Success", chances, _fine_percent),
        _difference_row("Upgrades", upgrades, _two_decimals),
    ]
    measures, axes = ((0, "Success"), (1, "Expected upgrades")), ((0, "By DC"), (1, "By pool"))
    most = Fraction(max(1, _most_dice_drawn(inputs) - 1)) if inputs[EXPECTED] else None
    return [
        columns(
            _set_ups(inputs, controls),
            [_difference_table("As set up", "Measure", summary), _nearest_dcs(inputs)],
        ),
        columns(
            segmented("Measure", measures, inputs[EXPECTED], sets_input(EXPECTED)),
            segmented("Across", axes, inputs[BY_POOL], sets_input(BY_POOL)),
        ),
        _chart_and_table(_trick_figure(inputs), most),
    ]


def compare_rolls(inputs: Inputs) -> h.Node:
    """Compare two rolls of Tankards and Broadswords, against each Break Point."""

    def controls(side: SetUp) -> h.Node:
        return [
            _stepper(inputs, side, "Value", side.bonus, signed(inputs[side.bonus])),
            input_toggle(inputs, "Weighted", side.weighted),
            input_toggle(inputs, "Open-ended", side.open_ended),
            input_toggle(inputs, "Snake-eyes", side.snake_eyes),
        ]

    def chance(side: SetUp, target: int) -> Fraction:
        open_ended, snake_eyes = bool(inputs[side.open_ended]), bool(inputs[side.snake_eyes])
        settings = Settings(open_ended=open_ended, snake_eyes=snake_eyes)
        weighted = bool(inputs[side.weighted])
        return odds.break_point(inputs[side.bonus], target, weighted, settings=settings)

    ends = [inputs[it.bonus] + (16 if inputs[it.open_ended] else 13) for it in SET_UPS]
    targets = range(min(inputs[it.bonus] for it in SET_UPS) + 2, max(ends) + 1)
    figure = _figure("Chance of success", "Break Point", targets, chance, ("A", "B"))
    return [_set_ups(inputs, controls), _chart_and_table(figure)]


def compare_checks(inputs: Inputs) -> h.Node:
    """Compare two checks of d20 Rethought, against each number to meet."""

    def controls(side: SetUp) -> h.Node:
        return [
            _stepper(inputs, side, "Check die", side.sides, f"d{inputs[side.sides]}"),
            _stepper(inputs, side, "Modifier", side.bonus, signed(inputs[side.bonus])),
        ]

    def chance(side: SetUp, target: int) -> Fraction:
        return checks.against(inputs[side.bonus], target, Settings(check_die=inputs[side.sides]))

    highest = max(inputs[it.bonus] + inputs[it.sides] for it in SET_UPS)
    targets = range(min(inputs[it.bonus] for it in SET_UPS) + 1, highest + 2)
    names = [f"{it.name}: d{inputs[it.sides]}{signed(inputs[it.bonus])}" for it in SET_UPS]
    figure = _figure("Chance of success", "Number to meet", targets, chance, names)
    return [_set_ups(inputs, controls), _chart_and_table(figure)]


def _set_ups(inputs: Inputs, controls: Callable[[SetUp], h.Node]) -> h.Node:
    """Draw the choice of what to compare, and a column of controls for each set-up."""
    sides = [
        h.div(class_="stack set-up", role="group", aria_label=f"Set-up {side.name}")[
            h.h2[side.name], controls(side)
        ]
        for side in SET_UPS
    ]
    kinds = segmented("Dice", KINDS.items(), inputs.question, lambda each: call(open_tab, each))
    return [kinds, h.div(class_="set-ups")[sides]]


def _stepper(inputs: Inputs, side: SetUp, label: str, which: Input, text: str = "") -> h.Node:
    return stepper(
        f"{label} of {side.name}",
        inputs[which],
        sets_input(which),
        which.least,
        which.most,
        text=text or None,
        caption=label,
    )


def _nearest_dcs(inputs: Inputs) -> h.Node:
    """Suggest, for each set-up's DC, the nearest one on the other's die."""
    if inputs[A.sides] == inputs[B.sides]:
        return None

    def suggestion(given: SetUp, other: SetUp) -> h.Node:
        dc, sides, other_sides = inputs[given.dc], inputs[given.sides], inputs[other.sides]
        nearest = tricks.nearest_dc(dc, sides, other_sides)
        can_take = nearest != inputs[other.dc] and nearest <= other.dc.most
        take = button(
            f"Use in {other.name}",
            sets_input(other.dc)(nearest),
            disabled_reason=None if can_take else _why_not_take(other, nearest),
        )
        words = [
            f"Nearest to DC {dc} on a d{sides}: ",
            h.strong[f"DC {nearest} on a d{other_sides}"],
        ]
        return h.div(class_="row")[h.span(class_="words")[words], take]

    return h.div(class_="answer nearest")[
        suggestion(A, B),
        suggestion(B, A),
        h.small["Nearest means that one die has the closest chance to meet it. A tie goes lower."],
    ]


def _why_not_take(side: SetUp, dc: int) -> str:
    if dc > side.dc.most:
        return f"A DC can be at most {side.dc.most}."
    return f"{side.name} has DC {dc} already."


def _trick_figure(inputs: Inputs) -> ChartData:
    """Work out both set-ups for a run of DCs or of pools, which takes in A's."""
    measure = tricks.expected_upgrades if inputs[EXPECTED] else tricks.success
    title = "Expected upgrades" if inputs[EXPECTED] else "Chance of success"

    def at_pool(side: SetUp, pool: int) -> Fraction:
        return measure(inputs[side.dc], pool, inputs[side.sides])

    def at_dc(side: SetUp, dc: int) -> Fraction:
        return measure(dc, inputs[side.pool], inputs[side.sides])

    if inputs[BY_POOL]:
        names = [f"{it.name}: d{inputs[it.sides]}, DC {inputs[it.dc]}" for it in SET_UPS]
        figure = _figure(title, "Dice", _around(inputs[A.pool]), at_pool, names)
    else:
        pools = (counted(inputs[it.pool], "die", "dice") for it in SET_UPS)
        names = [f"{it.name}: d{inputs[it.sides]}, {next(pools)}" for it in SET_UPS]
        figure = _figure(title, "DC", _around(inputs[A.dc]), at_dc, names)
    return replace(figure, text=_two_decimals) if inputs[EXPECTED] else figure


def _most_dice_drawn(inputs: Inputs) -> int:
    return _around(inputs[A.pool])[-1] if inputs[BY_POOL] else max(inputs[A.pool], inputs[B.pool])


def _around(number: int) -> range:
    """Return the numbers to draw: from 1, unless that would leave this one out."""
    first = 1 if number <= POINTS_SHOWN else number - POINTS_SHOWN // 2
    return range(first, first + POINTS_SHOWN)


def _figure(
    title: str,
    x_name: str,
    xs: range,
    value: Callable[[SetUp, int], Fraction],
    names: Sequence[str],
) -> ChartData:
    rows = [[value(side, x) for side in SET_UPS] for x in xs]
    return ChartData(title, x_name, [str(x) for x in xs], names, rows, _fine_percent)


def _chart_and_table(figure: ChartData, most: Fraction | None = None) -> h.Node:
    rows = [
        _difference_row(x, values, figure.text)
        for x, values in zip(figure.xs, figure.rows, strict=True)
    ]
    table = _difference_table(f"{figure.title}, in figures", figure.x_name, rows)
    return columns(charts.lines(figure, most=most, with_gaps=True), table)


def _difference_table(title: str, x_name: str, rows: Iterable[h.Node]) -> h.Node:
    head = h.tr[[h.th(scope="col")[name] for name in (x_name, "A", "B", "B against A")]]
    return charts.framed_table(title, head, rows)


def _difference_row(
    name: str, values: Sequence[Fraction], text: Callable[[Fraction], str]
) -> h.Node:
    """Draw both values and their difference, which has an arrow and a sign as well as a colour."""
    a, b = values
    if a == b:
        difference = h.td(class_="difference")["same"]
    else:
        css_class, arrow, sign = ("higher", "▲", "+") if b > a else ("lower", "▼", "−")
        size = text(abs(b - a)).replace("%", " points")
        difference = h.td(class_=f"difference {css_class}")[
            h.span(aria_hidden="true")[arrow], f" {sign}{size}"
        ]
    return h.tr[h.th(scope="row")[name], h.td[text(a)], h.td[text(b)], difference]


def _fine_percent(chance: Fraction) -> str:
    """Write a chance to a tenth of a percent. Only what is certain shows as 100% or 0%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if chance in (0, 1):
        return f"{tenths // 10}%"
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths / 10:.1f}%")


def _two_decimals(value: Fraction) -> str:
    return "<0.01" if 0 < value < Fraction(1, 200) else f"{float(value):.2f}"

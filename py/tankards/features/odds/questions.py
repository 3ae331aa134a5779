"""The lab's questions about one set-up, each with the controls for its inputs."""

from collections.abc import Callable
from fractions import Fraction

import htpy as h

from tankards.app.taps import Tap, call
from tankards.features.odds import charts
from tankards.features.odds.charts import ChartData
from tankards.features.odds.lab import (
    AS_TABLE,
    BONUS,
    EXPECTED,
    FIRST_DC,
    OPEN_ENDED,
    PERCENT,
    POOL,
    SIDES,
    SNAKE_EYES,
    Input,
    Inputs,
    set_input,
)
from tankards.mechanics import odds
from tankards.mechanics.odds import tricks
from tankards.ui.widgets.buttons import segmented, toggle
from tankards.ui.widgets.layout import chips, hint, row
from tankards.ui.widgets.steppers import stepper
from tankards.ui.wording.words import counted, percent, signed

POOLS = range(1, 11)
DCS_SHOWN = 12


def break_points(inputs: Inputs) -> h.Node:
    """Show a Standard and a Weighted Roll's chance against each Break Point."""
    bonus, settings = inputs[BONUS], inputs.settings
    targets = range(bonus + 2, bonus + (17 if settings.open_ended else 14))
    figure = ChartData(
        f"Chance of success at {signed(bonus)}",
        "Break Point",
        [str(each) for each in targets],
        ("Standard", "Weighted"),
        [
            [odds.break_point(bonus, each, w, settings=settings) for w in (False, True)]
            for each in targets
        ],
    )
    return [
        _input_stepper(inputs, "Value and modifiers", BONUS, signed(bonus)),
        _house_rules(inputs),
        charts.table(figure) if inputs[AS_TABLE] else charts.lines(figure),
    ]


def opposed(inputs: Inputs) -> h.Node:
    """Show the chance to win an opposed roll, by the difference in value."""
    leads, settings = range(-6, 7), inputs.settings
    weights = ((False, False), (True, False), (False, True), (True, True))
    figure = ChartData(
        "Chance that the rolling side wins",
        "Difference in value",
        [signed(lead) if lead else "0" for lead in leads],
        ("Neither weighted", "Roller weighted", "Resister weighted", "Both weighted"),
        [[odds.opposed(lead, 0, *each, settings=settings) for each in weights] for lead in leads],
    )
    return [
        _house_rules(inputs),
        charts.table(figure) if inputs[AS_TABLE] else charts.lines(figure),
        hint("The difference is the roller's value less the resister's. The roller wins ties."),
    ]


def trick_dcs(inputs: Inputs) -> h.Node:
    """Show a Trick's chance, or its expected upgrades, for each DC and pool."""
    sides, expected = inputs[SIDES], bool(inputs[EXPECTED])
    dcs = range(inputs[FIRST_DC], inputs[FIRST_DC] + DCS_SHOWN)
    measure = tricks.expected_upgrades if expected else tricks.success
    figure = ChartData(
        f"{'Expected upgrades' if expected else 'Chance of success, in percent,'} on a d{sides}",
        "DC",
        [str(dc) for dc in dcs],
        [str(pool) for pool in POOLS],
        [[measure(dc, pool, sides) for pool in POOLS] for dc in dcs],
        charts.one_decimal if expected else _bare_percent,
    )
    darkest = Fraction(POOLS[-1] - 1 if expected else 1)
    shown = ((0, "Success"), (1, "Expected upgrades"))
    return [
        segmented("Measure", shown, inputs[EXPECTED], sets_input(EXPECTED)),
        charts.table(figure)
        if inputs[AS_TABLE]
        else charts.heat_map(figure, "Dice in the pool", darkest),
        hint("Columns are the dice in the pool.", expected and " A failure counts as no upgrades."),
        _input_stepper(inputs, "Trick Die", SIDES, f"d{sides}"),
        _input_stepper(inputs, "First DC", FIRST_DC),
    ]


def find_dc(inputs: Inputs) -> h.Node:
    """Show the DC at which a pool succeeds about as often as wanted."""
    pool, sides, wanted = inputs[POOL], inputs[SIDES], inputs[PERCENT]
    best = tricks.dc_for(Fraction(wanted, 100), pool, sides)
    dcs = range(max(1, best - 5), max(1, best - 5) + 11)
    chances = [[tricks.success(dc, pool, sides)] for dc in dcs]
    dice = counted(pool, "die", "dice")
    figure = ChartData(
        f"Chance of success with {dice}", "DC", [str(dc) for dc in dcs], ("Success",), chances
    )
    chance = stepper(
        "Chance",
        wanted,
        sets_input(PERCENT),
        PERCENT.least,
        PERCENT.most,
        text=f"{wanted}%",
        step=5,
    )
    return [
        _input_stepper(inputs, "Pool", POOL),
        row("Should succeed about", chance),
        _input_stepper(inputs, "Trick Die", SIDES, f"d{sides}"),
        h.p(class_="answer", role="status")[
            h.b[f"DC {best}"],
            f" lets {dice} succeed {percent(tricks.success(best, pool, sides))} of the time.",
        ],
        charts.table(figure) if inputs[AS_TABLE] else charts.lines(figure, dcs.index(best)),
    ]


def _house_rules(inputs: Inputs) -> h.Node:
    return chips(
        input_toggle(inputs, "Open-ended", OPEN_ENDED),
        input_toggle(inputs, "Snake-eyes", SNAKE_EYES),
    )


def _bare_percent(chance: Fraction) -> str:
    return percent(chance).removesuffix("%")


def sets_input(which: Input) -> Callable[[int], Tap]:
    """Return the function that makes a control's tap from the input's new value."""
    return lambda new: call(set_input, which, int(new))


def _input_stepper(inputs: Inputs, label: str, which: Input, text: str | None = None) -> h.Node:
    control = stepper(label, inputs[which], sets_input(which), which.least, which.most, text=text)
    return row(label, control)


def input_toggle(inputs: Inputs, label: str, which: Input) -> h.Node:
    return toggle(label, bool(inputs[which]), sets_input(which))

"""The odds lab's inputs. The address holds them all, so that a link shows the same at any table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import assert_never

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.route import Route
from tankards.mechanics.settings import POOL_CAP_RANGE, SIDES_RANGE, Settings
from tankards.model.content.games import Game

_VIEW = "view"  # the question's key in the address


class Question(Enum):
    """One tab of the lab, by its name in the address."""

    BREAK_POINT = "roll"
    OPPOSED = "opposed"
    TRICK_DC = "trick"
    FIND_DC = "find"
    COMPARE_TRICKS = "compare"
    COMPARE_ROLLS = "compare-rolls"
    COMPARE_CHECKS = "compare-checks"
    FEATS = "feats"


@dataclass(frozen=True)
class Input:
    """One whole number that the lab takes, under `key` in the address. A switch is 0 or 1."""

    key: str
    least: int = 0
    most: int = 1


AS_TABLE = Input("table")
OPEN_ENDED = Input("open_ended")
SNAKE_EYES = Input("snake_eyes")
EXPECTED = Input("expected")
BONUS = Input("bonus", -20, 20)
SIDES = Input("sides", *SIDES_RANGE)
FIRST_DC = Input("first_dc", 1, 88)
POOL = Input("pool", *POOL_CAP_RANGE)
PERCENT = Input("percent", 1, 100)
BY_POOL = Input("by_pool")


class SetUp:
    """The inputs of one side of a comparison. Their keys begin with its name, as in `a_dc`."""

    def __init__(self, name: str) -> None:
        def own(which: Input) -> Input:
            return replace(which, key=f"{name.lower()}_{which.key}")

        self.name = name
        self.sides, self.dc, self.pool = own(SIDES), own(Input("dc", 1, 99)), own(POOL)
        self.bonus, self.weighted = own(BONUS), own(Input("weighted"))
        self.open_ended, self.snake_eyes = own(OPEN_ENDED), own(SNAKE_EYES)


A, B = SET_UPS = SetUp("A"), SetUp("B")


@dataclass(frozen=True)
class Inputs:
    """The value of each input of one question, and what was wrong with any in the address."""

    question: Question
    values: Mapping[Input, int]
    problems: tuple[str, ...] = ()

    def __getitem__(self, which: Input) -> int:
        return self.values[which]

    @property
    def settings(self) -> Settings:
        return Settings(open_ended=bool(self[OPEN_ENDED]), snake_eyes=bool(self[SNAKE_EYES]))

    @property
    def route(self) -> Route:
        written = ((each.key, str(value)) for each, value in self.values.items())
        return Route(("odds",), ((_VIEW, self.question.value), *written))


def read_inputs(app: App, route: Route) -> Inputs:
    """Read the inputs from an address. One that is missing or wrong has its default."""
    given, problems = dict(route.query), []
    try:
        question = Question(given.get(_VIEW, _first_question(app).value))
    except ValueError:
        question = _first_question(app)
        problems.append("The link asks for a view that the lab does not have.")
    values = _defaults(app, question)
    for which in [each for each in values if each.key in given]:
        allowed = {str(number): number for number in range(which.least, which.most + 1)}
        if (number := allowed.get(given[which.key].strip().removeprefix("+"))) is not None:
            values[which] = number
        else:
            problems.append(
                f"The link's “{which.key}” must be a whole number from {which.least} to "
                f"{which.most}, so {values[which]} is shown."
            )
    return Inputs(question, values, tuple(problems))


def enter(app: App, route: Route) -> None:
    """Open the lab at an address, and add to the address any inputs that it lacks.

    An address that names only a tab restores that tab's inputs. A bare one restores the last tab.
    """
    as_left = (each for each in app.view.lab_tabs if route.query in ((), each.query[:1]))
    route = next(as_left, route)
    inputs = read_inputs(app, route)
    _show(app, inputs)
    if inputs.problems:  # a wrong value stays in the address, so that the screen can name it
        app.go(Route(route.path, tuple(dict((*inputs.route.query, *route.query)).items())))


def open_tab(app: App, question: Question) -> None:
    enter(app, Inputs(question, {}).route)


def set_input(app: App, which: Input, value: int) -> None:
    inputs = read_inputs(app, app.view.route)
    _show(app, Inputs(inputs.question, {**inputs.values, which: value}))


def _show(app: App, inputs: Inputs) -> None:
    """Go to these inputs' address, and remember those that differ from the defaults."""
    app.go(inputs.route)
    defaults = _defaults(app, inputs.question)
    changed = {each: value for each, value in inputs.values.items() if value != defaults.get(each)}
    tab = Inputs(inputs.question, changed).route
    others = (each for each in app.view.lab_tabs if each.query[0] != tab.query[0])
    app.view.lab_tabs = (tab, *others)


def _first_question(app: App) -> Question:
    """Return the tab on which the lab opens, for the game that is being played."""
    chosen = app.chosen_campaign
    match game := chosen.game if chosen else Game.TANKARDS:
        case Game.TANKARDS:
            return Question.BREAK_POINT
        case Game.AVATAR:
            return Question.TRICK_DC
        case _:
            assert_never(game)


def _defaults(app: App, question: Question) -> dict[Input, int]:
    """Return a question's starting values, from the campaign last used for its game."""
    tankards = campaigns.active(app, Game.TANKARDS).settings
    sides = campaigns.active_with_tricks(app).settings.trick_die
    house_rules = {OPEN_ENDED: int(tankards.open_ended), SNAKE_EYES: int(tankards.snake_eyes)}
    match question:
        case Question.BREAK_POINT:
            return {AS_TABLE: 0, BONUS: 0, **house_rules}
        case Question.OPPOSED:
            return {AS_TABLE: 0, **house_rules}
        case Question.TRICK_DC:
            return {AS_TABLE: 0, SIDES: sides, FIRST_DC: 1, EXPECTED: 0}
        case Question.FIND_DC:
            return {AS_TABLE: 0, POOL: 4, PERCENT: 75, SIDES: sides}
        case Question.COMPARE_TRICKS:
            other = 6 if sides == 10 else 10
            a, b = {A.sides: sides, A.dc: 4, A.pool: 4}, {B.sides: other, B.dc: 4, B.pool: 4}
            return {**a, **b, EXPECTED: 0, BY_POOL: 0}
        case Question.COMPARE_ROLLS:
            return {
                which: int(value)
                for side in SET_UPS
                for which, value in (
                    (side.bonus, 0),
                    (side.weighted, side is B),
                    (side.open_ended, tankards.open_ended),
                    (side.snake_eyes, tankards.snake_eyes),
                )
            }
        case Question.COMPARE_CHECKS:
            die = campaigns.active(app, Game.AVATAR).settings.check_die
            return {A.sides: die, A.bonus: 0, B.sides: 10 if die == 20 else 20, B.bonus: 0}
        case Question.FEATS:
            return {}
        case _:
            assert_never(question)

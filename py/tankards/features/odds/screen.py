"""`#/odds`: exact odds for GMs and designers."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.controls import ask_platform
from tankards.app.platform_requests import Copy
from tankards.app.taps import call
from tankards.features.odds import comparing, lab, questions
from tankards.features.odds.feats import feats_tab
from tankards.features.odds.lab import AS_TABLE, Inputs, Question
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import icon_button, segmented
from tankards.ui.widgets.layout import card, heading, warning

_TABS = {
    Question.BREAK_POINT: "Break Point",
    Question.OPPOSED: "Opposed",
    Question.TRICK_DC: "Trick DC",
    Question.FIND_DC: "Find a DC",
    Question.COMPARE_TRICKS: "Compare",
    Question.FEATS: "Feats",
}


def screen(app: App) -> Screen:
    inputs = lab.read_inputs(app, app.view.route)
    share = icon_button(
        "link",
        "Copy a link to this view",
        call(ask_platform, Copy(f"{app.address}{inputs.route}")),
    )
    body = [
        heading("Odds lab", "Exact, by counting: nothing is simulated.", share),
        _tabs(app, inputs.question),
        *map(warning, inputs.problems),
        card(
            None,
            _answer(app, inputs),
            AS_TABLE in inputs.values and _chart_or_table(inputs),
            css_class="lab",
        ),
    ]
    return Screen("Odds lab", body)


def _tabs(app: App, question: Question) -> h.Node:
    """Draw the tabs. The comparisons share one, and a campaign without feats has none for them."""
    tabs, chosen = dict(_TABS), app.chosen_campaign
    if chosen and not chosen.has_tricks and question is not Question.FEATS:
        del tabs[Question.FEATS]
    current = Question.COMPARE_TRICKS if question in comparing.KINDS else question
    return h.div(class_="lab-tabs")[
        segmented("Question", tabs.items(), current, lambda each: call(lab.open_tab, each))
    ]


def _answer(app: App, inputs: Inputs) -> h.Node:
    match inputs.question:
        case Question.BREAK_POINT:
            return questions.break_points(inputs)
        case Question.OPPOSED:
            return questions.opposed(inputs)
        case Question.TRICK_DC:
            return questions.trick_dcs(inputs)
        case Question.FIND_DC:
            return questions.find_dc(inputs)
        case Question.COMPARE_TRICKS:
            return comparing.compare_tricks(inputs)
        case Question.COMPARE_ROLLS:
            return comparing.compare_rolls(inputs)
        case Question.COMPARE_CHECKS:
            return comparing.compare_checks(inputs)
        case Question.FEATS:
            return feats_tab(app)
        case _:
            assert_never(inputs.question)


def _chart_or_table(inputs: Inputs) -> h.Node:
    shown_as = ((0, "Chart"), (1, "Table"))
    return segmented("Show as", shown_as, inputs[AS_TABLE], questions.sets_input(AS_TABLE))

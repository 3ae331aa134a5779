"""`#/odds`: exact odds for GMs and designers."""

from tankards.app.app import App
from tankards.app.handlers.controls import ask_platform
from tankards.app.platform_requests import Copy
from tankards.app.taps import call
from tankards.features.odds import lab, questions
from tankards.features.odds.lab import AS_TABLE, Question
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import icon_button, segmented
from tankards.ui.widgets.layout import card, heading, warning

_TABS = {
    Question.BREAK_POINT: ("Break Point", questions.break_points),
    Question.OPPOSED: ("Opposed", questions.opposed),
    Question.TRICK_DC: ("Trick DC", questions.trick_dcs),
    Question.FIND_DC: ("Find a DC", questions.find_dc),
}


def screen(app: App) -> Screen:
    inputs = lab.read_inputs(app, app.view.route)
    tabs = [(each, name) for each, (name, _) in _TABS.items()]
    _, answer = _TABS[inputs.question]
    share = icon_button(
        "link",
        "Copy a link to this view",
        call(ask_platform, Copy(f"{app.address}{inputs.route}")),
    )
    shown_as = ((0, "Chart"), (1, "Table"))
    body = [
        heading("Odds lab", "Exact, by counting: nothing is simulated.", share),
        segmented("Question", tabs, inputs.question, lambda each: call(lab.open_tab, each)),
        *map(warning, inputs.problems),
        card(
            None,
            answer(inputs),
            segmented("Show as", shown_as, inputs[AS_TABLE], questions.sets_input(AS_TABLE)),
        ),
    ]
    return Screen("Odds lab", body)

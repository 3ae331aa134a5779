"""The GM's view of the open call: its answers, and the ways to get those that are missing."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, scenes
from tankards.app.handlers.controls import close_dialog, toggle_fold
from tankards.app.route import HOME
from tankards.app.taps import Tap, call, with_input
from tankards.features.asking import calls
from tankards.model.asking.call import RollCall
from tankards.model.asking.request_text import consequence_text
from tankards.model.content.campaign import Campaign
from tankards.ui.answers import answer_rows, call_title
from tankards.ui.screen import Dialog
from tankards.ui.widgets import layout
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, hint, pair
from tankards.ui.widgets.number_pad import ask_number


def shown_call(app: App, campaign_id: str) -> RollCall | None:
    """Return the call that is open, or that has ended and has not been put away."""
    called = scenes.of(app, campaign_id).call
    is_shown = called and (not called.is_over or called.id in app.view.folds)
    return called if is_shown else None


def card(app: App, campaign: Campaign) -> h.Node:
    """Draw the open call and its answers, if there is one."""
    called = shown_call(app, campaign.id)
    if called is None:
        return None
    drawn = layout.card(call_title(called, campaign), _body(app, campaign, called))
    return h.div(id=card_to_follow(app, campaign.id), class_="open-call")[drawn]


def show(app: App, campaign_id: str) -> None:
    """Close any dialog, and open the answers in one if the screen has no card for them."""
    is_needed = shown_call(app, campaign_id) and app.view.route.path not in HOME
    app.view.dialog = call(_dialog, campaign_id) if is_needed else None


def card_to_follow(app: App, campaign_id: str) -> str:
    """Return the id of the card's element, which a screen brings into view as a call is made."""
    called = shown_call(app, campaign_id)
    return f"call-{called.id}" if called else ""


def _dialog(app: App, campaign_id: str) -> Dialog:
    campaign, called = campaigns.required(app, campaign_id), shown_call(app, campaign_id)
    if called is None:
        return Dialog("The roll is over", button("Done", call(close_dialog), "main"))
    return Dialog(call_title(called, campaign), _body(app, campaign, called))


def _body(app: App, campaign: Campaign, called: RollCall) -> h.Node:
    def waiting(character_id: str) -> h.Node:
        name, who = called.names.get(character_id, "someone"), (character_id,)
        total = ask_number(f"{name}'s total", with_input(_take_total, campaign.id, called.id, who))
        roll = _then_show(campaign.id, call(calls.answer_here, campaign.id, called.id, who))
        return h.span(class_="cluster")[
            _is_asked_by_phone(app, called, character_id) and chip("Waiting", css_class="faint"),
            button("Total", total, label=f"Total of {name}"),
            button(icon("dices"), roll, label=f"Roll for {name}"),
        ]

    is_shared = app.store.preferences.shared_screen
    seen = called.without_secret_answers() if is_shared else called
    return [
        not is_shared
        and called.opponent
        and hint(f"Against {called.opponent} {called.secret_number}, which stays secret."),
        answer_rows(seen, waiting),
        not is_shared and _what_follows(campaign, called),
        _buttons(app, campaign.id, called),
    ]


def _is_asked_by_phone(app: App, called: RollCall, character_id: str) -> bool:
    return app.live.is_seated(character_id) and not called.is_secret


def _what_follows(campaign: Campaign, called: RollCall) -> h.Node:
    follows = consequence_text(called.consequence, campaign)
    who = "succeeds" if called.consequence.on_success else "fails"
    when = " It lands once everyone has rolled." * bool(called.waiting)
    damage = called.damage if called.is_over else None
    rolled = f" The damage came to {damage.total}." if damage and damage.thrown else ""
    return follows and hint(f"Whoever {who}: {follows}.{when}{rolled}")


def _buttons(app: App, campaign_id: str, called: RollCall) -> h.Node:
    def acting(text: str, tap: Tap, css_class: str = "") -> h.Node:
        return button(text, _then_show(campaign_id, tap), css_class)

    if called.is_over:
        return acting("Done with this roll", call(toggle_fold, called.id))
    finish = call(calls.finish, campaign_id, called.id)
    cancel = acting("Cancel the roll", call(calls.cancel, campaign_id, called.id))
    if not called.waiting:  # what followed was undone
        return pair(acting("Apply what follows", finish), cancel)
    here = tuple(each for each in called.waiting if not _is_asked_by_phone(app, called, each))
    rest = (
        "Roll for the rest" if len(here) == len(called.waiting) else "Roll for those with no phone"
    )
    return [
        bool(here) and acting(rest, call(calls.answer_here, campaign_id, called.id, here), "main"),
        pair(bool(called.answers) and acting("Go on without them", finish), cancel),
    ]


def _then_show(campaign_id: str, tap: Tap) -> Tap:
    return call(_run_and_show, campaign_id, tap)


def _run_and_show(app: App, campaign_id: str, tap: Tap) -> None:
    tap(app)
    show(app, campaign_id)


def _take_total(app: App, campaign_id: str, call_id: str, who: tuple[str, ...], total: int) -> None:
    calls.answer_here(app, campaign_id, call_id, who, total)
    show(app, campaign_id)

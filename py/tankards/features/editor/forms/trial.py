"""A trial of a Trick in the editor: its roll and its upgrades. Nothing is saved or logged."""

from dataclasses import dataclass
from typing import assert_never

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.taps import Tap, call
from tankards.mechanics import spending as spend
from tankards.mechanics.spending import Spending
from tankards.mechanics.trick_dice import Attempt, attempt_trick
from tankards.mechanics.tricks import Trick
from tankards.model import steps
from tankards.model.authoring import paths
from tankards.model.steps import Step

TrialStep = steps.Buy | steps.TakeBack | steps.ChooseForm | steps.Confirm


@dataclass(frozen=True)
class TrialPool:
    """The number of dice that the Trick is tried with."""

    size: int = 4


@dataclass(frozen=True)
class Trial:
    """The attempt being tried. One that failed is kept too, to show its dice."""

    spending: Spending | None = None


def roll(app: App, campaign_id: str, trick_id: str) -> None:
    """Roll the attempt. If it lands, the dialog closes to show the spender."""
    trick, sides = _trick_and_die(app, campaign_id, trick_id)
    attempt = attempt_trick(app.recorder.dice(""), trick.dc, app.draft(TrialPool).size, sides)
    app.set_draft(Trial(Spending(trick, attempt)))
    if attempt.success:
        app.view.dialog = None


def skip_roll(app: App, campaign_id: str, trick_id: str) -> None:
    """Start as if the first die had just met the DC, which leaves the most to spend."""
    trick, sides = _trick_and_die(app, campaign_id, trick_id)
    explosions, last = divmod(trick.dc - 1, sides - 1)
    faces = (*[sides] * explosions, last + 1)
    attempt = Attempt(dc=trick.dc, pool=app.draft(TrialPool).size, sides=sides, dice=(faces,))
    app.set_draft(Trial(Spending(trick, attempt)))


def _take(app: App, step: TrialStep) -> None:
    """Take a step in the spender. Confirming ends the trial."""
    spending = app.draft(Trial).spending
    if spending is None:
        return
    match step:
        case steps.Buy(upgrade):
            app.set_draft(Trial(spend.buy(spending, upgrade)))
        case steps.TakeBack(upgrade):
            app.set_draft(Trial(spend.take_back(spending, upgrade)))
        case steps.ChooseForm(form):
            app.set_draft(Trial(spend.choose_form(spending, form)))
        case steps.Confirm():
            app.clear_draft(Trial)
        case _:
            assert_never(step)


def _trick_and_die(app: App, campaign_id: str, trick_id: str) -> tuple[Trick, int]:
    campaign = campaigns.required(app, campaign_id)
    trick = paths.read(campaign, paths.TRICKS.item(trick_id))
    return blank_sheet(campaign).as_played(trick), campaign.settings.trick_die


class TrialHandle:
    """Sends the spender's steps to the trial, in place of a character."""

    def take(self, *steps: Step) -> Tap:
        return call(_take_each, *steps)


def _take_each(app: App, *steps: Step) -> None:
    for step in steps:
        assert isinstance(step, TrialStep), "the spender takes no other step"
        _take(app, step)

"""The steps of making a character or taking a level, and the screen that frames each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import making
from tankards.app.handlers.profiles import InDraft, OnCharacter
from tankards.app.route import Route, to
from tankards.app.taps import Tap, call
from tankards.features.characters.editing.binding import SheetBinding
from tankards.features.characters.editing.budget_remarks import remarks, summary
from tankards.features.making import steps
from tankards.model.character.tallies import TO_SPEND, Counted
from tankards.model.content.budget import Budget
from tankards.model.content.sheet import Sheet
from tankards.model.making.chooser import Chooser
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, segmented
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading, pair, stack


@dataclass(frozen=True)
class MakingStep:
    """One screen of making a character. `id` is the last part of its address."""

    id: str
    title: str
    view: Callable[[App, SheetBinding, Sheet, Budget], h.Node]
    spends: tuple[Counted, ...]
    choosing: making.Choosing
    lacking: Callable[[Sheet], str] = lambda _: ""  # a choice that is open, and costs nothing


def _no_archetype(sheet: Sheet) -> str:
    return "No archetype yet" * (sheet.campaign.game.has.archetypes and not sheet.profile.archetype)


def _no_weapon(sheet: Sheet) -> str:
    return "No weapon yet" * (not sheet.profile.attacks)


WHO = MakingStep("", "Who", steps.who, (Counted.ADVANTAGES,), Chooser.who, _no_archetype)
SKILLS = MakingStep("skills", "Skills", steps.skills, (Counted.RANKS,), Chooser.ranks)
FEATS = MakingStep("feats", "Feats", steps.feats, (Counted.FEATS,), Chooser.feats)
FOCUSES = MakingStep(
    "focuses", "Focuses", steps.focuses, (Counted.FOCUSES, Counted.ABILITIES), Chooser.focuses
)
WEAPONS = MakingStep("weapons", "Weapons", steps.equipment, TO_SPEND, Chooser.gear, _no_weapon)


@dataclass(frozen=True)
class Wizard:
    """A series of steps that fill in the profile at `location`, at addresses under `start`."""

    title: str
    location: InDraft | OnCharacter
    start: Route
    steps: Sequence[MakingStep]
    finish: Tap

    def go_to(self, step: MakingStep) -> Tap:
        first = step is self.steps[0]
        return call(making.go_to, self.start if first else to(*self.start.path, step.id))


def step_screen(app: App, wizard: Wizard, sheet: Sheet, budget: Budget, footer: h.Node) -> Screen:
    """Draw the step that the address names, or else the first."""
    binding, asked = SheetBinding(wizard.location), app.view.route.part(len(wizard.start.path))
    here = next((n for n, each in enumerate(wizard.steps) if each.id == asked), 0)
    step, is_last = wizard.steps[here], here == len(wizard.steps) - 1
    choose = call(making.choose, wizard.location, step.choosing)
    body = [
        heading(wizard.title, f"Step {here + 1} of {len(wizard.steps)} · {sheet.campaign.name}"),
        segmented("Steps", [(each, each.title) for each in wizard.steps], step, wizard.go_to),
        h.div(class_="cluster fill")[
            steps.figures(sheet), button([icon("dices"), "Choose for me"], choose, "fixed")
        ],
        step.view(app, binding, sheet, budget),
        is_last and card("The budget", remarks(binding, sheet)),
        footer,
    ]
    back = here > 0 and button([icon("chevron-left"), "Back"], wizard.go_to(wizard.steps[here - 1]))
    onward = (
        button([icon("check"), "Done"], wizard.finish, "main")
        if is_last
        else button(["Next", icon("chevron-right")], wizard.go_to(wizard.steps[here + 1]), "main")
    )
    left = summary(binding, sheet, TO_SPEND if is_last else step.spends, step.lacking(sheet))
    bar = stack(left, pair(back, onward))
    return Screen(f"{wizard.title}: {step.title}", body, bar, stage=step.title)

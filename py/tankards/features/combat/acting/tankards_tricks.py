"""S7 in the tracker: the Standard Rolls that follow a Trick, to hit and as follow-up checks."""

from dataclasses import dataclass, replace
from itertools import takewhile

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.features.combat.acting.tankards_rolls import break_point_row, roll_options
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.mechanics.errors import refuse
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.moves import Move
from tankards.mechanics.turns import why_not_follow_up
from tankards.model import steps
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant
from tankards.model.turn import standard_rolls, trick_rolls
from tankards.ui.screen import Dialog
from tankards.ui.turn.called_totals import total_pad
from tankards.ui.turn.prompts import follow_up_buttons, modifier_row
from tankards.ui.turn.status_chips import bonus_text
from tankards.ui.widgets.buttons import choice, opens, toggle
from tankards.ui.widgets.layout import card, chips, fold, hint
from tankards.ui.widgets.odds import opposed_odds, pair_odds
from tankards.ui.widgets.steppers import sets


@dataclass(frozen=True)
class _Form:
    """The options for a check and for the Defense rolls against it, and the id of their move."""

    move: str = ""
    standard: steps.StandardRoll = steps.PLAIN_ROLL
    defense: steps.Options = steps.PLAIN

    def put(self, options: steps.Options) -> Tap:
        """Make the tap that gives the check these options."""
        return sets(replace(self, standard=replace(self.standard, options=options)))


def to_hit(app: App, fight: Fight, actor: Combatant, move: Move) -> h.Node:
    """Draw the check of an attacking Trick, with its chance against each target's Defense."""
    draft, sheet = app.draft(_Form), fight.sheet(actor)
    draft = draft if draft.move == move.id else _Form(move.id)
    targets = [fight.encounter.get(each.id) for each in move.targets]
    request = trick_rolls.check_request(sheet, actor.turn, move, draft.standard)
    defense = replace(commands.DEFENSE_ROLL, options=draft.defense)
    defenses = defenses_rolled_here(fight, targets, defense)

    def chance(target: Combatant) -> h.Node:
        theirs = standard_rolls.request_for(target.turn.movement, fight.sheet(target), defense)
        odds = not fight.hides(actor, target) and opposed_odds(request, theirs, fight.campaign)
        return odds and h.span(class_="line")[f" {target.name}:", odds]

    def check(announced: int | None) -> Tap:
        standard = draft.standard if announced is None else steps.PLAIN_ROLL
        step = steps.RollCheck(announced=announced, standard=standard)
        return fight.does(commands.Act(actor.id, step), *defenses)

    def rare() -> h.Node:
        announces = fight.handle(actor).take(steps.SetAnnounced(not move.announced))
        return [
            bool(defenses)
            and roll_options(
                "Defense modifier", True, draft.defense, lambda it: sets(replace(draft, defense=it))
            ),
            toggle("The attack's total is announced", move.announced, lambda _: announces),
        ]

    roll = choice(
        "Roll to hit",
        [sheet.skill_name(move.skill), [chance(each) for each in targets]],
        check(None),
        aside=bonus_text(sheet, total_of(request.modifiers)),
        css_class="main" * (not move.announced),
    )
    known = trick_rolls.known_to_tracker(sheet, actor.turn, move)
    return card(
        None,
        total_pad(app, "Announced total", actor, known, check)
        if move.announced
        else [modifier_row(fight.handle(actor), move), _switches(actor, move.skill, draft)],
        roll,
        not fight.player
        and fold("clash", "Defense options, announced totals", app.view.folds, rare),
    )


def defenses_rolled_here(
    fight: Fight, targets: list[Combatant], roll: steps.StandardRoll = commands.DEFENSE_ROLL
) -> list[commands.RollDefense]:
    """List the Defense rolls that come with a check. They stop at a target who rolls elsewhere."""
    here = takewhile(lambda it: fight.runs(it) and it.turn.mode.is_tracked, targets)
    return [commands.RollDefense(each.id, roll) for each in here]


def follow_up(fight: Fight, actor: Combatant) -> h.Node:
    """Offer the next follow-up check, whose dialog takes its options and its Break Point."""
    handle = fight.handle(actor)
    ask = opens(call(_follow_up_dialog, handle), _Form())
    return h.div(class_="cluster fill")[follow_up_buttons(handle, actor.turn, ask)]


def _follow_up_dialog(app: App, handle: TrackerHandle) -> Dialog:
    (fight, actor), draft = handle.find(app), app.draft(_Form)
    refuse(why_not_follow_up(actor.turn))
    check, sheet, options = actor.turn.follow_ups[0], fight.sheet(actor), draft.standard.options
    request = trick_rolls.follow_up_request(sheet, actor.turn, draft.standard)
    roll = choice(
        f"Roll {sheet.skill_name(check.skill)}",
        not sheet.redacted and pair_odds(request, fight.campaign),
        fight.finishes(commands.Act(actor.id, steps.RollFollowUp(standard=draft.standard))),
        aside=bonus_text(sheet, total_of(request.modifiers)),
        css_class="main",
    )
    return Dialog(
        f"{actor.name}: {check.name}",
        [
            check.against
            and hint(f"Their {sheet.skill_name(check.against)} roll is the Break Point."),
            roll_options("Modifier", check.skill in actor.profile.focuses, options, draft.put),
            _token(actor, draft),
            break_point_row(options, draft.put),
            roll,
        ],
    )


def _switches(actor: Combatant, skill: str, draft: _Form) -> h.Node:
    options, put = draft.standard.options, draft.put
    return chips(
        toggle("Weighted", options.weighted, lambda on: put(replace(options, weighted=on))),
        skill in actor.profile.focuses
        and toggle("Focus", options.focus, lambda on: put(replace(options, focus=on))),
        _token(actor, draft),
    )


def _token(actor: Combatant, draft: _Form) -> h.Node:
    tokens, roll = actor.profile.tokens, draft.standard
    return bool(tokens or roll.token) and toggle(
        f"Spend a Character Token ({tokens} left)",
        roll.token,
        lambda on: sets(replace(draft, standard=replace(roll, token=on))),
    )

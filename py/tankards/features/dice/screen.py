"""`#/roll`: the chosen campaign's dice, or both games' until one is chosen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.rolling import rolls
from tankards.app.handlers.rolling.rolls import Typed
from tankards.app.taps import call, with_input
from tankards.app.terms import Term
from tankards.mechanics import odds
from tankards.mechanics.modifiers import Modifier, unless_zero
from tankards.mechanics.requests import ChanceRequest, OpposedRequest, PairRequest
from tankards.mechanics.rolls import MILD_TASK, SIDES
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game, game_name
from tankards.model.rolls.rolling import CheckRequest, PoolRequest
from tankards.ui.screen import Screen
from tankards.ui.tap_ids import tap_id
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, toggle
from tankards.ui.widgets.layout import card, fold, hint, pair, row, rule
from tankards.ui.widgets.odds import badge, check_odds, opposed_odds, pair_odds, trick_odds
from tankards.ui.widgets.steppers import modifier_stepper, optional_stepper, sets, stepper
from tankards.ui.widgets.terms import marked, term
from tankards.ui.wording.words import TO_MEET, counted

FORMS = ("2d+3 vs 9", "weighted +2", "1d/5+", "3d6+1d4+2")
HELP = (
    ("2d+3 vs 9", "A Standard Roll against a Break Point. >= means vs."),
    ("weighted +2", "A Weighted Roll."),
    ("2d+3 vs 2d+1", "An opposed roll."),
    ("1d/5+", "A Chance Roll."),
    ("3d6+1d4+2", "Any dice, added up."),
    ("2d+3 stealth", "Words after a roll are its label in the log."),
    ("2d # room 3", "After #, a label can be anything."),
    ("4d6kh3", "Keeps the highest 3. kl keeps the lowest."),
    ("1d10!", "A top face counts in full and adds a die: 10, then 3, is 13."),
)


@dataclass(frozen=True)
class _Form:
    """What is set on the screen's steppers and toggles."""

    bonus: int = 0
    break_point: int | None = None
    weighted: bool = False
    other_bonus: int = 0
    other_weighted: bool = False
    check_bonus: int = 0
    check_target: int | None = None
    dc: int = 4
    pool: int = 3

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return unless_zero("", self.bonus)


def screen(app: App) -> Screen:
    form, folds, chosen = app.draft(_Form), app.view.folds, app.chosen_campaign
    played, *others = [chosen] if chosen else campaigns.active_in_each_game(app, Game.TANKARDS)
    body: h.Node = [
        h.h1(class_="unseen", tabindex="-1")["Roll"],
        _leading(form, played),
        _expression(app.draft(Typed)),
        _who_sees(app),
        _folded(form, folds, played, *others),
    ]
    return Screen("Roll", body, with_log=True)


def _who_sees(app: App) -> h.Node:
    if app.television and not app.live.is_on:
        from tankards.ui.shown_rolls import rolls_switch

        return rolls_switch(app)
    if not app.live.is_on:
        return None
    from tankards.features.live.views.status import rolls_toggle

    return rolls_toggle(app)


def _expression(typed: Typed) -> h.Node:
    field = h.input(
        id="expression",
        type="text",
        value=typed.text,
        placeholder=FORMS[0],
        data_input=tap_id(with_input(rolls.type_expression)),
        autocomplete="off",
        autocapitalize="none",
        autocorrect="off",
        spellcheck="false",
        enterkeyhint="go",
        aria_invalid=typed.problem and "true",
        aria_describedby="expression-problem",
    )
    return h.div[
        h.form(class_="entry", data_submit=tap_id(with_input(rolls.roll_expression)))[
            h.label(class_="field")[h.span["Dice expression"], field],
            h.button(type="submit", class_="btn")["Roll"],
        ],
        h.div(id="expression-problem", role="alert")[typed.problem and _problem(typed)],
    ]


def _problem(typed: Typed) -> h.Node:
    text, start, end = typed.text, typed.start, typed.end
    place = h.code[text[:start], h.mark[text[start:end] or "…"], text[end:]]
    forms = [[", " if n else "", h.code[form]] for n, form in enumerate(FORMS)]
    return h.p(class_="problem")[
        end > 0 and [place, h.br], " ", typed.problem, h.br, h.small[" Try ", forms, "."]
    ]


def _help(*, with_tricks: bool) -> h.Node:
    return [
        h.dl(class_="notation")[
            [[h.dt[h.code[typed]], h.dd[marked(meaning)]] for typed, meaning in HELP]
        ],
        with_tricks
        and hint(
            "A ",
            rule("Trick Die", "K3"),
            " explodes differently: its top face counts as one less, so 10, then 3, is 12. "
            "Trick Dice have a button of their own.",
        ),
    ]


@dataclass(frozen=True)
class _GameDice:
    """One game's part of the screen. `title` heads it where it is folded away."""

    title: str
    usual: Callable[[_Form, Campaign], h.Node]
    rare: Callable[[_Form, Campaign, frozenset[str]], h.Node] = lambda *_: None


def _dice_of(game: Game) -> _GameDice:
    match game:
        case Game.TANKARDS:
            return _GameDice(f"{game_name(game)} dice", _tankards, _opposed_fold)
        case Game.AVATAR:
            return _GameDice(f"{game_name(game)} check and Trick Dice", _d20_rethought)
        case _:
            assert_never(game)


@cached_by_identity
def _leading(form: _Form, played: Campaign) -> h.Node:
    """Draw the dice of the game that is being played."""
    return _dice_of(played.game).usual(form, played)


@cached_by_identity
def _folded(form: _Form, folds: frozenset[str], played: Campaign, *others: Campaign) -> h.Node:
    """Draw the folds: the notation, the played game's rarer rolls, and any other game's dice."""

    def other_game(campaign: Campaign) -> h.Node:
        dice = _dice_of(campaign.game)
        return fold(
            campaign.game.value,
            dice.title,
            folds,
            lambda: [dice.usual(form, campaign), dice.rare(form, campaign, folds)],
        )

    with_tricks = any(each.has_tricks for each in (played, *others))
    return [
        fold("notation", "What you can type", folds, lambda: _help(with_tricks=with_tricks)),
        _dice_of(played.game).rare(form, played, folds),
        [other_game(each) for each in others],
    ]


def _tankards(form: _Form, campaign: Campaign) -> h.Node:
    return [
        _two_dice(form, campaign),
        _chance(campaign),
        campaign.has_tricks and _trick_dice(form, campaign),
    ]


def _two_dice(form: _Form, campaign: Campaign) -> h.Node:
    standard = PairRequest(form.modifiers, break_point=form.break_point)
    buttons = (("Standard", standard), ("Weighted", replace(standard, weighted=True)))
    break_point = optional_stepper(
        "Break Point",
        form.break_point,
        lambda new: sets(replace(form, break_point=new)),
        MILD_TASK,
        none="not known",
    )
    return card(
        None,
        row(
            rule("Skill and modifiers", "T1"),
            modifier_stepper(form.bonus, lambda new: sets(replace(form, bonus=new))),
        ),
        row(term(Term.BREAK_POINT), break_point),
        pair(
            [
                button([name, pair_odds(request, campaign)], call(rolls.roll, request), "main big")
                for name, request in buttons
            ]
        ),
        hint(marked("A Weighted Roll rolls the lower die again.")),
    )


def _chance(campaign: Campaign) -> h.Node:
    buttons = [
        button(
            [f"{target}+", campaign.show_odds and badge(odds.chance(target))],
            call(rolls.roll, ChanceRequest(target)),
            "stacked",
        )
        for target in range(2, SIDES + 1)
    ]
    pad = h.div(class_="pad", role="group", aria_label="Chance Roll")[buttons]
    return card(term(Term.CHANCE_ROLL), pad)


def _opposed_fold(form: _Form, campaign: Campaign, folds: frozenset[str]) -> h.Node:
    return fold("opposed", "Opposed roll", folds, lambda: _opposed(form, campaign))


def _opposed(form: _Form, campaign: Campaign) -> h.Node:
    rolling = PairRequest(form.modifiers, form.weighted)
    resisting = PairRequest(unless_zero("", form.other_bonus), form.other_weighted)
    return [
        hint("The resisting side sets the ", term(Term.BREAK_POINT), ", so you win ties."),
        _side("You", form.bonus, form.weighted, lambda n, on: replace(form, bonus=n, weighted=on)),
        _side(
            "They",
            form.other_bonus,
            form.other_weighted,
            lambda n, on: replace(form, other_bonus=n, other_weighted=on),
        ),
        button(
            ["Roll both sides", opposed_odds(rolling, resisting, campaign)],
            call(rolls.roll, OpposedRequest(rolling, resisting)),
            "main big",
        ),
    ]


def _side(name: str, bonus: int, weighted: bool, changed: Callable[[int, bool], _Form]) -> h.Node:
    controls = h.div(class_="cluster", role="group", aria_label=name)[
        toggle("Weighted", weighted, lambda on: sets(changed(bonus, on))),
        modifier_stepper(bonus, lambda n: sets(changed(n, weighted)), f"{name} add"),
    ]
    return row(name, controls)


def _d20_rethought(form: _Form, campaign: Campaign) -> h.Node:
    return [_check(form, campaign), _trick_dice(form, campaign)]


def _check(form: _Form, campaign: Campaign) -> h.Node:
    settings = campaign.settings
    check = CheckRequest(unless_zero("", form.check_bonus), form.check_target)
    bonus = modifier_stepper(
        form.check_bonus, lambda new: sets(replace(form, check_bonus=new)), "Check modifier"
    )
    target = optional_stepper(
        TO_MEET,
        form.check_target,
        lambda new: sets(replace(form, check_target=new)),
        MILD_TASK,
        none="not known",
    )
    checking = [
        row(rule("Skill and modifiers", "C1"), bonus),
        row(TO_MEET, target),
        button(
            [f"Check, d{settings.check_die}", check_odds(form.check_bonus, check.target, campaign)],
            call(rolls.roll, check),
            "main big",
        ),
    ]
    return card(None, checking, css_class="half")


def _trick_dice(form: _Form, campaign: Campaign) -> h.Node:
    settings = campaign.settings
    pool = min(form.pool, settings.pool_cap)
    trick = [
        row(
            term(Term.DC, "Trick DC"),
            stepper("Trick DC", form.dc, lambda new: sets(replace(form, dc=new)), 1),
        ),
        row(
            term(Term.TRICK_DICE),
            stepper(
                "Number of dice",
                pool,
                lambda new: sets(replace(form, pool=new)),
                1,
                settings.pool_cap,
            ),
        ),
        button(
            [
                f"Roll {counted(pool, 'Trick Die', 'Trick Dice')}",
                trick_odds(form.dc, pool, campaign),
            ],
            call(rolls.roll, PoolRequest(form.dc, pool)),
            "main big",
        ),
    ]
    return card(None, trick, css_class="half")

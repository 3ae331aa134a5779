"""An Avatar sheet, in play."""

from functools import partial

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.rolling import checks
from tankards.app.handlers.rolling.checks import checks_are_free, roll_skill
from tankards.app.taps import call
from tankards.app.view import CheckOptions
from tankards.features.backups.reminders import overdue
from tankards.features.characters.sheet import avatar_play, cards, known_tricks, turn_panel
from tankards.features.characters.sheet.head import head, health_stepper, out_notice
from tankards.mechanics.actions import Action
from tankards.mechanics.feats import Skill
from tankards.mechanics.turns import Cost, Turn
from tankards.model import steps
from tankards.model.character.state import Character
from tankards.model.content.profile import Attack, named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction, actions_of
from tankards.ui.screen import Screen
from tankards.ui.skill_groups import by_group
from tankards.ui.turn import conditions
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.turn.status_chips import loss_warning, price
from tankards.ui.view_cache import cached_by_identity, cached_element
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.emblems import element_class
from tankards.ui.widgets.layout import card, figure, hint
from tankards.ui.widgets.odds import check_odds
from tankards.ui.widgets.terms import marked
from tankards.ui.wording.words import counted, signed

PRIMARY = Cost(Action.PRIMARY)
FIRST_TRICKS = 3  # on the player's turn, these stand above the other actions


def screen(app: App, character: Character, sheet: Sheet) -> Screen:
    turn = character.turn
    options = checks.NO_OPTIONS if app.device.printing else checks.options_of(app, character.id)
    if busy := avatar_play.mid_action(app, character, sheet):
        return busy
    if app.live.plays_live(character.id):  # the table starts and ends its turns
        rolls = _rolls(character.id, sheet, turn, options, None)
        out = out_notice(character, is_live=True)
        return Screen(sheet.name, [_top(character, sheet), out, rolls], css_class="fighting")
    at_table = app.live.companions_of(character.id) is not None
    panel = (character.id, sheet, turn, options.modifier, app.store.preferences, app.view.folds)
    body = [
        not turn.acting and overdue(app),
        _top(character, sheet),
        out_notice(character, is_live=False),
        h.div(class_="slot")[cards.in_the_scene(app, character)],
        loss_warning(turn),
        turn_panel.before_moves(*panel)
        if turn.fighting
        else turn_panel.openings(character.id, sheet, options.modifier, at_table),
        _rolls(character.id, sheet, turn, options, turn_panel.after_moves(*panel)),
    ]
    bar = avatar_play.bar(app, character, sheet)
    follow = turn_panel.leading_id(turn)
    css_class = "fighting" * turn.fighting + " my-turn" * turn.acting
    return Screen(sheet.name, body, bar, follow=follow, css_class=css_class)


@cached_by_identity
def _top(character: Character, sheet: Sheet) -> h.Node:
    profile = character.profile
    passives = [
        figure(skill.name, sheet.passive(skill.id).total)
        for skill in sheet.defences
        if skill.defence
    ]
    return [
        head(character, sheet, f"Level {profile.level}"),
        h.div(class_="vitals")[
            health_stepper(character),
            passives,
            figure("Armor", character.armor),
            h.span(class_="print-only")[figure("Initiative", signed(profile.initiative))],
        ],
        not character.turn.acting and conditions.opener(SheetHandle(character.id), sheet),
        known_tricks.unearned_feats(sheet),
    ]


@cached_by_identity
def _rolls(
    character_id: str, sheet: Sheet, turn: Turn, options: CheckOptions, other_actions: h.Node
) -> h.Node:
    actions = actions_of(sheet, turn)
    tricks = known_tricks.trick_rows(character_id, sheet, turn, actions)
    free = checks_are_free(turn, options)
    cost = "are free: they spend no action." if free else "spend your Primary action."
    attacks = cards.attacks(
        character_id, sheet, turn, actions, partial(_attack, character_id, sheet, turn, options)
    )
    moves = [known_tricks.tricks_card(character_id, tricks), attacks]
    if turn.acting:
        first, more = tricks[:FIRST_TRICKS], tricks[FIRST_TRICKS:]
        moves = [
            h.div(class_="moves")[attacks, first and card("Tricks", first)],
            other_actions,
            more and card("More Tricks", more),
        ]
    return h.div(class_="sheet")[
        moves,
        turn.fighting and hint(marked(f"The skill checks below {cost}")),
        _skills_and_notes(
            character_id,
            sheet,
            options.modifier + (0 if free else turn.buildup),
            options.to_meet,
        ),
    ]


def _attack(
    character_id: str,
    sheet: Sheet,
    turn: Turn,
    options: CheckOptions,
    action: FightAction,
    attack: Attack,
) -> h.Node:
    bonus = sheet.weapon_bonus(attack) + options.modifier + turn.buildup
    detail = " · ".join(filter(None, (sheet.skill_name(attack.skill), price(turn, PRIMARY))))
    return choice(
        action.name,
        [detail, check_odds(bonus, options.to_meet, sheet.campaign, "to hit")],
        call(checks.begin, character_id, steps.DeclareAttack(attack.id)),
        disabled_reason=action.why_closed,
        aside=signed(bonus),
    )


@cached_element
def _skills_and_notes(character_id: str, sheet: Sheet, extra: int, target: int | None) -> h.Element:
    """The skills, feats and notes. `extra` is all that is added to a skill's next check."""

    def check(skill: Skill) -> h.Node:
        bonus, pool = sheet.check_bonus(skill.id) + extra, sheet.pool(skill.id)
        detail = [
            f"passive {sheet.passive(skill.id).total}",
            pool > 1 and f" · {counted(pool, 'die', 'dice')}",
            h.span(class_="line")[odds]
            if (odds := check_odds(bonus, target, sheet.campaign))
            else None,
        ]
        tap = call(roll_skill, character_id, skill.id)
        css_class = f"subskill {element_class(sheet.element(skill.id))}" if skill.parent else ""
        return choice(named(skill.name), detail, tap, aside=signed(bonus), css_class=css_class)

    return h.div(id="skills", class_="run-on")[
        [
            card(group, h.div(class_="values")[[check(skill) for skill in skills]])
            for group, skills in by_group(_skills_shown(sheet))
        ],
        known_tricks.feat_cards(sheet),
        cards.writing(sheet.profile),
    ]


def _skills_shown(sheet: Sheet) -> list[Skill]:
    """List the skills, without any subskill that has no rank, feat or Trick of its own."""
    own = {*sheet.profile.ranks, *(each.id for each in sheet.profile.skills)}
    own |= {each.skill for each in sheet.feats} | {each.skill for each in sheet.tricks}
    return [skill for skill in sheet.skills.values() if not skill.parent or skill.id in own]

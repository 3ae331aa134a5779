"""A Tankards and Broadswords sheet, in play: every value is a button that rolls it."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.rolling import rolls
from tankards.app.taps import call
from tankards.features.backups.reminders import overdue
from tankards.features.characters.sheet import cards, tankards_play
from tankards.features.characters.sheet.head import head, health_stepper, out_notice
from tankards.features.characters.sheet.options import more_options
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.turns import Turn
from tankards.model.character.edits import BOUNDS, SetNumber
from tankards.model.character.state import Character
from tankards.model.content.profile import PERILS, Attack, named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import FightAction, Group, actions_of
from tankards.model.rolls.rolling import attack_focus
from tankards.model.steps import Options, StandardRoll
from tankards.model.turn.standard_rolls import request_for, why_not_standard_roll
from tankards.ui.screen import Screen
from tankards.ui.skill_groups import by_group
from tankards.ui.turn import conditions
from tankards.ui.turn.actions import action_choice, tap_for
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.turn.limited_uses import uses_text
from tankards.ui.view_cache import cached_by_identity, cached_element
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.layout import card, chip, figure, pair
from tankards.ui.widgets.odds import roll_odds
from tankards.ui.widgets.steppers import stepper
from tankards.ui.widgets.terms import marked
from tankards.ui.wording.words import signed


def screen(app: App, character: Character, sheet: Sheet) -> Screen:
    if busy := tankards_play.mid_action(app, character, sheet):
        return busy
    options, extras = app.draft(Options), app.draft(StandardRoll)
    if app.device.printing:
        options, extras = Options(), StandardRoll()
    values = _values(character.id, sheet, character.turn, options, extras)
    bar = tankards_play.bar(app, character, sheet)
    out = out_notice(character, is_live=app.live.plays_live(character.id))
    scene = h.div(class_="slot")[cards.in_the_scene(app, character)]
    return Screen(sheet.name, [overdue(app), _top(character, sheet), out, scene, values], bar)


@cached_by_identity
def _top(character: Character, sheet: Sheet) -> h.Node:
    profile = character.profile
    focus = "a Focus or a " if profile.focuses else "or a "
    level = f"Level {profile.level}" * (sheet.campaign.has_levels and not profile.short)
    tokens = stepper(
        "Character Tokens",
        profile.tokens,
        lambda value: call(characters.command, character.id, SetNumber("tokens", value)),
        *BOUNDS["tokens"],
        caption="Tokens",
    )
    return [
        head(character, sheet, "Monster" if profile.short else profile.archetype, level),
        h.div(class_="vitals")[
            health_stepper(character),
            not profile.short and tokens,
            figure("Armor", character.armor),
        ],
        pair(conditions.opener(SheetHandle(character.id), sheet), more_options(character)),
        h.p(class_="muted screen-only")[marked(f"What is Weighted, {focus}Break Point?")],
    ]


@cached_element
def _values(
    character_id: str, sheet: Sheet, turn: Turn, options: Options, extras: StandardRoll
) -> h.Element:
    profile, movement, handle = sheet.profile, turn.movement, SheetHandle(character_id)

    def rolling(
        name: str, note: str, value_id: str = "", attack_id: str = "", why_closed: str | None = None
    ) -> h.Node:
        roll = replace(extras, value=value_id, attack=attack_id, options=options)
        request = request_for(movement, sheet, roll)
        notes = ", ".join(filter(None, (note, "weighted" if request.weighted else "")))
        odds = roll_odds(request, roll.resisting, sheet.campaign)
        return choice(
            named(name),
            [notes, odds] if notes or odds else None,
            call(rolls.roll_from_sheet, character_id, value_id, attack_id),
            disabled_reason=why_closed or why_not_standard_roll(movement, sheet, roll),
            aside=signed(total_of(request.modifiers)),
        )

    def value(value_id: str, name: str) -> h.Node:
        return rolling(name, profile.focuses.get(value_id, ""), value_id)

    def attack(action: FightAction, each: Attack) -> h.Node:
        focus = attack_focus(sheet, each) or ("no Focus" if options.focus else "")
        note = ", ".join(filter(None, (sheet.skill_name(each.skill), focus)))
        return rolling(each.name, note, attack_id=each.id, why_closed=action.why_closed)

    def grid(title: str, values: list[h.Node]) -> h.Node:
        favoured = title == profile.archetype and chip("Favoured")
        return card(title, h.div(class_="values")[values], aside=favoured)

    # What is rolled most comes first: the favoured list, then the Perils.
    first = () if profile.short else (profile.archetype, PERILS)
    listed = by_group(sheet.skills.values())
    groups = sorted(listed, key=lambda group: [group[0] != name for name in first])
    abilities = [rolling(it.name, uses_text(sheet, it.limited), it.id) for it in profile.abilities]
    actions = actions_of(sheet, turn)
    others = [
        action_choice(sheet, turn, it, tap_for(handle, it))
        for it in actions
        if it.group is Group.OTHER
    ]
    tricks, feats = _tricks_and_feats(character_id, sheet, turn, actions)
    return h.div(id="values", class_="sheet")[
        cards.attacks(character_id, sheet, turn, actions, attack),
        tricks,
        others and grid("Other actions", others),
        abilities and grid("Special abilities", abilities),
        [grid(name, [value(each.id, each.name) for each in skills]) for name, skills in groups],
        feats,
        cards.writing(profile),
    ]


def _tricks_and_feats(
    character_id: str, sheet: Sheet, turn: Turn, actions: list[FightAction]
) -> tuple[h.Node, h.Node]:
    """S7: draw the card of Tricks and those of feats, if the sheet has any or could take some."""
    if not (sheet.feats or sheet.tricks or (sheet.campaign.feats and not sheet.profile.short)):
        return None, None
    from tankards.features.characters.sheet import known_tricks  # the starter never needs it

    rows = known_tricks.trick_rows(character_id, sheet, turn, actions)
    tricks = [known_tricks.unearned_feats(sheet), known_tricks.tricks_card(character_id, rows)]
    return tricks, known_tricks.feat_cards(sheet)

"""`#/tricks`: one character's Tricks in full, and all that the campaign has."""

from collections.abc import Callable
from typing import Protocol, assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.other_campaigns import is_other_campaign
from tankards.app.handlers.profiles import ready_sheet
from tankards.app.handlers.rolling import checks
from tankards.app.route import to
from tankards.app.taps import Tap, call, with_input
from tankards.app.terms import Term
from tankards.features.backups.reminders import erasure_warning
from tankards.features.characters.sheet import avatar_play, tankards_play, turn_panel
from tankards.features.characters.sheet.change_notices import with_change_notices
from tankards.mechanics.tricks import Trick
from tankards.mechanics.turns import Turn
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.profile import Profile, named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.actions import actions_of
from tankards.model.steps import AttemptTrick
from tankards.ui.screen import Screen
from tankards.ui.tricks import cards
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.turn.status_chips import loss_warning
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import link
from tankards.ui.widgets.emblems import element_sign
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.layout import card, empty, fold, heading, hint
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.widgets.terms import term
from tankards.ui.wording.words import counted

_NOBODY, _AT_REST = Profile("", ""), Turn()


class _Play(Protocol):
    """What a game's sheets show of a move that is under way. Each game has a module of these."""

    def mid_action(self, app: App, character: Character, sheet: Sheet) -> Screen | None: ...

    def bar(self, app: App, character: Character, sheet: Sheet) -> h.Node: ...


def _play_of(game: Game) -> _Play:
    match game:
        case Game.TANKARDS:
            return tankards_play
        case Game.AVATAR:
            return avatar_play
        case _:
            assert_never(game)


def screen(app: App) -> Screen:
    character = characters.last_used(app, with_tricks=True)
    if character is None and (chosen := app.chosen_campaign) and not chosen.has_tricks:
        none = empty("sparkles", f"{chosen.name} has no Tricks.")
        return Screen("Tricks", [heading("Tricks"), none, link("Campaign", to("campaign"))])
    if character is None:
        return _without_a_character(app, campaigns.active_with_tricks(app))
    sheet, handle = characters.sheet_of(app, character), SheetHandle(character.id)
    play = _play_of(character.game)
    if busy := play.mid_action(app, character, sheet):
        return busy
    has_panel = character.turn.fighting and character.game.has.actions
    modifier = handle.modifier(app)
    panel = (character.id, sheet, character.turn, modifier, app.store.preferences, app.view.folds)
    to_sheet = link("Attacks and skills, on the sheet", to("characters", character.id))
    body: h.Node = [
        heading("Tricks", sheet.name),
        _switch(app, character),
        character.game.has.actions and loss_warning(character.turn),
        has_panel and [turn_panel.before_moves(*panel), to_sheet],
        _own(character.id, sheet, character.turn),
        has_panel and turn_panel.after_moves(*panel),
        _catalogue(sheet, app.view.folds),
    ]
    bar = play.bar(app, character, sheet)
    drawn = Screen("Tricks", body, bar, follow=turn_panel.leading_id(character.turn))
    return with_change_notices(app, character, sheet, drawn)


def _without_a_character(app: App, campaign: Campaign) -> Screen:
    profile = next(iter(campaign.characters), _NOBODY)
    sheet = ready_sheet(campaign, profile)

    def attempt(step: AttemptTrick) -> Tap:
        return call(characters.try_as_ready, campaign.id, profile.id, step)

    who = profile.name and f"Try one as {profile.name}, a ready character."
    body = [
        heading("Tricks", who),
        erasure_warning(app),
        _known(sheet, _AT_REST, attempt),
        _catalogue(sheet, app.view.folds),
    ]
    return Screen("Tricks", body)


def _switch(app: App, current: Character) -> h.Node:
    ours = (each for each in characters.own(app) if not is_other_campaign(app, each.campaign))
    with_tricks = (each for each in ours if campaigns.of(app, each).has_tricks)
    options = [(each.id, named(each.profile.name)) for each in with_tricks]
    return len(options) > 1 and select(
        "Whose Tricks", options, current.id, with_input(characters.remember)
    )


@cached_by_identity
def _own(character_id: str, sheet: Sheet, turn: Turn) -> h.Node:
    return _known(sheet, turn, lambda step: call(checks.begin, character_id, step))


def _known(sheet: Sheet, turn: Turn, attempt: Callable[[AttemptTrick], Tap]) -> h.Node:
    known = [
        cards.full(each, sheet, turn, attempt(each.step))
        for each in actions_of(sheet, turn)
        if isinstance(each.step, AttemptTrick)
    ]
    return known or empty("sparkles", "No Tricks yet. Feats grant them: pick some on the sheet.")


@cached_by_identity
def _catalogue(sheet: Sheet, folds: frozenset[str]) -> h.Node:
    by_skill: dict[str, list[Trick]] = {}
    for trick in sheet.campaign.tricks:
        by_skill.setdefault(trick.skill, []).append(trick)

    def entry(trick: Trick) -> h.Node:
        feats = ", ".join(feat.name for feat in sheet.campaign.feats if trick.id in feat.grants)
        return h.div(class_="item stack")[
            h.h3[f"{trick.name}, ", term(Term.DC, f"DC {trick.dc}"), origin_mark(trick.origin)],
            cards.description(trick, sheet),
            hint(f"Granted by {feats}." if feats else "Only the GM can give it."),
        ]

    def skill_fold(skill: str, tricks: list[Trick]) -> h.Node:
        title = [
            element_sign(sheet.element(skill)),
            sheet.skill_name(skill),
            h.small[f" {counted(len(tricks), 'Trick')}"],
        ]
        return fold(f"tricks-{skill}", title, folds, lambda: [entry(trick) for trick in tricks])

    listed = [skill_fold(skill, tricks) for skill, tricks in by_skill.items()]
    return listed and card(f"Every Trick in {sheet.campaign.name}", listed)

"""`#/characters`, `#/characters/ID` and `#/characters/ID/edit`."""

from dataclasses import replace
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.route import to
from tankards.features.characters.sheet import downtime
from tankards.features.characters.sheet.change_notices import move_button, with_change_notices
from tankards.features.giving.carried import carried_card
from tankards.features.merging.notices import conflict_offers, news_card
from tankards.mechanics.turns import Turn
from tankards.model.character.state import Character
from tankards.model.content.games import Game
from tankards.model.content.sheet import Sheet
from tankards.model.turn.vitals import Vitals
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import warning


def screen(app: App) -> Screen:
    """Draw the list, a sheet or its editor. Each is imported on first use, to keep starts short."""
    route = app.view.route
    character = app.store.characters.get(route.part(1)) if route.part(1) else None
    if character is None:
        from tankards.features.characters import roster

        missing = warning("That character is not on this device.") if route.part(1) else None
        return roster.screen(app, missing)
    if app.device.printing:  # paper holds nothing that passes
        character = replace(character, vitals=Vitals(), turn=Turn())
    sheet = characters.sheet_of(app, character)
    if route.part(2) == "edit":
        from tankards.app.handlers.profiles import OnCharacter
        from tankards.features.characters.editing import editor

        return editor.screen(app, OnCharacter(character.id), sheet, to("characters", character.id))
    live = app.live.plays_live(character.id)
    if live and character.turn.mid_action:
        # The fight's screen has the move, and the sheet stays there to be read and rolled from.
        character = replace(character, turn=replace(character.turn, move=None))
    drawn = _sheet_of_game(app, character, sheet)
    if live:
        drawn = replace(drawn, bar=link([icon("swords"), "Back to the fight"], to("table"), "wide"))
    if drawn.stage:  # in the middle of a Trick
        return drawn
    body = [
        h.div(class_="slot")[
            news_card(character),
            conflict_offers(app, app.store.characters, character.id),
            downtime.level_notice(character, sheet),
        ],
        drawn.body,
        carried_card(app, character.id, character.belongings),
        h.div(class_="slot")[downtime.uses_card(character, sheet)],
        downtime.rests_and_levels(character.id, character.foe, sheet),
        downtime.journal_card(character.id, character.journal, app.view.folds, app.device.printing),
        move_button(character.id),
    ]
    drawn = replace(drawn, body=body, roomy=True)
    return with_change_notices(app, character, sheet, drawn)


def _sheet_of_game(app: App, character: Character, sheet: Sheet) -> Screen:
    match character.game:
        case Game.TANKARDS:
            from tankards.features.characters.sheet import tankards_sheet

            return tankards_sheet.screen(app, character, sheet)
        case Game.AVATAR:
            from tankards.features.characters.sheet import avatar_sheet

            return avatar_sheet.screen(app, character, sheet)
        case _:
            assert_never(character.game)

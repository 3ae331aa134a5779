"""S7: what a T&B character's screens show while a Trick is under way, and in their bar."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.rolling import checks, targets
from tankards.features.characters.sheet import cards
from tankards.features.characters.sheet.options import more_options, options_bar
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.moves import Move, Phase
from tankards.model import steps
from tankards.model.character.state import Character
from tankards.model.content.sheet import Sheet
from tankards.model.turn import trick_rolls
from tankards.ui.screen import Screen
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.layout import card, heading, rule, stack
from tankards.ui.widgets.odds import roll_odds
from tankards.ui.wording.words import signed


def mid_action(app: App, character: Character, sheet: Sheet) -> Screen | None:
    """The screen for a Trick that is being spent or aimed, when nothing else can be done."""
    handle, move = SheetHandle(character.id), character.turn.move
    if move and move.phase is Phase.SPENDING and move.spending:
        from tankards.ui.tricks.spender import confirm_bar, spender  # few T&B campaigns have Tricks

        body, confirm = (
            spender(handle, sheet, move.spending),
            confirm_bar(handle, sheet, move.spending),
        )
        return Screen(move.name, body, confirm, stage="spending", draws_result=True)
    if move and move.phase is Phase.AIMING:
        aiming = _aiming(app, character, sheet, move)
        return Screen(
            move.name, aiming, _options(app, character), stage="aiming", draws_result=True
        )
    return None


def bar(app: App, character: Character, sheet: Sheet) -> h.Node:
    """Draw the sheet's bottom bar: any waiting choice, above the options for the next roll."""
    options = _options(app, character)
    if character.turn.follow_ups:
        return stack(_follow_up(app, character, sheet), options)
    if character.turn.unassigned:
        return stack(cards.assigning(app, character, sheet), options)
    return options


def _options(app: App, character: Character) -> h.Node:
    return options_bar(character, app.draft(steps.Options), app.draft(steps.StandardRoll))


def _aiming(app: App, character: Character, sheet: Sheet, move: Move) -> h.Node:
    from tankards.features.characters.sheet.scene_targets import attack_targets
    from tankards.ui.tricks.aiming import read_aloud

    handle, standard = SheetHandle(character.id), checks.roll_options(app)
    request = trick_rolls.check_request(sheet, character.turn, move, standard)
    roll = choice(
        "Roll to hit",
        [sheet.skill_name(move.skill), roll_odds(request, standard.resisting, sheet.campaign)],
        handle.take(steps.RollCheck()),
        aside=signed(total_of(request.modifiers)),
        css_class="main",
    )
    people = targets.people(app, character)
    return [
        heading(move.name, ["Their ", rule("Defense roll", "S7"), " is your Break Point."]),
        bool(people) and attack_targets(character, sheet, people),
        read_aloud(sheet, move),
        card(None, roll, more_options(character)),
        button("Cancel the attack", handle.take(steps.GiveUp()), "quiet"),
    ]


def _follow_up(app: App, character: Character, sheet: Sheet) -> h.Node:
    """Offer the next follow-up check at those in the scene, and at nobody."""
    from tankards.features.characters.sheet.scene_targets import follow_up_targets
    from tankards.ui.turn.prompts import follow_up_buttons

    handle, turn, standard = SheetHandle(character.id), character.turn, checks.roll_options(app)
    request = trick_rolls.follow_up_request(sheet, turn, standard)
    odds = roll_odds(request, standard.resisting, sheet.campaign)
    people, roll = targets.people(app, character), handle.take(steps.RollFollowUp())
    return [
        bool(people) and follow_up_targets(app, character, sheet, people),
        h.div(class_="cluster fill")[
            follow_up_buttons(handle, turn, roll, odds, at_nobody=bool(people))
        ],
    ]

"""A sheet in its editing mode. Every change is saved as it is made."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers.profiles import InCampaign, OnCharacter, ProfileLocation
from tankards.app.route import Route
from tankards.features.characters.editing import gear, items, values
from tankards.features.characters.editing.binding import SheetBinding
from tankards.features.characters.editing.budget_remarks import remarks, summary
from tankards.features.characters.editing.feats import feat_picker
from tankards.features.characters.editing.identity import identity_card
from tankards.features.characters.parts import table_note
from tankards.model.character.tallies import tallies
from tankards.model.content.games import Game
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import link
from tankards.ui.widgets.fields import text_area
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, columns, fold, heading, rule, stack


def screen(app: App, location: ProfileLocation, sheet: Sheet, done: Route) -> Screen:
    """Draw the editor of the profile at `location`. Its Done button leads to `done`."""
    finish = link([icon("check"), "Done"], done, "main wide")
    return form(app, location, sheet, f"Edit {sheet.name}", finish)


def form(
    app: App,
    location: ProfileLocation,
    sheet: Sheet,
    title: str,
    done: h.Node,
    footer: h.Node = None,
) -> Screen:
    """Draw every control of a profile, with what the budget has to say. A foe has no budget."""
    binding, folds, profile = SheetBinding(location), app.view.folds, sheet.profile
    budgeted = bool(tallies(sheet)) and not _is_foe(app, location)
    numbers, skills = _of_game(app, binding, sheet)
    controls = columns(
        [identity_card(binding, profile), table_note("note", sheet.campaign, folds), numbers],
        skills,
        sheet.campaign.has_tricks and _tricks(app, binding, sheet),
        items.attacks(binding, sheet),
    )
    writing = card(
        None,
        columns(
            text_area("Gear", profile.gear, binding.text("gear"), 3),
            text_area("Notes", profile.notes, binding.text("notes"), 3),
        ),
    )
    body = [
        heading(title, sheet.campaign.name),
        controls,
        writing,
        budgeted and card("The budget", remarks(binding, sheet)),
        footer,
    ]
    bar = stack(budgeted and summary(binding, sheet), done)
    return Screen(title, body, bar, without_log=True, css_class="full-width")


def _is_foe(app: App, location: ProfileLocation) -> bool:
    if isinstance(location, OnCharacter):
        character = app.store.characters.get(location.character)
        return character is not None and character.foe
    return isinstance(location, InCampaign) and location.foe


def _of_game(app: App, binding: SheetBinding, sheet: Sheet) -> tuple[h.Node, h.Node]:
    """Draw a game's own numbers, and its skills."""
    match sheet.campaign.game:
        case Game.TANKARDS:
            return _tankards(app, binding, sheet)
        case Game.AVATAR:
            return _avatar(app, binding, sheet)
        case _:
            assert_never(sheet.campaign.game)


def _tankards(app: App, binding: SheetBinding, sheet: Sheet) -> tuple[h.Node, h.Node]:
    profile = sheet.profile
    numbers = [
        values.number(binding, "Full Health", "health", profile.health),
        values.number(binding, "Armor", "armor", profile.armor),
        not profile.short and gear.armor(binding, sheet),
    ]
    first = card(
        None if profile.short else rule("Archetype", "T7"),
        not profile.short and values.archetype(binding, sheet),
        numbers,
    )
    return first, [
        values.ranks(binding, sheet),
        not profile.short
        and [
            values.focuses(app, binding, sheet),
            items.own_skills(binding, sheet, False),
        ],
        items.abilities(binding, sheet),
    ]


def _avatar(app: App, binding: SheetBinding, sheet: Sheet) -> tuple[h.Node, h.Node]:
    profile, folds = sheet.profile, app.view.folds
    first = card(
        None,
        values.number(binding, "Level", "level", profile.level),
        values.number(binding, "Full Health", "health", profile.health),
        values.number(binding, "Armor", "armor", profile.armor),
        gear.armor(binding, sheet),
        values.number(binding, "Initiative modifier", "initiative", profile.initiative),
    )
    return first, [
        values.ranks(binding, sheet),
        fold("defence", "Defence modifiers", folds, lambda: values.defences(binding, sheet)),
        items.own_skills(binding, sheet, True),
    ]


def _tricks(app: App, binding: SheetBinding, sheet: Sheet) -> h.Node:
    return [
        items.advantages(app, binding, sheet),
        card(rule("Feats", "K1"), feat_picker(binding, sheet, app.view.folds)),
        items.given_tricks(binding, sheet),
    ]

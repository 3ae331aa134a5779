"""A sheet in its editing mode. Every change is saved as it is made."""

from dataclasses import dataclass, replace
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
from tankards.features.characters.table_note import table_note
from tankards.model.character.tallies import tallies
from tankards.model.content.games import Game
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import link
from tankards.ui.widgets.fields import text_area
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, columns, fold, heading, rule, stack


def screen(app: App, location: ProfileLocation, sheet: Sheet, done: Route) -> Screen:
    """Draw the editor of the profile at `location`. Its Done button leads to `done`.

    An address that ends in `edit/feats` opens it at the feats.
    """
    finish = link([icon("check"), "Done"], done, "main wide")
    drawn = form(app, location, sheet, f"Edit {sheet.name}", finish)
    return replace(drawn, anchor="feats") if app.view.route.part(3) == "feats" else drawn


def form(
    app: App,
    location: ProfileLocation,
    sheet: Sheet,
    title: str,
    done: h.Node,
    footer: h.Node = None,
) -> Screen:
    """Draw every control of a profile, with what the budget has to say. A foe has no budget."""
    binding, is_foe = SheetBinding(location), _is_foe(app, location)
    budgeted = bool(tallies(sheet)) and not is_foe
    body = [
        heading(title, sheet.campaign.name),
        _foe(app, binding, sheet) if is_foe else _character(app, binding, sheet),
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


def _character(app: App, binding: SheetBinding, sheet: Sheet) -> h.Node:
    profile, parts = sheet.profile, _parts_of_game(app, binding, sheet)
    note = table_note("note", sheet.campaign, app.view.folds)
    numbers = card(parts.title, parts.numbers, not profile.short and gear.armor(binding, sheet))
    return [
        columns(
            [identity_card(binding, profile), note, numbers],
            [values.ranks(binding, sheet), parts.rare, parts.abilities],
            _has_tricks(sheet) and _tricks(app, binding, sheet),
            items.attacks(binding, sheet),
        ),
        card(None, columns(_gear_field(binding, profile), _notes_field(binding, profile))),
    ]


def _foe(app: App, binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw what a fight needs of a foe, and fold the rest away."""
    profile, parts, folds = sheet.profile, _parts_of_game(app, binding, sheet), app.view.folds
    known = h.small(class_="line")[" ", " · ".join(each.name for each in sheet.tricks)]
    tricks = _has_tricks(sheet) and fold(
        "foe-tricks", ["Feats and Tricks", known], folds, lambda: _tricks(app, binding, sheet)
    )

    def equipment() -> h.Node:
        picks = not profile.short and [gear.weapons(binding, sheet), gear.armor(binding, sheet)]
        return [picks, _gear_field(binding, profile)]

    return columns(
        [identity_card(binding, profile, foe=True), card(parts.title, parts.numbers)],
        values.ranks(binding, sheet)
        if profile.short
        else values.folded_ranks(binding, sheet, folds),
        items.attacks(binding, sheet, with_weapons=False),
        [
            parts.abilities,
            tricks,
            card(None, _notes_field(binding, profile)),
            fold("foe-gear", "Gear" if profile.short else "Weapons and gear", folds, equipment),
            bool(parts.rare) and fold("foe-rare", parts.rare_title, folds, lambda: parts.rare),
        ],
    )


def _gear_field(binding: SheetBinding, profile: Profile) -> h.Node:
    return text_area("Gear", profile.gear, binding.text("gear"), 3)


def _notes_field(binding: SheetBinding, profile: Profile) -> h.Node:
    return text_area("Notes", profile.notes, binding.text("notes"), 3)


@dataclass(frozen=True)
class _GameParts:
    """The controls that differ from game to game. `title` heads the card of `numbers`."""

    numbers: h.Node
    rare: h.Node
    rare_title: str
    title: h.Node = None
    abilities: h.Node = None


def _parts_of_game(app: App, binding: SheetBinding, sheet: Sheet) -> _GameParts:
    match sheet.campaign.game:
        case Game.TANKARDS:
            return _tankards(app, binding, sheet)
        case Game.AVATAR:
            return _avatar(app, binding, sheet)
        case _:
            assert_never(sheet.campaign.game)


def _tankards(app: App, binding: SheetBinding, sheet: Sheet) -> _GameParts:
    profile, is_full = sheet.profile, not sheet.profile.short
    has_level = is_full and sheet.campaign.has_levels
    numbers = [
        is_full and values.archetype(binding, sheet),
        has_level and values.number(binding, "Level", "level", profile.level),
        values.number(binding, "Full Health", "health", profile.health),
        values.number(binding, "Armor", "armor", profile.armor),
    ]
    rare = is_full and [
        values.focuses(app, binding, sheet),
        items.own_skills(binding, sheet, False),
    ]
    title = rule("Archetype", "T7") if is_full else None
    return _GameParts(
        numbers, rare, "Focuses and own skills", title, items.abilities(binding, sheet)
    )


def _avatar(app: App, binding: SheetBinding, sheet: Sheet) -> _GameParts:
    profile, folds = sheet.profile, app.view.folds
    numbers = [
        values.number(binding, "Level", "level", profile.level),
        values.number(binding, "Full Health", "health", profile.health),
        values.number(binding, "Initiative modifier", "initiative", profile.initiative),
        values.number(binding, "Armor", "armor", profile.armor),
    ]
    rare = [
        fold("defence", "Defence modifiers", folds, lambda: values.defences(binding, sheet)),
        items.own_skills(binding, sheet, True),
    ]
    return _GameParts(numbers, rare, "Modifiers and own skills")


def _has_tricks(sheet: Sheet) -> bool:
    """Whether there are feats and Tricks to take, or some to drop that the campaign has lost."""
    return bool(sheet.campaign.has_tricks or sheet.feats or sheet.tricks)


def _tricks(app: App, binding: SheetBinding, sheet: Sheet) -> h.Node:
    has_advantages = sheet.campaign.has_advantages or bool(sheet.profile.advantages)
    return [
        has_advantages and items.advantages(app, binding, sheet),
        h.div(id="feats")[card(rule("Feats", "K1"), feat_picker(binding, sheet, app.view.folds))],
        items.given_tricks(binding, sheet),
    ]

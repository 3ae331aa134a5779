"""What a sheet says about its campaign: what changed, what is missing, and how to move."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.taps import call
from tankards.features.campaign.status import revision_text
from tankards.features.characters.sheet import campaign_changes, character_campaign
from tankards.mechanics.tricks import Trick
from tankards.model.basics.memo import memo
from tankards.model.character.state import Character
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Dialog, Screen
from tankards.ui.widgets.buttons import button, choice, import_link, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chip, fold, hint, row
from tankards.ui.wording.words import counted

NAMES_SHOWN = 3
_ANCHOR = "campaign-notices"

changes = memo(campaign_changes.changes)
_missing = memo(campaign_changes.missing)


def with_change_notices(app: App, character: Character, sheet: Sheet, screen: Screen) -> Screen:
    """Put the notices at the top of a screen, which opens there while changes are unread."""
    anchor = _ANCHOR if changes(sheet, character.outline) else screen.anchor
    return replace(screen, body=[_notices(app, character, sheet), screen.body], anchor=anchor)


def change_mark(character: Character, sheet: Sheet, has_campaign: bool) -> h.Node:
    """Draw the chip by which a list says that a sheet has one of these notices."""
    if not character.is_foe_or_monster and changes(sheet, character.outline):
        return [" ", chip("Changes for you")]
    if has_campaign and (lost := _missing(sheet)):
        return [" ", chip(f"{len(lost)} missing from the campaign")]
    return None


def _notices(app: App, character: Character, sheet: Sheet) -> h.Node:
    if campaigns.find(app, character.campaign) is None:
        told = _without_campaign(app, character)
    else:
        told = [_changed(character, sheet), _missing_notice(app, character, sheet)]
    return h.div(id=_ANCHOR, class_="slot screen-only")[told]


def move_button(character_id: str) -> h.Node:
    dialog = opens(call(_move_dialog, character_id))
    return button("Move to another campaign", dialog, "quiet screen-only")


def _changed(character: Character, sheet: Sheet) -> h.Node:
    lines = changes(sheet, character.outline)
    return lines and card(
        "What changed for you",
        h.ul(class_="told")[[h.li[line] for line in lines]],
        button([icon("check"), "Got it"], call(character_campaign.catch_up, character.id)),
        css_class="news",
        aside=hint(revision_text(sheet.campaign)),
    )


def _missing_notice(app: App, character: Character, sheet: Sheet) -> h.Node:
    kept, unknown = _missing(sheet), sheet.unknown_ids
    names = [*(each.name for each in kept), *unknown]
    if not names:
        return None

    def details() -> h.Node:
        rows = [
            row(
                each.name,
                isinstance(each, Trick) and _let_go(character.id, each),
                "Trick" if isinstance(each, Trick) else type(each).__name__.lower(),
            )
            for each in kept
        ]
        return [
            rows and hint("This sheet keeps its own copies, which work as before."),
            rows,
            [row(name, None, "The sheet has no copy of it.") for name in unknown],
        ]

    more = len(names) - NAMES_SHOWN
    listed = ", ".join(names[:NAMES_SHOWN]) + f" and {counted(more, 'other')}" * (more > 0)
    return _folded_warning(app, "missing", f"Missing from the campaign: {listed}", details())


def _let_go(character_id: str, trick: Trick) -> h.Node:
    tap = call(character_campaign.let_go, character_id, trick.id)
    return button("Take it off my sheet", tap, label=f"Take it off my sheet: {trick.name}")


def _without_campaign(app: App, character: Character) -> h.Node:
    name = character.outline.name if character.outline else "Its campaign"
    details = [
        hint("The sheet plays on with its own copies. For new feats, get the campaign's link."),
        import_link(),
        move_button(character.id),
    ]
    return _folded_warning(app, "no-campaign", f"{name} is not on this device", details)


def _folded_warning(app: App, name: str, title: str, details: h.Node) -> h.Node:
    head = [icon("triangle-alert"), " ", title]
    return card(None, fold(name, head, app.view.folds, lambda: details), css_class="lacking")


def _move_dialog(app: App, character_id: str) -> Dialog:
    character = characters.required(app, character_id)
    sheet = characters.sheet_of(app, character)
    targets = [
        choice(each.name, revision_text(each), call(character_campaign.move, character_id, each.id))
        for each in campaigns.every(app)
        if each.game is character.game and each.id != character.campaign
    ]
    about = (
        "Nothing is lost: the sheet keeps whatever the new campaign lacks."
        if targets
        else "This device has no other campaign for this game."
    )
    opening = import_link("Open a campaign's link or file")
    return Dialog(
        f"Move {sheet.name}", [hint(f"Now in {sheet.campaign.name}. {about}"), targets, opening]
    )

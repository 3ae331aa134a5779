"""What a sheet has for between evenings: rests, levels and the journal."""

import htpy as h

from tankards.app.app import App, new_id
from tankards.app.handlers import characters
from tankards.app.handlers.controls import close_dialog, open_dialog
from tankards.app.route import to
from tankards.app.taps import call, with_input
from tankards.mechanics.limited_uses import Per
from tankards.model.basics.memo import memo
from tankards.model.character.commands import LeaveFight, ResumeLevel, TakeRest, WriteJournal
from tankards.model.character.journal import JournalEntry
from tankards.model.character.levels import gains_of_level, why_not_level
from tankards.model.character.state import Character
from tankards.model.character.tallies import Counted, left_of
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Dialog
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.turn.limited_uses import spent_uses, uses_line
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, choice, choice_link, icon_button, link, opens
from tankards.ui.widgets.fields import text_area
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, fold, hint, pair
from tankards.ui.wording.words import counted, day, rest_text

LATEST_SHOWN = 3  # of a journal's entries; the rest are in a fold
ALWAYS_ON_PAPER = 10  # the rest are drawn only once the browser says that it is printing


def level_notice(character: Character, sheet: Sheet) -> h.Node:
    """Draw the way to a level that the GM has given, or to one that is not all chosen."""
    level, waiting = sheet.profile.level, character.levels_waiting
    if character.levelling and sheet.campaign.budget:
        text = f"Finish level {level}"
    elif waiting and not why_not_level(sheet, level + 1):
        text = f"Level {level + 1} is waiting" + f", and {waiting - 1} more" * (waiting > 1)
    elif gains_of_level(sheet) and (left := _unspent(character.foe, sheet)):
        resume = call(_resume_level, character.id)
        return button([icon("sparkles"), f"{left} left to choose"], resume, "wide screen-only")
    else:
        return None
    route = to("characters", character.id, "level")
    return link([icon("sparkles"), text], route, "main wide screen-only")


@memo
def _unspent(is_foe: bool, sheet: Sheet) -> str:
    """Word the ranks and feats that a sheet has yet to spend, as in "2 ranks and 1 feat"."""
    left = {"rank": left_of(sheet, Counted.RANKS), "feat": left_of(sheet, Counted.FEATS)}
    return "" if is_foe else " and ".join(counted(n, noun) for noun, n in left.items() if n > 0)


def _resume_level(app: App, character_id: str) -> None:
    characters.command(app, character_id, ResumeLevel())
    app.go(to("characters", character_id, "level"))


def uses_card(character: Character, sheet: Sheet) -> h.Node:
    """S5: draw the uses that are spent. A sheet that is in no fight is told here when one ends."""
    rows = spent_uses(SheetHandle(character.id), sheet)
    by_fight = any(each.per is Per.FIGHT for each in sheet.use_counts)
    end = button("A fight has ended", call(characters.command, character.id, LeaveFight()), "quiet")
    return bool(rows) and card(
        "Uses spent",
        rows,
        by_fight and not character.turn.fighting and end,
        css_class="screen-only",
    )


@cached_by_identity
def rests_and_levels(character_id: str, is_foe: bool, sheet: Sheet) -> h.Node:
    """Draw a button for each of the campaign's rests, and the ways to what can be chosen."""
    rests = [
        choice(
            named(each.name),
            [
                rest_text(each),
                uses_line(sheet, each.limited),
                each.text and h.span(class_="line")[f" {each.text}"],
            ],
            call(characters.command, character_id, TakeRest(each.id)),
            disabled_reason=sheet.why_used_up(each),
        )
        for each in sheet.campaign.rests
    ]
    level = sheet.profile.level + 1
    rising = not why_not_level(sheet, level) and choice_link(
        "Level up", f"See what level {level} brings", to("characters", character_id, "level")
    )
    left = "" if gains_of_level(sheet) else _unspent(is_foe, sheet)
    spending = left and choice_link(
        f"{left} left to choose", "From the starting budget", to("characters", character_id, "edit")
    )
    buttons = h.div(class_="values")[rests]
    return bool(rests or rising or spending) and card(
        "Between fights", rests and buttons, spending, rising, css_class="screen-only"
    )


@cached_by_identity
def journal_card(
    character_id: str, entries: tuple[JournalEntry, ...], folds: frozenset[str], printing: bool
) -> h.Node:
    """Draw the latest entries, the newest first. Paper gets them all, the oldest first."""

    def entry(each: JournalEntry) -> h.Node:
        change = opens(call(_entry_dialog, character_id, each.id, each.at))
        return h.div(class_="journal-entry")[
            h.p(class_="written")[h.b[day(each.at)], "\n", each.text],
            icon_button("pencil", f"Change the entry of {day(each.at)}", change),
        ]

    latest, earlier = entries[-LATEST_SHOWN:][::-1], entries[:-LATEST_SHOWN][::-1]
    title = f"Earlier entries ({len(earlier)})"
    printed = entries if printing else entries[-ALWAYS_ON_PAPER:]
    on_paper = [h.p(class_="written")[h.b[day(it.at)], " ", it.text] for it in printed]
    part = len(printed) < len(entries) and f": the last {len(printed)} of {len(entries)} entries"
    return [
        card(
            "Journal",
            button([icon("plus"), "Write in the journal"], call(_new_entry, character_id)),
            map(entry, latest),
            bool(earlier) and fold("journal", title, folds, lambda: map(entry, earlier)),
            css_class="screen-only",
        ),
        on_paper and h.div(class_="print-only")[h.h2["Journal", part], on_paper],
    ]


def _entry_dialog(app: App, character_id: str, entry_id: str, at: int) -> Dialog:
    """Draw the dialog in which one entry is written."""
    entries = characters.required(app, character_id).journal
    text = next((each.text for each in entries if each.id == entry_id), "")
    write = with_input(_write_entry, character_id, entry_id, at)
    return Dialog(
        f"Journal, {day(at)}",
        [
            text_area("What happened", text, write, 6),
            hint("It is saved as you type."),
            pair(
                button(
                    [icon("trash"), "Remove"],
                    call(_remove_entry, character_id, entry_id, at),
                    "danger",
                ),
                button([icon("check"), "Done"], call(close_dialog), "main"),
            ),
        ],
    )


def _new_entry(app: App, character_id: str) -> None:
    """Open a new entry. It exists from its first keystroke, so one that is left blank is none."""
    open_dialog(app, call(_entry_dialog, character_id, new_id(), int(app.clock())))


def _write_entry(app: App, character_id: str, entry_id: str, at: int, text: str) -> None:
    characters.command(app, character_id, WriteJournal(JournalEntry(entry_id, at, text)))


def _remove_entry(app: App, character_id: str, entry_id: str, at: int) -> None:
    if any(each.id == entry_id for each in characters.required(app, character_id).journal):
        _write_entry(app, character_id, entry_id, at, "")
        app.say("The entry is removed.", undo=True)
    close_dialog(app)

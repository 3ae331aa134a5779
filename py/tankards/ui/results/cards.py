"""The card of one roll or attack, and the parts of it that the tray also draws."""

import time
import traceback
from collections.abc import Callable
from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls
from tankards.app.handlers.rolling import roll_again, rolls
from tankards.app.platform_requests import Copy
from tankards.app.taps import call, with_input
from tankards.app.terms import Term
from tankards.model.rolls.log import Audience, LogEntry
from tankards.model.rolls.results import (
    Announced,
    Checked,
    Noted,
    Opposed,
    Purpose,
    Rolled,
    Struck,
    Summed,
    Tried,
    Withheld,
)
from tankards.model.rolls.rolling import lacks_target
from tankards.ui.chat import chat_copy
from tankards.ui.turn.status_chips import price
from tankards.ui.view_cache import cached_element
from tankards.ui.widgets.buttons import button, icon_button
from tankards.ui.widgets.dice import dice, explosions
from tankards.ui.widgets.emblems import emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip
from tankards.ui.widgets.number_pad import ask_number
from tankards.ui.widgets.terms import Vocabulary, marked, term
from tankards.ui.wording.results import ResultText, cost_text, describe, plain_text, title, verdict
from tankards.ui.wording.words import TO_MEET

_MayTellEffect = Tried | Checked | Struck | Rolled | Opposed | Announced

NOT_SHOWN = "This result cannot be shown."


def guarded(draw: Callable[[], h.Node]) -> h.Node:
    """Call `draw`, or draw a report if it raises, so that a bad entry breaks no screen."""
    try:
        return draw()
    except Exception:
        copy = call(controls.ask_platform, Copy(traceback.format_exc()))
        return h.p(class_="result logged note")[
            NOT_SHOWN, icon_button("copy", "Copy the details", copy)
        ]


def main_entry(entries: tuple[LogEntry, ...]) -> LogEntry:
    """The entry to draw large: the last that was rolled, or failing that the first."""
    rolled = [each for each in entries if not isinstance(each.result, Noted)]
    if len(rolled) > 1 and isinstance(rolled[-1].result, Withheld):
        # At a live table a player's own dice are shown, beside a verdict that hides the foe's.
        own = [each for each in rolled if isinstance(each.result, Checked | Rolled)]
        rolled = own or rolled
    return rolled[-1] if rolled else entries[0]


def describe_main(main: LogEntry, entries: tuple[LogEntry, ...]) -> ResultText:
    """Describe a card's main entry, adding the verdict of a `Withheld` entry that is about it."""
    described = describe(main.result)
    after = (each.result for each in entries[entries.index(main) + 1 :])
    verdicts = [each for each in after if isinstance(each, Withheld) and each.success is not None]
    own = all(each.who == main.who for each in entries if isinstance(each.result, Withheld))
    if len(verdicts) != 1 or not own or described.success is not None:
        return described
    success = bool(verdicts[0].success)
    return replace(described, success=success, verdict=verdict(success, verdicts[0].attack))


def today_text(app: App) -> str:
    """Write today's date as a card does, which leaves it out of a roll made today."""
    return time.strftime("%d %b", time.localtime(app.clock()))


@cached_element
def result_card(
    id_prefix: str,
    undone: bool,
    today: str,
    words: Vocabulary,
    again: str | None,
    *entries: LogEntry,
) -> h.Element:
    main = main_entry(entries)
    described, element_id = describe_main(main, entries), f"{id_prefix}-{entries[-1].id}"
    when = time.strftime("%d %b %H:%M", time.localtime(main.at)).removeprefix(f"{today} ")
    css_class = f"result logged {tone(described)} {'undone' if undone else ''}"
    if len(entries) == 1 and isinstance(main.result, Noted | Withheld):
        text = h.span[words.marked(plain_text(main))]
        return h.p(id=element_id, class_=f"{css_class} note")[text, undone and chip("undone")]
    head = [h.b[result_title(main, described), " ", h.small[when]], undone and chip("undone")]
    head.append(main.audience is Audience.GM and chip("for the GM only"))
    others = aside_entries(main, described, entries)
    return h.div(id=element_id, class_=css_class)[
        h.div(class_="result-head")[
            entry_emblem(main), head, None if undone else tools(main, again, *entries)
        ],
        result_body(main, described, words, undone=undone),
        [aside(each, words) for each in others],
    ]


def aside(entry: LogEntry, words: Vocabulary) -> h.Node:
    return h.p(class_="working")[_words_for(entry, words).marked(plain_text(entry))]


def _words_for(entry: LogEntry, words: Vocabulary) -> Vocabulary:
    """Return the words to look for in an entry, which may tell a Trick's effect."""
    result = entry.result
    tells_effect = isinstance(result, _MayTellEffect) and result.effect
    return words.in_tricks if tells_effect else words


def entry_emblem(entry: LogEntry) -> h.Node:
    return emblem(entry.emblem, entry.who) if entry.emblem else None


def result_title(entry: LogEntry, described: ResultText) -> h.Node:
    """Draw a result's title. A rule word in it can be tapped, but not one in somebody's name."""
    what = entry.what or described.kind
    return [title(entry, described).removesuffix(what), marked(what)]


def aside_entries(
    main: LogEntry, described: ResultText, entries: tuple[LogEntry, ...]
) -> list[LogEntry]:
    """List the entries that get one line each: all but the main one and its verdict."""
    took_verdict = described.success is not None and describe(main.result).success is None
    others = (each for each in _worth_telling(entries) if each is not main)
    return [each for each in others if not (took_verdict and isinstance(each.result, Withheld))]


def _worth_telling(entries: tuple[LogEntry, ...]) -> list[LogEntry]:
    """Drop each entry of a move that a later one repeats in more detail."""

    def is_retold(entry: LogEntry, later: tuple[LogEntry, ...]) -> bool:
        result = entry.result
        if isinstance(result, Tried):
            return any(isinstance(each.result, Tried) for each in later)
        if isinstance(result, Withheld) and not result.attack:
            return any((each.who, each.result) == (entry.who, result) for each in later)
        if isinstance(result, Rolled):
            clashes = (each.result for each in later if isinstance(each.result, Opposed))
            return any(result.roll in (each.roll, each.resisting) for each in clashes)
        finals = (each.result for each in later if isinstance(each.result, Checked | Struck))
        return isinstance(result, Checked) and any(each.check == result.check for each in finals)

    return [each for n, each in enumerate(entries, 1) if not is_retold(each, entries[n:])]


def repeat_cost(app: App, entry: LogEntry) -> str | None:
    """Word the cost of rolling an entry again, or return None if it cannot be rolled now."""
    if not roll_again.can_repeat(app, entry):
        return None
    cost, character = roll_again.cost_of(app, entry), app.store.characters.get(entry.character)
    return price(character.turn, cost, brief=True) if cost and character else ""


def tools(entry: LogEntry, again: str | None, *whole: LogEntry) -> h.Node:
    text = "\n".join(map(plain_text, _worth_telling(whole or (entry,))))
    label = f"Roll again: {again}" if again else "Roll again"
    content = [icon("repeat"), again and h.small[f"Again: {again}"]]
    return [
        again is not None
        and button(content, call(roll_again.repeat, entry.id), "bare", label=label),
        icon_button("copy", "Copy as text", call(controls.ask_platform, chat_copy(text))),
    ]


def result_body(
    entry: LogEntry,
    described: ResultText,
    words: Vocabulary,
    css_class: str = "",
    *,
    undone: bool = False,
) -> h.Node:
    versus = described.other_faces and [h.small["vs"], dice(described.other_faces, css_class)]
    total = described.total is not None and h.span(class_="total")[str(described.total)]
    mark = described.success is not None and icon("check" if described.success else "x")
    outcome = h.span(class_="verdict")[
        h.b[mark, marked(described.verdict)], " ", h.span[marked(described.degree)]
    ]
    # A roll with no name of its own has "Weighted" for its title.
    weighted: h.Node = (
        described.weighted and entry.what and [term(Term.WEIGHTED, "Weighted"), " · "]
    )
    working = " · ".join(filter(None, (described.working, cost_text(entry.result))))
    in_effect = _words_for(entry, words)
    is_told = described.verdict != describe(entry.result).verdict  # by the GM's device
    return [
        described.working
        and h.div(class_="result-main")[
            h.span(class_="thrown two" if versus else "thrown")[
                dice(described.faces, css_class), versus or None
            ],
            total,
            explosions(described.faces + described.other_faces),
            " ",
            described.verdict and outcome,
            None if undone or is_told else _ask_to_meet(entry),
        ],
        described.effect and h.p(class_="effect")[in_effect.marked(described.effect)],
        working and h.p(class_="working")[weighted, words.marked(working)],
    ]


def _ask_to_meet(entry: LogEntry) -> h.Node:
    """Draw the button that enters or corrects the number to meet, after the roll."""
    if entry.read_only:
        return None
    match entry.result:
        case Rolled() | Announced() if entry.encounter and entry.move:
            return None  # an attack meets the Defense roll, and Reflexes only set the order
        case Rolled() | Announced():
            name, question = "Break Point", "Break Point?"
        case Summed() if entry.who:  # somebody's sum is damage, which meets no number
            return None
        case Checked(purpose=Purpose.ATTACK) if entry.encounter:  # the tracker knows the defence
            return None
        case Checked(purpose=Purpose.ATTACK):
            name, question = TO_MEET, "Did it hit?"
        case _:
            name, question = TO_MEET, "Did it work?"
    ask = ask_number(name, with_input(rolls.judge, entry.id, name))
    if lacks_target(entry.result):
        return button(question, ask, "ask")
    return entry.is_judged and icon_button("pencil", f"Change the {name}", ask)


def tone(described: ResultText) -> str:
    return {True: "good", False: "bad", None: ""}[described.success]

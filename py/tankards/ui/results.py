"""The result tray and the log."""

import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, controls, repeats, rolls
from tankards.app.handlers.campaign_log import CampaignLog
from tankards.app.platform_requests import Copy
from tankards.app.route import to
from tankards.app.taps import call, with_input
from tankards.app.terms import Term
from tankards.mechanics.errors import IllegalMove
from tankards.model.rolls.evenings import evening_of
from tankards.model.rolls.log import Audience, Line, LogEntry, cards, entries_seen_by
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
from tankards.storage.saves.archive import Lacking
from tankards.ui.archive_status import archive_status
from tankards.ui.chat import chat_copy
from tankards.ui.screen import Dialog
from tankards.ui.turn.status_chips import price
from tankards.ui.view_cache import cached_by_identity, cached_by_value, cached_element
from tankards.ui.widgets.buttons import button, icon_button, link, opens
from tankards.ui.widgets.dice import dice, explosions
from tankards.ui.widgets.emblems import emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chip, empty
from tankards.ui.widgets.number_pad import ask_number
from tankards.ui.widgets.terms import Vocabulary, marked, term, vocabulary
from tankards.ui.wording.evenings import evening_name
from tankards.ui.wording.results import ResultText, cost_text, describe, plain_text, title, verdict
from tankards.ui.wording.words import TO_MEET

Card = tuple[Line, ...]  # the lines of one roll or attack

_MayTellEffect = Tried | Checked | Struck | Rolled | Opposed | Announced

ASIDES = 3
NOT_SHOWN = "This result cannot be shown."


def tray(app: App) -> h.Node:
    """Draw the result tray: the latest roll large, and a line for each entry that came with it."""
    shown = tuple(entries_seen_by(app.viewer, app.view.shown))
    if not shown:
        return None
    return _guarded(lambda: _tray(vocabulary(app), _repeat_cost(app, _main(shown)), *shown))


def large(app: App, entries: tuple[LogEntry, ...]) -> h.Node:
    """Draw one card of the log at the tray's size."""
    return _guarded(lambda: _tray(vocabulary(app), None, *entries))


def announcements(app: App) -> h.Node:
    """The new results, for a screen reader."""

    def said(entry: LogEntry) -> h.Node:
        return h.p(id=f"said-{entry.id}")[plain_text(entry)]

    return [_guarded(partial(said, each)) for each in entries_seen_by(app.viewer, app.view.shown)]


def _guarded(draw: Callable[[], h.Node]) -> h.Node:
    """Call `draw`, or draw a report if it raises, so that a bad entry breaks no screen."""
    try:
        return draw()
    except Exception:
        copy = call(controls.ask_platform, Copy(traceback.format_exc()))
        return h.p(class_="result logged note")[
            NOT_SHOWN, icon_button("copy", "Copy the details", copy)
        ]


def log(app: App, *, even_if_empty: bool) -> h.Node:
    """Draw the active campaign's log."""
    lacks: list[Lacking] = []
    entries = CampaignLog(app, campaigns.active(app)).entries(lacks.append)
    shown = _window(app, entries_seen_by(app.viewer, entries))
    if not (shown or lacks or even_if_empty):
        return None
    return [_log_head(), _with_ends(app, shown, "Roll log", "entry", lacks, by_evening=True)]


def log_cards(
    app: App,
    newest_first: Iterable[LogEntry],
    label: str,
    id_prefix: str,
    lacks: Sequence[Lacking] = (),
    *,
    by_evening: bool = False,
) -> h.Node:
    """Draw a window of these entries, with one card for each roll or attack.

    `lacks` says, once they have been read, why older ones are not among them.
    """
    shown = _window(app, newest_first)
    return _with_ends(app, shown, label, id_prefix, lacks, by_evening=by_evening)


def drawn_cards(
    app: App, shown: Iterable[Card], label: str, id_prefix: str, *, by_evening: bool = False
) -> h.Node:
    """Draw cards as a log, perhaps with a link to each evening above its cards."""
    today, words = _today(app), vocabulary(app)

    def drawn(card: Card) -> h.Node:
        entries = tuple(line.entry for line in card)
        again = _repeat_cost(app, _main(entries))
        return _card(id_prefix, card[0].undone, today, words, again, *entries)

    parts: list[h.Node] = []
    for evening, group in groupby(shown, lambda card: evening_of(card[0].entry)):
        parts.append(by_evening and _evening_link(evening))
        parts.append([_guarded(partial(drawn, each)) for each in group])
    # The first link stands outside, so that the log begins with its newest card.
    return [parts[:1], h.div(role="log", aria_label=label, aria_live="off")[parts[1:]]]


def _window(app: App, newest_first: Iterable[LogEntry]) -> list[Card]:
    """Read the cards that are to be drawn, and one more if there is one."""
    return list(islice(cards(newest_first), app.view.log_window + 1))


def _with_ends(
    app: App,
    shown: list[Card],
    label: str,
    id_prefix: str,
    lacks: Sequence[Lacking],
    *,
    by_evening: bool,
) -> h.Node:
    """Draw a window of cards, followed by the way to older ones or why there is none."""
    window = app.view.log_window
    return [
        drawn_cards(app, shown[:window], label, id_prefix, by_evening=by_evening),
        [archive_status(each, "some older rolls") for each in dict.fromkeys(lacks)],
        None if shown or lacks else empty("dices", "Nothing rolled yet. Every roll is kept here."),
        len(shown) > window and button("Show older rolls", call(controls.show_more_log), "wide"),
    ]


@cached_by_value
def _log_head() -> h.Node:
    return h.div(class_="log-head")[h.h2["Log"], link("Sessions", to("sessions"), "bare")]


@cached_by_value
def _evening_link(evening: str) -> h.Node:
    address = str(to("sessions", evening))
    return h.a(href=address, class_="evening-start")[evening_name(evening), icon("chevron-right")]


def _main(entries: tuple[LogEntry, ...]) -> LogEntry:
    """The entry to draw large: the last that was rolled, or failing that the first."""
    rolled = [each for each in entries if not isinstance(each.result, Noted)]
    if len(rolled) > 1 and isinstance(rolled[-1].result, Withheld):
        # At a live table a player's own dice are shown, beside a verdict that hides the foe's.
        own = [each for each in rolled if isinstance(each.result, Checked | Rolled)]
        rolled = own or rolled
    return rolled[-1] if rolled else entries[0]


def _described(main: LogEntry, entries: tuple[LogEntry, ...]) -> ResultText:
    """Describe a card's main entry, adding the verdict of a `Withheld` entry that is about it."""
    described = describe(main.result)
    after = (each.result for each in entries[entries.index(main) + 1 :])
    verdicts = [each for each in after if isinstance(each, Withheld) and each.success is not None]
    own = all(each.who == main.who for each in entries if isinstance(each.result, Withheld))
    if len(verdicts) != 1 or not own or described.success is not None:
        return described
    success = bool(verdicts[0].success)
    return replace(described, success=success, verdict=verdict(success, verdicts[0].attack))


@cached_by_identity
def _tray(words: Vocabulary, again: str | None, *shown: LogEntry) -> h.Node:
    main = _main(shown)
    described = _described(main, shown)
    others = _asides(main, described, shown)[-ASIDES:]
    close = icon_button("x", "Put the result away", call(controls.put_away_result))
    return h.div(id=f"shown-{main.amends or main.id}", class_=f"result {_tone(described)}")[
        h.div(class_="result-head")[
            _emblem(main),
            h.b(class_="two-lines")[_title(main, described)],
            _tools(main, again),
            button(
                icon("chevron-up"),
                opens(call(_whole)),
                "bare whole-result",
                label="The whole result",
            ),
            close,
        ],
        _body(main, described, words, "thrown-now"),
        [_aside(each, words) for each in others],
    ]


def _whole(app: App) -> Dialog:
    """The tray's result in full, for a phone in a fight, whose tray has room only for its gist."""
    shown = tuple(entries_seen_by(app.viewer, app.view.shown))
    if not shown:
        raise IllegalMove("That result has been put away.")
    again = _repeat_cost(app, _main(shown))
    drawn = _card("whole", False, _today(app), vocabulary(app), again, *shown)
    return Dialog("Latest result", drawn)


def _today(app: App) -> str:
    """Write today's date as a card does, which leaves it out of a roll made today."""
    return time.strftime("%d %b", time.localtime(app.clock()))


@cached_element
def _card(
    id_prefix: str,
    undone: bool,
    today: str,
    words: Vocabulary,
    again: str | None,
    *entries: LogEntry,
) -> h.Element:
    main = _main(entries)
    described, element_id = _described(main, entries), f"{id_prefix}-{entries[-1].id}"
    when = time.strftime("%d %b %H:%M", time.localtime(main.at)).removeprefix(f"{today} ")
    css_class = f"result logged {_tone(described)} {'undone' if undone else ''}"
    if len(entries) == 1 and isinstance(main.result, Noted | Withheld):
        text = h.span[words.marked(plain_text(main))]
        return h.p(id=element_id, class_=f"{css_class} note")[text, undone and chip("undone")]
    head = [h.b[_title(main, described), " ", h.small[when]], undone and chip("undone")]
    head.append(main.audience is Audience.GM and chip("for the GM only"))
    others = _asides(main, described, entries)
    return h.div(id=element_id, class_=css_class)[
        h.div(class_="result-head")[
            _emblem(main), head, None if undone else _tools(main, again, *entries)
        ],
        _body(main, described, words, undone=undone),
        [_aside(each, words) for each in others],
    ]


def _aside(entry: LogEntry, words: Vocabulary) -> h.Node:
    return h.p(class_="working")[_words_for(entry, words).marked(plain_text(entry))]


def _words_for(entry: LogEntry, words: Vocabulary) -> Vocabulary:
    """Give the words to look for in an entry, which may tell a Trick's effect."""
    result = entry.result
    tells_effect = isinstance(result, _MayTellEffect) and result.effect
    return words.in_tricks if tells_effect else words


def _emblem(entry: LogEntry) -> h.Node:
    return emblem(entry.emblem, entry.who) if entry.emblem else None


def _title(entry: LogEntry, described: ResultText) -> h.Node:
    """Draw a result's title. A rule word in it can be tapped, but not one in somebody's name."""
    what = entry.what or described.kind
    return [title(entry, described).removesuffix(what), marked(what)]


def _asides(main: LogEntry, described: ResultText, entries: tuple[LogEntry, ...]) -> list[LogEntry]:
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


def _repeat_cost(app: App, entry: LogEntry) -> str | None:
    """Word the cost of rolling an entry again, or return None if it cannot be rolled now."""
    if not repeats.can_repeat(app, entry):
        return None
    cost, character = repeats.cost_of(app, entry), app.store.characters.get(entry.character)
    return price(character.turn, cost, brief=True) if cost and character else ""


def _tools(entry: LogEntry, again: str | None, *whole: LogEntry) -> h.Node:
    text = "\n".join(map(plain_text, _worth_telling(whole or (entry,))))
    label = f"Roll again: {again}" if again else "Roll again"
    content = [icon("repeat"), again and h.small[f"Again: {again}"]]
    return [
        again is not None and button(content, call(repeats.repeat, entry.id), "bare", label=label),
        icon_button("copy", "Copy as text", call(controls.ask_platform, chat_copy(text))),
    ]


def _body(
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


def _tone(described: ResultText) -> str:
    return {True: "good", False: "bad", None: ""}[described.success]

"""Rule words and conditions in a text, drawn as buttons that show their meaning."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, controls
from tankards.app.taps import call
from tankards.app.terms import Term
from tankards.mechanics.conditions import Condition
from tankards.mechanics.tricks import Trick
from tankards.model.basics.memo import SIZE, memo
from tankards.model.content.games import Game
from tankards.model.content.sheet import Sheet
from tankards.ui.tap_ids import tap_id
from tankards.ui.widgets.icons import icon


def term(about: Term | Condition, text: str = "", content: h.Node = None) -> h.Element:
    """Draw a word as a button that explains it.

    `text` is the word as it is spelled here, and `content` is drawn in its place, as a chip is.
    """
    text = text or (about.value[0] if isinstance(about, Term) else about.name)
    return h.button(
        {
            "type": "button",
            "class": "term",
            "data-tap": tap_id(call(controls.show_meaning, about)),
            "aria-label": f"Explain {text}",
        }
    )[content or h.span(class_="word")[text]]


def explained(control: h.Node, condition: Condition) -> h.Element:
    """Put a button that explains a condition beside the control that gives it."""
    return h.span(class_="explained")[control, term(condition, content=icon("info"))]


@dataclass(frozen=True)
class Vocabulary:
    """The words to look for in a text: every `Term`, and the names of some conditions."""

    conditions: tuple[Condition, ...] = ()
    lower_case_too: bool = False

    @cached_property
    def in_tricks(self) -> "Vocabulary":
        """This vocabulary as a Trick's texts spell it, as in "knocked prone"."""
        return replace(self, lower_case_too=True)

    def asking_about(self, text: str) -> h.Node:
        """Draw a line that explains the conditions named in a button, which can hold no other."""
        found = dict.fromkeys(self._words[each[1]] for each in self._pattern.finditer(text))
        named = [term(each) for each in found if isinstance(each, Condition)]
        listed = [[", or " * bool(n), each] for n, each in enumerate(named)]
        return listed and h.p(class_="muted screen-only")["What is ", listed, "?"]

    def marked(self, text: str) -> h.Node:
        """Draw a text in which the first use of each known word can be tapped."""
        pieces: list[h.Node] = []
        seen, done = set(), 0
        for found in self._pattern.finditer(text):
            if (about := self._words[found[1]]) not in seen:
                seen.add(about)
                pieces += [text[done : found.start()], term(about, found[0])]
                done = found.end()
        return [*pieces, text[done:]]

    @cached_property
    def _words(self) -> dict[str, Term | Condition]:
        words: dict[str, Term | Condition] = {word: each for each in Term for word in each.value}
        named = {each.name: each for each in self.conditions if each.name.strip()}
        lower = {name.lower(): each for name, each in named.items() if self.lower_case_too}
        return lower | words | named

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """The pattern that finds a word. It prefers the longest, and takes a DC with its number."""
        words = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)({words})(?:(?<=DC) \d+)?(?!\w)")


marked = Vocabulary().marked


def trick_words(trick: Trick, sheet: Sheet) -> Vocabulary:
    """Return the rule words, with the conditions that a Trick can give."""
    return _of_trick(*filter(None, map(sheet.find_condition, trick.conditions_given)))


@lru_cache(SIZE)
def _of_trick(*conditions: Condition) -> Vocabulary:
    return Vocabulary(conditions, lower_case_too=True)


def vocabulary(app: App) -> Vocabulary:
    """Return the rule words, with the conditions of the campaign in use for each game."""
    in_use = [*(campaigns.active(app, game) for game in Game), campaigns.active(app)]
    return _vocabulary(*(each.conditions for each in in_use))


@memo
def _vocabulary(*lists: tuple[Condition, ...]) -> Vocabulary:
    """Join lists of conditions into a vocabulary. Of two with one name, the later is meant."""
    return Vocabulary(tuple(each for conditions in lists for each in conditions))

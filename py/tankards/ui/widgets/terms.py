"""Rule words and conditions in a text, drawn as buttons that show their meaning."""

import re
from dataclasses import dataclass
from functools import cached_property

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, controls
from tankards.app.taps import call
from tankards.app.terms import Term
from tankards.mechanics.conditions import Condition
from tankards.model.basics.memo import memo
from tankards.model.content.games import Game
from tankards.ui.tap_ids import tap_id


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


@dataclass(frozen=True)
class Vocabulary:
    """The words to look for in a text: every `Term`, and the names of some conditions."""

    conditions: tuple[Condition, ...] = ()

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
        return words | {each.name: each for each in self.conditions if each.name.strip()}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """The pattern that finds a word. It prefers the longest, and takes a DC with its number."""
        words = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)({words})(?:(?<=DC) \d+)?(?!\w)")


marked = Vocabulary().marked


def vocabulary(app: App) -> Vocabulary:
    """Give the rule words, with the conditions of the campaign in use for each game."""
    in_use = [*(campaigns.active(app, game) for game in Game), campaigns.active(app)]
    return _vocabulary(*(each.conditions for each in in_use))


@memo
def _vocabulary(*lists: tuple[Condition, ...]) -> Vocabulary:
    """Join lists of conditions into a vocabulary. Of two with one name, the later is meant."""
    return Vocabulary(tuple(each for conditions in lists for each in conditions))

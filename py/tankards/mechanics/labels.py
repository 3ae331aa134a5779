"""Takes the label out of a typed roll: the "stealth" of `2d6+3 stealth` or `stealth: 2d6+3`.

Anything after `#` is a label. Other words are one only where they cannot be meant as notation.
"""

import re
import unicodedata

from tankards.mechanics.errors import NotationError
from tankards.mechanics.lexer import COMMENT, NUMBER, WORD, Lexeme

_ENDS_A_TERM = (NUMBER, "d", "%", "!", "kh", "kl", "weighted", "standard")
_BEGINS_A_TERM = (NUMBER, "d", "%")
_USE_HASH = "If it is a label, put it last, after “#”."

# Words that change a roll on other rollers or at the table, each with what to type here.
_NOT_LABELS = {
    r"adv|advantage": "Write 2d20kh for the higher of two dice.",
    r"dis|disadv|disadvantage": "Write 2d20kl for the lower of two dice.",
    r"d[hl]|k[hl]|highest|lowest": "Write the dice to keep, as in 4d6kh3 or 2d20kl.",
    r"explod\w+|open.ended": "Write “!” after the dice, as in 2d6!.",
    r"w[ei]+[ght]{2,3}e?d": "Write “weighted +2” for a Weighted Roll.",
    r"re-?roll\w*|crit|critical|twice|doubled?|half|halved|min|max|times|plus|minus|dice": "",
    r"or (?:less|lower|under)": "",
}


def split_label(text: str, lexemes: list[Lexeme]) -> tuple[list[Lexeme], str]:
    """Return the lexemes of the roll itself, and its label. Several labels are joined by commas."""
    roll: list[Lexeme] = []
    labels = []
    at = 0
    while at < len(lexemes):
        first, end = lexemes[at], at + 1
        if first.kind == COMMENT:
            labels.append(first.text[1:])
        elif first.kind == WORD:
            end = _end_of_words(lexemes, at)
            words = text[first.start : lexemes[end - 1].end]
            _refuse_notation(words, first.start)
            if not _is_label(words, roll, first, lexemes[end]):
                has_dice = any(each.kind in ("d", "weighted") for each in lexemes)
                advice = f" {_USE_HASH}" if has_dice and len(words) > 2 else ""
                problem = f"“{words}” is not part of a roll.{advice}"
                raise NotationError(problem, first.start, first.start + len(words))
            labels.append(words[1:-1] if re.fullmatch(r"[(\[][^(\[]*[)\]]", words) else words)
        else:
            roll.append(first)
        at = end
    return roll, ", ".join(" ".join(each.split()) for each in labels if each.strip())


def _end_of_words(lexemes: list[Lexeme], start: int) -> int:
    """Find where a label's words end: after "attack against the orc", but before a final "vs"."""
    end = start
    for at, each in enumerate(lexemes[start:], start):
        if each.kind in (WORD, "chance"):  # which is notation only at the start of a roll
            end = at + 1
        elif not each.text[:1].isalpha():
            break
    return end


def _refuse_notation(words: str, start: int) -> None:
    # One letter for one, so that a place in it is a place in the typed text.
    usual = "".join(unicodedata.normalize("NFKC", each).lower()[0] for each in words)
    for pattern, advice in _NOT_LABELS.items():
        if found := re.search(rf"\b(?:{pattern})\b", usual):
            named = f"“{words[found.start() : found.end()]}” is not understood here."
            problem = " ".join(filter(None, (named, advice, _USE_HASH)))
            raise NotationError(problem, start + found.start(), start + found.end())


def _is_label(words: str, before: list[Lexeme], first: Lexeme, after: Lexeme) -> bool:
    """Say whether words can be a label: before a colon, or after a complete term and a gap."""
    if not before:
        return ":" in after.gap  # "three d6" is no d6 labelled "three"
    ends_chance_roll = [each.kind for each in before[-3:]] == ["/", NUMBER, "+"]
    # Other rollers' options are Latin letters, alone or straight after the dice: "3d6 e", "4dF".
    is_option = "a" <= unicodedata.normalize("NFKC", words).lower()[0] <= "z" and (
        len(words) == 1 or not first.gap
    )
    # Some rollers begin a comment with "!", so "2d6 ! stealth" may not be meant to explode.
    is_comment = before[-1].kind == "!" and bool(before[-1].gap)
    return (
        (before[-1].kind in _ENDS_A_TERM or ends_chance_roll)
        and after.kind not in _BEGINS_A_TERM
        and not (is_option or is_comment)
    )

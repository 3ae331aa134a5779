"""Cuts a typed roll into words, numbers and signs, allowing for a phone keyboard's variants."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tankards.mechanics.errors import NotationError

MAX_LENGTH = 200

NUMBER = "number"
END = "end"
BREAK_POINT = "break point"
WORD = "word"  # one that is not notation, and so may belong to a label
COMMENT = "comment"  # "#" and all that follows it

# Longest first, since words may run together: "2dvs9".
_KEYWORDS = {
    "weighted": "weighted",
    "standard": "standard",
    "break point": BREAK_POINT,
    "break-point": BREAK_POINT,
    "breakpoint": BREAK_POINT,
    "against": "vs",
    "versus": "vs",
    "chance": "chance",
    "minus": "-",
    "plus": "+",
    "roll": "",
    "v.s": "vs",
    "v/s": "vs",
    "vs": "vs",
    "bp": BREAK_POINT,
    "dc": BREAK_POINT,
    "kh": "kh",
    "kl": "kl",
    "k": "kh",
    "v": "vs",
    "w": "weighted",
    "d": "d",
}
_KEYWORD = "|".join(map(re.escape, _KEYWORDS))
_LETTER = r"[^\W\d_]"
_ONLY_KEYWORDS_FOLLOW = rf"(?=(?:{_KEYWORD})*(?!{_LETTER}))"
_OTHER_WORD = rf"(?!(?:{_KEYWORD}){_ONLY_KEYWORDS_FOLLOW}){_LETTER}+(?:['-]{_LETTER}+)*"
_PUNCTUATION = r"\s.,;:'\"`"
_LEXEME = re.compile(
    r"(?P<fraction>\d+[.,]\d+|(?<![a-z])[.,]\d+)"
    r"|(?P<number>\d+)"
    r"|(?P<comment>#(?:.*\S)?)"
    r"|(?P<at_least>>\s*=|=\s*>|[≥≧⩾])"
    # A chat bot's command, or a spreadsheet's "=", says nothing.
    rf"|(?P<command>^[\s'\"`]*(?:[/!.](?:roll|r){_ONLY_KEYWORDS_FOLLOW}|[!=]))"
    r"|(?P<sign>[-+%/!]|=(?=\s*\d))"
    rf"|(?P<word>(?:roll\s+)?{_OTHER_WORD}(?:\s+roll\b)?(?:\s*[!?]+)?"
    rf"|[(\[]{_LETTER}[^\d()\[\]+]*[)\]])"
    rf"|(?P<keyword>{_KEYWORD}){_ONLY_KEYWORDS_FOLLOW}"
    rf"|(?P<filler>[{_PUNCTUATION}?=]+$|[{_PUNCTUATION}])"
    r"|(?P<other>.)",
    re.DOTALL,
)
_LOOKALIKES = {
    "\N{MINUS SIGN}": "-",
    "\N{HEAVY MINUS SIGN}": "-",
    "\N{MODIFIER LETTER MINUS SIGN}": "-",
    "\N{HYPHEN BULLET}": "-",
    "\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}": "-",
    "\N{HEAVY PLUS SIGN}": "+",
    "\N{HEAVY EXCLAMATION MARK SYMBOL}": "!",
    "\N{FRACTION SLASH}": "/",
    "\N{DIVISION SLASH}": "/",
    "\N{HORIZONTAL ELLIPSIS}": ";",
    "\N{IDEOGRAPHIC FULL STOP}": ".",
    "\N{IDEOGRAPHIC COMMA}": ",",
    "\N{DOUBLE LOW-9 QUOTATION MARK}": "'",
    "\N{SINGLE LOW-9 QUOTATION MARK}": "'",
    "\N{LEFT CORNER BRACKET}": "'",
    "\N{RIGHT CORNER BRACKET}": "'",
    "\N{ACUTE ACCENT}": "'",
    "\N{VARIATION SELECTOR-16}": " ",
}
# Brackets, quotes or Markdown round the whole roll say nothing. Elsewhere a bracket or a "*" could
# change the sum, and is refused.
_WRAPPED = re.compile(r"\s*(?:\((.*)\)|\[(.*)\]|\*(.*)\*|_(.*)_|['\"`](.*)['\"`])[\s.?]*")
_ADVICE = {
    ">": "Write “>=” or “vs”, and the number to meet.",
    "<": "A roll can only be set against a number to meet, with “>=” or “vs”.",
}


class Lexeme(NamedTuple):
    """One word, number or sign, with its `text` as typed and its place in the roll.

    `gap` is what was skipped just before it: spaces, punctuation and the word "roll".
    """

    kind: str
    start: int
    end: int
    text: str = ""
    value: int = 0
    gap: str = ""


def lex(text: str) -> list[Lexeme]:
    """Cut text into lexemes, the last of kind END, or raise `NotationError`."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A roll can be at most {MAX_LENGTH} characters long.", 0, 0)
    plain = _unwrapped("".join(map(_plain, text)))
    lexemes: list[Lexeme] = []
    for match in _LEXEME.finditer(plain):
        if kind := _kind(match, text):
            start, end = match.span()
            gap = plain[lexemes[-1].end if lexemes else 0 : start]
            value = int(match["number"] or 0)
            lexemes.append(Lexeme(kind, start, end, text[start:end], value, gap))
    return [*lexemes, Lexeme(END, len(text), len(text))]


def _unwrapped(plain: str) -> str:
    """Blank out the marks that enclose the whole roll, such as quotes."""
    while wrapped := _WRAPPED.fullmatch(plain):
        start, end = wrapped.span(wrapped.lastindex or 0)
        plain = " " * start + plain[start:end] + " " * (len(plain) - end)
    return plain


def _kind(match: re.Match[str], text: str) -> str:
    """Return the kind of lexeme that was matched, or "" for text that is skipped."""
    start, end = match.span()
    match match.lastgroup:
        case "number":
            return NUMBER
        case "comment":
            return COMMENT
        case "word":
            return WORD
        case "at_least":
            return "vs"
        case "sign":
            return match[0]
        case "keyword":
            return _KEYWORDS[match["keyword"]]
        case "command" | "filler":
            return ""
        case "fraction":
            raise NotationError("Use whole numbers, with no point or comma.", start, end)
        case _:
            problem = f"“{text[start:end]}” is not part of a roll. {_ADVICE.get(match[0], '')}"
            raise NotationError(problem.rstrip(), start, end)


@lru_cache(maxsize=256)
def _plain(character: str) -> str:
    """Normalise one typed character to exactly one, so that positions in the text stay valid."""
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    # A raised, circled or Roman numeral is neither digit nor letter: "2d²" is not 2d2.
    if unicodedata.category(character) in ("No", "Nl"):
        return "\N{REPLACEMENT CHARACTER}"
    if len(usual := unicodedata.normalize("NFKC", character)) == 1:
        character = usual
    match unicodedata.category(character):
        case "Pd":
            return "-"
        case "Cf":
            return " "
        case "Pi" | "Pf":
            return "'"
        case "Mn" | "Mc":  # an accent or a vowel sign, which belongs to its word
            return "\N{LATIN SMALL LETTER SCHWA}"
        case _:
            return _LOOKALIKES.get(character, character.lower()[0])

"""A typed roll cut into words, numbers and signs, whatever a phone's keyboard made of them."""

import re
import unicodedata
from dataclasses import dataclass

from tankards.mechanics.errors import NotationError

MAX_LENGTH = 200

NUMBER = "number"
END = "end"
BREAK_POINT = "break point"

# Longest first, since words may run together: "2dvs9".
_WORDS = {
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
    "/roll": "",
    "/r": "",
    "v": "vs",
    "w": "weighted",
    "d": "d",
}
_WORD = "|".join(map(re.escape, _WORDS))
_PUNCTUATION = r"\s.,;:'\"`"
# Only at a roll's ends: inside one they mean something to other rollers, as in "d6!+1" or "2d*3".
_EMPHASIS = r"!?*_="
_TOKEN = re.compile(
    r"(?P<fraction>\d+[.,]\d+|(?<![a-z])[.,]\d+)"
    r"|(?P<number>\d+)"
    r"|(?P<sign>[-+%]|=(?=\s*\d)|/(?!r))"
    rf"|(?P<word>{_WORD})(?=(?:{_WORD})*(?![a-z]))"
    rf"|(?P<filler>^[\s'\"`{_EMPHASIS}]+|[{_PUNCTUATION}{_EMPHASIS}]+$|[{_PUNCTUATION}])"
    r"|(?P<other>[^\W\d_]+|.)"
)
_LOOKALIKES = {
    "\N{MINUS SIGN}": "-",
    "\N{HEAVY MINUS SIGN}": "-",
    "\N{MODIFIER LETTER MINUS SIGN}": "-",
    "\N{HYPHEN BULLET}": "-",
    "\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}": "-",
    "\N{HEAVY PLUS SIGN}": "+",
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
# Brackets round the whole roll say nothing; inside it they could change a sign, and are refused.
_BRACKETED = re.compile(r"(\s*)[(\[]([^()\[\]]*)[)\]]([\s.!?]*)")


@dataclass(frozen=True)
class Token:
    """`gap` is what was skipped just before it: spaces, punctuation and idle words."""

    kind: str
    start: int
    end: int
    value: int = 0
    gap: str = ""


def tokenise(text: str) -> list[Token]:
    """Tokens with their places in `text`, closed by an END token."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A roll can be at most {MAX_LENGTH} characters long.", 0, 0)
    plain = "".join(map(_plain, text))
    if bracketed := _BRACKETED.fullmatch(plain):
        plain = " ".join(bracketed.groups())
    tokens: list[Token] = []
    for match in _TOKEN.finditer(plain):
        if kind := _kind(match, text):
            gap = plain[tokens[-1].end if tokens else 0 : match.start()]
            tokens.append(Token(kind, *match.span(), int(match["number"] or 0), gap))
    return [*tokens, Token(END, len(text), len(text))]


def _kind(match: re.Match[str], text: str) -> str:
    """Empty for what says nothing."""
    start, end = match.span()
    match match.lastgroup:
        case "number":
            return NUMBER
        case "sign":
            return match[0]
        case "word":
            return _WORDS[match["word"]]
        case "filler":
            return ""
        case "fraction":
            raise NotationError("Use whole numbers, with no point or comma.", start, end)
        case _:
            raise NotationError(f"“{text[start:end]}” is not part of a roll.", start, end)


def _plain(character: str) -> str:
    """One character for one, so that places in the plain text are places in the typed text."""
    usual = unicodedata.normalize("NFKC", character)
    # A raised or circled digit is no digit: "2d²" is not 2d2.
    if len(usual) == 1 and unicodedata.category(character) != "No":
        character = usual
    match unicodedata.category(character):
        case "Pd":
            return "-"
        case "Cf":
            return " "
        case "Pi" | "Pf":
            return "'"
        case _:
            return _LOOKALIKES.get(character, character.lower()[0])

"""A typed roll cut into words, numbers and signs, whatever a phone's keyboard made of them."""

import re
import unicodedata
from dataclasses import dataclass

from tankards.mechanics.errors import NotationError

MAX_LENGTH = 200

NUMBER = "number"
END = "end"

# Longest first, since words may run together: "2dvs9".
_WORDS = {
    "weighted": "weighted",
    "standard": "standard",
    "break point": "",
    "against": "vs",
    "versus": "vs",
    "chance": "",
    "minus": "-",
    "plus": "+",
    "roll": "",
    "v/s": "vs",
    "vs": "vs",
    "bp": "",
    "dc": "",
    "/roll": "",
    "/r": "",
    "v": "vs",
    "w": "weighted",
    "d": "d",
}
_TOKEN = re.compile(
    r"(?P<fraction>\d+[.,]\d+|(?<![a-z])\.\d+)"
    r"|(?P<number>\d+)"
    r"|(?P<sign>[-+%]|/(?!r))"
    rf"|(?P<word>(?:{'|'.join(_WORDS)})+(?![a-z]))"
    r"|(?P<filler>[\s.,;:!?'\"`*_=]+)"
    r"|(?P<other>[^\W\d]+|.)"
)
_WORD = re.compile("|".join(_WORDS))
_LOOKALIKES = {
    "\N{MINUS SIGN}": "-",
    "\N{HEAVY MINUS SIGN}": "-",
    "\N{HEAVY PLUS SIGN}": "+",
    "\N{FRACTION SLASH}": "/",
    "\N{DIVISION SLASH}": "/",
    "\N{HORIZONTAL ELLIPSIS}": " ",
    "\N{IDEOGRAPHIC FULL STOP}": " ",
    "\N{VARIATION SELECTOR-16}": " ",
}
# Brackets round the whole roll say nothing; inside it they could change a sign, and are refused.
_BRACKETED = re.compile(r"(\s*)[(\[]([^()\[\]]*)[)\]]([\s.!?]*)")


@dataclass(frozen=True)
class Token:
    kind: str
    start: int
    end: int
    value: int = 0


def tokenise(text: str) -> list[Token]:
    """Tokens with their places in `text`, closed by an END token."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A roll can be at most {MAX_LENGTH} characters long.", 0, 0)
    plain = "".join(map(_plain, text))
    if bracketed := _BRACKETED.fullmatch(plain):
        plain = " ".join(bracketed.groups())
    tokens = []
    for match in _TOKEN.finditer(plain):
        start, end = match.span()
        match match.lastgroup:
            case "number":
                tokens.append(Token(NUMBER, start, end, int(match[0])))
            case "sign":
                tokens.append(Token(match[0], start, end))
            case "word":
                words = _WORD.finditer(plain, start, end)
                tokens += [Token(_WORDS[w[0]], *w.span()) for w in words if _WORDS[w[0]]]
            case "fraction":
                raise NotationError("Use whole numbers, with no point or comma.", start, end)
            case "other":
                raise NotationError(f"“{text[start:end]}” is not part of a roll.", start, end)
    return [*tokens, Token(END, len(text), len(text))]


def _plain(character: str) -> str:
    """One character for one, so that places in the plain text are places in the typed text."""
    if unicodedata.east_asian_width(character) == "F":
        character = unicodedata.normalize("NFKC", character)[0]
    match unicodedata.category(character):
        case "Pd":
            return "-"
        case "Cf" | "Pi" | "Pf":
            return " "
        case _:
            return _LOOKALIKES.get(character, character.lower()[0])

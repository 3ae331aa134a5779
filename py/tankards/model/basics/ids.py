"""Ids made from names. One is made once, and stays through any renaming."""

import unicodedata
from collections.abc import Container
from itertools import count

LONGEST_STEM = 40


def slug(name: str) -> str:
    """Turn a name into lower-case words joined by hyphens.

    Letters, their marks and digits are kept in any script, so `Jäger` is not `Jger`.
    """
    letters = unicodedata.normalize("NFC", name.lower().replace("'", "").replace("’", ""))
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return "-".join(spaced.split())[:LONGEST_STEM].rstrip("-")


def free_id(name: str, taken: Container[str]) -> str:
    """Make an id from a name, numbered from 2 if it is already taken."""
    stem = slug(name) or "entry"
    candidates = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(each for each in candidates if each not in taken)


def digest(*texts: str) -> str:
    """Make a short id of these texts, which comes out the same on every device."""
    from hashlib import sha256  # which no start needs

    return sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:12]

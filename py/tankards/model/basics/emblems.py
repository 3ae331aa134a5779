"""The picture that stands for a character or foe: a sign from a fixed set, or a small photo.

A photo is kept once, in the profile of a saved character or of a campaign's entry. Fights, the log
and links hold only its id, which is its checksum, so they cannot fill the storage with copies.
"""

import zlib
from binascii import a2b_base64
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from tankards.model.basics import jpegs

PHOTO_PIXELS = 128  # along each side
MAX_PHOTO = 12_000  # characters of Base64, which hold 9,000 bytes

_ID_LENGTH = 8


class Sign(Enum):
    """A drawing that anyone can choose as an emblem. With none, initials are shown."""

    NONE = "none"
    SWORD = "sword"
    AXE = "axe"
    BOW = "bow"
    HAMMER = "hammer"
    FIST = "fist"
    SHIELD = "shield"
    HORSE = "horse"
    CROWN = "crown"
    TANKARD = "tankard"
    COINS = "coins"
    KEY = "key"
    MASK = "mask"
    MUSIC = "music"
    QUILL = "quill"
    BOOK = "book"
    WAND = "wand"
    FLASK = "flask"
    ANCHOR = "anchor"
    EYE = "eye"
    WIND = "wind"
    WATER = "water"
    MOUNTAIN = "mountain"
    FLAME = "flame"
    MOON = "moon"
    LEAF = "leaf"
    DOG = "dog"
    CAT = "cat"
    BIRD = "bird"
    RAT = "rat"
    PAW = "paw"
    BUG = "bug"
    SERPENT = "serpent"
    SKULL = "skull"
    GHOST = "ghost"
    TOWER = "tower"


@dataclass(frozen=True)
class Emblem:
    """All that is needed to draw someone's emblem. The sign shows where the photo is not kept."""

    sign: Sign = Sign.NONE
    photo_id: str = ""


def is_photo_id(photo: str) -> bool:
    """Say whether a profile's `photo` is only an id, and not the picture itself."""
    return len(photo) == _ID_LENGTH and not photo.strip("0123456789abcdef")


@lru_cache(maxsize=256)
def photo_id(photo: str) -> str:
    """Return a photo's id. An id or an empty text is returned unchanged."""
    if not photo or is_photo_id(photo):
        return photo
    return f"{zlib.crc32(photo.encode(errors='replace')):08x}"


def why_not_photo(photo: str) -> str | None:
    """Say why a text cannot be a profile's `photo`: a small JPEG in Base64, an id, or nothing."""
    if not photo or is_photo_id(photo):
        return None
    if len(photo) > MAX_PHOTO:
        return f"A photo can be at most {MAX_PHOTO:,} characters long."
    try:
        size = jpegs.size_of(a2b_base64(photo, strict_mode=True))
    except ValueError:
        size = None
    if size is None:
        return "A photo must be a whole JPEG, in Base64."
    if not all(1 <= side <= PHOTO_PIXELS for side in size):
        return f"A photo can be at most {PHOTO_PIXELS} by {PHOTO_PIXELS} pixels."
    return None

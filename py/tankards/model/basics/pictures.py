"""Pictures: JPEGs of a bounded size, each named by a digest of its bytes.

A document uses a picture by holding its id in any text. Nothing else has to be declared.
"""

import re
from binascii import a2b_base64, b2a_base64
from dataclasses import dataclass

from tankards.mechanics.field_types import DocumentId
from tankards.model.basics import jpegs

MAX_SIDE = 1600  # pixels
MAX_JPEG = 235_000  # bytes, which cross a live table in about four messages
MAX_IN_ALL = 40_000_000  # characters of Base64 on one device, so that its backup can be opened

PICTURE_ID = re.compile(r"picture-[0-9a-f]{20}")


@dataclass(frozen=True)
class Picture:
    """A picture as it is stored and sent. `jpeg` is in Base64."""

    id: DocumentId
    jpeg: str

    @property
    def data(self) -> bytes:
        return a2b_base64(self.jpeg, strict_mode=True)

    @property
    def is_sound(self) -> bool:
        """Whether it is just what `picture_of` makes, with the id that its bytes give."""
        try:
            return picture_of(self.data) == self
        except ValueError:
            return False


def picture_of(jpeg: bytes) -> Picture | None:
    """Make a picture of a JPEG, without its metadata. Give None if it is too large, or no JPEG."""
    from hashlib import sha256  # few starts need it

    plain = jpegs.without_metadata(jpeg) if len(jpeg) <= MAX_JPEG else None
    size = plain and jpegs.size_of(plain)
    if not (plain and size and all(1 <= side <= MAX_SIDE for side in size)):
        return None
    letters = b2a_base64(plain, newline=False).decode()
    return Picture(f"picture-{sha256(plain).hexdigest()[:20]}", letters)


def ids_in(text: str) -> set[str]:
    """Find the pictures that a text names."""
    return set(PICTURE_ID.findall(text))

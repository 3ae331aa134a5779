"""The checksum by which two texts are told apart. Saves hold these, so it never changes."""

import zlib


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):x}"

"""An evening's date in words."""

import time


def evening_name(evening: str) -> str:
    """Word an evening as in "Thursday 31 December 2026"."""
    year, month, day = map(int, evening.split("-"))
    noon = time.localtime(time.mktime((year, month, day, 12, 0, 0, 0, 0, -1)))
    return time.strftime(f"%A {noon.tm_mday} %B %Y", noon)

"""Who wrote a piece of campaign content."""

from enum import Enum


class Origin(Enum):
    PUBLISHED = "published"  # by the game's author
    SAMPLE = "sample"  # by us, to fill what the author left open
    OWN = "own"  # by the table

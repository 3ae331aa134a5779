"""What the GM's tabs and a television window say to each other, within one browser.

A message is a word and two ids on one line, and then perhaps an `Update` as JSON.
"""

import json
from dataclasses import dataclass
from enum import Enum

from tankards.app.television_window import ASK, GONE
from tankards.features.television.state import TelevisionState
from tankards.storage.converter import from_data, to_data, to_json


class MessageKind(Enum):
    """What a message is for."""

    # From a tab.
    WHO_IS_THERE = ASK
    TAB_HAS_GONE = GONE
    PLEASE_CLOSE = "close"
    UPDATE = "update"
    # From a window. The first two repeat its last update, so that any tab can carry on from there.
    WANTS_UPDATE = "wants-update"
    GOT_UPDATE = "got-update"
    CLOSED = "closed"


@dataclass(frozen=True)
class Update:
    """What the television is to show, and how the GM's switch stands."""

    state: TelevisionState
    shows_rolls: bool = False


@dataclass(frozen=True)
class Message:
    """One message. `tab` is the id of the tab that made the update in `body`."""

    word: MessageKind
    window: str = ""
    tab: str = ""
    body: str = ""

    def __str__(self) -> str:
        return f"{self.word.value} {self.window} {self.tab}\n{self.body}"

    def update(self) -> Update:
        """Read the body, or raise `Unreadable`, as after an update of one window's app."""
        return from_data(json.loads(self.body), Update)


def read(text: str) -> Message:
    head, _, body = text.partition("\n")
    word, window, tab, *_rest = (*head.split(" "), "", "")
    return Message(MessageKind(word), window, tab, body)


def as_body(update: Update) -> str:
    return to_json(to_data(update))

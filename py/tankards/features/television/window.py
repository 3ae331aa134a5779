"""A television in a second window of the GM's device. It shows what the GM's tab sends it."""

from collections.abc import Callable
from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.features.television import channel, screen
from tankards.features.television.channel import Message, MessageKind
from tankards.features.television.moments import Moments
from tankards.features.television.state import TelevisionState
from tankards.storage.errors import Unreadable
from tankards.ui.screen import Screen

WAITING = "Waiting for the GM's window. Keep the app open in it."
OTHER_VERSION = "The GM's window has another version of the app. Reload both."


class Window:
    """The window's end of the channel. `post` sends a text to every tab of the site."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self.is_to_close = False
        self._post = post
        self._last = Message(MessageKind.UPDATE, window=new_id())
        self._state: TelevisionState | None = None
        self._moments = Moments()
        self._trouble = WAITING

    def say(self, word: MessageKind) -> None:
        self._post(str(replace(self._last, word=word)))

    def hear(self, text: str) -> None:
        message = channel.read(text)
        match message.word:
            case MessageKind.UPDATE:
                self._take(message)
            case MessageKind.PLEASE_CLOSE:
                self.is_to_close = True
                self.say(MessageKind.CLOSED)
            case _ if not self.is_to_close:  # a tab has come or gone
                self._trouble = (
                    WAITING if message.word is MessageKind.TAB_HAS_GONE else self._trouble
                )
                self.say(MessageKind.WANTS_UPDATE)

    def screen(self, app: App) -> Screen:
        if self.is_to_close:
            return screen.screen(app, None, self._moments, "You can close this window.")
        return screen.screen(app, self._state, self._moments, self._trouble)

    def _take(self, message: Message) -> None:
        try:
            self._state = message.update().state
        except Unreadable:
            self._trouble = OTHER_VERSION
        else:
            self._last, self._trouble = replace(message, window=self._last.window), ""
        if not self.is_to_close:
            self.say(MessageKind.GOT_UPDATE)

"""A television window with no browser, and the broadcast channel between it and the GM's tabs."""

from support.table import new_app
from support.user import User
from tankards.app.television_window import ASK, GONE
from tankards.features.television import feed
from tankards.features.television.channel import MessageKind
from tankards.features.television.window import Window
from tankards.shell import rendering
from tankards.storage.saves.read_only import ReadOnly


class Television(User):
    """A second window of the device that `tabs` are on. `heard` is all that it was sent."""

    def __init__(self, *tabs):
        self.tabs, self.heard, self._said = list(tabs), [], []
        self.app = new_app(backend=ReadOnly(tabs[0].app.store.storage))
        self.window = Window(self._said.append)
        self.window.say(MessageKind.WANTS_UPDATE)
        self.text()  # a page draws its first state at once

    def tell(self, text):
        self.heard.append(text)
        self.window.hear(text)

    def settle(self):
        """Hand the window's messages to the tabs, as the page does."""
        while self._said:
            text = self._said.pop(0)
            for tab in self.tabs:
                if feed.hear(tab.app, self.tell, text):
                    tab._draw()
        return self

    def reloaded(self, tab):
        """Have a tab end and start again. Give it as it then is."""
        self.tabs.remove(tab)
        self.tell(GONE)
        self.tabs.append(User(str(tab.app.view.route), backend=tab.app.store.storage))
        self.tell(ASK)
        return self.settle().tabs[-1]

    def close(self):
        self.window.say(MessageKind.CLOSED)
        self.settle()

    @property
    def html(self):
        self.settle().app.store.refresh()
        return rendering.render_alone(self.app, self.window.screen).regions


def part(television, name):
    """The text of one box of a television's layout."""
    wanted = f"television-{name}"
    return next(
        it for it in television.region("main").walk() if it.attributes.get("id") == wanted
    ).text


def moments(television):
    """The ids of the moments on a television, by their first CSS class."""
    marked = (it.attributes for it in television.region("main").walk())
    return {it["class"].split()[0]: it["data-moment"] for it in marked if "data-moment" in it}

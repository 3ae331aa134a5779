"""The state of the screen that is neither saved nor undone: forms, dialogs and messages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tankards.app.route import Route
from tankards.app.taps import Tap
from tankards.app.terms import Term
from tankards.mechanics.conditions import Condition
from tankards.model.rolls.log import LogEntry

LOG_WINDOW = 20

# A path, and the id of the character or campaign that it shows if the path does not say.
ScreenKey = tuple[tuple[str, ...], str]


@dataclass(frozen=True)
class Message:
    """A line shown until the next tap. `undo` puts an Undo button beside it."""

    text: str
    error: bool = False
    undo: bool = False


@dataclass(frozen=True)
class PendingDie:
    """A tap that is waiting for the face of a physical die, and will then be run again."""

    tap: Tap
    given: tuple[tuple[int, int], ...]  # sides and face
    sides: int
    why: str
    whose: str


@dataclass(frozen=True)
class CheckOptions:
    """The options set for an Avatar character's next roll. They are shared by all screens.

    `free` is a check that the GM calls for, at no cost in actions.
    """

    modifier: int = 0
    to_meet: int | None = None
    free: bool = False


@dataclass(frozen=True)
class Entered:
    """The fields of `View` that belong to one screen."""

    drafts: Mapping[type, object] = field(default_factory=dict)
    dialog: Tap | None = None
    pending_die: PendingDie | None = None
    shown: tuple[LogEntry, ...] = ()
    picker: Tap | None = None


@dataclass
class View:
    """The state of the screen. Handlers set its fields, but never change a field's value in place.

    `dialog` is a view function with its arguments. `drafts` hold one form of each type.
    """

    route: Route = field(default_factory=Route)
    dialog: Tap | None = None
    picker: Tap | None = None  # the dialog for a stepper's number, over any other
    pending_die: PendingDie | None = None
    drafts: Mapping[type, object] = field(default_factory=dict)
    check_options: Mapping[str, CheckOptions] = field(default_factory=dict)  # by character id
    folds: frozenset[str] = frozenset()  # those toggled from how they start
    shown: tuple[LogEntry, ...] = ()  # in the result tray
    message: Message | None = None
    meaning: Term | Condition | None = None  # the tapped word that is explained, over any dialog
    crash: str = ""
    log_window: int = LOG_WINDOW
    lab_tabs: tuple[Route, ...] = ()  # what was entered on each tab of the lab, the latest first
    left: Mapping[ScreenKey, Entered] = field(default_factory=dict)  # other screens, oldest first
    before_rules: Route = field(default_factory=Route)  # where the rules' Back leads

    @property
    def entered(self) -> Entered:
        return Entered(self.drafts, self.dialog, self.pending_die, self.shown, self.picker)

    @entered.setter
    def entered(self, entered: Entered) -> None:
        self.drafts, self.dialog, self.picker = entered.drafts, entered.dialog, entered.picker
        self.pending_die, self.shown = entered.pending_die, entered.shown

    @property
    def is_busy(self) -> bool:
        """Whether something is being entered, which a table's event should not interrupt."""
        return bool(self.dialog or self.picker or self.pending_die)

    def show(self, entries: tuple[LogEntry, ...]) -> None:
        """Put results in this screen's tray, and empty the trays of other screens."""
        self.shown = entries
        self.left = {screen: replace(each, shown=()) for screen, each in self.left.items()}

    def close_left_dialogs(self) -> None:
        """Close the dialogs left open on other screens, which a change may have outdated."""
        self.left = {
            screen: replace(each, dialog=None, pending_die=None, picker=None)
            for screen, each in self.left.items()
        }

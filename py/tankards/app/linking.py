"""The app's interface to linked devices, whose own code is loaded only once one is linked."""

from tankards.app.taps import Tap


class Linking:
    """Keeps a device in step with its linked ones. This base class has none, and does nothing.

    `LinkedDevice` overrides it. `has_news` says that the page must be drawn again.
    """

    is_on = False
    has_news = False

    @property
    def has_new_messages(self) -> bool:
        """Whether a peer has said something that should not wait for a pause."""
        return False

    @property
    def secret(self) -> str:
        """What only this person's linked devices know, or "" if there are none."""
        return ""

    def sync(self, *, in_use: bool = True, leaving: bool = False) -> float | None:
        """Work for a moment at getting in step. Give the seconds after which to go on, if any.

        It is too slow for a tap. A tab that is `in_use` takes the work over from any other, and one
        that is `leaving` the screen holds nothing back.
        """
        return None

    def catch_up(self) -> None:
        """Read afresh what the brokers hold for this device, and then resume its live table."""

    def release(self) -> None:
        """Leave the work to any other tab, as this one closes."""

    @property
    def runs_table_elsewhere(self) -> bool:
        """Whether the GM's table is open on another device."""
        return False

    def tables_elsewhere(self) -> list[tuple[str, str, Tap]]:
        """List each live table that another device is at: a sentence, a label, and its tap."""
        return []

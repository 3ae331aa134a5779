"""What stands in for something that has not come from the archive."""

from typing import assert_never

import htpy as h

from tankards.app.handlers.saving import archiving
from tankards.app.taps import call
from tankards.storage.saves.archive import Lacking
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.layout import hint, stack, warning


def archive_status(lacking: Lacking, what: str) -> h.Node:
    """Say why `what`, such as "this fight", is not shown."""
    match lacking:
        case Lacking.WAITING:
            return hint(f"Fetching {what} from the archive…")
        case Lacking.UNREACHABLE:
            return stack(
                warning(f"The browser will not open the archive with {what}. Nothing is lost."),
                button("Try again", call(archiving.try_again), "wide"),
            )
        case Lacking.GONE:
            return warning(f"The browser has erased {what}. Restore a backup to mend that.")
        case _:
            assert_never(lacking)

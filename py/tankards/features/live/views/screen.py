"""What `#/table` needs to know of a tab that is at a live table."""

from tankards.app.app import App
from tankards.features.live.devices.connection import Connection
from tankards.features.live.devices.player import PlayerDevice
from tankards.features.live.views import player_screen
from tankards.storage.exchange.invitation import Invitation
from tankards.ui.screen import Screen


def screen(app: App) -> Screen | None:
    """Draw a player's screen. A tab that has given way to another has none."""
    return player_screen.screen(app, app.live) if isinstance(app.live, PlayerDevice) else None


def is_own(app: App, invitation: Invitation) -> bool:
    live = app.live
    return (
        isinstance(live, Connection) and bool(live.shared) and live.key in ("", invitation.gm_key)
    )


def is_to_another_table(app: App, invitation: Invitation) -> bool:
    return isinstance(app.live, PlayerDevice) and app.live.table.gm_key != invitation.gm_key

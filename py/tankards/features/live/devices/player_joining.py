"""How a player's device finds the table, and waits for one that is not open."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.live_table import Brokers
from tankards.features.live.devices.player_state import PlayerState
from tankards.live.saves import PlayerTable
from tankards.live.transport import ConnectionStatus
from tankards.storage.exchange.invitation import Invitation


class PlayerJoining(PlayerState):
    """A player's connection, which `only_listens` while the table is not open.

    It then leaves nothing on the brokers, and still hears when the table opens. `is_vacant` says
    that the brokers hold nothing of the GM's.
    """

    def __init__(self, app: App, brokers: Brokers, table: PlayerTable) -> None:
        super().__init__(app, brokers, table)
        self.only_listens = False
        self.is_vacant = False
        self.sheet_of: tuple[object, ...] | None = None  # what the last sheet was made from
        self._swaps_left = 2  # to the other invitation, and back if that finds nothing either

    @property
    def is_playing(self) -> bool:
        """Whether the GM's device is here, with an open table, under the present invitation."""
        return self.gm_is_here and self.state is not None and self.table.is_open

    def connect(self, *, only_listens: bool = False) -> None:
        self.only_listens, self.sheet_of = only_listens, None
        self.open(self.table, only_listens=only_listens)

    def wait_for_opening(self) -> None:
        """Clear this device's messages from the brokers, and go on listening."""
        if not self.only_listens:
            self.transport.close(erase=True)
            self.connect(only_listens=True)

    def try_other_invitation(self, *, is_wrong: bool) -> None:
        """Go by the other invitation. The present one is forgotten if it `is_wrong` for certain."""
        if other := self.table.other_invitation:
            table = with_invitation(self.table, other)
            self.table = replace(table, other_invitation=None) if is_wrong else table
            self.save()
            self.transport.close(erase=not self.only_listens)
            self.connect(only_listens=True)

    def reported(self, report: ConnectionStatus) -> None:
        super().reported(report)
        if not (report.is_vacant and self.is_current):
            return
        self.is_vacant = True
        if self.table.other_invitation and self._swaps_left:
            self._swaps_left -= 1
            self.try_other_invitation(is_wrong=False)
        else:
            self.wait_for_opening()


def with_invitation(table: PlayerTable, invitation: Invitation) -> PlayerTable:
    """Go by another invitation from the same GM. It may be older, so the present one is kept."""
    present = Invitation(table.secret, table.gm_key, table.own_broker)
    if invitation == present:
        return table
    return replace(
        table, secret=invitation.secret, own_broker=invitation.broker, other_invitation=present
    )

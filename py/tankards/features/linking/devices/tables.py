"""Moving a live table between linked devices. Each has its keys and seats, and one is at it.

The others keep the table saved as closed or left. So one that is found open has been taken on
purpose, which begins a new turn, and the device of the earlier turn gives way.
"""

from collections.abc import Mapping
from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, scenes
from tankards.app.handlers.navigation import lead_to
from tankards.app.live_table import LiveTable
from tankards.app.route import to
from tankards.features.linking.devices.saves import TableVersion
from tankards.features.live.devices import handlers, player_saves
from tankards.features.live.devices.connection import Connection
from tankards.features.live.devices.player import PlayerDevice
from tankards.live.saves import GmTable, PlayerTable, Saved
from tankards.mechanics.errors import IllegalMove
from tankards.storage.checksums import checksum
from tankards.storage.exchange.invitation import new_key
from tankards.storage.saves.store import LIVE_TAB

Table = GmTable | PlayerTable
TableVersions = Mapping[str, TableVersion]

GM, PLAYER = "gm", "player"

_NONE = TableVersion()


def saved(app: App, kind: str) -> Table | None:
    return Saved(app.store, GmTable).read() if kind == GM else Saved(app.store, PlayerTable).read()


def noted(app: App, known: TableVersions, device: str) -> TableVersions:
    """Return the versions as this `device` now has its tables saved."""
    versions = {}
    for kind in (GM, PLAYER):
        old, digest = known.get(kind, _NONE), _digest(app, kind)
        if digest == old.digest:
            versions[kind] = old
        elif table := saved(app, kind):
            new = replace(old, is_on=_is_on(table), epoch=table.epoch, digest=digest)
            if old.device != device and old.is_on and not new.is_on:
                new = replace(new, is_on=True)  # a change to a closed copy stops nobody's game
            elif old.device != device or (new.is_on and not old.is_on):
                new = replace(new, turn=max(old.turn + 1, table.epoch), device=device, changes=0)
            else:
                new = replace(new, changes=old.changes + 1)
            versions[kind] = new
    return versions


def lacks(has: TableVersions, other: TableVersions) -> bool:
    """Say whether another device has a later version, or a later epoch, of either table."""
    return any(
        it.order > has.get(kind, _NONE).order or it.epoch > has.get(kind, _NONE).epoch
        for kind, it in other.items()
    )


def taken_in(
    app: App, table: Table, version: TableVersion, known: TableVersion | None, device: str
) -> TableVersion | None:
    """Take in a peer's saved table, and return the version that is then saved here."""
    kind = GM if isinstance(table, GmTable) else PLAYER
    own = saved(app, kind)
    if own and known and known.order >= version.order:
        raised = _past(own, table)
        if raised == own or not _write(app, raised):
            return known
        if _is_on(own):
            handlers.rejoin(app)
        is_holder = known.device == device
        return known if is_holder else replace(known, epoch=raised.epoch, digest=_digest(app, kind))
    if own and _is_on(own):
        own = _moved_away(app, own)
    table = _put_aside(_past(table, own) if own else table)
    return (
        replace(version, epoch=table.epoch, digest=_digest(app, kind))
        if _write(app, table)
        else known
    )


def give_way_to(app: App, theirs: TableVersions, known: TableVersions) -> None:
    """Leave each table that a peer has since taken over, even before its copy has come."""
    for kind, version in known.items():
        own = saved(app, kind)
        if own and _is_on(own) and theirs.get(kind, _NONE).order > version.order:
            _write(app, _moved_away(app, own))


def renewed(app: App, known: TableVersions) -> TableVersions:
    """Give the tables keys that an unlinked device lacks, after closing or leaving them."""
    if isinstance(app.live, Connection) and app.live.is_paused:
        app.live.transport.close(erase=True)  # what it has kept back must not go under the old keys
    if isinstance(app.live, Connection) and app.live.shared and app.live.is_current:
        from tankards.features.live.devices.gm_handlers import gm_of

        gm_of(app).close()
    elif isinstance(app.live, PlayerDevice) and app.live.is_current:
        app.live.leave()
    _give_way(app)
    match saved(app, GM):
        case GmTable() as run:
            _write(app, _put_aside(replace(run, secret=new_key(), private_key=new_key(), seats=())))
    match saved(app, PLAYER):
        case PlayerTable() as joined:
            _write(app, _put_aside(replace(joined, private_key=new_key(), taps=())))
    return {kind: TableVersion(it.generation + 1, it.turn) for kind, it in known.items()}


def take_over(app: App, kind: str) -> None:
    """Run the table on this device, or take the player's seat, where another device left off."""
    if app.store.live_tab is not None:
        raise IllegalMove("This device is at a table. Close or leave that one first.")
    match saved(app, kind):
        case GmTable() as table:
            from tankards.features.live.devices.gm_handlers import open_table

            campaigns.activate(app, table.campaign)
            app.store.preferences = replace(app.store.preferences, encounter=table.fight)
            open_table(app)
        case PlayerTable() as table:
            _write(app, replace(table, joined=True))
            handlers.rejoin(app)
    lead_to(app, to("table"))


def _past(table: Table, other: Table) -> Table:
    """Raise a table's epoch and tap numbers to another copy's, so that none is used twice."""
    if table.private_key != other.private_key:
        return table
    if isinstance(table, GmTable) and isinstance(other, GmTable):
        taken = {each.device: each.taken for each in other.seats}
        seats = (replace(it, taken=max(it.taken, taken.get(it.device, 0))) for it in table.seats)
        table = replace(table, seats=tuple(seats))
    return replace(table, epoch=max(table.epoch, other.epoch))


def _moved_away(app: App, table: Table) -> Table:
    """Give way to another device, say so, and give the table as it is then to be saved."""
    _give_way(app)
    app.refuse("The table has moved to another of your devices.")
    if isinstance(table, GmTable) and table.call:  # it goes too, or it would land on both
        scene = scenes.of(app, table.campaign)
        app.store.scenes.put(scene.id, replace(scene, call=None))
        table = replace(table, call=None)
    return _put_aside(replace(table, epoch=table.epoch + 1))


def _give_way(app: App) -> None:
    """Be at no table, without a word to the others at it. Another tab notices by itself."""
    if isinstance(app.live, PlayerDevice):
        player_saves.store_turn(app.live, None)
    if isinstance(app.live, Connection):
        app.live.transport.close(erase=False)
    app.store.backend.remove(LIVE_TAB)
    app.live = LiveTable()


def _is_on(table: Table) -> bool:
    return table.is_open if isinstance(table, GmTable) else table.joined


def _put_aside(table: Table) -> Table:
    if isinstance(table, GmTable):
        return replace(table, is_open=False)
    return replace(table, joined=False, is_open=False, in_fight=False)


def _write(app: App, table: Table) -> bool:
    """Save a table, and say whether there was room."""
    if isinstance(table, GmTable):
        Saved(app.store, GmTable).write(table)
        return saved(app, GM) == table
    Saved(app.store, PlayerTable).write(table)
    return saved(app, PLAYER) == table


def _digest(app: App, kind: str) -> str:
    return checksum(app.store.backend.read(f"table/{kind}") or "")

"""What a GM's tab shares with the table, whether that is a live one or a television window."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from tankards.app.app import App
from tankards.app.handlers import scenes
from tankards.app.handlers.rolling import rolls
from tankards.live import audience
from tankards.live.audience import Occasion
from tankards.live.shared import Shared
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.participants import Role
from tankards.model.encounter.state import Encounter
from tankards.model.rolls.log import Audience, LogEntry
from tankards.model.rolls.results import Noted

LOOKED_AT = 200  # of the log's newest entries, in a search for one that a new entry is about


def running_fight(app: App, shared: Shared) -> Encounter | None:
    """Return the fight that the players see."""
    encounter = app.store.encounters.get(shared.fight)
    return encounter if encounter and encounter.is_on else None


def fight_to_follow(app: App, shared: Shared) -> str:
    """Return the id of the fight that the GM is playing, or else has in view."""
    in_view = app.store.encounters.get(app.fight_in_view)
    if in_view and in_view.is_on and in_view.campaign == shared.campaign:
        played = app.history.done and app.history.done[-1].fight == in_view.id
        if played or not running_fight(app, shared):
            return in_view.id
    return shared.fight


def with_audiences(
    app: App,
    shared: Shared,
    entries: tuple[LogEntry, ...],
    party: Collection[str],
    fight_sent: str,
    player_is_secret: bool | None = None,
) -> tuple[LogEntry, ...]:
    """Decide who gets the entries of a tap. `fight_sent` is the one that the table last got.

    For a player's tap, `player_is_secret` is how their switch stood.
    """
    shown = {each.id for each in shared.log}
    earlier = [
        replace(each, audience=Audience.TABLE)  # the GM has shown it since
        if each.audience is Audience.DEVICE and each.id in shown
        else each
        for each in latest_entries(app)
    ]
    call = scenes.of(app, shared.campaign).call
    occasion = Occasion(
        Role.GM if player_is_secret is None else Role.PLAYER,
        not shared.shows_rolls if player_is_secret is None else player_is_secret,
        party,
        _fight_seen_of(app, shared, entries, fight_sent),
        earlier,
        call.id if call else "",
    )
    given = audience.with_audiences(entries, occasion)
    return tuple(replace(each, read_only=each.audience is Audience.GM) for each in given)


def _fight_seen_of(
    app: App, shared: Shared, entries: tuple[LogEntry, ...], fight_sent: str
) -> Encounter | None:
    """Return the fight that a tap was made in, if the players saw it before or see it after."""
    fight = app.store.encounters.get(next((it.encounter for it in entries if it.encounter), ""))
    if fight is None or fight.id == fight_sent:
        return fight
    is_played = fight.id in (shared.fight, app.fight_in_view)
    return fight if is_played and fight.is_on and fight.campaign == shared.campaign else None


def latest_entries(app: App) -> list[LogEntry]:
    """List the end of this device's log, the newest first."""
    return list(islice(app.store.log.newest_first(), LOOKED_AT))


def show_rolls(app: App, on: bool) -> None:
    _require_a_table(app)
    app.table.show_rolls(on)


def can_be_shown(entry: LogEntry) -> bool:
    """Whether an entry is a secret roll of the GM's that names no hidden combatant."""
    is_roll = not isinstance(entry.result, Noted)
    return is_roll and entry.audience is Audience.DEVICE and not entry.hidden


def show_roll(app: App, entry_id: str) -> None:
    """Show the table one of the GM's secret rolls."""
    entry = rolls.logged_entry(app, entry_id)
    if not can_be_shown(entry):
        raise IllegalMove("Only the GM's own secret rolls can be shown.")
    _require_a_table(app)
    app.table.send((replace(entry, amends="", audience=Audience.TABLE),))
    app.say("The table sees that roll.")


def _require_a_table(app: App) -> None:
    app.live.sync()  # another tab may have taken it
    if app.table.shared is None:
        raise IllegalMove("This tab does not run the table.")

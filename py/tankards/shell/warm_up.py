"""The work of a start that is the same on every device, done once and kept in a memory snapshot.

Nothing here sees a save: the rehearsal is played on an app of its own, which is thrown away.
"""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_type_hints

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.rolling import rolls
from tankards.app.route import Route, to
from tankards.app.taps import Tap, call
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.pack import Pack
from tankards.model.encounter.state import Encounter
from tankards.model.preferences import Preferences
from tankards.model.rolls.log import LogEntry
from tankards.shell import rendering
from tankards.shell.arrival import arrive
from tankards.shell.tabs import GM_TABS
from tankards.storage.converter import prepare
from tankards.storage.exchange.hosted import unbundle
from tankards.storage.merging.dots import Dots
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import Store
from tankards.storage.saves.tab_state import TabState

STORED = (Campaign, Character, Dots, Encounter, LogEntry, Pack, TabState, Preferences)
# The pyscript package can be imported only in a page, but these that it imports need not wait.
FOR_PYSCRIPT = ("base64", "html", "json")

# Read once: the page's own start finds them here.
hosted: tuple[Campaign | Pack, ...] = ()


def warm_up(hosted_file: str, modules: Iterable[str]) -> None:
    """Import and exercise the app. `modules` are those of the parts that the device has."""
    global hosted
    hosted = unbundle(Path(hosted_file).read_text("utf-8"))
    for name in FOR_PYSCRIPT:
        import_module(name)
    for name in modules:
        if name.startswith("tankards.") and not name.startswith("tankards.browser"):
            import_module(name)
    _rehearse()
    prepare_types()  # last, since a new type can undo it
    gc.collect()
    gc.freeze()  # so that a start has only its own objects to freeze


def prepare_types() -> None:
    """Have cattrs generate its code for what is stored, and with the live table, what is sent."""
    kinds: tuple[type, ...] = STORED
    if "tankards.live.saves" in sys.modules:
        from tankards.live.messages import Outbox, TableState
        from tankards.live.saves import GmTable, PlayerTable

        kinds += (GmTable, PlayerTable, TableState, Outbox)
    # It forgets all that it has on meeting a new kind of list, so this goes round twice.
    for kind in 2 * list(_dataclasses_in(kinds, set())):
        prepare(kind)


def _dataclasses_in(hints: Sequence[Any], seen: set[type]) -> Iterator[type]:
    for hint in hints:
        if not (isinstance(hint, type) and is_dataclass(hint)):
            yield from _dataclasses_in(get_args(hint), seen)
        elif hint not in seen:
            seen.add(hint)
            yield hint
            yield from _dataclasses_in(list(get_type_hints(hint).values()), seen)


def _rehearse() -> None:
    """Compiles the patterns that play uses, and has Python specialise its busiest code."""
    has_gm_tools = "tankards.features.combat.screen" in sys.modules
    backend = MemoryBackend()
    app = App(Store(backend), hosted)

    def play(tap: Tap) -> None:
        app.run(tap)
        rendering.render(app)

    play(call(rolls.roll_expression, "2d6+1"))
    for campaign in {each.game: each for each in hosted if isinstance(each, Campaign)}.values():
        for profile in campaign.characters[:1]:
            play(call(characters.take_ready, campaign.id, profile.id))
        if has_gm_tools:
            _rehearse_fight(app, campaign, play)
    # A second app reads back what the first one saved.
    app = App(Store(backend), hosted)
    for route in (Route(), *(to(tab.screen) for tab in GM_TABS)):
        play(call(arrive, route))


def _rehearse_fight(app: App, campaign: Campaign, play: Callable[[Tap], None]) -> None:
    from tankards.features.combat import combatants, encounters
    from tankards.model.encounter.commands import NextTurn, StartRound

    play(call(encounters.create, campaign.id))
    fight = app.view.route.part(1)
    play(call(combatants.add_quick_combatant, fight))
    play(call(encounters.command, fight, StartRound()))
    play(call(encounters.command, fight, NextTurn()))

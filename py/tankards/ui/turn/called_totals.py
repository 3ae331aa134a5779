"""Entering a total that was called out, with the modifiers that only the tracker may know of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.mechanics.modifiers import Modifier, total_of
from tankards.mechanics.moves import MODIFIER, RETRY
from tankards.mechanics.rounds import MOVING
from tankards.model.turn.fighter import Fighter
from tankards.ui.widgets.buttons import toggle
from tankards.ui.widgets.layout import hint, warning
from tankards.ui.widgets.number_pad import number_pad
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.words import signed


@dataclass(frozen=True)
class _Switched:
    """The modifiers that the GM has switched for one fighter's next total."""

    who: str = ""
    modifiers: frozenset[Modifier] = frozenset()


def total_pad(
    app: App, name: str, who: Fighter, known: tuple[Modifier, ...], tap: Callable[[int], Tap]
) -> h.Node:
    """Draw the number pad. `tap` gets the total, with each `known` modifier that it lacks."""
    lacking = not_counted(app, who, known)
    return [
        offer(app, who, known),
        number_pad(app, name, lambda total: then_reset(tap(total + lacking))),
    ]


def offer(app: App, who: Fighter, known: Iterable[Modifier]) -> h.Node:
    """Draw each modifier, with the switch that says whether the total has it already."""

    def line(each: Modifier) -> h.Node:
        switches = sets(_Switched(who.id, _switched(app, who) ^ {each}))
        say = warning if each.value < 0 else hint
        return [
            say(f"{who.name} {_cause(who, each)}, which gives {signed(each.value)}."),
            toggle(
                f"Their total has the {signed(each.value)} in it",
                _is_counted(app, who, each),
                lambda _: switches,
            ),
        ]

    return [line(each) for each in dict.fromkeys(known)]


def not_counted(app: App, who: Fighter, known: Iterable[Modifier]) -> int:
    """Add up the modifiers that a called total lacks."""
    return total_of(each for each in known if not _is_counted(app, who, each))


def then_reset(tap: Tap) -> Tap:
    """Make a tap that also forgets the switches, which are for one total only."""
    return call(_reset_and_run, tap)


def _reset_and_run(app: App, tap: Tap) -> None:
    app.clear_draft(_Switched)
    tap(app)


def _cause(who: Fighter, modifier: Modifier) -> str:
    if modifier == MOVING:
        return f"moved up to {who.turn.movement.value} m"
    others = {MODIFIER: "has the GM's modifier", RETRY: "is retrying"}
    return others.get(modifier.name, f"has {modifier.name}")


def _is_counted(app: App, who: Fighter, modifier: Modifier) -> bool:
    """Whether the called total includes a modifier.

    Until the GM switches it, it does if the caller's own screen shows that modifier.
    """
    on_their_sheet = app.live.is_seated(who.identity) and modifier.name != MODIFIER
    shown = modifier != MOVING and (who.turn.mode.is_tracked or on_their_sheet)
    return shown != (modifier in _switched(app, who))


def _switched(app: App, who: Fighter) -> frozenset[Modifier]:
    draft = app.draft(_Switched)
    return draft.modifiers if draft.who == who.id else frozenset()

"""The map's handlers: picking a token, moving it, and marking squares."""

from dataclasses import dataclass, replace
from enum import Enum

from tankards.app.app import App
from tankards.features.combat import encounters
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.position import Square
from tankards.model.encounter.commands import MarkSquare, MoveTo
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.visibility import seen_by


class Tool(Enum):
    """What a tap on a square does: move a token, or mark the square with a label."""

    MOVE = "Move"
    WALL = "Wall"
    ICE = "Ice"
    FOG = "Fog"
    TYPED = "Label"


@dataclass(frozen=True)
class MapForm:
    """The tool in use, and whose token is picked. A pick lapses when the turn passes."""

    tool: Tool = Tool.MOVE
    typed: str = ""
    who: str = ""
    picked_during: tuple[int, str | None] = (0, None)

    @property
    def label(self) -> str:
        return self.typed.strip() if self.tool is Tool.TYPED else self.tool.value

    def picked(self, encounter: Encounter) -> Combatant | None:
        return encounter.find(self.who) if self.picked_during == _turn(encounter) else None


def on_square(encounter: Encounter, square: Square) -> list[Combatant]:
    """Those on a square, in the order that taps pick them: whoever acts first, the fallen last."""
    here = (each for each in encounter.combatants if each.square == square)
    return sorted(here, key=lambda each: (each.defeated, each.id != encounter.round.acting))


def off_the_map(encounter: Encounter) -> list[Combatant]:
    return [each for each in encounter.standing if not each.square]


def use_tool(app: App, tool: Tool) -> None:
    app.set_draft(replace(app.draft(MapForm), tool=tool, who=""))


def type_label(app: App, typed: str) -> None:
    app.set_draft(replace(app.draft(MapForm), typed=typed))


def pick(app: App, encounter_id: str, who: str) -> None:
    """Pick a token, to be moved by the next tap on a square. "" picks nobody."""
    turn = _turn(_seen(app, encounter_id))
    app.set_draft(replace(app.draft(MapForm), tool=Tool.MOVE, who=who, picked_during=turn))


def move(app: App, encounter_id: str, who: str, square: Square | None) -> None:
    encounters.command(app, encounter_id, MoveTo(who, square))
    use_tool(app, Tool.MOVE)


def tap_square(app: App, encounter_id: str, square: Square) -> None:
    """Mark a square, move the picked token to it, or pick the next of those who are on it.

    With nobody picked, an empty square takes the first who is off the map.
    """
    encounter, form = _seen(app, encounter_id), app.draft(MapForm)
    picked, here = form.picked(encounter), [each.id for each in on_square(encounter, square)]
    if form.tool is not Tool.MOVE:
        _mark(app, encounter, square, form.label)
    elif picked and picked.square != square:
        move(app, encounter_id, picked.id, square)
    elif here:
        following = here.index(picked.id) + 1 if picked else 0
        pick(app, encounter_id, [*here, ""][following])
    elif waiting := [each for each in off_the_map(encounter) if _may_move(app, encounter, each)]:
        move(app, encounter_id, waiting[0].id, square)
    else:
        raise IllegalMove("Tap a token first, then the square that it moves to.")


def _mark(app: App, encounter: Encounter, square: Square, label: str) -> None:
    """Put the label on a square, or clear a square that has it already."""
    old = next((each.label for each in encounter.map.markings if each.square == square), "")
    if not (label or old):
        raise IllegalMove("Type the label first.")
    same = old.casefold() == label.casefold()
    encounters.command(app, encounter.id, MarkSquare(square, "" if same else label))


def _seen(app: App, encounter_id: str) -> Encounter:
    """The encounter as the screen shows it, so that no tap finds someone who is hidden."""
    if followed := app.live.fight(encounter_id):
        return followed[0].encounter
    return seen_by(app.viewer, encounters.required(app, encounter_id)).encounter


def _may_move(app: App, encounter: Encounter, who: Combatant) -> bool:
    followed = app.live.fight(encounter.id)
    return followed is None or followed[1].plays(who.character)


def _turn(encounter: Encounter) -> tuple[int, str | None]:
    return encounter.round.number, encounter.round.acting

"""The map's handlers: picking a token, moving it, and painting squares."""

import re
from dataclasses import dataclass, replace

from tankards.app.app import App
from tankards.features.combat import encounters
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.position import Square
from tankards.model.content.battle_map import is_fog
from tankards.model.encounter.commands import LiftFog, MarkSquares, MoveTo
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.visibility import seen_by

# The tools other than fog and the terrains, each of which paints its own name.
MOVE, TYPED, ERASE, LIFT = "Move", "Label", "Erase", "Lift fog"

_SQUARE = re.compile(r"(\d\d?),(\d\d?)")


@dataclass(frozen=True)
class MapForm:
    """The tool in use, and whose token is picked. A pick lapses when the turn passes."""

    tool: str = MOVE
    typed: str = ""
    who: str = ""
    picked_during: tuple[int, str | None] = (0, None)

    @property
    def label(self) -> str:
        """What the tool writes on a square."""
        return {TYPED: self.typed.strip(), ERASE: ""}.get(self.tool, self.tool)

    def picked(self, encounter: Encounter) -> Combatant | None:
        return encounter.find(self.who) if self.picked_during == _turn(encounter) else None


def on_square(encounter: Encounter, square: Square) -> list[Combatant]:
    """Those on a square, in the order that taps pick them: whoever acts first, the fallen last."""
    here = (each for each in encounter.combatants if each.square == square)
    return sorted(here, key=lambda each: (each.defeated, each.id != encounter.round.acting))


def off_the_map(encounter: Encounter) -> list[Combatant]:
    return [each for each in encounter.standing if not (each.square or each.in_fog)]


def use_tool(app: App, tool: str) -> None:
    app.set_draft(replace(app.draft(MapForm), tool=tool, who=""))


def type_label(app: App, typed: str) -> None:
    app.set_draft(replace(app.draft(MapForm), typed=typed))


def pick(app: App, encounter_id: str, who: str) -> None:
    """Pick a token, to be moved by the next tap on a square. "" picks nobody."""
    turn = _turn(_seen(app, encounter_id))
    app.set_draft(replace(app.draft(MapForm), tool=MOVE, who=who, picked_during=turn))


def move(app: App, encounter_id: str, who: str, square: Square | None) -> None:
    encounters.command(app, encounter_id, MoveTo(who, square))
    use_tool(app, MOVE)


def tap_square(app: App, encounter_id: str, square: Square) -> None:
    """Paint a square, move the picked token to it, or pick the next of those who are on it.

    With nobody picked, an empty square takes the first who is off the map.
    """
    encounter, form = _seen(app, encounter_id), app.draft(MapForm)
    picked, here = form.picked(encounter), [each.id for each in on_square(encounter, square)]
    if form.tool != MOVE:
        _paint(app, encounter, (square,))
    elif picked and picked.square != square:
        move(app, encounter_id, picked.id, square)
    elif here:
        following = here.index(picked.id) + 1 if picked else 0
        pick(app, encounter_id, [*here, ""][following])
    elif waiting := [each for each in off_the_map(encounter) if _may_move(app, encounter, each)]:
        move(app, encounter_id, waiting[0].id, square)
    else:
        raise IllegalMove("Tap a token first, then the square that it moves to.")


def paint_stroke(app: App, encounter_id: str, stroke: str) -> None:
    """Paint the squares that a drag has crossed, which `map.js` lists as in "0,3 1,3"."""
    squares = (Square(int(column), int(row)) for column, row in _SQUARE.findall(stroke))
    if app.draft(MapForm).tool != MOVE:
        _paint(app, _seen(app, encounter_id), tuple(dict.fromkeys(squares)))


def _paint(app: App, encounter: Encounter, squares: tuple[Square, ...]) -> None:
    """Use the tool on squares. A tap on terrain of its own kind clears it, but never lifts fog."""
    form, fog = app.draft(MapForm), encounter.map.fog
    label, labels = form.label, {it.square: it.label.casefold() for it in encounter.map.terrain}
    if form.tool == LIFT:
        changed = tuple(each for each in squares if each in fog)
    elif is_fog(label):
        changed = tuple(each for each in squares if each not in fog)
    else:
        if len(squares) == 1 and labels.get(squares[0]) == label.casefold():
            label = ""
        changed = tuple(each for each in squares if labels.get(each, "") != label.casefold())
    if changed:
        command = LiftFog(changed) if form.tool == LIFT else MarkSquares(changed, label)
        encounters.command(app, encounter.id, command)
    elif form.tool == TYPED and not form.label:
        raise IllegalMove("Type the label first.")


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

"""What must hold of any stored document for the app to draw and play it, beyond its types.

Bounds stand with their fields, so only the rules between fields are here. All that the app can
produce passes, a half-edited campaign too; `validation` says whether a campaign is finished.
"""

from collections.abc import Container, Iterable, Mapping

from tankards.mechanics.checks import Check
from tankards.mechanics.field_types import DocumentId
from tankards.mechanics.marks import Strictness
from tankards.mechanics.moves import Move, Phase
from tankards.mechanics.position import Square
from tankards.mechanics.rolls import SIDES, Chance, Roll
from tankards.mechanics.spending import Spending
from tankards.mechanics.sums import Thrown
from tankards.mechanics.trick_dice import Attempt
from tankards.model.basics.checker import Checker, Faults, Rule, Scope
from tankards.model.basics.emblems import Emblem, is_photo_id, why_not_photo
from tankards.model.basics.problems import Missing, Problem, Statement
from tankards.model.character.state import Character
from tankards.model.content.battle_map import BattleMap
from tankards.model.content.profile import Profile
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.encounter.state import Encounter, Preparation
from tankards.model.rolls.results import Tried
from tankards.model.turn.vitals import Vitals

_Steps = tuple[str | int, ...]


def broken_invariants(value: object, checked: Iterable[object] = ()) -> list[Problem]:
    """List what is wrong in a document or a part of one, passing over the `checked` parts."""
    return _CHECKER.problems(value, scope=Scope(checked=set(map(id, checked))))


def _faces(where: str, faces: Iterable[int | None], sides: int) -> Faults:
    for face in faces:
        if face is not None and not 1 <= face <= sides:
            yield where, Statement(f"a d{sides} has no face {face}.")


def _roll(roll: Roll, _: Scope) -> Faults:
    yield from _faces("pair", roll.pair, SIDES)
    yield from _faces("reroll", [roll.reroll], SIDES)
    yield from _faces("explosions", roll.explosions, SIDES)


def _chance(chance: Chance, _: Scope) -> Faults:
    return _faces("face", [chance.face], SIDES)


def _check(check: Check, _: Scope) -> Faults:
    return _faces("face", [check.face], check.sides)


def _thrown(thrown: Thrown, _: Scope) -> Faults:
    if thrown.handful.sign not in (1, -1):
        yield ("handful", "sign"), "must be 1 or -1."
    yield from _faces("faces", thrown.faces, thrown.handful.sides)


def _attempt(attempt: Attempt, _: Scope) -> Faults:
    if attempt.upgrades < 0:
        yield "dice", "are more than the pool."
    if not (attempt.dice and all(attempt.dice)):
        yield "dice", "must each have a face."
    yield from _faces("dice", (face for die in attempt.dice for face in die), attempt.sides)


def _tried(tried: Tried, _: Scope) -> Faults:
    times = [remark.times for remark in tried.bought]
    if any(each <= 0 for each in times) or sum(times) > tried.attempt.upgrades:
        yield "bought", "does not fit the dice that were left."
    defences = {bonus.against for bonus in tried.effect.bonuses} if tried.effect else set()
    if not defences <= {"", *tried.skill_names}:
        yield "skill_names", "lacks a defence's name."


def _spending(spending: Spending, _: Scope) -> Faults:
    if not {each.id for each in spending.trick.upgrades}.issuperset(spending.bought):
        yield "bought", "must be the Trick's upgrades."
    if spending.left < 0:
        yield "bought", "is more than the dice that were left."


def _move(move: Move, _: Scope) -> Faults:
    if move.phase is Phase.SPENDING and not move.spending:
        yield "spending", "is missing."
    if move.phase is Phase.DECIDING and not move.checks:
        yield "checks", "cannot be empty once a check is made."


def _vitals(vitals: Vitals, _: Scope) -> Faults:
    if len({held.key for held in vitals.conditions}) < len(vitals.conditions):
        yield "conditions", "has one twice."


def _emblem(emblem: Emblem, _: Scope) -> Faults:
    if emblem.photo_id and not is_photo_id(emblem.photo_id):
        yield "photo_id", "is not an id."


def _profile(profile: Profile, _: Scope) -> Faults:
    if reason := why_not_photo(profile.photo):
        yield "photo", f"cannot be used. {reason}"


def _character(character: Character, _: Scope) -> Faults:
    """Check the id, which as a field is shared with combatants, who are not documents."""
    return (("id", each.cause) for each in _CHECKER.problems(character.id, DocumentId))


def _on_map(where: _Steps, squares: Iterable[Square | None], battle_map: BattleMap) -> Faults:
    for square in squares:
        if square and not battle_map.holds(square):
            place = f"column {square.column}, row {square.row}"
            size = f"columns are 0 to {battle_map.columns - 1} and rows 0 to {battle_map.rows - 1}"
            yield where, Statement(f"{place} is off the map, whose {size}.")


def _map(battle_map: BattleMap, _: Scope) -> Faults:
    return _on_map(("markings",), (each.square for each in battle_map.markings), battle_map)


def _sample(sample: SampleEncounter, _: Scope) -> Faults:
    for position, group in enumerate(sample.foes):
        yield from _on_map(("foes", position, "squares"), group.squares, sample.map)
    yield from _on_map(("party_squares",), sample.party_squares, sample.map)
    if len({(it.square, it.is_fog) for it in sample.map.markings}) < len(sample.map.markings):
        yield ("map", "markings"), Statement("a square can have only one label.")


def _among(where: _Steps, ids: Iterable[str], present: Container[str]) -> Faults:
    return ((where, Missing("combatant", each)) for each in ids if each not in present)


def _combatants(setup: Encounter | Preparation, _: Scope) -> Faults:
    present = {each.id for each in setup.combatants}
    for position, who in enumerate(setup.combatants):
        if who.targets:
            where = ("combatants", position, "turn", "move", "targets")
            yield from _among(where, (each.id for each in who.targets), present)
        yield from _on_map(("combatants", position, "square"), [who.square], setup.map)


def _encounter(encounter: Encounter, scope: Scope) -> Faults:
    present = {each.id for each in encounter.combatants}
    yield from _combatants(encounter, scope)
    yield from _among(("round", "open_turns"), encounter.round.open_turns, present)
    for position, hit in enumerate(encounter.hits):  # its attacker may have left
        yield from _among(("hits", position, "target"), [hit.target], present)
    if attack := encounter.open_attack:
        yield from _among(("open_attack", "attacker"), [attack.attacker], present)
        yield from _among(("open_attack", "target"), [attack.target], present)
        yield from _among(("open_attack", "later"), attack.later, present)


RULES: Mapping[type, Rule] = {
    Roll: _roll,
    Chance: _chance,
    Check: _check,
    Thrown: _thrown,
    Attempt: _attempt,
    Tried: _tried,
    Spending: _spending,
    Move: _move,
    Vitals: _vitals,
    Emblem: _emblem,
    Profile: _profile,
    Character: _character,
    BattleMap: _map,
    SampleEncounter: _sample,
    Preparation: _combatants,
    Encounter: _encounter,
}
_CHECKER = Checker(Strictness.SAVED, [RULES])

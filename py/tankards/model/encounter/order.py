"""The order of a fight as it stands: C7 and T8 read from an encounter."""

from typing import assert_never

from tankards.mechanics.initiative import Place, in_order, next_to_start
from tankards.model.content.games import Game
from tankards.model.content.profile import REFLEXES, Profile
from tankards.model.encounter.state import Combatant, Encounter


def place_of(combatant: Combatant, game: Game) -> Place:
    """What decides a combatant's place in the order: its count, then its value for ties."""
    count = combatant.turn.count
    if combatant.won_tie and combatant.won_tie.count == count:
        return combatant.won_tie
    return Place(combatant.id, count, order_value(combatant.profile, game))


def order_value(profile: Profile, game: Game) -> int:
    """What a profile adds to its roll for the order."""
    match game:
        case Game.TANKARDS:
            return profile.ranks.get(REFLEXES, 0)
        case Game.AVATAR:
            return profile.initiative
        case _:
            assert_never(game)


def places(encounter: Encounter) -> list[Place]:
    return [place_of(each, encounter.game) for each in encounter.standing]


def lineup(encounter: Encounter) -> list[Combatant]:
    """Those standing, highest count first, and then the defeated."""
    if not encounter.started:
        return list(encounter.combatants)
    by_id = {each.id: each for each in encounter.combatants}
    standing = [by_id[place.id] for place in in_order(places(encounter))]
    return standing + [each for each in encounter.combatants if each.defeated]


def next_up(encounter: Encounter) -> Combatant | None:
    """Who resumes or starts when this turn ends; nobody if that waits on a Reflexes roll."""
    round_ = encounter.round
    if len(round_.open_turns) > 1:
        return encounter.get(round_.open_turns[-2])
    if waiting := next_to_start(round_, places(encounter)):
        return encounter.get(waiting)
    if encounter.game.has.actions and encounter.standing:
        return lineup(encounter)[0]
    return None


def tied_above(order: list[Combatant], combatant: Combatant) -> Combatant | None:
    """The combatant just ahead of this one in the `lineup`, if the two have the same count."""
    at = order.index(combatant)
    if combatant.turn.fighting and at and not combatant.defeated:
        return order[at - 1] if order[at - 1].turn.count == combatant.turn.count else None
    return None

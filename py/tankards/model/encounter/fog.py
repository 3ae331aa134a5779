"""What the map's fog does to foes, and what it keeps from the players.

A foe is hidden as fog comes over it, and revealed as it comes out. In between it is like any other
hidden combatant, which an attack reveals. Its square stays secret for as long as it is in the fog.
The party's tokens are never concealed.
"""

from dataclasses import replace

from tankards.model.basics.memo import memo
from tankards.model.content.battle_map import FOG, BattleMap, Marking
from tankards.model.encounter.namesakes import with_hidden
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.targeting import with_targets


def with_fog_applied(encounter: Encounter) -> Encounter:
    """Hide the foes that have come into fog, and reveal those that it hid and that are out of it.

    One that is taken off the map stays hidden until it is put down in the open.
    """
    fog = encounter.map.fog
    for each in encounter.combatants:
        in_fog = each.foe and each.square in fog
        if in_fog != each.in_fog:
            encounter = encounter.updated(replace(encounter.get(each.id), in_fog=in_fog))
        if in_fog and not (each.in_fog or each.hidden):
            encounter = with_hidden(encounter, encounter.get(each.id), True, by_fog=True)
        elif each.hidden_by_fog and each.square and not in_fog:
            encounter = with_hidden(encounter, encounter.get(each.id), False)
    return encounter


def with_picture(encounter: Encounter, picture: str) -> Encounter:
    """Put a picture under the map. In a fight it comes under fog, which hides no foe in sight."""
    pictured = encounter.map.with_picture(picture, in_play=encounter.is_on)
    if not encounter.is_on:
        return replace(encounter, map=pictured)
    in_fog = (
        replace(it, in_fog=it.foe and it.square in pictured.fog) for it in encounter.combatants
    )
    return replace(encounter, map=pictured, combatants=tuple(in_fog))


def without_what_fog_covers(encounter: Encounter) -> Encounter:
    """Take out the terrain under fog, the squares of the foes in it, and distances to them."""
    if not encounter.map.fog:
        return encounter
    in_fog = {each.id for each in encounter.combatants if each.in_fog}

    def concealed(who: Combatant) -> Combatant:
        if who.targets:
            targets = (
                replace(each, distance=0) if in_fog & {who.id, each.id} else each
                for each in who.targets
            )
            who = with_targets(who, tuple(targets))
        return replace(who, square=None) if who.in_fog else who

    combatants = tuple(map(concealed, encounter.combatants))
    return replace(encounter, combatants=combatants, map=_in_sight(encounter.map))


@memo
def _in_sight(battle_map: BattleMap) -> BattleMap:
    """The fog is listed row by row, since the order in which it was painted could trace a room."""
    fog = battle_map.fog
    terrain = (each for each in battle_map.terrain if each.square not in fog)
    fogged = (Marking(each, FOG) for each in battle_map.squares if each in fog)
    return replace(battle_map, markings=(*terrain, *fogged))

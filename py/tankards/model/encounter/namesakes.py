"""Numbering combatants of one name, so that no number gives a hidden one away."""

from dataclasses import replace

from tankards.model.basics.names import number_among
from tankards.model.encounter.state import Combatant, Encounter


def with_hidden_last(before: Encounter, after: Encounter, changed: Combatant) -> Encounter:
    """Renumber the namesakes of one that has joined, or has been hidden or revealed.

    Those in sight get the lowest numbers, and a lone "Bandit 1" is just "Bandit". A name that the
    players have already seen stays as it is.
    """
    stem, _, ending = changed.name.rpartition(" ")
    name = stem if stem and ending.isdecimal() else changed.name

    def number(who: Combatant) -> int:
        return number_among(who.name, name)

    family = sorted(filter(number, after.combatants), key=number)
    if not any(each.hidden for each in family):
        return after
    seen = (each for each in before.combatants if before.is_on and not each.hidden)
    highest_seen = max(map(number, seen), default=0)
    unseen = [each for each in family if number(each) > highest_seen]
    names = [each.name for each in unseen]
    if not highest_seen and sum(not each.hidden for each in unseen) == 1:
        names[0] = name
    for who, new in zip(sorted(unseen, key=lambda each: each.hidden), names, strict=True):
        after = after.updated(replace(who, profile=replace(who.profile, name=new)))
    return after


def with_hidden(
    encounter: Encounter, who: Combatant, hidden: bool, *, by_fog: bool = False
) -> Encounter:
    """Hide or reveal a combatant."""
    if who.hidden == hidden:
        return encounter
    changed = replace(who, hidden=hidden, hidden_by_fog=by_fog)
    return with_hidden_last(encounter, encounter.updated(changed), who)

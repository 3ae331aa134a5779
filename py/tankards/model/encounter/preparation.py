"""An encounter as prepared: keeping it through a fight, going back to it, and carrying on."""

from dataclasses import replace

from tankards.mechanics.initiative import Round
from tankards.model.content.campaign import Campaign
from tankards.model.encounter.new_combatants import as_listed
from tankards.model.encounter.state import Encounter, Preparation


def with_preparation_kept(encounter: Encounter, campaign: Campaign) -> Encounter:
    """Set the preparation aside as a fight starts, with the campaign's entries as they now are."""
    fresh = tuple(as_listed(each, campaign) for each in encounter.combatants)
    uncalled = tuple(each.without_total() for each in fresh)
    return replace(
        encounter,
        combatants=tuple(each.for_new_fight() for each in fresh),
        prepared=Preparation(uncalled, encounter.map),
    )


def as_prepared(encounter: Encounter) -> Encounter:
    """The encounter before it was played. Saved characters stay as hurt as they are."""
    prepared = encounter.prepared or Preparation(encounter.combatants, encounter.map)
    return _reset_to(encounter, prepared)


def with_survivors(encounter: Encounter) -> Encounter:
    """A new preparation from a fight that is over: those left standing, as they are."""
    survivors = tuple(replace(each, surprised=False) for each in encounter.standing)
    return _reset_to(encounter, Preparation(survivors, encounter.map))


def _reset_to(encounter: Encounter, preparation: Preparation) -> Encounter:
    return replace(
        encounter,
        combatants=preparation.combatants,
        map=preparation.map,
        round=Round(),
        hits=(),
        open_attack=None,
        awaits_totals=False,
        left_after_turn=(),
        prepared=None,
        rounds_fought=0,
    )

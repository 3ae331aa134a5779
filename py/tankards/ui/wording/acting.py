"""Whose turn it is, as the players are told."""

from tankards.model.encounter.visibility import SeenFight


def who_acts(seen: SeenFight) -> str:
    if actor := seen.encounter.acting:
        return f"{actor.name} acts"
    return "The GM acts" if seen.hidden_acts else "Rolling for the order"

"""Who is in a sample encounter, in words."""

from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.ui.wording.words import counted


def foe_name(campaign: Campaign, foe_id: str) -> str:
    return next((named(each.name) for each in campaign.foes if each.id == foe_id), foe_id)


def foes_text(campaign: Campaign, sample: SampleEncounter) -> str:
    """List the foes, as in "3 × Bandit, Hired Torch"."""
    return ", ".join(
        f"{each.count} × " * (each.count > 1) + foe_name(campaign, each.id) for each in sample.foes
    )


def party_text(campaign: Campaign, sample: SampleEncounter) -> str:
    """Say whom it is meant for, as in "for 4 characters of level 3"."""
    party = [each for each in campaign.characters if each.id in sample.party]
    if not party:
        return ""
    low, high = min(each.level for each in party), max(each.level for each in party)
    levels = f" of level {low}" if low == high else f" of levels {low} to {high}"
    return f"for {counted(len(party), 'character')}" + levels * campaign.has_levels

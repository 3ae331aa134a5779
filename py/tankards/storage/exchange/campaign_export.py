"""Exporting a campaign with its dots, for a link or the live table."""

from tankards.mechanics.field_types import FOES
from tankards.model.content.campaign import Campaign, exported, without_foes
from tankards.storage.exchange.exports import SentCampaign
from tankards.storage.merging.replica import Replica, without_sections


def export_campaign(replica: Replica[Campaign], *, with_foes: bool) -> SentCampaign:
    """Export a campaign. Foes that are left out leave no trace, and erase none where it arrives."""
    if with_foes:
        return SentCampaign(exported(replica.document), replica.dots)
    public = without_sections(replica, [FOES.name])
    return SentCampaign(without_foes(exported(public.document)), public.dots)

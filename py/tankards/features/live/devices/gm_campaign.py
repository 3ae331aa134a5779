"""Sends the table's campaign from the GM's device to the players."""

from tankards.app.handlers import campaign_edits, campaigns
from tankards.features.live.devices.gm_state import GmState
from tankards.live import messages, wire
from tankards.model.content.campaign import Campaign
from tankards.model.validation import campaign_problems
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_export import export_campaign


class CampaignSender:
    """Keeps a small campaign on the brokers, and a large one only while a device lacks it.

    Every device downloads what the brokers hold each time that it wakes. `digest` is 0 unless the
    campaign goes in pieces, and `problem` says why its latest revision could not go.
    """

    def __init__(self, gm: GmState) -> None:
        self.digest = 0
        self.problem = ""
        self.digests_held: dict[str, int] = {}  # by device, as its last outbox said
        self._gm = gm
        self._campaign: Campaign | None = None
        self._message: object = None

    @property
    def lacking(self) -> list[str]:
        """The devices that have said that they lack the large campaign."""
        devices = (each.device for each in self._gm.seats if self.digest)
        return [it for it in devices if self.digests_held.get(it, self.digest) != self.digest]

    def sync(self) -> None:
        self._prepare()
        if self._message is not None and (self.lacking or not self.digest):
            self._gm.publish(messages.CAMPAIGN, self._message, in_pieces=True)
        else:
            self._gm.withdraw(messages.CAMPAIGN)

    def _prepare(self) -> None:
        """Take a new revision. A draft waits until the GM has left it, and it has no mistakes."""
        app = self._gm.app
        campaign = campaigns.find(app, self._gm.table.campaign)
        editing = app.view.route.part(0) == "campaign"
        if campaign is None or campaign is self._campaign or (campaign.is_draft and editing):
            return
        self._campaign, self.problem = campaign, ""
        try:
            if not campaigns.is_published(app, campaign) and any(campaign_problems(campaign)):
                raise Unreadable("It has mistakes, which its editor lists.")
            if replica := app.store.campaigns.replica_in_use(campaign.id):
                message = export_campaign(replica, with_foes=False)
                pieces = wire.pack_in_pieces(message, 0)
                if len(pieces) > 1 and self._message is None:  # a reload may have left some behind
                    for name in wire.piece_topics(messages.CAMPAIGN, len(pieces)):
                        self._gm.transport.erase(name)
                self._message = message
                self.digest = wire.digest_of(pieces) if len(pieces) > 1 else 0
        except (Unreadable, wire.TooLarge) as cause:
            self.problem = f"{campaign.name} was not sent to the players. {cause}"
        else:
            campaign_edits.mark_sent(app, campaign.id)

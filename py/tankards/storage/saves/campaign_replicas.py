"""The saved campaigns, each of which may also have a copy on the site."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from tankards.model.authoring import revisions
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.storage.checksums import checksum
from tankards.storage.errors import NotSaved, Unreadable
from tankards.storage.merging.campaigns import merge_campaigns, only_foes, undated
from tankards.storage.merging.digests import knowing
from tankards.storage.merging.replica import Replica, merge
from tankards.storage.merging.site_copies import follow, site_replica, with_history
from tankards.storage.saves.replicas import Replicas

_FOLLOWED = "followed-site"  # the checksums of the campaigns that a start need not look at again


class CampaignReplicas(Replicas[Campaign]):
    """The saved campaigns. Each has merged in the site's copy, and so is the one in use."""

    hosted: Mapping[str, Campaign] = {}

    def follow_site(self, hosted: Mapping[str, Campaign]) -> None:
        """Note what the site hosts, and bring each saved copy of that up to it."""
        self.hosted = hosted
        last_time = (self._backend.read(_FOLLOWED) or "").split()
        followed = []
        for campaign_id in hosted:
            both = self._checksum(campaign_id)
            if both and both not in last_time and (held := self.replica(campaign_id)):
                with suppress(Unreadable):
                    self.keep(campaign_id, self._checked(campaign_id, self._followed(held)))
                both = "" if self.unsaved else self._checksum(campaign_id)
            followed += [both] if both else []
        if followed != last_time:
            with suppress(NotSaved):
                self._backend.write(_FOLLOWED, " ".join(followed))

    def in_use(self, campaign_id: str) -> Campaign | None:
        return self.get(campaign_id) or self.hosted.get(campaign_id)

    def replica_in_use(self, campaign_id: str) -> Replica[Campaign] | None:
        hosted = self.hosted.get(campaign_id)
        return self.replica(campaign_id) or (site_replica(hosted) if hosted else None)

    def drafted(self, edited: Campaign) -> Campaign:
        """Return an edited campaign as it is to be saved: as a draft, unless nothing differs."""
        current = self.in_use(edited.id)
        if current is None or replace(edited, revision=current.revision) == current:
            return current or edited
        return self._drafted(current, edited)

    def with_history(self, content: Campaign) -> Campaign:
        """Return the campaign in use, with or without its foes, as its file holds it."""
        replica = self.replica_in_use(content.id)
        return with_history(content, replica) if replica and content.id not in STARTERS else content

    def note_published(self, campaign_id: str, *, with_foes: bool) -> None:
        """Save a campaign whose file goes to the site. Foes that it lacks are then only here."""
        if replica := self.replica_in_use(campaign_id):
            campaign = replica.document
            if campaign.foes and not with_foes:
                campaign = revisions.noting_foes(campaign, self.hosted.get(campaign_id))
            self.keep(campaign_id, Replica(campaign, replica.dots))
            self.put(campaign_id, campaign)  # `keep` skips what differs only in its earlier foes

    def rewritten(
        self, held: Replica[Campaign], document: Campaign, paths: Iterable[str]
    ) -> Replica[Campaign]:
        if document != held.document:
            document = self._drafted(held.document, document)
        return super().rewritten(held, document, paths)

    def undated(self, campaign: Campaign) -> Replica[Campaign]:
        """Give dots to a campaign that came without any."""
        return undated(campaign, self._new_writer())

    def merged(self, document_id: str, arriving: Replica[Campaign]) -> Replica[Campaign]:
        self.reload(document_id)
        held = self.replica(document_id)
        if held is None:
            return self._checked(document_id, self._followed(arriving))
        held = self._followed(held)
        if held.dots.covers(arriving.dots):
            return held
        arriving = self._followed(arriving, settles=False)
        merged = merge_campaigns(held, arriving, self._new_writer())
        campaign = revisions.after_merge(merged.document, held.document, arriving.document)
        if campaign.has_own_edits:
            campaign = knowing(knowing(campaign, held.document), arriving.document)
        return self._checked(document_id, self._followed(super().rewritten(merged, campaign, ())))

    def reverted(self, held: Replica[Campaign], *, is_linked: bool) -> Replica[Campaign]:
        """Go back to the site's copy, without saving.

        Edits that were sent from here, or that a linked device has, are written over, so that other
        copies lose them too. Any others are only forgotten, and a link can bring them again.
        """
        hosted = self.hosted[held.document.id]
        campaign = revisions.reverted(held.document, hosted)
        if held.document.last_sent <= hosted.revision and not is_linked:
            held = merge(only_foes(held), site_replica(hosted))
        return self._followed(super().rewritten(held, campaign, ()))

    def _checksum(self, campaign_id: str) -> str:
        """Return a checksum of a saved campaign with the site's, or "" if none is saved."""
        text = self._backend.read(self._key(campaign_id))
        return checksum(f"{text}{self.hosted[campaign_id]!r}") if text else ""

    def _first_replica(
        self, held: Campaign | None, document: Campaign, writer: str
    ) -> Replica[Campaign]:
        hosted = self.hosted.get(document.id)
        return site_replica(hosted) if hosted and not held else undated(held or document, writer)

    def _drafted(self, current: Campaign, edited: Campaign) -> Campaign:
        draft = revisions.drafted(current, edited, self.hosted.get(current.id))
        return draft if current.is_draft else knowing(draft, current)

    def _followed(self, replica: Replica[Campaign], *, settles: bool = True) -> Replica[Campaign]:
        hosted = self.hosted.get(replica.document.id)
        return (
            follow(replica, hosted, self._new_writer(), self._now, settles=settles)
            if hosted
            else replica
        )

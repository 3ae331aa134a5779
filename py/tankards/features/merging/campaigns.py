"""What is particular to a campaign that comes by a link, a file or the live table."""

from collections.abc import Container
from dataclasses import dataclass, replace

from tankards.app.app import App
from tankards.app.handlers import campaign_copies, campaigns
from tankards.app.history import Change
from tankards.features.merging.arrivals import Arrival, changes_for
from tankards.mechanics.field_types import FOES
from tankards.model.authoring.revisions import has_content_of
from tankards.model.content.campaign import STARTERS, Campaign, exported, without_foes
from tankards.storage.exchange.exports import SentCampaign
from tankards.storage.merging.campaigns import is_undated
from tankards.storage.merging.documents import layout_of
from tankards.storage.merging.replica import Replica, without_sections
from tankards.storage.merging.site_copies import dots_of_file


@dataclass(frozen=True, kw_only=True)
class _ToPickFrom(Arrival[Campaign]):
    """A campaign without dots, where its revision does not settle what to take from it."""

    in_use: Campaign

    @property
    def held(self) -> Campaign:
        return self.in_use

    @property
    def additions(self) -> set[str]:
        """The choices that start out picked.

        What an earlier revision adds was probably removed since. A file of the very revision in use
        was changed by hand, so all that it changes is meant.
        """
        held, lead = self.in_use, self.document.revision - self.in_use.revision
        part_at = layout_of(held).part_at
        public = {path for path in self.choices if part_at(path).section != FOES.name}
        if lead < -held.is_draft:  # a draft began from the revision before it
            return set() if held.foes else super().additions - public
        return super().additions | (public if lead == 0 and not held.has_own_edits else set())


def arrival_of(app: App, sent: SentCampaign) -> Arrival[Campaign]:
    """Make a campaign from a link or file ready to be taken in."""
    repository = app.store.campaigns
    sent = _as_meant(app, sent if sent.dots else _with_dots_of_file(app, sent))
    campaign, held = sent.campaign, repository.in_use(sent.campaign.id)
    hosted = app.hosted.get(campaign.id)
    replica = Replica(campaign, sent.dots) if sent.dots else repository.undated(campaign)
    if hosted and hosted.foes and campaign.revision < hosted.revision:
        replica = without_sections(replica, [FOES.name])
    campaign = replica.document
    if held and is_undated(replica) and _needs_picking(app, held, replica, bool(sent.dots)):
        left_out = () if campaign.foes or campaign.encounters else (FOES.name,)
        return _ToPickFrom(repository, campaign, None, left_out, in_use=held)
    return Arrival(repository, campaign, replica.dots)


def change_for(app: App, arrival: Arrival[Campaign], picked: Container[str] = ()) -> Change:
    """Work out what an arriving campaign changes. The site's own copy is not saved again."""
    (change,) = changes_for(arrival, picked)
    if change.before is None and change.after == app.hosted.get(change.id):
        return Change(change.repository, change.id, None, None)
    return change


def take_in(app: App, arrival: Arrival[Campaign], picked: Container[str]) -> str:
    """Save what an arriving campaign changes, as one step of undo, and give the id that it has."""
    change, label = change_for(app, arrival, picked), f"Take in {arrival.document.name}"
    if change.id in STARTERS and change.after and change.after.is_draft:
        copy = campaign_copies.starter_copy(
            app, change.after, campaign_copies.new_campaign_id(change.id)
        )
        copy = replace(copy, from_starter_file=True)
        return campaign_copies.leave_starter(app, change.id, copy, label).id
    app.commit(label, change)
    return change.id


def _with_dots_of_file(app: App, sent: SentCampaign) -> SentCampaign:
    """Let a file merge as a link would. One with nothing new offers its old values to pick."""
    dots, own = dots_of_file(sent.campaign), app.store.campaigns.replica_in_use(sent.campaign.id)
    return sent if dots and own and own.dots.covers(dots) else replace(sent, dots=dots)


def _needs_picking(app: App, held: Campaign, arriving: Replica[Campaign], has_dots: bool) -> bool:
    campaign, own = arriving.document, app.store.campaigns.replica_in_use(held.id)
    if has_dots:  # which count for something only if the two copies began as one
        is_related = own and own.dots.seen.keys() & arriving.dots.seen.keys()
        return held.has_own_edits and not is_related
    if held.has_own_edits:
        return True
    if campaign.revision > held.revision:
        return False
    if campaign.foes and held.foes and layout_of(held).changes(held, campaign):
        return True
    return campaign.revision == held.revision and not has_content_of(held, without_foes(campaign))


def _as_meant(app: App, sent: SentCampaign) -> SentCampaign:
    """Direct a campaign to another id, where it cannot go into the one that has its own.

    One of another game goes beside it. A starter's edited file goes into the copy that it made
    when it was last opened.
    """
    campaign = exported(sent.campaign)
    app.store.campaigns.reload(campaign.id)
    held = campaigns.find(app, campaign.id)
    if held and held.game is not campaign.game:
        return SentCampaign(campaign_copies.copy_beside(app, campaign, "second copy"))
    if held and held.id in STARTERS and not has_content_of(held, campaign):
        for copy in app.store.campaigns.all():
            if copy.from_starter_file and copy.based_on == held.id:
                name = copy.name if campaign.name == held.name else campaign.name
                edited = replace(campaign, id=copy.id, name=name, based_on=held.id, news=copy.news)
                return SentCampaign(edited)
    return replace(sent, campaign=campaign)

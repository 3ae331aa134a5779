"""Taking in a campaign from a link or a file."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.history import Change
from tankards.mechanics.errors import refuse
from tankards.model.authoring.campaign_lifecycle import Event, why_not_receive
from tankards.model.content.campaign import STARTERS, Campaign, exported, keeping_foes


def receive(app: App, campaign: Campaign, keep_both: bool) -> Campaign:
    """Store and activate a campaign from a link or a file, and return it as it is kept."""
    app.store.campaigns.reload(campaign.id)
    held, arriving = campaigns.find(app, campaign.id), exported(campaign)
    label = f"Take in {campaign.name}"
    if held and keep_both:
        arriving = campaigns.copy_beside(app, arriving, "second copy")
        app.commit(label, Change(app.store.campaigns, arriving.id, None, arriving))
    elif held:
        refuse(why_not_receive(held, arriving))
        arriving = _update(app, held, keeping_foes(arriving, held), label)
    else:
        app.commit(label, *campaigns.changes_for(app, arriving.id, Event.RECEIVE, arriving))
    campaigns.activate(app, arriving.id)
    return arriving


def is_held(app: App, campaign: Campaign) -> bool:
    """Whether the copy in use is this very revision, and not a draft of it."""
    held = campaigns.find(app, campaign.id)
    return held is not None and not held.is_draft and exported(held) == exported(campaign)


def _update(app: App, held: Campaign, arriving: Campaign, label: str) -> Campaign:
    hosted = app.hosted.get(held.id)
    if hosted and not campaigns.is_published(app, arriving):
        if held.id in STARTERS and (copy := _copy_from_file(app, held.id)):
            return _update_copy(app, copy, arriving, label)
        if arriving.revision <= hosted.revision:
            return _save_as_edit(app, arriving, label)
    if not is_held(app, arriving):
        app.commit(label, *campaigns.changes_for(app, held.id, Event.RECEIVE, arriving))
    return arriving


def _save_as_edit(app: App, edited: Campaign, label: str) -> Campaign:
    """Count a hosted file that was changed by hand, under the same revision, as an edit here."""
    if edited.id not in STARTERS:
        return campaigns.save(app, edited, label)
    copy = campaigns.starter_copy(app, edited, campaigns.new_campaign_id(edited.id))
    return campaigns.leave_starter(app, edited.id, replace(copy, from_starter_file=True), label)


def _copy_from_file(app: App, starter_id: str) -> Campaign | None:
    """The copy that an earlier import of a starter's file made."""
    stored = app.store.campaigns.all()
    ids = (each.id for each in stored if each.from_starter_file and each.based_on == starter_id)
    return next((campaigns.required(app, each) for each in ids), None)


def _update_copy(app: App, copy: Campaign, starter: Campaign, label: str) -> Campaign:
    """Put the content of a starter's file into the copy that an earlier import made."""
    name = copy.name if starter.name == campaigns.required(app, starter.id).name else starter.name
    edited = replace(starter, id=copy.id, name=name, revision=copy.revision, based_on=copy.based_on)
    edited = replace(edited, news=copy.news)
    if edited == exported(copy):
        return copy
    app.say(f"Updated {name}.", undo=True)
    return campaigns.save(app, edited, label)

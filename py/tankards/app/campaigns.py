"""Which campaign applies, changing one, and taking one in."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from typing import Any

from tankards.app.history import Change
from tankards.app.loop import App, new_id
from tankards.app.memo import memo
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.table import campaign as rules
from tankards.table.campaign import STARTERS, Campaign, CampaignCommand
from tankards.table.character import Character
from tankards.table.encounter.state import Encounter
from tankards.table.ids import slug
from tankards.table.pack import Pack, merged, why_not_merge
from tankards.table.preferences import used
from tankards.table.profile import Game

_keeping_foes = memo(rules.keeping_foes)


def find(app: App, campaign_id: str) -> Campaign | None:
    """Of the site's copy and this device's, the later revision."""
    stored, hosted = app.store.campaigns.get(campaign_id), app.hosted.get(campaign_id)
    if stored is None or hosted is None:
        return stored or hosted
    return stored if rules.outranks(stored, hosted) else _keeping_foes(hosted, stored)


def required(app: App, campaign_id: str) -> Campaign:
    app.store.campaigns.latest(campaign_id)
    campaign = find(app, campaign_id)
    if campaign is None:
        raise IllegalMove("That campaign is no longer on this device.")
    return campaign


def every(app: App) -> list[Campaign]:
    ids = dict.fromkeys([*(each.id for each in app.store.campaigns.all()), *app.hosted])
    return [campaign for each in ids if (campaign := find(app, each))]


def of(app: App, document: Character | Encounter) -> Campaign:
    outline = document.outline if isinstance(document, Character) else None
    return find(app, document.campaign) or outline or _stand_in(document.campaign, document.game)


def active(app: App, game: Game | None = None) -> Campaign:
    """The one last used; with `game`, the one last used for that game."""
    for ids in (app.store.preferences.campaigns, app.hosted):
        for campaign_id in ids:
            campaign = find(app, campaign_id)
            if campaign and game in (None, campaign.game):
                return campaign
    return _stand_in("", game or Game.TANKARDS)


def activate(app: App, campaign_id: str) -> None:
    if find(app, campaign_id):
        app.prefer(campaigns=used(app.store.preferences.campaigns, campaign_id))


def overtaken(app: App, campaign_id: str) -> Campaign | None:
    """This device's draft, if the site has since got a revision as late."""
    stored, hosted = app.store.campaigns.get(campaign_id), app.hosted.get(campaign_id)
    behind = stored and hosted and stored.draft and not rules.outranks(stored, hosted)
    return stored if behind else None


def is_published(app: App, campaign: Campaign) -> bool:
    """Whether the site hosts just this, but for any foes that were left out of its copy."""
    hosted = app.hosted.get(campaign.id)
    return hosted is not None and campaign == rules.keeping_foes(hosted, campaign)


def new_campaign_id(name: str) -> str:
    """Readable in a link and a file name, and unlike that of another GM's namesake."""
    return f"{slug(name) or 'campaign'}-{new_id()[:5]}"


def copy_of(campaign: Campaign, remark: str) -> Campaign:
    return rules.own_copy(campaign, new_campaign_id(campaign.name), f"{campaign.name} ({remark})")


def save(app: App, edited: Campaign, label: str, run: Hashable = None) -> Campaign:
    """Keep an edit as a draft, and return that. A starter's goes into a copy with its own id."""
    current = required(app, edited.id)
    if edited == current:
        return current
    activate(app, current.id)  # for undo to come back to
    if current.id in STARTERS:
        name = f"{current.name} (our table)" if edited.name == current.name else edited.name
        after = rules.own_copy(edited, f"{current.id}-{new_id()[:5]}", name)
        changes = [*_stored(app, after), *_moved(app, current.id, after.id)]
    else:
        after = rules.as_draft(edited)
        changes = _stored(app, after)
    app.commit(label, *changes, run=run and (after.id, run))
    activate(app, after.id)
    return after


def change(app: App, campaign_id: str, command: CampaignCommand) -> None:
    edited = rules.apply(required(app, campaign_id), command)
    run = "note" if isinstance(command, rules.SetNote) else None
    save(app, edited, "Change the campaign", run)


def set_setting(app: App, campaign_id: str, field: str, value: Any) -> None:
    settings = replace(required(app, campaign_id).settings, **{field: value})
    change(app, campaign_id, rules.SetSettings(settings))


def write_note(app: App, campaign_id: str, text: str) -> None:
    change(app, campaign_id, rules.SetNote(text))


def why_not_update(app: App, campaign: Campaign) -> str | None:
    """Why an incoming campaign cannot take the place of the one here that has its id."""
    held = find(app, campaign.id)
    if held is None:
        return None
    if campaign.game is not held.game:
        return f"{held.name} has the same id, but plays another game."
    if campaign.revision < held.revision:
        newer = f"{'a draft of ' if held.draft else ''}revision {held.revision}"
        return f"This is revision {campaign.revision}, and this device already has {newer}."
    return None


def receive(app: App, campaign: Campaign, keep_both: bool) -> Campaign:
    """Store and activate a campaign from a link or a file, and return it as it is kept."""
    app.store.campaigns.latest(campaign.id)
    held, arriving = find(app, campaign.id), replace(campaign, draft=False)
    label = f"Take in {campaign.name}"
    if held and keep_both:
        arriving = copy_of(arriving, "second copy")
    elif held:
        refuse(why_not_update(app, arriving))
        arriving = rules.keeping_foes(arriving, held)
    hosted = app.hosted.get(arriving.id)
    if hosted and not rules.outranks(arriving, hosted) and not is_published(app, arriving):
        # Edited by hand with the revision left alone, so it counts as an edit made here.
        return save(app, arriving, label)
    if arriving != held:
        app.commit(label, *_stored(app, arriving))
    activate(app, arriving.id)
    return arriving


def merge_pack(app: App, campaign_id: str, pack: Pack) -> None:
    from tankards.table.campaign_check import mistakes  # ordinary play never needs the checks

    campaign = required(app, campaign_id)
    refuse(why_not_merge(campaign, pack))
    after = merged(campaign, pack)
    if after == campaign:
        activate(app, campaign.id)
        app.say(f"{campaign.name} already has all of {pack.name}.")
        return
    old = set(mistakes(campaign))
    if new := [each for each in mistakes(after) if each not in old]:
        raise IllegalMove(f"{pack.name} does not fit {campaign.name}: {new[0]}")
    saved = save(app, after, f"Add {pack.name}")
    app.say(f"Added {pack.name} to {saved.name}.", undo=True)


def _stored(app: App, campaign: Campaign) -> list[Change]:
    """A draft that the site has overtaken is set aside, not written over."""
    shelf = app.store.campaigns
    changes = [Change(shelf, campaign.id, shelf.latest(campaign.id), campaign)]
    if draft := overtaken(app, campaign.id):
        aside = copy_of(draft, "earlier draft")
        changes.append(Change(shelf, aside.id, None, aside))
    return changes


def _moved(app: App, old: str, new: str) -> list[Change]:
    """This device's characters and fights follow a campaign into its edited copy."""
    app.store.refresh()
    shelves = app.store.characters, app.store.encounters
    return [
        Change(shelf, each.id, each, replace(each, campaign=new))
        for shelf in shelves
        for each in shelf.all()
        if each.campaign == old
    ]


@cache
def _stand_in(campaign_id: str, game: Game) -> Campaign:
    """For a document whose campaign is not on this device: its own copies then apply."""
    return Campaign(id=campaign_id, name="No campaign", game=game)

"""Copying a campaign. A starter is copied at its first edit, and what plays in it moves along."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns
from tankards.app.history import Change, merge_change
from tankards.model.basics.ids import slug
from tankards.model.basics.names import bracketed, free_name
from tankards.model.character.state import Character
from tankards.model.content.campaign import STARTERS, Campaign, own_copy
from tankards.model.preferences import RECENT, ReservedId
from tankards.model.scenes.evening import Evening
from tankards.storage.saves.finished_fights import MOVES


def new_campaign_id(name: str) -> str:
    """Make a unique id from a name, readable in a link and a file name."""
    return f"{slug(name) or 'campaign'}-{new_id()[:5]}"


def copy_beside(app: App, campaign: Campaign, remark: str, copy_id: str = "") -> Campaign:
    """Make a copy called "Name (remark)", numbered if the device already has that name."""
    name = free_name(campaign.name, {each.name for each in campaigns.every(app)}, bracketed(remark))
    return own_copy(campaign, copy_id or new_campaign_id(campaign.name), name)


def addressed(app: App) -> Campaign | None:
    """The campaign that the editor's address names, or the starter whose copy it will be."""
    campaign_id = campaigns.id_in_address(app)
    return campaigns.find(app, _reserved_for(app, campaign_id) or campaign_id)


def id_for_edits(app: App, campaign_id: str) -> str:
    """The id under which edits to a campaign are saved: its own, unless it is a starter.

    A starter's copy has its id reserved before the first edit, so that the editor's address holds
    through that edit, its undo and a reload.
    """
    if campaign_id not in STARTERS:
        return campaign_id
    if _reserved_for(app, campaigns.id_in_address(app)) == campaign_id:
        return campaigns.id_in_address(app)
    new = ReservedId(new_campaign_id(campaign_id), campaign_id)
    _reserve(app, new)
    return new.id


def starter_copy(app: App, edited: Campaign, copy_id: str) -> Campaign:
    """Turn an edited starter into a new campaign, with a new name unless the edit gave one."""
    if edited.name == campaigns.required(app, edited.id).name:
        return copy_beside(app, edited, "our table", copy_id)
    return own_copy(edited, copy_id, edited.name)


def leave_starter(
    app: App, starter_id: str, copy: Campaign, label: str, merge_key: Hashable = None
) -> Campaign:
    """Save a starter's copy, move the device's characters, fights and pages in, and return it."""
    campaigns.activate(app, starter_id)  # for undo to come back to
    note_leaving(app, ReservedId(copy.id, starter_id), int(app.clock()))  # perhaps again
    app.commit(
        label,
        Change(app.store.campaigns, copy.id, None, copy),
        *changes_to_move(app, starter_id, copy.id),
        merge_key=merge_key and (copy.id, merge_key),
    )
    campaigns.activate(app, copy.id)
    return copy


def note_leaving(app: App, copy: ReservedId, at: int) -> None:
    """Note when a starter was left for its copy, whose log has the starter's up to then."""
    _reserve(app, copy)
    left = {**app.store.preferences.left_starters, copy.id: at}
    app.store.preferences = replace(app.store.preferences, left_starters=left)


def changes_to_move(app: App, old: str, new: str) -> list[Change]:
    """Work out the changes that move all that plays in one campaign to another."""
    return [*_characters_and_fights_moved(app, old, new), *_side_documents_moved(app, old, new)]


def _reserve(app: App, copy: ReservedId) -> None:
    reserved = tuple(dict.fromkeys((copy, *app.store.preferences.reserved_ids)))[:RECENT]
    app.store.preferences = replace(app.store.preferences, reserved_ids=reserved)


def _reserved_for(app: App, copy_id: str) -> str:
    """The id of the starter whose copy will have this id, if there is no such copy yet."""
    if campaigns.find(app, copy_id) or app.store.campaigns.is_damaged(copy_id):
        return ""
    reserved = app.store.preferences.reserved_ids
    return next((each.starter for each in reserved if each.id == copy_id), "")


def _characters_and_fights_moved(app: App, old: str, new: str) -> list[Change]:
    """The changes that move this device's characters and fights from one campaign to another."""
    app.store.refresh()
    repositories = app.store.characters, app.store.encounters
    finished = app.store.finished
    moves = Change(finished.moves, MOVES, finished.moves.get(MOVES), finished.moves_after(old, new))
    return [moves] * (moves.before != moves.after) + [
        Change(repository, each.id, each, replace(each, campaign=new))
        for repository in repositories
        for each in repository.all()
        # A copy stays where its player's sheet is, so that it can be sent back as it came.
        if each.campaign == old and not (isinstance(each, Character) and each.is_copy)
    ]


def _side_documents_moved(app: App, old: str, new: str) -> Iterator[Change]:
    """Yield the changes that move a campaign's pages, scene, handouts and own recaps to another.

    One that gets a new id takes its dots along, so that it still merges with a linked device's. The
    old one is emptied, which unlike a deletion no backup undoes.
    """
    for repository in app.store.side.values():
        for each in repository.all():
            if each.campaign != old or (isinstance(each, Evening) and each.received):
                continue
            moved, replica = each.moved_to(new), repository.replica(each.id)
            if moved.id == each.id or replica is None:
                yield Change(repository, each.id, each, moved)
            elif each != each.emptied():
                yield Change(repository, each.id, each, each.emptied())
                yield merge_change(repository, repository.rewritten(replica, moved, ()))

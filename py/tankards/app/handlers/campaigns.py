"""Finding campaigns, and saving edits to them."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from tankards.app.app import App, new_id
from tankards.app.handlers import backup_reminders
from tankards.app.history import Change, merge_change
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.model.authoring import revisions
from tankards.model.basics.ids import slug
from tankards.model.basics.names import bracketed, free_name
from tankards.model.character.state import Character
from tankards.model.content.campaign import (
    STARTERS,
    Campaign,
    CampaignCommand,
    SetNote,
    SetSettings,
    apply,
    own_copy,
)
from tankards.model.content.games import Game
from tankards.model.content.pack import Pack, merged, why_not_merge
from tankards.model.encounter.state import Encounter
from tankards.model.preferences import RECENT, ReservedId, used
from tankards.model.scenes.evening import Evening
from tankards.storage.saves.finished_fights import MOVES

# The key in the query of an editor's address that holds its campaign's id.
OF = "of"


def find(app: App, campaign_id: str) -> Campaign | None:
    """The copy of a campaign that is in use: this device's, or else the site's."""
    return app.store.campaigns.in_use(campaign_id)


def required(app: App, campaign_id: str) -> Campaign:
    """Reload a campaign, which another tab may have saved. Raise `IllegalMove` if it is gone."""
    app.store.campaigns.reload(_id_meant(app, campaign_id))
    return _as_last_read(app, campaign_id)


def _as_last_read(app: App, campaign_id: str) -> Campaign:
    campaign = find(app, _id_meant(app, campaign_id))
    if campaign is None:
        raise IllegalMove("That campaign is no longer on this device.")
    return campaign


def _id_meant(app: App, campaign_id: str) -> str:
    """Return the id of a starter's copy if that is open in the editor, and else `campaign_id`.

    A control that was drawn before the first edit still names the starter.
    """
    copy_id = id_in_address(app)
    is_its_copy = ReservedId(copy_id, campaign_id) in app.store.preferences.reserved_ids
    return copy_id if is_its_copy and find(app, copy_id) else campaign_id


def every(app: App) -> list[Campaign]:
    ids = dict.fromkeys([*(each.id for each in app.store.campaigns.all()), *app.hosted])
    return [campaign for each in ids if (campaign := find(app, each))]


def of(app: App, document: Character | Encounter) -> Campaign:
    """The campaign of a character or fight, or a stand-in if it is not on this device."""
    outline = document.outline if isinstance(document, Character) else None
    return find(app, document.campaign) or outline or _empty(document.campaign, document.game)


def active(app: App, game: Game | None = None) -> Campaign:
    """The campaign last used; with `game`, the one last used for that game."""
    found = app.last_used_campaign(lambda campaign: game in (None, campaign.game))
    return found or _empty("", game or Game.TANKARDS)


def active_in_each_game(app: App, first: Game) -> list[Campaign]:
    """List the campaign last used for each game, beginning with that of the game `first`."""
    return [active(app, game) for game in sorted(Game, key=lambda game: game is not first)]


def active_with_tricks(app: App) -> Campaign:
    """Return the campaign last used among those that have Tricks."""
    return app.last_used_campaign(lambda campaign: campaign.has_tricks) or _empty("", Game.AVATAR)


def activate(app: App, campaign_id: str) -> None:
    """Make a campaign the active one. Note when a copy first replaces its starter."""
    campaign, preferences = find(app, campaign_id), app.store.preferences
    if campaign is None:
        return
    recent, left = preferences.campaigns, preferences.left_starters
    if recent[:1] == (campaign.based_on,) and campaign.id not in (*recent, *left):
        left = {**left, campaign.id: int(app.clock())}
    app.store.preferences = replace(
        preferences, campaigns=used(recent, campaign_id), left_starters=left
    )


def is_published(app: App, campaign: Campaign) -> bool:
    return revisions.is_published(campaign, app.hosted.get(campaign.id))


def addressed(app: App) -> Campaign | None:
    """The campaign that the editor's address names, or the starter whose copy it will be."""
    campaign_id = id_in_address(app)
    return find(app, _reserved_for(app, campaign_id) or campaign_id)


def id_in_address(app: App) -> str:
    return dict(app.view.route.query).get(OF, "")


def id_for_edits(app: App, campaign_id: str) -> str:
    """The id under which edits to a campaign are saved: its own, unless it is a starter.

    A starter's copy has its id reserved before the first edit, so that the editor's address holds
    through that edit, its undo and a reload.
    """
    if campaign_id not in STARTERS:
        return campaign_id
    if _reserved_for(app, id_in_address(app)) == campaign_id:
        return id_in_address(app)
    new = ReservedId(new_campaign_id(campaign_id), campaign_id)
    _reserve(app, new)
    return new.id


def _reserve(app: App, copy: ReservedId) -> None:
    reserved = tuple(dict.fromkeys((copy, *app.store.preferences.reserved_ids)))[:RECENT]
    app.store.preferences = replace(app.store.preferences, reserved_ids=reserved)


def new_campaign_id(name: str) -> str:
    """Make a unique id from a name, readable in a link and a file name."""
    return f"{slug(name) or 'campaign'}-{new_id()[:5]}"


def copy_beside(app: App, campaign: Campaign, remark: str, copy_id: str = "") -> Campaign:
    """Make a copy called "Name (remark)", numbered if the device already has that name."""
    name = free_name(campaign.name, {each.name for each in every(app)}, bracketed(remark))
    return own_copy(campaign, copy_id or new_campaign_id(campaign.name), name)


def mark_sent(app: App, campaign_id: str) -> None:
    """Close a campaign's draft, and drop its earlier undo steps.

    Undoing past a file that was sent would give its revision number to other content.
    """
    repository = app.store.campaigns
    if (campaign := repository.reload(campaign_id)) and campaign.is_draft:
        repository.put(campaign_id, revisions.sent(campaign))
        app.history.forget(repository, campaign_id)


def save(app: App, edited: Campaign, label: str, merge_key: Hashable = None) -> Campaign:
    """Save an edited campaign as a draft, and return it. An edited starter is saved as a copy."""
    current = _as_last_read(app, edited.id)
    if edited == current:
        return current
    backup_reminders.start(app)
    if current.id in STARTERS:
        copy = starter_copy(app, edited, id_for_edits(app, current.id))
        return leave_starter(app, current.id, copy, label, merge_key)
    repository = app.store.campaigns
    draft = Change(
        repository, current.id, repository.reload(current.id), repository.drafted(edited)
    )
    app.commit(label, draft, merge_key=merge_key and (current.id, merge_key))
    activate(app, current.id)
    return _as_last_read(app, current.id)


def starter_copy(app: App, edited: Campaign, copy_id: str) -> Campaign:
    """Turn an edited starter into a new campaign, with a new name unless the edit gave one."""
    if edited.name == required(app, edited.id).name:
        return copy_beside(app, edited, "our table", copy_id)
    return own_copy(edited, copy_id, edited.name)


def leave_starter(
    app: App, starter_id: str, copy: Campaign, label: str, merge_key: Hashable = None
) -> Campaign:
    """Save a starter's copy, move the device's characters, fights and pages in, and return it."""
    activate(app, starter_id)  # for undo to come back to
    note_leaving(app, ReservedId(copy.id, starter_id), int(app.clock()))  # perhaps again
    app.commit(
        label,
        Change(app.store.campaigns, copy.id, None, copy),
        *changes_to_move(app, starter_id, copy.id),
        merge_key=merge_key and (copy.id, merge_key),
    )
    activate(app, copy.id)
    return copy


def note_leaving(app: App, copy: ReservedId, at: int) -> None:
    """Note when a starter was left for its copy, whose log has the starter's up to then."""
    _reserve(app, copy)
    left = {**app.store.preferences.left_starters, copy.id: at}
    app.store.preferences = replace(app.store.preferences, left_starters=left)


def changes_to_move(app: App, old: str, new: str) -> list[Change]:
    """Work out the changes that move all that plays in one campaign to another."""
    return [*_characters_and_fights_moved(app, old, new), *_side_documents_moved(app, old, new)]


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


def change(app: App, campaign_id: str, command: CampaignCommand) -> None:
    edited = apply(required(app, campaign_id), command)
    save(app, edited, "Change the campaign", "note" if isinstance(command, SetNote) else None)


def change_setting(app: App, campaign_id: str, field: str, value: Any) -> None:
    """Change one Setting, and keep the others as they are saved, perhaps by another tab."""
    settings = replace(required(app, campaign_id).settings, **{field: value})
    change(app, campaign_id, SetSettings(settings))


def write_note(app: App, campaign_id: str, text: str) -> None:
    change(app, campaign_id, SetNote(text))


def merge_pack(app: App, campaign_id: str, pack: Pack) -> None:
    from tankards.model.validation.wording import first_problem

    campaign = required(app, campaign_id)
    refuse(why_not_merge(campaign, pack))
    after = merged(campaign, pack)
    if after == campaign:
        activate(app, campaign.id)
        app.say(f"{campaign.name} already has all of {pack.name}.")
        return
    if problem := first_problem(after, campaign):
        raise IllegalMove(f"{pack.name} does not fit {campaign.name}: {problem}")
    saved = save(app, after, f"Add {pack.name}")
    app.say(f"Added {pack.name} to {saved.name}.", undo=True)


def merge_hosted_pack(app: App, campaign_id: str, pack_id: str) -> None:
    merge_pack(app, campaign_id, app.packs[pack_id])


def _reserved_for(app: App, copy_id: str) -> str:
    """The id of the starter whose copy will have this id, if there is no such copy yet."""
    if find(app, copy_id) or app.store.campaigns.is_damaged(copy_id):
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


@cache
def _empty(campaign_id: str, game: Game) -> Campaign:
    """A stand-in for a missing campaign. It has no content, so a sheet's own copies apply."""
    return Campaign(id=campaign_id, name="No campaign", game=game)

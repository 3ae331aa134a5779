"""What the player can do about a document that could not be saved, or could not be drawn."""

from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns
from tankards.app.history import Change
from tankards.model.basics.names import with_remark

REMARK = "copy"


def keep_both(app: App) -> None:
    """Save as a copy each unsaved document that another tab has changed since.

    The other tab's version keeps the id, and so its links and its place in fights.
    """
    store, changes = app.store, []
    for campaign in store.campaigns.take_conflicts():
        copy = campaigns.copy_beside(app, campaign, REMARK)
        changes.append(Change(store.campaigns, copy.id, None, copy))
    for character in store.characters.take_conflicts():
        profile = replace(character.profile, name=renamed_as_copy(character.name))
        twin = replace(character, id=new_id(), profile=profile)
        changes.append(Change(store.characters, twin.id, None, twin))
    for encounter in store.encounters.take_conflicts():
        fight = replace(encounter, id=new_id(), name=renamed_as_copy(encounter.name))
        changes.append(Change(store.encounters, fight.id, None, fight))
    for notes in store.notes.take_conflicts():
        second = replace(notes, id=new_id(), name=renamed_as_copy(notes.name))
        changes.append(Change(store.notes, second.id, None, second))
    if changes:
        app.commit("Keep both versions", *changes)
        app.say(f"This tab's version is kept as {', '.join(c.after.name for c in changes)}.")


def would_lose_work(app: App) -> bool:
    """Whether closing the page would lose an unsaved character, fight, campaign or note."""
    work = (app.store.characters, app.store.encounters, app.store.campaigns, app.store.notes)
    return any(each.unsaved if app.saving else each.ids() for each in work)


def try_again(app: App) -> None:
    """Bring back what was set aside because it could not be drawn."""
    app.store.bring_back()


def renamed_as_copy(name: str) -> str:
    return with_remark(name, REMARK)

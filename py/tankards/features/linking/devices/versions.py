"""Versions of documents, which tell what a peer lacks and what either device has deleted."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace

from tankards.app.app import App
from tankards.features.linking.devices.saves import Version
from tankards.storage.errors import NotSaved
from tankards.storage.merging.dots import Dots, digest_of
from tankards.storage.saves.deleted import Deleted
from tankards.storage.saves.store import Store

Versions = Mapping[str, Version]  # by storage key

FIGHT, CHARACTER = "encounter/", "character/"
NONE = Version()

_STUB = "archived-fight/"


def noted(store: Store, known: Versions, erased: Container[str]) -> Versions:
    """Return the versions as the saves now are. What was known and is gone has been deleted.

    A damaged save, or a fight whose entry of the archive is `erased`, counts as never had. So a
    peer's copy takes its place, and is not deleted.
    """
    store.refresh()
    here = _here(store, known, erased)
    versions = dict(known)
    for key, old in known.items():
        if old.is_held and key not in here:
            versions[key] = replace(old, deletions=old.deletions + 1)
    for key, new in here.items():
        old = known.get(key, NONE)
        character = key.startswith(CHARACTER) and store.characters.get(key.removeprefix(CHARACTER))
        changed_hands = bool(character and character.is_copy == bool(old.owners % 2))
        deletions = old.deletions + (old.is_deleted and new.is_held)
        is_undone = old.is_held and new.is_held and not Dots(new.seen).covers(Dots(old.seen))
        owners, undos = old.owners + changed_hands, old.undos + is_undone
        versions[key] = replace(new, deletions=deletions, owners=owners, undos=undos)
    return versions


def archived(store: Store) -> set[str]:
    """Return the keys of the fights that are only in the archive."""
    finished = store.finished
    return {FIGHT + it for it in finished.stubs.ids() if not finished.archived.is_here(it)}


def in_brief(store: Store, versions: Versions) -> Versions:
    """Shorten the versions for a manifest, by leaving out the writes seen of archived fights."""
    finished = archived(store)
    return {key: replace(it, seen={}) if key in finished else it for key, it in versions.items()}


def lacks(has: Version, other: Version) -> bool:
    """Say whether a device that `has` one version needs another device's document."""
    if not other.is_held:
        return False
    if has.is_deleted and has.deletions < other.deletions:
        return True
    if has.is_held and has.undos != other.undos:
        return has.undos < other.undos
    return not _covers(has, other)


def are_in_step(ours: Versions, theirs: Versions) -> bool:
    def agree(one: Version, other: Version) -> bool:
        counts = (one.deletions, one.owners) == (other.deletions, other.owners)
        return counts and not lacks(one, other) and not lacks(other, one)

    return all(agree(ours.get(key, NONE), theirs.get(key, NONE)) for key in {*ours, *theirs})


def followed(app: App, ours: Versions, theirs: Versions) -> tuple[Versions, list[Deleted]]:
    """Take in a peer's deletions and changes of owner. `ours` must have just been `noted`.

    A document that has a write which the deleting device had not seen stays, and goes back to it.
    """
    versions, deleted = dict(ours), []
    for key, other in theirs.items():
        own = ours.get(key, NONE)
        if other.deletions > own.deletions:
            if not own.is_held:
                gone = other if other.is_deleted else Version(deletions=other.deletions)
                own = replace(gone, owners=own.owners)
            elif other.is_deleted and _covers(other, own):
                with suppress(NotSaved):  # it waits until there is room to keep it for undo
                    deleted.append(_delete(app, key))
                    own = replace(other, owners=own.owners)
            else:
                own = replace(own, deletions=other.deletions + other.is_deleted)
        own = replace(own, owners=max(own.owners, other.owners))
        if own != NONE:
            versions[key] = own
    if deleted:
        app.store.refresh()
    set_owners(app.store, versions)
    return versions, deleted


def set_owners(store: Store, versions: Versions) -> None:
    """Make each character this person's own, or a copy, as its version says."""
    for character in store.characters.all():
        version = versions.get(CHARACTER + character.id)
        if version and character.is_copy == bool(version.owners % 2):
            store.characters.put(character.id, replace(character, is_copy=not character.is_copy))


def _covers(one: Version, other: Version) -> bool:
    """Say whether one version is known to have seen every write of another."""
    is_exact = digest_of(other.seen) == other.digest
    return one.digest == other.digest or (is_exact and Dots(one.seen).covers(Dots(other.seen)))


def _here(store: Store, known: Versions, erased: Container[str]) -> dict[str, Version]:
    here = {}
    for stub_id in store.finished.stubs.ids():
        key, stub = FIGHT + stub_id, store.finished.stubs.get(stub_id)
        is_whole = stub and stub.entry not in erased
        # A stub has no dots, but the fight has seen at least what it had before it was archived.
        here[key] = Version(stub.version, known.get(key, NONE).seen) if stub and is_whole else NONE
    finished = archived(store)
    for repository in store.merged.values():
        for document_id in repository.known_ids():
            key = f"{repository.kind}/{document_id}"
            if key in finished:
                continue
            if repository.is_damaged(document_id):
                here[key] = NONE
            elif replica := repository.replica(document_id):
                here[key] = Version(digest_of(replica.dots.seen), replica.dots.seen)
    return here


def _delete(app: App, key: str) -> Deleted:
    is_stub = key.startswith(FIGHT) and key in archived(app.store)
    stored = _STUB + key.removeprefix(FIGHT) if is_stub else key
    return app.store.deleted.delete(stored, int(app.clock()))

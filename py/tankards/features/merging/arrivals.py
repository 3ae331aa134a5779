"""What a copy from a link, a file, a backup or the live table does to this device's saves.

One with dots is merged. One without them cannot say which side is newer, so the person picks what
to take from it, path by path.
"""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from tankards.app.app import new_id
from tankards.app.history import Change, Merge, merge_change
from tankards.mechanics.marks import Merged
from tankards.model.basics.names import with_remark
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.encounter.state import Encounter
from tankards.model.invariants import broken_invariants
from tankards.model.scenes.evening import Evening
from tankards.model.scenes.handout import Handout
from tankards.model.scenes.page import Page
from tankards.model.scenes.scene import Scene
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.exports import require
from tankards.storage.merging.documents import PLAYED, REVISION, completed, layout_of
from tankards.storage.merging.dots import Dots
from tankards.storage.merging.paths import Values
from tankards.storage.merging.replica import Replica, checked_replica
from tankards.storage.saves.campaign_replicas import CampaignReplicas
from tankards.storage.saves.replicas import Replicas
from tankards.storage.saves.repository import Repository

T = TypeVar("T", Character, Encounter, Campaign, Page, Scene, Handout, Evening)


@dataclass(frozen=True)
class Arrival(Generic[T]):
    """A document that came from elsewhere. `left_out` names the sections that it came without."""

    repository: Replicas[T]
    document: T
    dots: Dots | None
    left_out: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.repository.kind}/{self.document.id}"

    @property
    def held(self) -> T | None:
        return self.repository.get(self.document.id)

    @property
    def choices(self) -> Values:
        """The values to pick from if it has no dots: those that differ from this device's."""
        if self.dots or self.held is None:
            return {}
        layout = layout_of(self.document)
        return {
            path: value
            for path, value in layout.changes(self.held, self.document).items()
            if not layout.is_order(path)
            and path != REVISION
            and layout.part_at(path).section not in self.left_out
        }

    @property
    def additions(self) -> set[str]:
        """The choices that take nothing away, and so start out picked."""
        layout = layout_of(self.document)
        held = layout.values(self.held) if self.held else {}
        return {
            path
            for path, value in self.choices.items()
            if held.get(path) in (None, "")
            or (layout.part_at(path).merged is Merged.HIGHEST and value > held[path])
        }


def changes_for(arrival: Arrival[T], picked: Container[str] = ()) -> list[Change]:
    """Work out what an arrival changes, with its own document first, or raise `Unreadable`."""
    repository, sent = arrival.repository, arrival.document
    held = repository.reload(sent.id)
    if repository.is_damaged(sent.id):  # which is never written over
        beside = replace(sent, id=new_id())
        return [Change(repository, beside.id, None, beside)]
    if getattr(held, "game", None) not in (None, getattr(sent, "game", None)):
        raise Unreadable(f"This device has something else under the id of {named(sent.name)}.")
    if arrival.dots:
        merged = repository.merged(sent.id, checked_replica(sent, arrival.dots))
        return _with_lost_fights(repository, merged)
    if isinstance(repository, CampaignReplicas) and isinstance(sent, Campaign):
        return [_for_campaign_without_dots(repository, arrival, picked)]
    if held is None:
        return [Change(repository, sent.id, None, sent)]
    taken = {path: value for path, value in arrival.choices.items() if path in picked}
    after = completed(layout_of(held).changed(held, taken), held, sent)
    require(broken_invariants(after))
    return [Change(repository, sent.id, held, after)]


def edit_change(repository: Repository[Any], before: Any, after: Any) -> Change:
    """Make the change that writes a document anew. A campaign's goes into its draft."""
    if isinstance(repository, CampaignReplicas):
        after = repository.drafted(after)
    return Change(repository, after.id, before, after)


def amended(change: Change, document: Any) -> Change:
    """Return the same change, leading to a document that differs only in what is never merged."""
    if isinstance(change, Merge) and change.replica_after:
        return replace(
            change, after=document, replica_after=Replica(document, change.replica_after.dots)
        )
    return replace(change, after=document)


def _for_campaign_without_dots(
    repository: CampaignReplicas, arrival: Arrival[Any], picked: Container[str]
) -> Change:
    """Make an edit of what is picked. A campaign that is new here meets the site's copy."""
    held, sent = arrival.held, arrival.document
    if held is None:
        return merge_change(repository, repository.merged(sent.id, repository.undated(sent)))
    layout, choices = layout_of(held), arrival.choices
    taken = {path: value for path, value in choices.items() if path in picked}
    if len(taken) == len(choices):  # then its lists come in their own order too
        taken |= {
            path: order
            for path, order in layout.changes(held, sent).items()
            if layout.is_order(path) and layout.part_at(path).section not in arrival.left_out
        }
    after = repository.drafted(layout.changed(held, taken))
    require(broken_invariants(after))
    return Change(repository, sent.id, repository.get(sent.id), after)


def _with_lost_fights(repository: Replicas[Any], merged: Replica[Any]) -> list[Change]:
    """Keep as an encounter of its own a fight that was played apart from the one in use."""
    lost = [each for each in merged.conflicts if each.path == PLAYED]
    if not lost:
        return [merge_change(repository, merged)]
    copies: list[Change] = []
    for each in lost:
        fight = merged.layout.changed(merged.document, {PLAYED: each.value})
        # Named after its write, so that every device makes the same copy, and makes it once.
        copy_id = each.dot.replace(".", "-")
        if each.value is not None and repository.reload(copy_id) is None:
            copy = replace(fight, id=copy_id, name=with_remark(fight.name, "played elsewhere"))
            copies.append(Change(repository, copy_id, None, copy))
    settled = repository.rewritten(merged, merged.document, [PLAYED])
    return [merge_change(repository, settled), *copies]

"""A page of the GM's notebook."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from tankards.mechanics.field_types import Count, DocumentId, Quiet, SavedText

MAX_PAGES = 200  # in one campaign


@dataclass(frozen=True)
class Source:
    """What a page knows of the files that it came from or went out as.

    `versions` are digests of what those files held, so that none is taken in twice. `imported` is
    a digest of the page as the last one left it. `front_matter` is what another program wrote.
    """

    path: SavedText = ""
    id: SavedText = ""
    versions: SavedText = ""
    imported: SavedText = ""
    front_matter: SavedText = ""


@dataclass(frozen=True)
class Page:
    """One private page, saved apart from its campaign so that it is never sent with it.

    `campaign_name` is the campaign's last known name, to show if the campaign is removed. `links`
    says what each name that the text links to stands for, such as "page:ID", so that a link
    survives renaming.
    """

    noun: ClassVar[str] = "page"
    id: DocumentId
    campaign: SavedText
    name: SavedText = ""
    text: SavedText = ""
    campaign_name: Quiet[SavedText] = ""
    position: Quiet[Count] = 0
    links: Quiet[Mapping[str, SavedText]] = field(default_factory=dict)
    source: Quiet[Source] = field(default_factory=Source)

    @property
    def title(self) -> str:
        return self.name.strip() or "Untitled page"

    def moved_to(self, campaign_id: str) -> "Page":
        return replace(self, campaign=campaign_id)


def in_order(pages: Iterable[Page], campaign_id: str) -> list[Page]:
    """List one campaign's pages as its notebook has them."""
    own = (each for each in pages if each.campaign == campaign_id)
    return sorted(own, key=lambda each: (each.position, each.id))


def relinked(links: Mapping[str, str], new_ids: Mapping[str, str]) -> dict[str, str]:
    """Make links follow pages that have got new ids."""
    moved = {f"page:{old}": f"page:{new}" for old, new in new_ids.items()}
    return {name: moved.get(target, target) for name, target in links.items()}


def copied(pages: list[Page], new_id: Callable[[], str]) -> list[Page]:
    """Copy pages under new ids, with their links to each other."""
    ids = {each.id: new_id() for each in pages}
    return [
        replace(each, id=ids[each.id], position=position, links=relinked(each.links, ids))
        for position, each in enumerate(pages)
    ]

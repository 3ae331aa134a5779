"""What a page's links lead to. A name is looked up once, and the page then keeps the id."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters, people
from tankards.app.history import Change
from tankards.features.notebook.markdown.references import (
    is_picture,
    key_of,
    last_part,
    plain,
    references,
)
from tankards.mechanics.field_types import MAX_NAME
from tankards.model.character.state import Character
from tankards.model.content.profile import named
from tankards.model.encounter.state import Encounter
from tankards.model.scenes.page import Page, in_order

_LONGEST_KEY = 4 * MAX_NAME  # with folders


class Kind(Enum):
    """What can be linked to. Of several things with one name, the earlier kind is meant."""

    PAGE = "page"
    PERSON = "person"
    ENCOUNTER = "encounter"


@dataclass(frozen=True)
class Target:
    """A page, person or encounter. `path` is that of the file that a page came from."""

    kind: Kind
    id: str
    name: str
    path: str = ""

    @property
    def key(self) -> str:
        """The text that stands for it in `Page.links`."""
        return f"{self.kind.value}:{self.id}"


class Targets:
    """All that one campaign's pages can link to. It is read when it is first needed.

    `pages` stand in for the saved ones, and `unsaved` are changes that add people and encounters.
    """

    def __init__(
        self,
        app: App,
        campaign_id: str,
        pages: Iterable[Page] | None = None,
        unsaved: Iterable[Change] = (),
    ) -> None:
        self._app, self._campaign_id, self._pages = app, campaign_id, pages
        self._unsaved = [each.after for each in unsaved]

    @cached_property
    def all(self) -> list[Target]:
        app, campaign = self._app, campaigns.find(self._app, self._campaign_id)
        pages = app.store.pages.all() if self._pages is None else self._pages
        listed = [
            Target(Kind.PAGE, each.id, each.title, each.source.path)
            for each in in_order(pages, self._campaign_id)
        ]
        if campaign is None:
            return listed
        persons = [*people.listed(app, campaign), *characters.characters_of(app, campaign)]
        fights = [each for each in app.store.finished.unarchived() if each.campaign == campaign.id]
        persons += [each for each in self._unsaved if isinstance(each, Character)]
        fights += [each for each in self._unsaved if isinstance(each, Encounter)]
        listed += [Target(Kind.PERSON, each.id, named(each.name)) for each in persons]
        listed += [Target(Kind.ENCOUNTER, each.id, named(each.name)) for each in fights]
        listed += [Target(Kind.ENCOUNTER, it.id, named(it.name)) for it in campaign.encounters]
        listed += [
            Target(Kind.ENCOUNTER, each.id, named(each.name))
            for each in app.store.finished.stubs.all()
            if app.store.finished.campaign_of(each) == campaign.id
        ]
        return list({each.key: each for each in listed}.values())

    @cached_property
    def _by_key(self) -> dict[str, Target]:
        return {each.key: each for each in self.all}

    @cached_property
    def _by_name(self) -> dict[str, Target]:
        """Each by its name, with or without its kind in front, and a page by its file's too."""
        found = {last_part(plain(each.path)): each for each in reversed(self.all) if each.path}
        for each in reversed(self.all):
            name, kind = plain(each.name), each.kind.value
            found |= dict.fromkeys((name, f"{kind}:{name}", f"{kind}: {name}", each.key), each)
        return found

    def find(self, links: Mapping[str, str], address: str) -> Target | None:
        """Find what an address stood for, or if that is gone, whatever has its name now."""
        key = key_of(address)
        kept = self._by_key.get(links.get(key, ""))
        return kept or self._by_name.get(key) or self._by_name.get(last_part(key))

    def noted_in(self, page: Page) -> Page:
        """Return the page with the ids of all that its text links to, and of nothing else."""
        links = {}
        for address in {each.address for each in references(page.text)}:
            key = key_of(address)
            if 0 < len(key) <= _LONGEST_KEY and not is_picture(address):
                # What is missing may come back, by Undo or from another device.
                found = self.find(page.links, address)
                links[key] = found.key if found else page.links.get(key, "")
        links = {key: target for key, target in sorted(links.items()) if target}
        return page if links == page.links else replace(page, links=links)


def note_all(app: App, campaign_id: str) -> None:
    """Store the id of each link whose target was made after it, before any is renamed."""
    targets = Targets(app, campaign_id)
    for page in in_order(app.store.pages.all(), campaign_id):
        if (noted := targets.noted_in(page)) is not page:
            app.store.pages.put(page.id, noted)

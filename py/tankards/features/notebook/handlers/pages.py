"""Making, writing, ordering and deleting pages.

The names of the undo steps do not say which page, since players may see the Undo button.
"""

from collections.abc import Iterator
from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns
from tankards.app.handlers.saving import backup_reminders
from tankards.app.history import Change
from tankards.app.platform_requests import Select
from tankards.app.route import Route, to
from tankards.features.notebook.handlers.links import Targets, note_all
from tankards.features.notebook.markdown.titles import suggested_title
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_NAME, MAX_TEXT
from tankards.model.basics.ids import digest
from tankards.model.basics.limits import require_length
from tankards.model.basics.names import with_remark
from tankards.model.scenes.page import MAX_PAGES, Page, Source, in_order

TOO_MANY = f"A campaign's notebook holds at most {MAX_PAGES} pages."


def of_campaign(app: App, campaign_id: str) -> list[Page]:
    return in_order(app.store.pages.all(), campaign_id)


def required(app: App, page_id: str) -> Page:
    page = app.store.pages.reload(page_id)
    if page is None:
        raise IllegalMove("That page is no longer on this device.")
    return page


def at_the_end(app: App, page_id: str, campaign_id: str) -> Page:
    """Make a blank page that comes after a campaign's others. It is not saved."""
    campaign = campaigns.find(app, campaign_id)
    last = max((each.position for each in of_campaign(app, campaign_id)), default=0)
    return Page(
        page_id, campaign_id, campaign_name=campaign.name if campaign else "", position=last + 1
    )


def address_of(page_id: str, *rest: str) -> Route:
    return to("notebook", page_id, *rest)


def new(app: App, campaign_id: str) -> None:
    """Open the editor on a page that is saved once something is typed."""
    _require_room(app, campaign_id)
    campaigns.activate(app, campaign_id)
    app.go(address_of(new_id(), "edit"))
    app.platform_requests.append(Select(0, 0))


def new_named(app: App, campaign_id: str, name: str) -> None:
    """Make the page that a link names, and open its editor."""
    _require_room(app, campaign_id)
    page = replace(at_the_end(app, new_id(), campaign_id), name=name[:MAX_NAME])
    app.commit("New page", Change(app.store.pages, page.id, None, page))
    edit(app, page.id)


def edit(app: App, page_id: str) -> None:
    note_all(app, required(app, page_id).campaign)
    app.go(address_of(page_id, "edit"))


def being_edited(app: App, page_id: str) -> Page:
    """Return the page in the editor: the saved one, or a blank one of the active campaign."""
    return app.store.pages.get(page_id) or at_the_end(app, page_id, campaigns.active(app).id)


def write(app: App, page_id: str, text: str, link: tuple[str, str] | None = None) -> None:
    """Save a page's text, and what a new `link` in it stands for.

    The title follows the first line, unless it was given another.
    """
    require_length("A page", text, MAX_TEXT)
    page = _to_change(app, page_id)
    name = suggested_title(text) if page.name in ("", suggested_title(page.text)) else page.name
    links = dict([*page.links.items(), link]) if link else page.links
    after = Targets(app, page.campaign).noted_in(replace(page, name=name, text=text, links=links))
    _save(app, "Write on a page", after, *_other_versions_as_pages(app, page))


def rename(app: App, page_id: str, name: str) -> None:
    require_length("A title", name, MAX_NAME)
    _save(app, "Rename a page", replace(_to_change(app, page_id), name=name))


def finish(app: App, page_id: str) -> None:
    """Leave the editor. A page with nothing on it is not kept."""
    page = app.store.pages.reload(page_id)
    if (page and (page.name + page.text).strip()) or app.store.pages.conflicts(page_id):
        note_all(app, required(app, page_id).campaign)
        app.go(address_of(page_id))
    elif page:
        delete(app, page_id)
    else:
        app.go(to("notebook"))


def delete(app: App, page_id: str) -> None:
    page = required(app, page_id)
    app.commit("Delete a page", Change(app.store.pages, page.id, page, None))
    app.view.dialog = None
    app.go(to("notebook"))
    app.say(f"Deleted {page.title}.", undo=True)


def move(app: App, page_id: str, index: int) -> None:
    """Give a page this place among its campaign's, counted from 0."""
    app.store.pages.refresh()
    page = required(app, page_id)
    listed = [each for each in of_campaign(app, page.campaign) if each.id != page.id]
    listed.insert(max(index, 0), page)
    changes = [
        Change(app.store.pages, each.id, each, replace(each, position=position))
        for position, each in enumerate(listed, 1)
        if each.position != position
    ]
    app.commit("Move a page", *changes)


def move_by(app: App, page_id: str, places: int) -> None:
    listed = of_campaign(app, required(app, page_id).campaign)
    move(app, page_id, [each.id for each in listed].index(page_id) + places)


def adopt(app: App, old_campaign_id: str, campaign_id: str) -> None:
    """Move the pages of a campaign that is gone to the end of another's notebook."""
    app.store.pages.refresh()
    moving, end = of_campaign(app, old_campaign_id), at_the_end(app, "", campaign_id)
    _require_room(app, campaign_id, len(moving))
    changes = [
        Change(
            app.store.pages,
            each.id,
            each,
            replace(each, campaign=campaign_id, campaign_name=end.campaign_name, position=position),
        )
        for position, each in enumerate(moving, end.position)
    ]
    app.commit("Move pages to this campaign", *changes)
    app.say(f"They are now in the notebook of {end.campaign_name}.", undo=True)


def _require_room(app: App, campaign_id: str, count: int = 1) -> None:
    if len(of_campaign(app, campaign_id)) + count > MAX_PAGES:
        raise IllegalMove(TOO_MANY)


def _to_change(app: App, page_id: str) -> Page:
    app.store.pages.reload(page_id)
    if app.store.pages.is_damaged(page_id):
        raise IllegalMove("The saved page cannot be opened, and is not written over.")
    return being_edited(app, page_id)


def _save(app: App, label: str, page: Page, *others: Change) -> None:
    if campaign := campaigns.find(app, page.campaign):
        page = replace(page, campaign_name=campaign.name)
    change = Change(app.store.pages, page.id, app.store.pages.get(page.id), page)
    app.commit(label, change, *others, merge_key=(page.id, label))
    backup_reminders.start(app)
    if others:
        app.say("The text that was written apart is kept as a page of its own.")


def _other_versions_as_pages(app: App, page: Page) -> Iterator[Change]:
    """Keep each text that is on offer, since writing again takes it off."""
    for each in app.store.pages.conflicts(page.id):
        # Its id is the same on every device that does this.
        other_id = digest(page.id, str(each.value))
        if each.path == "text" and each.value and not app.store.pages.reload(other_id):
            name = with_remark(page.title, "other version")
            other = replace(page, id=other_id, name=name, text=each.value, source=Source())
            yield Change(app.store.pages, other_id, None, other)

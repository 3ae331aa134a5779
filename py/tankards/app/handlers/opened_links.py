"""Reading the link in the address bar."""

from tankards.app.app import App
from tankards.app.handlers import bases
from tankards.app.handlers.bases import NoBase
from tankards.model.basics.memo import memo
from tankards.storage.errors import Unreadable
from tankards.storage.exchange import links, short_links
from tankards.storage.exchange.bases import Base
from tankards.storage.exchange.exports import Export
from tankards.storage.exchange.links import ShortLink


def link_in_address(app: App) -> Export | Unreadable | NoBase | None:
    """What `#/open/DATA` holds, or why it cannot be read."""
    found = _in_address(app)
    if not isinstance(found, ShortLink):
        return found
    base = bases.find(app, found.base)
    return _completed(found, base) if isinstance(base, Base) else base


def fetch_base(app: App) -> None:
    """Fetch the base that the link in the address needs, if it needs one."""
    if isinstance(link := _in_address(app), ShortLink):
        bases.fetch(app, link.base)


def _in_address(app: App) -> Export | ShortLink | Unreadable | None:
    payload = app.view.route.part(1)
    return _decoded(payload) if payload else None


@memo
def _completed(link: ShortLink, base: Base) -> Export | Unreadable:
    try:
        return short_links.complete(link, base)
    except Unreadable as problem:
        return problem


@memo
def _decoded(payload: str) -> Export | ShortLink | Unreadable:
    try:
        return links.decode(payload)
    except Unreadable as problem:
        return problem

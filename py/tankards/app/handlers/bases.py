"""Finding or fetching a base: the released starter from which a short link gives its changes."""

from enum import Enum, auto

from tankards.app.app import App
from tankards.app.platform_requests import Fetch
from tankards.app.taps import Tap, with_input
from tankards.model.basics.memo import memo
from tankards.model.content.campaign import Campaign
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.bases import Base, base_of, path_of, read_base, starter_of

_base_of = memo(base_of)


class NoBase(Enum):
    """Why a base is not available."""

    AWAITED = auto()
    NOT_ON_SITE = auto()
    NO_ANSWER = auto()


def find(app: App, name: str) -> Base | NoBase:
    """Return the base of this name if it is in memory, or else why it is not."""
    starter = app.hosted.get(starter_of(name))
    if starter and (base := _base_of(starter)).name == name:
        return base
    fetched = app.fetched.get(path_of(name))
    return fetched if isinstance(fetched, Base | NoBase) else NoBase.AWAITED


def kept_for(app: App, campaign: Campaign) -> dict[str, Base | NoBase]:
    """Return, by name, the released bases that a link to this campaign could use."""
    names = (name for name in app.bases if starter_of(name) == campaign.game.value)
    return {name: find(app, name) for name in names}


def are_awaited(app: App, campaign: Campaign) -> bool:
    return NoBase.AWAITED in kept_for(app, campaign).values()


def fetch(app: App, name: str, then: Tap | None = None) -> None:
    """Fetch a base that is not in memory, and run `then` once the site has answered."""
    if not isinstance(find(app, name), Base):
        app.fetched[path_of(name)] = NoBase.AWAITED
        app.platform_requests.append(Fetch(path_of(name), with_input(_arrived, name, then)))


def _arrived(app: App, name: str, then: Tap | None, file: bytes | None) -> None:
    if not isinstance(find(app, name), Base):  # an earlier request may have brought it
        app.fetched[path_of(name)] = _read(name, file)
    if then:
        then(app)


def _read(name: str, file: bytes | None) -> Base | NoBase:
    if file is None:
        return NoBase.NO_ANSWER
    try:
        return read_base(name, file)
    except Unreadable:  # some hosts answer every address with a page
        return NoBase.NOT_ON_SITE

"""A campaign's life cycle on one device: its status, and what each event makes of it.

docs/architecture.md draws the table of transitions as a diagram.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import assert_never

from tankards.model.content.campaign import Campaign, OwnEdits, exported, keeping_foes


class Status(Enum):
    """Which copy of a campaign is in use, and whether this device has edits that the site lacks."""

    ABSENT = auto()  # there is no copy
    HOSTED = auto()  # the site's copy is in use
    RECEIVED = auto()  # a copy from a link or file is in use
    DRAFT = auto()  # edits made here are in use, and have not left the device
    SENT = auto()  # edits made here are in use, and have been shared or downloaded
    OVERTAKEN = auto()  # the site's copy is in use, though it lacks edits made here


class Event(Enum):
    """Something that happens to a campaign."""

    EDIT = auto()
    SEND = auto()  # it is shared, or its file is downloaded
    RECEIVE = auto()  # a link or file brings a copy that is no older
    START_APP = auto()
    REVERT = auto()  # the GM goes back to the site's copy
    REMOVE = auto()


@dataclass(frozen=True)
class Copies:
    """The copies of one campaign: the device's and the site's."""

    stored: Campaign | None
    hosted: Campaign | None

    @property
    def status(self) -> Status:
        """Which copy is in use: the later, or in a tie the site's, which may be edited by hand."""
        stored, hosted = self.stored, self.hosted
        if stored is None:
            return Status.HOSTED if hosted else Status.ABSENT
        if hosted and hosted.revision >= stored.revision:
            safe = stored.own_edits is OwnEdits.NONE or _same_content(stored, hosted)
            return Status.HOSTED if safe else Status.OVERTAKEN
        match stored.own_edits:
            case OwnEdits.NONE:
                return Status.RECEIVED
            case OwnEdits.DRAFT:
                return Status.DRAFT
            case OwnEdits.SENT:
                return Status.SENT
            case _:
                assert_never(stored.own_edits)

    @property
    def in_use(self) -> Campaign | None:
        """The copy that play uses. The site's keeps any foes that were left out of it."""
        stored, hosted = self.stored, self.hosted
        if stored and hosted and hosted.revision >= stored.revision:
            return keeping_foes(hosted, stored)
        return stored or hosted


# Gives the device's new copy, from the copies before and the content that the event brings.
Action = Callable[[Copies, Campaign], Campaign | None]


@dataclass(frozen=True)
class Transition:
    """A row of the table. `sets_aside` keeps the device's old copy as a campaign of its own."""

    before: Status
    event: Event
    after: Status
    action: Action
    sets_aside: bool = False


def _open_draft(copies: Copies, edited: Campaign) -> Campaign:
    """Start the next revision, whose number has never left this device."""
    last_sent = copies.stored.last_sent if copies.stored else 0
    return _continue_draft(copies, replace(edited, revision=max(edited.revision, last_sent) + 1))


def _continue_draft(copies: Copies, edited: Campaign) -> Campaign:
    return _to_store(copies, edited, OwnEdits.DRAFT)


def _close_draft(_: Copies, draft: Campaign) -> Campaign:
    return replace(draft, own_edits=OwnEdits.SENT, last_sent=draft.revision)


def _take(copies: Copies, arriving: Campaign) -> Campaign:
    return _to_store(copies, arriving, OwnEdits.NONE)


def _confirm_published(copies: Copies, _: Campaign) -> Campaign | None:
    """Stop counting published edits as this device's, so the site's next revision replaces them."""
    return copies.stored and _to_store(copies, copies.stored, OwnEdits.NONE)


def _revert(copies: Copies, _: Campaign) -> Campaign | None:
    """Keep only what the site's copy lacks: the foes, and which revisions have been sent."""
    stored, hosted = copies.stored, copies.hosted
    if stored is None or hosted is None:
        return stored
    rest = keeping_foes(hosted, stored)
    needed = rest != hosted or stored.last_sent > hosted.revision
    return _to_store(copies, rest, OwnEdits.NONE) if needed else None


def _remove(_: Copies, __: Campaign) -> None:
    return None


# An event that has no row for a status changes nothing. The other way to change status is a new
# revision on the site, which needs no row: `Copies.status` follows from it.
TRANSITIONS = (
    Transition(Status.HOSTED, Event.EDIT, Status.DRAFT, _open_draft),
    Transition(Status.RECEIVED, Event.EDIT, Status.DRAFT, _open_draft),
    Transition(Status.DRAFT, Event.EDIT, Status.DRAFT, _continue_draft),
    Transition(Status.SENT, Event.EDIT, Status.DRAFT, _open_draft),
    Transition(Status.OVERTAKEN, Event.EDIT, Status.DRAFT, _open_draft, sets_aside=True),
    Transition(Status.DRAFT, Event.SEND, Status.SENT, _close_draft),
    Transition(Status.ABSENT, Event.RECEIVE, Status.RECEIVED, _take),
    Transition(Status.HOSTED, Event.RECEIVE, Status.RECEIVED, _take),
    Transition(Status.RECEIVED, Event.RECEIVE, Status.RECEIVED, _take),
    Transition(Status.DRAFT, Event.RECEIVE, Status.RECEIVED, _take),
    Transition(Status.SENT, Event.RECEIVE, Status.RECEIVED, _take),
    Transition(Status.OVERTAKEN, Event.RECEIVE, Status.RECEIVED, _take, sets_aside=True),
    Transition(Status.HOSTED, Event.START_APP, Status.HOSTED, _confirm_published),
    Transition(Status.RECEIVED, Event.REVERT, Status.HOSTED, _revert),
    Transition(Status.DRAFT, Event.REVERT, Status.HOSTED, _revert),
    Transition(Status.SENT, Event.REVERT, Status.HOSTED, _revert),
    Transition(Status.OVERTAKEN, Event.REVERT, Status.HOSTED, _revert),
    Transition(Status.RECEIVED, Event.REMOVE, Status.ABSENT, _remove),
    Transition(Status.DRAFT, Event.REMOVE, Status.ABSENT, _remove),
    Transition(Status.SENT, Event.REMOVE, Status.ABSENT, _remove),
)


@dataclass(frozen=True)
class KeptCopies:
    """What an event leaves on the device: its copy, and edits that must be kept beside it."""

    stored: Campaign | None
    set_aside: Campaign | None = None


def apply(copies: Copies, event: Event, content: Campaign | None = None) -> KeptCopies:
    """Follow the table. `content` is the edited or arriving campaign, for EDIT and RECEIVE."""
    status, content = copies.status, content or copies.in_use
    row = next((each for each in TRANSITIONS if (each.before, each.event) == (status, event)), None)
    if row is None or content is None:
        return KeptCopies(copies.stored)
    return KeptCopies(row.action(copies, content), copies.stored if row.sets_aside else None)


def why_not_receive(held: Campaign, arriving: Campaign) -> str | None:
    """Why a campaign from a link or file cannot take the place of the one that has its id."""
    if arriving.game is not held.game:
        return f"{held.name} has the same id, but plays another game."
    if arriving.revision < held.revision:
        newer = f"{'a draft of ' if held.is_draft else ''}revision {held.revision}"
        return f"This is revision {arriving.revision}, and this device already has {newer}."
    return None


def is_outdated(backed_up: Campaign, stored: Campaign) -> bool:
    """Whether a backup's campaign is an older revision, or a draft of one that was since sent."""
    sent_since = backed_up.is_draft and stored.last_sent >= backed_up.revision
    return backed_up.revision < stored.revision or sent_since


def is_published(campaign: Campaign, hosted: Campaign | None) -> bool:
    """Whether the site hosts this very revision, apart from any foes left out of its copy."""
    if hosted is None or campaign.is_draft or campaign.revision != hosted.revision:
        return False
    return campaign is hosted or _same_content(campaign, hosted)


def _same_content(campaign: Campaign, hosted: Campaign) -> bool:
    """Whether the two differ at most in their revision, and in foes left out of the site's copy."""
    return replace(exported(campaign), revision=hosted.revision) == keeping_foes(hosted, campaign)


def _to_store(copies: Copies, content: Campaign, own_edits: OwnEdits) -> Campaign:
    """Prepare new content for saving, keeping what the device remembers from its old copy."""
    old = copies.stored or exported(content)
    return replace(
        content,
        own_edits=own_edits,
        last_sent=old.last_sent,
        from_starter_file=old.from_starter_file,
    )

"""The GM's tab while a television window is open: it works out what that shows, and sends it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, publishing, scenes
from tankards.app.handlers.characters import characters_of
from tankards.app.live_table import LiveTable
from tankards.features.television import channel
from tankards.features.television.channel import Message, MessageKind, Update
from tankards.features.television.state import TelevisionState, ready_photos
from tankards.live.published import published_fight, without_secret_checks
from tankards.live.shared import Shared
from tankards.mechanics.marks import View
from tankards.model.basics.memo import memo
from tankards.model.basics.redaction import redacted
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.encounter.visibility import SeenFight
from tankards.model.rolls.log import LogEntry
from tankards.model.scenes.handout import EVENING_SECONDS
from tankards.model.scenes.seen_party import party_member
from tankards.model.scenes.seen_people import MAX_IN_SCENE, seen_person
from tankards.storage.errors import Unreadable
from tankards.ui.answers import call_title

ANSWER_SECONDS = 10  # after which a window that has not answered an update is taken for closed
_KEPT = 40  # of the log's newest entries

_published_fight = memo(published_fight)


def hear(app: App, post: Callable[[str], None], text: str) -> bool:
    """Take in a window's message, and say whether this tab must now be synced and drawn."""
    message = channel.read(text)
    feed = app.television if isinstance(app.television, Feed) else Feed(app, post)
    was_open, app.television = app.television is not None, feed
    is_news = feed.take(message)
    app.television = feed if feed.windows else None
    return is_news or was_open != bool(feed.windows)


class Feed(LiveTable):
    """Feeds the open television windows, and stands in for the live table while there is none.

    While the device is at a live table, only the tab that runs it sends anything.
    """

    def __init__(self, app: App, post: Callable[[str], None]) -> None:
        self.windows: set[str] = set()
        self._app, self._post, self._id = app, post, new_id()
        self._own = Shared()
        self._sent: Update | None = None
        self._fight_sent = ""
        self._awaited: dict[str, float] = {}  # by window, since when it owes an answer

    @property
    def shared(self) -> Shared | None:
        app = self._app
        if app.live.is_on or app.store.live_tab is not None:
            return app.live.shared
        campaign = campaigns.active(app).id
        if campaign == self._own.campaign:
            return self._own
        last = app.store.encounters.get(app.store.preferences.encounter)
        fight = last.id if last and last.campaign == campaign else ""
        return Shared(campaign, fight, shows_rolls=self._own.shows_rolls)

    @property
    def keeps_awake(self) -> bool:
        return True

    @property
    def campaign_id(self) -> str:
        return self._app.live.campaign_id or campaigns.active(self._app).id

    @property
    def showing(self) -> str:
        app = self._app
        showing = scenes.of(app, self.campaign_id).showing
        handout = app.store.handouts.get(showing) if showing else None
        return showing if handout and handout.at > app.clock() - EVENING_SECONDS else ""

    def take(self, message: Message) -> bool:
        """Note a window's message, and say whether it waits for an update."""
        self._awaited.pop(message.window, None)
        if message.word is MessageKind.CLOSED:
            self.windows.discard(message.window)
            return False
        self.windows.add(message.window)
        if message.body and message.tab != self._id:
            self._sent = None
            with suppress(Unreadable):
                self._carry_on_from(message.update())
        if message.word is MessageKind.WANTS_UPDATE:
            self._sent = None
        return message.word is MessageKind.WANTS_UPDATE

    def sync(self) -> None:
        now = self._app.clock()
        self.windows -= {it for it, since in self._awaited.items() if now > since + ANSWER_SECONDS}
        if not self.windows:
            self._app.television = None
            return
        if (shared := self.shared) is None:
            return
        self._own = replace(shared, fight=publishing.fight_to_follow(self._app, shared))
        update = Update(self._state(self._own), shared.shows_rolls)
        self._fight_sent = self._own.fight if update.state.fight else ""
        if update != self._sent:
            self._sent = update
            self._awaited = dict.fromkeys(self.windows, now) | self._awaited
            self._post(str(Message(MessageKind.UPDATE, tab=self._id, body=channel.as_body(update))))

    def close_windows(self) -> None:
        self._post(str(Message(MessageKind.PLEASE_CLOSE)))
        self._app.television = None

    def show_rolls(self, on: bool) -> None:
        self._own = replace(self._own, shows_rolls=on)
        self._app.live.show_rolls(on)

    def with_audiences(self, entries: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
        app, shared = self._app, self.shared
        if app.live.is_on or shared is None:
            return app.live.with_audiences(entries)
        party = {each.id for each in self._party(campaigns.active(app))}
        return publishing.with_audiences(app, shared, entries, party, self._fight_sent)

    def send(self, entries: tuple[LogEntry, ...]) -> None:
        if self._app.live.is_on or (shared := self.shared) is None:
            self._app.live.send(entries)
        else:
            self._own = replace(shared, log=shared.log_with(entries, _KEPT))

    def _carry_on_from(self, update: Update) -> None:
        """Take over what another tab has sent, or this one before it was reloaded."""
        state = update.state
        self._fight_sent = state.fight.encounter.id if state.fight else ""
        self._own = Shared(state.campaign, self._fight_sent, state.log, update.shows_rolls)

    def _party(self, campaign: Campaign) -> list[Character]:
        """List the party. At a live table the players learn only of those who have a seat."""
        live = self._app.live
        return live.seated if live.is_on else characters_of(self._app, campaign)

    def _state(self, shared: Shared) -> TelevisionState:
        app = self._app
        campaign = campaigns.find(app, shared.campaign) or campaigns.active(app)
        scene, party = scenes.of(app, campaign.id), tuple(map(party_member, self._party(campaign)))
        is_asked = scene.call and any(each.id in scene.call.characters for each in party)
        call = scene.call.for_players() if scene.call and is_asked else None
        handout = app.store.handouts.get(self.showing) if self.showing else None
        # A player at a live table is promised that only the GM gets their photo.
        own_photos = () if app.live.is_on else (each.emblem.photo_id for each in party)
        return TelevisionState(
            campaign.id,
            campaign.name,
            campaign.game,
            redacted(handout, View.SENT) if handout else None,
            scene.shown_tracks,
            party,
            tuple(map(seen_person, scenes.people_in(app, campaign.id)[:MAX_IN_SCENE])),
            call,
            call_title(call, campaign) if call else "",
            self._fight(shared),
            shared.log,
            (*ready_photos(campaign), *filter(None, own_photos)),
        )

    def _fight(self, shared: Shared) -> SeenFight | None:
        app = self._app
        if (encounter := publishing.running_fight(app, shared)) is None:
            return None
        seen = _published_fight(with_characters(encounter, app.store.characters.get))
        if picture := encounter.map.picture:  # the window is on this device, and draws opaque fog
            pictured = replace(seen.encounter.map, picture=picture)
            seen = replace(seen, encounter=replace(seen.encounter, map=pictured))
        return without_secret_checks(seen, lambda: publishing.latest_entries(app))

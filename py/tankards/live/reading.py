"""Reading what another device sent, as strictly as an import. Each function raises `Unreadable`."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from tankards.live.messages import Outbox, PrivateNotice, SentTap, SheetCopy, Showing, TableState
from tankards.mechanics.marks import Strictness
from tankards.model.asking.call import RollCall
from tankards.model.basics.checker import Checker, Faults, Scope
from tankards.model.basics.pictures import Picture
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.visibility import SeenFight
from tankards.model.invariants import RULES, broken_invariants
from tankards.model.rolls.log import LogEntry
from tankards.storage.converter import from_data
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.exports import SentCampaign, require, validate
from tankards.storage.exchange.invitation import KEY
from tankards.storage.exchange.untrusted_json import parse_json

T = TypeVar("T", Combatant, LogEntry)


def read_outbox(data: object) -> Outbox:
    outbox = from_data(data, Outbox)
    require(broken_invariants(outbox))
    _valid(outbox.last_sheet or SheetCopy())
    return outbox


def read_tap(text: str) -> SentTap:
    tap = from_data(parse_json(text.encode(errors="replace")), SentTap)
    require(broken_invariants(tap))
    return tap


def read_sheet(data: object) -> SheetCopy:
    return _valid(from_data(data, SheetCopy))


def read_notice(data: object) -> PrivateNotice:
    notice = from_data(data, PrivateNotice)
    if notice.secret and not KEY.fullmatch(notice.secret):
        raise Unreadable("Its secret is damaged.")
    _valid(notice.sheet)
    if notice.check:
        require(broken_invariants(notice.check))
    return notice


def _valid(copy: SheetCopy) -> SheetCopy:
    if copy.sent:
        validate(copy.sent)
    return copy


def read_campaign(data: object) -> SentCampaign:
    sent = from_data(data, SentCampaign)
    validate(sent)
    return sent


def read_showing(data: object) -> Showing:
    showing = from_data(data, Showing)
    require(broken_invariants(showing))
    return showing


def read_picture(data: object) -> Picture:
    picture = from_data(data, Picture)
    if not picture.is_sound:
        raise Unreadable("It is damaged.")
    return picture


class StateReader:
    """Reads the GM's states. What has not changed stays the same object, and is not checked again.

    That also lets the screen reuse what it has drawn of it.
    """

    def __init__(self) -> None:
        self._combatants: _Parts[Combatant] = _Parts(Combatant)
        self._entries: _Parts[LogEntry] = _Parts(LogEntry)
        self._last = TableState()

    def read(self, data: Any) -> TableState:
        try:
            log = self._entries.read(data.pop("log", []))
            listed = data["fight"]["encounter"].pop("combatants", []) if "fight" in data else []
            combatants = self._combatants.read(listed)
        except (AttributeError, KeyError, TypeError):
            raise Unreadable("It is damaged.") from None
        state = replace(from_data(data, TableState), log=log)
        if fight := state.fight:
            encounter, old = replace(fight.encounter, combatants=combatants), self._last.fight
            if old and old.encounter.cached_content == encounter.cached_content:
                encounter = replace(encounter, cached_content=old.encounter.cached_content)
            if old and old.encounter.map == encounter.map:
                encounter = replace(encounter, map=old.encounter.map)
            state = replace(state, fight=replace(fight, encounter=encounter))
        checked = {*map(id, self._entries.unchanged()), *map(id, self._combatants.unchanged())}
        require(LIVE.problems(state, scope=Scope(checked=checked)))
        self._combatants.keep()
        self._entries.keep()
        self._last = state
        return state


class _Parts(Generic[T]):
    """Reads one list of the state, reusing each entry whose data is as in the last good state."""

    def __init__(self, kind: type[T]) -> None:
        self._kind: type[T] = kind
        self._known: dict[str, tuple[Any, T]] = {}
        self._latest: dict[str, tuple[Any, T]] = {}

    def read(self, listed: Any) -> tuple[T, ...]:
        self._latest = {}
        for data in listed:
            known = self._known.get(data["id"])
            fresh = known if known and known[0] == data else (data, from_data(data, self._kind))
            self._latest[data["id"]] = fresh
        return tuple(entry for _, entry in self._latest.values())

    def unchanged(self) -> list[T]:
        return [each[1] for key, each in self._latest.items() if self._known.get(key) is each]

    def keep(self) -> None:
        self._known = self._latest


def _call(call: RollCall, _: Scope) -> Faults:
    if call.resisting_skill and len(call.characters) < 2:
        yield "characters", "are fewer than 2."


def _fight(seen: SeenFight, _: Scope) -> Faults:
    ids = [combatant.id for combatant in seen.encounter.combatants]
    if sorted(seen.order) != sorted(ids):
        yield "order", "must list each combatant."
    if not set(seen.defenders) <= set(ids):
        yield "defenders", "must be combatants."
    if set(seen.hurt) != set(seen.redacted):
        yield "hurt", "must list the redacted."


LIVE = Checker(Strictness.SAVED, [RULES, {RollCall: _call, SeenFight: _fight}])

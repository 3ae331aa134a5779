"""Reading what another device sent, as strictly as an import. Each function raises `Unreadable`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from tankards.live.messages import (
    MAX_DEVICES,
    MAX_PER_TAP,
    MAX_WAITING,
    SHARED_LOG,
    Member,
    Outbox,
    PrivateNotice,
    SentTap,
    SheetCopy,
    TableState,
)
from tankards.live.roll_calls import RollCall
from tankards.live.sheet_changes import SheetChange
from tankards.model.content.campaign import Campaign
from tankards.model.encounter.state import Combatant
from tankards.model.encounter.visibility import SeenFight
from tankards.model.invariants.encounters import encounter_problems
from tankards.model.invariants.fighters import vitals_problems
from tankards.model.invariants.log import entry_problems, result_problems
from tankards.model.invariants.values import Problems, address, each, holds, part, total
from tankards.model.rolls.log import LogEntry
from tankards.model.turn.vitals import Vitals
from tankards.storage.converter import from_data
from tankards.storage.errors import Unreadable
from tankards.storage.exchange.exports import parse_json, require, validate
from tankards.storage.exchange.invitation import KEY

T = TypeVar("T", Combatant, LogEntry)


def read_outbox(data: object) -> Outbox:
    outbox = from_data(data, Outbox)
    require(holds("taps", len(outbox.taps) <= MAX_WAITING, f"are over {MAX_WAITING}"))
    return outbox


def read_tap(text: str) -> SentTap:
    tap = from_data(parse_json(text.encode(errors="replace")), SentTap)
    require(_tap_problems(tap))
    return tap


def read_sheet(data: object) -> SheetCopy:
    copy = from_data(data, SheetCopy)
    if copy.sent:
        validate(copy.sent)
    return copy


def read_notice(data: object) -> PrivateNotice:
    notice = from_data(data, PrivateNotice)
    require(holds("secret", not notice.secret or KEY.fullmatch(notice.secret), "is damaged"))
    if notice.character:
        validate(notice.character)
    return notice


def read_campaign(data: object) -> Campaign:
    campaign = from_data(data, Campaign)
    validate(campaign)
    return campaign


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
        require(self._problems(state))
        self._combatants.keep()
        self._entries.keep()
        self._last = state
        return state

    def _problems(self, state: TableState) -> Problems:
        new = (entry for entry in state.log if not self._entries.is_known(entry))
        yield from holds("log", len(state.log) <= SHARED_LOG, "is too long")
        yield from each("log", new, entry_problems)
        yield from holds("members", len(state.members) <= MAX_DEVICES, "are too many")
        yield from each("members", state.members, _member_problems)
        yield from part("call", state.call, call_problems)
        yield from part("fight", state.fight, lambda it: _fight(it, self._combatants.is_known))


class _Parts(Generic[T]):
    """The entries of one list in the last good state, each with the data that it was read from."""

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

    def is_known(self, entry: T) -> bool:
        return entry.id in self._known and self._known[entry.id][1] is entry

    def keep(self) -> None:
        self._known = self._latest


def call_problems(call: RollCall) -> Problems:
    yield from total("number", call.number)
    yield from holds(
        "characters", not call.resisting_skill or len(call.characters) == 2, "are not 2"
    )
    yield from each("answers", call.answers, lambda answer: result_problems(answer.result))


def _tap_problems(tap: SentTap) -> Problems:
    yield from address("id", tap.id)
    yield from holds("commands", len(tap.commands) <= MAX_PER_TAP, "are too many")
    yield from holds("entries", len(tap.entries) <= MAX_PER_TAP, "are too many")
    yield from each("entries", tap.entries, entry_problems)


def _member_problems(member: Member) -> Problems:
    yield from each("changes", member.changes, _change_problems)


def _change_problems(change: SheetChange) -> Problems:
    yield from part("vitals", change.vitals, vitals_problems)
    yield from part("gained", Vitals(conditions=change.gained), vitals_problems)


def _fight(seen: SeenFight, is_known: Callable[[Combatant], bool]) -> Problems:
    combatants = seen.encounter.combatants
    ids = [combatant.id for combatant in combatants]
    yield from encounter_problems(seen.encounter, {one.id for one in combatants if is_known(one)})
    yield from holds("order", sorted(seen.order) == sorted(ids), "must list each combatant")
    yield from holds("defenders", set(seen.defenders) <= set(ids), "must be combatants")
    yield from holds("hurt", set(seen.hurt) == set(seen.redacted), "must list the redacted")

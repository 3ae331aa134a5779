"""What a backup holds of the archive: the saves' own texts, each packed by itself.

Years of play then fit in a phone's memory, and are copied without being read as documents.
"""

import json
from collections.abc import Sequence
from typing import Any

from tankards.model.rolls.log import LogEntry
from tankards.storage.converter import to_data
from tankards.storage.errors import Unreadable
from tankards.storage.exchange import links
from tankards.storage.exchange.backup import PackedFight, PackedLog
from tankards.storage.exchange.untrusted_json import parse_json
from tankards.storage.merging.dots import new_copy_id
from tankards.storage.saves.archived_fights import FightStub
from tankards.storage.saves.envelope import encode
from tankards.storage.saves.log_store import read_chunk


def packed_fight(stub: FightStub, campaign: str, text: str) -> PackedFight:
    """Pack an archived fight, without the id of this device's copy."""
    envelope = {key: each for key, each in json.loads(text).items() if key != "copy"}
    return PackedFight(
        stub.id, stub.name, campaign, stub.game, stub.at, stub.version, _packed(envelope)
    )


def unpacked_fight(fight: PackedFight) -> tuple[FightStub, str]:
    """Return a fight's stub and its text as a new copy, or raise `Unreadable`.

    The document in it is checked when it is read, like that of any save.
    """
    match envelope := _unpacked(fight.packed):
        case {"data": {"id": fight.id}}:
            stub = FightStub(
                id=fight.id,
                at=fight.at,
                name=fight.name,
                campaign=fight.campaign,
                game=fight.game,
                version=fight.version,
            )
            return stub, _json(envelope | {"copy": new_copy_id()})
    raise Unreadable("It is damaged.")


def packed_chunks(texts: Sequence[str], entries: int) -> PackedLog:
    """Pack the texts of a volume's chunks, the oldest first."""
    return PackedLog(entries, _packed(texts))


def packed_entries(entries: Sequence[LogEntry]) -> PackedLog:
    return packed_chunks([encode([*map(to_data, entries)], 1)], len(entries))


def unpacked_log(volume: PackedLog) -> tuple[list[LogEntry], bool]:
    """Return a volume's sound entries, the oldest first, and whether those are all of them."""
    try:
        texts = _unpacked(volume.packed)
    except Unreadable:
        return [], False
    if not (isinstance(texts, list) and all(isinstance(each, str) for each in texts)):
        return [], False
    chunks = [read_chunk(each) for each in texts]
    return [it for entries, _ in chunks for it in entries], all(whole for _, whole in chunks)


def _packed(data: object) -> str:
    return links.encode_json(_json(data))


def _unpacked(letters: str) -> Any:
    try:
        data = links.from_letters(letters)
    except ValueError:
        raise Unreadable("It is damaged.") from None
    return parse_json(links.unpacked(data, len(letters))[0])


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))

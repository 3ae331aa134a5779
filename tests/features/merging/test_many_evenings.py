"""A GM, three players and a spare phone use the app carelessly over many evenings.

The GM and one player each have a second, linked device. A ledger notes each thing that a device
says it did. When all have met at last, every copy must have each such thing once, in use or on
offer, unless someone knowingly replaced it. Set EVENINGS_SEEDS to try more seeds.
"""

import os
from collections import Counter

from support.group import Group, facts_in_use, shown
from support.linking import in_step
from tankards.live import wire
from tankards.model.character.commands import TakeLevel, TakeRest, WriteJournal
from tankards.model.character.edits import SetText
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import AddCondition, RemoveCondition, TakeDamage

SEEDS = range(int(os.environ.get("EVENINGS_SEEDS", "6")))
EVENINGS = 5
MUST_REACH = {
    *(SetText, WriteJournal, TakeDamage, TakeRest, TakeLevel, AddCondition, RemoveCondition),
    *(commands.ChangeVitals, commands.EndFight, "a fight left unfinished", "a tap in a live fight"),
    *("undo", "an offer is taken", "a link", ("a restore", "GM"), ("a restore", "player")),
    *("another table", "a handover", "full storage"),
    *("a lost piece", "the table moves", "a change on a linked device"),
}


def test_all_that_was_done_is_there_once_or_was_knowingly_replaced(monkeypatch):
    monkeypatch.setattr(wire, "_PIECE_BYTES", 1000)  # so that ordinary documents come in pieces
    reached = Counter()
    for seed in SEEDS:
        group = Group(seed)
        for _ in range(EVENINGS):
            group.evening()
        group.meet()
        assert (seed, group.ledger.faults(shown(group.gm))) == (seed, [])
        assert len(group.gm.app.store.characters.all()) == 3
        for player, character_id in zip(group.players, group.ids, strict=True):
            assert_same_on_both(group, player, character_id)
        for one, other in ((group.gm, group.gms_other), (group.players[0], group.nessas_other)):
            assert (seed, shown(other), in_step(one, other)) == (seed, shown(one), True)
            assert owners(one) == owners(other)
        reached += group.reached
    assert MUST_REACH - reached.keys() == set()


def assert_same_on_both(group, player, character_id):
    own, copy = (each.app.store.characters.get(character_id) for each in (player, group.gm))
    assert (facts_in_use(own), own.is_copy) == (facts_in_use(copy), False)
    assert own.level_granted == copy.level_granted == group.granted.get(character_id, 0)
    on_offer = (each.app.store.characters.conflicts(character_id) for each in (player, group.gm))
    assert next(on_offer) == next(on_offer)


def owners(device):
    return {each.id: each.is_copy for each in device.app.store.characters.all()}

"""The merge's three laws, and that it loses and brings back nothing, for every kind of document.

Three copies write at random with wrong clocks, and merge each other's states, stale ones too.
"""

from dataclasses import replace
from random import Random

import pytest

from support.table import AVATAR, NOON, TANKARDS
from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.initiative import Round
from tankards.model.character.journal import JournalEntry
from tankards.model.character.state import new_character
from tankards.model.content.profile import Attack
from tankards.model.encounter.new_combatants import from_profile
from tankards.model.encounter.preparation import as_prepared, with_preparation_kept
from tankards.model.encounter.state import Encounter
from tankards.model.invariants import broken_invariants
from tankards.model.scenes.page import Page
from tankards.model.turn.vitals import MAX_CONDITIONS
from tankards.storage.converter import from_data, to_data
from tankards.storage.errors import Unreadable
from tankards.storage.merging.dots import Dots, OtherValue
from tankards.storage.merging.paths import ABSENT
from tankards.storage.merging.replica import (
    checked_replica,
    first_replica,
    merge,
    without_sections,
    written,
)

NESSA = new_character("nessa", AVATAR.characters[0], AVATAR)
SMALL = replace(TANKARDS, foes=TANKARDS.foes[:3], encounters=(), skills=TANKARDS.skills[:6])


def reshuffled(random, items, new, key=lambda each: each.id):
    """Add an item or replace its namesake, remove one, or change the order."""
    others = [each for each in items if key(each) != key(new)]
    match random.randrange(4):
        case 0:
            return tuple(others)
        case 1:
            return tuple(random.sample(items, len(items)))
    return (*others, new)


def edit_character(random, character):
    n, profile, vitals = random.randrange(5), character.profile, character.vitals
    held = ActiveCondition(AVATAR.conditions[n], counted=random.choice("ab"))
    entry = JournalEntry(f"entry-{n}", NOON + n, random.choice("abc"))
    attack = Attack(f"attack-{n}", random.choice("abc"), "melee")
    profiles = [
        {"gear": f"gear {n}"},
        {"notes": f"notes {n}"},
        {"ranks": {**profile.ranks, "stealth": n}},
        {"ranks": {key: rank for key, rank in profile.ranks.items() if key != "stealth"}},
        {"attacks": reshuffled(random, profile.attacks, attack)},
        {"feats": reshuffled(random, profile.feats, AVATAR.feats[n].id, str)},
    ]
    journal = sorted(reshuffled(random, character.journal, entry), key=lambda each: each.at)
    return replace(
        character,
        **random.choice(
            [
                *({"profile": replace(profile, **each)} for each in profiles),
                {"vitals": replace(vitals, wounds=n)},
                {
                    "vitals": replace(
                        vitals,
                        conditions=reshuffled(random, vitals.conditions, held, lambda it: it.key),
                    )
                },
                {"journal": tuple(journal)},
                {"level_granted": n},
            ]
        ),
    )


def edit_encounter(random, encounter):
    n = random.randrange(4)
    joining = replace(from_profile(random.choice(AVATAR.foes), foe=True), id=f"foe-{n}")
    if encounter.started:
        plays = [replace(encounter, round=Round(n + 1)), as_prepared(encounter)]
    else:
        plays = [replace(encounter, combatants=reshuffled(random, encounter.combatants, joining))]
        plays += [replace(with_preparation_kept(encounter, AVATAR), round=Round(1))] * bool(
            encounter.combatants
        )
    return random.choice(
        [*plays, replace(encounter, notes=f"notes {n}"), replace(encounter, mapped=n > 1)]
    )


def edit_campaign(random, campaign):
    n = random.randrange(4)
    skill, foe = (
        replace(TANKARDS.skills[n + 4], name=random.choice("abc")),
        replace(TANKARDS.foes[n], armor=random.randrange(3)),
    )
    return replace(
        campaign,
        **random.choice(
            [
                {"skills": reshuffled(random, campaign.skills, skill)},
                {"foes": reshuffled(random, campaign.foes, foe)},
                {"settings": replace(campaign.settings, focus_bonus=n)},
                {"note": f"note {n}"},
                {"revision": n + 1},
            ]
        ),
    )


def edit_notes(random, notes):
    return replace(notes, **{random.choice(["name", "text"]): random.choice("abcd")})


KINDS = {
    "character": (NESSA, edit_character),
    "encounter": (Encounter("fight", "Fight", "avatar", AVATAR.game), edit_encounter),
    "campaign": (SMALL, edit_campaign),
    "page": (Page("road", "road", "The Road", "a"), edit_notes),
}


class Ledger:
    """What each write was and had seen, kept with no dots. A write stands until one replaces it."""

    def __init__(self, first):
        self.writes = [
            (path, value, frozenset())
            for path, value in first.layout.values(first.document).items()
        ]
        self.start = frozenset(range(len(self.writes)))

    def write(self, known, changes):
        self.writes += [(path, value, known) for path, value in changes.items()]
        return known | set(range(len(self.writes) - len(changes), len(self.writes)))

    def standing(self, known):
        replaced = {(self.writes[n][0], earlier) for n in known for earlier in self.writes[n][2]}
        found = {}
        for n in known:
            path, value, _ = self.writes[n]
            if (path, n) not in replaced and value is not ABSENT:
                found.setdefault(path, set()).add(repr(value))
        return found


def history(kind, seed):
    """Every state that any of the three copies was in, each with the writes that it knows of."""
    random, (document, edit) = Random(seed), KINDS[kind]
    first = first_replica(document, "p0")
    ledger = Ledger(first)
    states = [(first, ledger.start)]
    copies = states * 3
    for _ in range(40):
        n = random.randrange(3)
        replica, known = copies[n]
        if random.random() < 0.6:
            edited = edit(random, replica.document)
            known = ledger.write(known, replica.layout.changes(replica.document, edited))
            replica = written(replica, edited, f"{'gpp'[n]}{n}", random.randrange(10_000))
        else:
            other, also = random.choice(states)
            replica, known = merge(replica, stored(other)), known | also
        copies[n] = replica, known
        states.append(copies[n])
    return states, ledger, random


def stored(replica):
    """A replica that has been written out and read again."""
    return checked_replica(replica.document, from_data(to_data(replica.dots), Dots))


def state(replica):
    return replica.layout.values(replica.document), replica.writes, dict(replica.dots.seen)


@pytest.fixture(
    scope="module", params=[(kind, seed) for kind in KINDS for seed in range(6)], ids=str
)
def played(request):
    return history(*request.param)


def test_the_merge_is_commutative_associative_and_idempotent(played):
    states, _, random = played
    for _ in range(12):
        a, b, c = (random.choice(states)[0] for _ in range(3))
        both = merge(a, b)
        assert state(both) == state(merge(b, a))
        assert state(merge(both, c)) == state(merge(a, merge(b, c)))
        assert state(merge(both, b)) == state(both)
        assert state(merge(a, a)) == state(a)


def test_just_the_writes_that_nothing_replaced_stand_and_the_document_is_sound(played):
    states, ledger, _ = played
    for replica, known in states[::3]:
        held = {path: set(map(repr, each.values())) for path, each in replica.writes.items()}
        assert held == ledger.standing(known)
        assert broken_invariants(replica.document) == []


def test_a_copy_without_its_sections_changes_none_of_them_and_hides_no_later_write(played):
    states, _, random = played
    for _ in range(6):
        a, b = (random.choice(states)[0] for _ in range(2))
        partly = merge(a, stored(without_sections(b, {"writing", "foes"})))
        assert state(merge(partly, b)) == state(merge(a, b))
        assert getattr(partly.document, "journal", ()) == getattr(a.document, "journal", ())
        assert getattr(partly.document, "foes", ()) == getattr(a.document, "foes", ())


def apart(document, one, other):
    first = first_replica(document, "p0")
    return merge(written(first, one, "p1", 10), written(first, other, "g2", 20))


def test_conditions_past_the_limit_stay_on_offer():
    def with_conditions(source):
        held = (
            ActiveCondition(AVATAR.conditions[0], f"{source}{n}") for n in range(MAX_CONDITIONS)
        )
        return replace(NESSA, vitals=replace(NESSA.vitals, conditions=tuple(held)))

    merged = apart(NESSA, with_conditions("a"), with_conditions("b"))
    assert (len(merged.document.vitals.conditions), len(merged.conflicts)) == (30, 30)
    assert broken_invariants(merged.document) == []


def test_the_higher_of_two_granted_levels_stands_with_no_conflict():
    merged = apart(NESSA, replace(NESSA, level_granted=6), replace(NESSA, level_granted=5))
    assert (merged.document.level_granted, merged.conflicts) == (6, ())


def test_a_write_is_later_than_all_it_has_seen_whatever_the_clock_says():
    ahead = written(first_replica(NESSA, "p0"), replace(NESSA, level_granted=6), "g1", 10**9)
    behind = written(ahead, NESSA, "p0", 5)
    assert merge(ahead, behind).document == NESSA


@pytest.mark.parametrize(
    "dots",
    [
        Dots({"p0": 1}, {"": "p0.2"}),
        Dots({"p0": 1}, {"": "p0"}),
        Dots({"P 0": 1}),
        Dots({"p0": 2**60}),
        Dots({"p0": 1}, paths={"no.such.field": "p0.1"}),
        Dots({"p0": 1}, paths={"turn": "p0.1"}),
        Dots({"p0": 1}, others=(OtherValue("vitals.wounds", "p0.1", '"many"'),)),
        Dots({"p0": 1}, others=(OtherValue("profile.feats/a", "p0.1", '"b"'),)),
        Dots({"p0": 1}, others=(OtherValue("profile.ranks", "p0.1", "[]"),)),
    ],
)
def test_damaged_dots_are_refused(dots):
    with pytest.raises(Unreadable, match="Its record of changes is damaged"):
        checked_replica(NESSA, dots)

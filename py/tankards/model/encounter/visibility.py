"""A fight and its log as one participant may see them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from tankards.mechanics.checks import Check, meets
from tankards.mechanics.field_types import Public, ScreenOnly
from tankards.mechanics.marks import View
from tankards.mechanics.moves import Target
from tankards.model.basics.memo import memo
from tankards.model.basics.participants import Participant, Role
from tankards.model.basics.redaction import redacted
from tankards.model.encounter.fog import with_fog_applied, without_what_fog_covers
from tankards.model.encounter.incoming import IncomingAttack, incoming_attack
from tankards.model.encounter.order import lineup, next_up
from tankards.model.encounter.play.damage import damage_due
from tankards.model.encounter.state import Combatant, Encounter, Hit
from tankards.model.encounter.targeting import with_targets
from tankards.model.encounter.waiting import defenders
from tankards.model.rolls.log import LogEntry, entries_seen_by


class Hurt(Enum):
    """How hurt someone looks, which is all that players know of a foe's Health."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY = "badly hurt"  # at half its Health or less
    DOWN = "down"


@dataclass(frozen=True)
class SeenFight:
    """A fight as one viewer sees it: no hidden combatants, and 0 for the numbers of the `redacted`.

    The other fields are facts that everyone may know, but that are worked out from hidden numbers.
    """

    encounter: Public[Encounter]
    log: Public[tuple[LogEntry, ...]]
    redacted: Public[tuple[str, ...]]
    order: Public[tuple[str, ...]]
    next_up: Public[str]
    # those whose defence the open check meets, if known
    would_succeed: Public[tuple[str, ...] | None]
    down: Public[tuple[str, ...]]  # those with no Health left
    hidden_acts: Public[bool]  # it is the turn of someone who is not in this view
    would_fall: ScreenOnly[bool]  # the oldest hit would take its victim to 0 Health
    defenders: Public[tuple[str, ...]] = ()  # those who are asked how they defend
    hurt: Public[Mapping[str, Hurt]] = field(default_factory=dict)  # for each of the redacted
    # by combatant, the id of an open check that is left out of its turn
    secret_checks: Public[Mapping[str, str]] = field(default_factory=dict)
    incoming: Public[IncomingAttack | None] = None


def seen_by(
    viewer: Participant,
    encounter: Encounter,
    log: Iterable[LogEntry] = (),
    *,
    with_numbers: bool = False,
) -> SeenFight:
    """Take out all that the viewer may not know.

    For a player that is every foe's numbers, hidden combatants, what is under fog, and what the
    GM noted or prepared.
    """
    encounter = with_fog_applied(encounter)  # a merge can bring a foe and fog together
    whole, order = encounter, lineup(encounter)
    if viewer.role is not Role.GM:
        encounter = without_what_fog_covers(_without_hidden(viewer, encounter))
    foes = (each for each in encounter.combatants if each.foe and not with_numbers)
    hurt = {each.id: _hurt(each) for each in foes if not viewer.plays(each.character)}
    following = next_up(encounter)
    visible = {each.id for each in encounter.combatants}
    return SeenFight(
        _without_numbers(encounter, hurt) if hurt else encounter,
        tuple(entries_seen_by(viewer, log)),
        tuple(hurt),
        tuple(each.id for each in order if each.id in visible),
        following.id if following else "",
        _would_succeed(encounter),
        tuple(each.id for each in encounter.combatants if each.health <= 0),
        whole.acting is not None and whole.acting.id not in visible,
        _would_fall(encounter),
        tuple(each.id for each in defenders(whole) if each.id in visible),
        hurt,
        incoming=incoming_attack(encounter, with_numbers=encounter.round.acting not in hurt),
    )


def _hurt(who: Combatant) -> Hurt:
    if who.health <= 0:
        return Hurt.DOWN
    if who.health >= who.profile.health:
        return Hurt.UNHURT
    return Hurt.BADLY if 2 * who.health <= who.profile.health else Hurt.HURT


def _without_hidden(viewer: Participant, encounter: Encounter) -> Encounter:
    hidden = {
        each.id for each in encounter.combatants if each.hidden and not viewer.plays(each.character)
    }
    turns, attack = encounter.round, encounter.open_attack
    had_turn = tuple(each for each in turns.had_turn if each not in hidden)
    # While a hidden one acts, nobody does in this view, not even someone whom it interrupted.
    open_turns = (
        () if turns.acting in hidden else tuple(e for e in turns.open_turns if e not in hidden)
    )
    givers = {each.identity for each in encounter.combatants if each.id in hidden}
    shown = (_unnamed(givers, each) for each in encounter.combatants if each.id not in hidden)
    return redacted(
        encounter,
        View.SCREEN,
        combatants=tuple(
            with_targets(each, tuple(t for t in each.targets if t.id not in hidden))
            if each.targets
            else each
            for each in shown
        ),
        round=replace(turns, had_turn=had_turn, open_turns=open_turns),
        hits=tuple(each for each in encounter.hits if each.target not in hidden),
        open_attack=None if attack and {attack.attacker, attack.target} & hidden else attack,
    )


def _unnamed(givers: Collection[str], who: Combatant) -> Combatant:
    """Take the names of these givers off a combatant's conditions."""
    held = who.vitals.conditions
    if not any(each.source in givers for each in held):
        return who
    conditions = tuple(replace(it, source_name="") if it.source in givers else it for it in held)
    return replace(who, vitals=replace(who.vitals, conditions=conditions))


def _would_succeed(encounter: Encounter) -> tuple[str, ...]:
    move = encounter.acting.turn.move if encounter.acting else None
    if move is None or not move.checks:
        return ()
    return tuple(
        each.id
        for each in move.targets
        if each.defence and meets(move.best_against(each.defence.skill).total, each.defence.total)
    )


def _would_fall(encounter: Encounter) -> bool:
    if not encounter.hits:
        return False
    victim = encounter.get(encounter.hits[0].target)
    after = victim.vitals.wounded(victim.profile, damage_due(encounter.hits[0]))
    return after.is_out(victim.profile) and not victim.defeated


def _without_numbers(encounter: Encounter, foes: Collection[str]) -> Encounter:
    def target(seen: Target) -> Target:
        if seen.defence and seen.id in foes:
            return replace(seen, defence=replace(seen.defence, total=0))
        return seen

    def combatant(seen: Combatant) -> Combatant:
        seen = _on_screen(seen) if seen.id in foes else seen
        return with_targets(seen, tuple(map(target, seen.targets))) if seen.targets else seen

    def hit(seen: Hit) -> Hit:
        seen = replace(seen, armor=()) if seen.target in foes else seen
        return replace(seen, margin=0) if {seen.attacker, seen.target} & {*foes} else seen

    combatants, hits = map(combatant, encounter.combatants), map(hit, encounter.hits)
    attack = encounter.open_attack
    if attack and attack.attacker in foes:
        attack = redacted(attack, View.SCREEN)
    return replace(encounter, combatants=tuple(combatants), hits=tuple(hits), open_attack=attack)


@memo
def _on_screen(foe: Combatant) -> Combatant:
    """Strip a foe to what the GM needs to run it on a shared screen.

    That a rank, a Buildup, a Defense roll or a check is there still shows, but not how good it is.
    """
    ranks = dict.fromkeys(sorted(foe.profile.ranks), 0)
    profile = redacted(foe.profile, View.SCREEN, health=0, ranks=ranks)
    move, defense = foe.turn.move, foe.turn.defense
    if move:
        checks = tuple(Check(each.sides, None, ()) for each in move.checks)
        move = redacted(move, View.SCREEN, checks=checks)
    turn = redacted(
        foe.turn,
        View.SCREEN,
        buildup=min(foe.turn.buildup, 1),
        defense=defense and replace(defense, total=0),
        move=move,
    )
    return redacted(foe, View.SCREEN, profile=profile, turn=turn)

"""A fight and its log as one participant may see them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from tankards.mechanics.checks import Check, meets
from tankards.mechanics.moves import Move, Target
from tankards.mechanics.turns import Turn
from tankards.model.basics.participants import Participant, Role
from tankards.model.content.profile import Ability, Attack, Profile
from tankards.model.encounter.order import lineup, next_up
from tankards.model.encounter.play.damage import damage_due
from tankards.model.encounter.play.targeting import with_targets
from tankards.model.encounter.state import Combatant, Encounter, Hit, OpenAttack
from tankards.model.encounter.waiting import defenders
from tankards.model.rolls.log import LogEntry, entries_seen_by
from tankards.model.turn.vitals import Vitals


class Hurt(Enum):
    """How hurt someone looks, which is all that players know of a foe's Health."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY = "badly hurt"  # at half its Health or less
    DOWN = "down"


@dataclass(frozen=True)
class SeenFight:
    """A fight without its hidden combatants, and with the numbers of the `redacted` left at 0.

    The other fields hold what anyone may know, but could not work out without those numbers.
    """

    encounter: Encounter
    log: tuple[LogEntry, ...]
    redacted: tuple[str, ...]
    order: tuple[str, ...]
    next_up: str
    would_succeed: tuple[str, ...] | None  # those whose defence the open check meets, if known
    down: tuple[str, ...]  # those with no Health left
    hidden_acts: bool  # it is the turn of someone who is not in this view
    would_fall: bool  # the oldest hit would take its victim to 0 Health
    defenders: tuple[str, ...] = ()  # those who are asked how they defend
    hurt: Mapping[str, Hurt] = field(default_factory=dict)  # for each of the redacted


def seen_by(
    viewer: Participant,
    encounter: Encounter,
    log: Iterable[LogEntry] = (),
    *,
    with_numbers: bool = False,
) -> SeenFight:
    """Take out all that the viewer may not know.

    For a player that is every foe's numbers, hidden combatants, and what the GM noted or prepared.
    """
    whole, order = encounter, lineup(encounter)
    if viewer.role is not Role.GM:
        encounter = _without_hidden(viewer, encounter)
    foes = (each for each in encounter.combatants if each.foe and not with_numbers)
    hurt = {each.id: _hurt(each) for each in foes if not viewer.plays(each.character)}
    redacted = tuple(hurt)
    following = next_up(encounter)
    visible = {each.id for each in encounter.combatants}
    return SeenFight(
        _redacted_encounter(encounter, redacted) if redacted else encounter,
        tuple(entries_seen_by(viewer, log)),
        redacted,
        tuple(each.id for each in order if each.id in visible),
        following.id if following else "",
        _would_succeed(encounter),
        tuple(each.id for each in encounter.combatants if each.health <= 0),
        whole.acting is not None and whole.acting.id not in visible,
        _would_fall(encounter),
        tuple(each.id for each in defenders(whole) if each.id in visible),
        hurt,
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
    shown = (each for each in encounter.combatants if each.id not in hidden)
    return replace(
        encounter,
        combatants=tuple(
            with_targets(each, tuple(t for t in each.targets if t.id not in hidden))
            if each.targets
            else each
            for each in shown
        ),
        round=replace(turns, had_turn=had_turn, open_turns=open_turns),
        hits=tuple(each for each in encounter.hits if each.target not in hidden),
        open_attack=None if attack and {attack.attacker, attack.target} & hidden else attack,
        notes="",
        prepared=None,
    )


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
    return damage_due(encounter.hits[0]) >= victim.health and not victim.defeated


def _redacted_encounter(encounter: Encounter, redacted: tuple[str, ...]) -> Encounter:
    def target(seen: Target) -> Target:
        if seen.defence and seen.id in redacted:
            return replace(seen, defence=replace(seen.defence, total=0))
        return seen

    def combatant(seen: Combatant) -> Combatant:
        seen = _redacted_combatant(seen) if seen.id in redacted else seen
        return with_targets(seen, tuple(map(target, seen.targets))) if seen.targets else seen

    def hit(seen: Hit) -> Hit:
        seen = replace(seen, armor=()) if seen.target in redacted else seen
        return replace(seen, margin=0) if {seen.attacker, seen.target} & {*redacted} else seen

    combatants, hits = map(combatant, encounter.combatants), map(hit, encounter.hits)
    attack = encounter.open_attack
    if attack and attack.attacker in redacted:
        attack = OpenAttack(attack.attacker, attack.target, attack.name, move=attack.move)
    return replace(encounter, combatants=tuple(combatants), hits=tuple(hits), open_attack=attack)


def _redacted_combatant(foe: Combatant) -> Combatant:
    return replace(
        foe,
        profile=_redacted_profile(foe.profile),
        vitals=Vitals(conditions=foe.vitals.conditions),
        turn=_redacted_turn(foe.turn),
        won_tie=None,
    )


def _redacted_profile(profile: Profile) -> Profile:
    """Keep only the names of what a foe can do, which the GM needs to run it on a shared screen."""
    return Profile(
        profile.id,
        profile.name,
        health=0,
        emblem=profile.emblem,
        photo=profile.photo,
        short=profile.short,
        ranks=dict.fromkeys(sorted(profile.ranks), 0),
        skills=profile.skills,
        focuses=profile.focuses,
        attacks=tuple(Attack(each.id, each.name, each.skill) for each in profile.attacks),
        abilities=tuple(Ability(each.id, each.name) for each in profile.abilities),
        feats=profile.feats,
        tricks=profile.tricks,
    )


def _redacted_turn(turn: Turn) -> Turn:
    """Keep that a Buildup, a Defense roll or a check is held, but not how good it is."""
    return replace(
        turn,
        buildup=min(turn.buildup, 1),
        defense=turn.defense and replace(turn.defense, total=0),
        move=turn.move and _redacted_move(turn.move),
    )


def _redacted_move(move: Move) -> Move:
    checks = tuple(Check(each.sides, None, ()) for each in move.checks)
    return replace(move, modifiers=(), damage="", checks=checks)

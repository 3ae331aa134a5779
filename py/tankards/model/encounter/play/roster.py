"""Who is in a fight, where they stand and what state they are in."""

from dataclasses import replace
from functools import reduce
from typing import assert_never

from tankards.mechanics import turns
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.mechanics.field_types import MAX_NAME, MAX_TEXT
from tankards.mechanics.turns import PlayMode
from tankards.model.basics.limits import require_length, require_room
from tankards.model.basics.names import number_among, with_ending
from tankards.model.content.lookup import Content
from tankards.model.encounter import commands
from tankards.model.encounter.fog import with_picture
from tankards.model.encounter.namesakes import with_hidden, with_hidden_last
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.flow import bring_back, order_rules
from tankards.model.encounter.play.withdrawal import defeat, fighting_on, withdraw
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.turn.vitals_events import fight_ended

_PLAYED_IN_THE_OPEN = "Whoever is played at the live table can be neither hidden nor a foe."


def apply(
    encounter: Encounter, command: commands.RosterCommand, context: EncounterContext
) -> Encounter:
    match command:
        case commands.Rename(name):
            require_length("A name", name, MAX_NAME)
            return replace(encounter, name=name)
        case commands.SetOption():
            return _set_option(encounter, command)
        case commands.Join(newcomers):
            return _join(encounter, newcomers, context)
        case commands.Leave(who):
            return _leave(encounter, encounter.get(who), context)
        case commands.Mark(who):
            return _mark(encounter, encounter.get(who), command, context)
        case commands.SetMode(who, mode):
            return _set_mode(encounter, encounter.get(who), mode)
        case commands.SetLoot(text):
            require_length("The loot", text, MAX_TEXT)
            return replace(encounter, loot=text)
        case commands.SetNotes(text):
            require_length("The notes", text, MAX_TEXT)
            return replace(encounter, notes=text)
        case commands.MarkSquares(squares, label):
            return replace(encounter, map=encounter.map.marked(squares, label))
        case commands.LiftFog(squares):
            return replace(encounter, map=encounter.map.without_fog_on(squares))
        case commands.SetMapPicture(picture):
            return with_picture(encounter, picture)
        case commands.SetMapSize(columns, rows):
            occupied = [each.square for each in encounter.combatants if each.square]
            return replace(encounter, map=encounter.map.resized(columns, rows, occupied))
        case commands.MoveTo(who, square):
            if square:
                encounter.map.require(square)
            return encounter.updated(replace(encounter.get(who), square=square))
        case _:
            assert_never(command)


def with_cached_content(encounter: Encounter, context: EncounterContext) -> Encounter:
    """Copy in what the combatants use: one set, so that forty bandits and the party share it.

    A saved character keeps to itself only what the campaign lacks, or has in another version.
    """
    prepared = encounter.prepared

    def used_by(who: Combatant) -> Content:
        return context.sheet(encounter, who).content_used()

    def to_share(who: Combatant) -> Content:
        used = used_by(who)
        return used if who.cached_content is None else used.without(used.without(context.campaign))

    everyone = (*(prepared.combatants if prepared else ()), *encounter.combatants)
    shared = reduce(Content.joined, map(to_share, everyone), Content())

    def sharing(who: Combatant) -> Combatant:
        if who.cached_content is None:
            return who
        return replace(who, cached_content=used_by(who).joined(who.cached_content).without(shared))

    return replace(
        encounter,
        cached_content=shared,
        combatants=tuple(map(sharing, encounter.combatants)),
        prepared=prepared
        and replace(prepared, combatants=tuple(map(sharing, prepared.combatants))),
    )


def _leave(encounter: Encounter, who: Combatant, context: EncounterContext) -> Encounter:
    encounter = withdraw(encounter, who, "Leaves the fight.", context)
    if encounter.started and who.character:
        # Only for the log, since the combatant goes: `departed_characters` changes the character.
        fight_ended(context.roller(encounter, who), encounter.get(who.id).vitals, encounter.id)
    had_turn = (who.identity,) if who.id in encounter.round.had_turn else ()
    return replace(
        encounter,
        combatants=tuple(each for each in encounter.combatants if each.id != who.id),
        hits=tuple(hit for hit in encounter.hits if hit.target != who.id),
        left_after_turn=(*encounter.left_after_turn, *had_turn),
    )


def _set_option(encounter: Encounter, command: commands.SetOption) -> Encounter:
    match command.option:
        case "mapped":
            return replace(encounter, mapped=command.on)
        case "group_roll":
            return replace(encounter, group_roll=command.on)
        case "shows_numbers":
            return replace(encounter, shows_numbers=command.on)
        case "confirms_hits":
            return replace(encounter, confirms_hits=command.on)
        case _:
            assert_never(command.option)


def _join(
    encounter: Encounter, newcomers: tuple[Combatant, ...], context: EncounterContext
) -> Encounter:
    require_room("combatants", len(encounter.combatants) + len(newcomers))
    before = encounter
    for each in newcomers:
        if encounter.find(each.id):
            raise IllegalMove(f"{each.name} is already in the fight.")
        name = _numbered(each.name, encounter, several=len(newcomers) > 1)
        # Only one combatant can be a saved character. Another of it has a Health of its own.
        taken = any(each.character == other.character for other in encounter.combatants)
        named = replace(
            each.for_new_fight() if encounter.started else each,
            profile=replace(each.profile, name=name),
            character="" if taken else each.character,
        )
        encounter = replace(encounter, combatants=(*encounter.combatants, named))
    if newcomers:
        encounter = with_hidden_last(before, encounter, encounter.combatants[-1])
    if not encounter.started:
        return encounter
    ids = [each.id for each in newcomers]
    return order_rules(encounter.game).roll_for_latecomers(encounter, ids, context)


def _numbered(name: str, encounter: Encounter, *, several: bool) -> str:
    """Add the next free number to a name, as in Bandit 3. A plain Bandit counts as 1."""
    highest = max((number_among(each.name, name) for each in encounter.combatants), default=0)
    return with_ending(name, f" {highest + 1}") if highest or several else name


def _mark(
    encounter: Encounter, who: Combatant, command: commands.Mark, context: EncounterContext
) -> Encounter:
    if who.is_live and command.on and command.mark in ("foe", "hidden"):
        raise IllegalMove(_PLAYED_IN_THE_OPEN)
    match command.mark:
        case "defends_unasked":
            return encounter.updated(replace(who, defends_unasked=command.on))
        case "surprised":
            return encounter.updated(replace(who, surprised=command.on))
        case "foe":
            return encounter.updated(replace(who, foe=command.on))
        case "hidden":
            return with_hidden(encounter, who, command.on)
        case "defeated":
            return _set_defeated(encounter, who, command.on, context)
        case _:
            assert_never(command.mark)


def _set_defeated(
    encounter: Encounter, who: Combatant, defeated: bool, context: EncounterContext
) -> Encounter:
    if who.defeated == defeated:
        return encounter
    if defeated:
        return defeat(encounter, who, context)
    return bring_back(encounter, fighting_on(who), context)


def why_not_live(who: Combatant) -> str | None:
    """Why a combatant cannot be played from a phone at the live table."""
    if who.foe or who.hidden:
        return _PLAYED_IN_THE_OPEN
    return None if who.character else f"{who.name} is no player's character."


def _set_mode(encounter: Encounter, who: Combatant, mode: PlayMode) -> Encounter:
    # A first choice is counted even if it changes nothing, so that starting the fight keeps it.
    if who.turn.mode is mode and (who.takeovers or encounter.is_on):
        return encounter
    refuse(why_not_live(who) if mode is PlayMode.LIVE else None)
    turn = turns.with_mode(who.turn, mode)
    return encounter.updated(replace(who, turn=turn, takeovers=who.takeovers + 1))

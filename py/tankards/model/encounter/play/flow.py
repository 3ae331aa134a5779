"""C7, C8 and T8: starting a fight, and passing the turn on."""

from dataclasses import replace
from typing import Protocol, assert_never

from tankards.mechanics.errors import IllegalMove, refuse, require_whole
from tankards.mechanics.field_types import MAX_COUNTER
from tankards.mechanics.initiative import Round, next_to_start
from tankards.mechanics.turns import PlayMode
from tankards.model.content.games import Game
from tankards.model.encounter import commands, preparation
from tankards.model.encounter.order import places
from tankards.model.encounter.play import initiative, reflexes
from tankards.model.encounter.play.context import EncounterContext
from tankards.model.encounter.play.strikes import resolve
from tankards.model.encounter.play.turn_changes import (
    finish_round,
    finish_turn,
    set_acting,
    start_turn,
)
from tankards.model.encounter.play.withdrawal import defeat_if_out
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.targeting import why_awaiting_defense
from tankards.model.rolls.events import FightBegan, FightEnded, Fought, GotUp


class OrderRules(Protocol):
    """How a game rolls for the order. Each game has a module of these."""

    ROLLED_EACH_ROUND: bool
    SKILL: str  # that is rolled, if any

    def is_asked(self, who: Combatant) -> bool:
        """Whether a combatant that rolls elsewhere is asked for its total."""

    def roll_alone(self, encounter: Encounter, who: Combatant, context: EncounterContext) -> int:
        """Roll and log one combatant's total ahead of the round."""

    def roll_for_round(self, encounter: Encounter, context: EncounterContext) -> Encounter:
        """Give everyone a count: the total that was called, or else a roll."""

    def roll_for_latecomers(
        self, encounter: Encounter, ids: list[str], context: EncounterContext
    ) -> Encounter:
        """Give a count to those who join a fight that is under way."""


def order_rules(game: Game) -> OrderRules:
    match game:
        case Game.TANKARDS:
            return reflexes
        case Game.AVATAR:
            return initiative
        case _:
            assert_never(game)


def apply(
    encounter: Encounter, command: commands.OrderCommand, context: EncounterContext
) -> Encounter:
    match command:
        case commands.CallTotal(who, total):
            refuse(why_not_start(encounter))
            require_whole("A total", total or 0, -MAX_COUNTER, MAX_COUNTER)
            called = replace(encounter.get(who), called_total=total, rolled_total=False)
            return encounter.updated(called)
        case commands.RollTotal(who):
            return _roll_total(encounter, encounter.get(who), context)
        case commands.AskForTotals():
            refuse(why_not_start(encounter))
            return replace(encounter, awaits_totals=not encounter.started)
        case commands.StartRound():
            refuse(why_not_start(encounter))
            if not encounter.started:
                encounter = preparation.with_preparation_kept(encounter, context.campaign)
                encounter = replace(encounter, awaits_totals=False)
            return _new_round(encounter, context)
        case commands.NextTurn():
            return _end_turn(encounter, context)
        case commands.FollowHealth():
            return _follow_health(encounter, context)
        case commands.EndFight():
            return _end_fight(encounter, context)
        case commands.RunAgain():
            return _run_again(encounter, context)
        case _:
            assert_never(command)


def why_not_start(encounter: Encounter) -> str | None:
    if encounter.over:
        return "This fight is over. Run it again, or carry on with the survivors."
    if not encounter.standing:
        return "Add someone to the fight first."
    return "The round is under way." if encounter.acting else None


def callers(encounter: Encounter) -> list[Combatant]:
    """Those whose initiative or Reflexes is rolled elsewhere, before a round starts."""
    elsewhere = (each for each in encounter.standing if each.turn.mode is not PlayMode.HERE)
    return [each for each in elsewhere if order_rules(encounter.game).is_asked(each)]


def uncalled(encounter: Encounter) -> list[Combatant]:
    """The callers whose total is not in yet."""
    return [each for each in callers(encounter) if each.called_total is None]


def _roll_total(encounter: Encounter, who: Combatant, context: EncounterContext) -> Encounter:
    refuse(why_not_start(encounter))
    if who not in uncalled(encounter):
        raise IllegalMove(f"{who.name} has no roll to make for the order.")
    total = order_rules(encounter.game).roll_alone(encounter, who, context)
    return encounter.updated(replace(who, called_total=total, rolled_total=True))


def settle(encounter: Encounter, context: EncounterContext) -> Encounter:
    """Find who has fallen or got up, and then who acts. This follows every command."""
    encounter = _follow_health(encounter, context)
    if acting := encounter.acting:
        return encounter if acting.turn.acting else set_acting(encounter, acting, True)
    if not encounter.started or not encounter.standing:
        return encounter
    if waiting := next_to_start(encounter.round, places(encounter)):
        return settle(start_turn(encounter, waiting, context), context)  # a condition may fell it
    if order_rules(encounter.game).ROLLED_EACH_ROUND and callers(encounter):
        return encounter  # the GM collects the players' Reflexes first
    return settle(_new_round(encounter, context), context)


def lags_behind_health(encounter: Encounter) -> bool:
    """Whether someone has fallen or got up, and a running fight does not show it yet."""
    lagging = (not each.defeated if each.is_out else each.fell for each in encounter.combatants)
    return encounter.started and any(lagging)


def _follow_health(encounter: Encounter, context: EncounterContext) -> Encounter:
    """S1: defeat those who are out, and bring back those who fell and are out no longer."""
    for each in encounter.combatants if encounter.started else ():
        if each.is_out:
            encounter = defeat_if_out(encounter, each.id, context)
        elif each.fell:
            encounter = bring_back(encounter, encounter.get(each.id), context)
    return encounter


def bring_back(encounter: Encounter, who: Combatant, context: EncounterContext) -> Encounter:
    """Return a defeated combatant to the fight, with its old count if it has one."""
    encounter = encounter.updated(replace(who, defeated=False, fell=False))
    if not encounter.started:
        return encounter
    context.roller(encounter, who).note("Is back in the fight.", GotUp())
    if who.turn.fighting:
        return encounter
    return order_rules(encounter.game).roll_for_latecomers(encounter, [who.id], context)


def _end_turn(encounter: Encounter, context: EncounterContext) -> Encounter:
    if encounter.acting is None:
        raise IllegalMove("Nobody is acting.")
    refuse(why_awaiting_defense(encounter))
    ended, accepted = context.runner(encounter, encounter.acting).end_turn()
    encounter = encounter.updated(ended)
    encounter = resolve(encounter, ended, accepted, context) if accepted else encounter
    return finish_turn(encounter, ended, context)


def _new_round(encounter: Encounter, context: EncounterContext) -> Encounter:
    number = encounter.round.number + 1
    encounter = finish_round(encounter, context) if encounter.started else encounter
    rules = order_rules(encounter.game)
    if rules.ROLLED_EACH_ROUND or not encounter.started:
        encounter = rules.roll_for_round(encounter, context)
    began = None if encounter.started else FightBegan(encounter.name, _fought(encounter))
    context.recorder.note("", f"Round {number} begins.", began)
    return replace(encounter, round=Round(number))


def _end_fight(encounter: Encounter, context: EncounterContext) -> Encounter:
    """Keep wounds and untimed conditions, and drop all that belonged to rounds and turns."""
    if not encounter.started:
        if encounter.awaits_totals:
            return replace(encounter, awaits_totals=False)
        raise IllegalMove("The fight has not started.")
    left = [
        context.runner(encounter, each).leave_fight(encounter.id) for each in encounter.combatants
    ]
    rested = tuple(each.for_new_round() for each in left)
    ended = FightEnded(encounter.name, _fought(encounter), encounter.round.number)
    context.recorder.note("", "The fight is over.", ended)
    return replace(
        encounter,
        combatants=rested,
        round=Round(),
        hits=(),
        open_attack=None,
        left_after_turn=(),
        rounds_fought=encounter.round.number,
    )


def _fought(encounter: Encounter) -> tuple[Fought, ...]:
    return tuple(Fought(it.name, it.foe, it.hidden, it.defeated) for it in encounter.combatants)


def _run_again(encounter: Encounter, context: EncounterContext) -> Encounter:
    """Go back to the preparation. Saved characters, foes too, stay as their sheets now are."""
    if not encounter.over:
        raise IllegalMove("End the fight first.")
    return with_characters(preparation.as_prepared(encounter), context.saved_character)

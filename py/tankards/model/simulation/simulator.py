"""Plays a prepared encounter to its end, as often as is asked, with the tracker's own reducer."""

from collections.abc import Iterator
from dataclasses import replace

from tankards.mechanics.errors import refuse
from tankards.mechanics.turns import Turn
from tankards.model.content.campaign import Campaign
from tankards.model.encounter import commands
from tankards.model.encounter.new_combatants import as_listed
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.simulation import worth
from tankards.model.simulation.playout import Playout, new_context
from tankards.model.simulation.results import FightOutcome, Results, Winner
from tankards.model.simulation.tactics import tactics_of

MOST_ROUNDS = 30


def for_simulation(encounter: Encounter, campaign: Campaign) -> Encounter:
    """Reduce an encounter to the combatants who can fight, all played on this device."""

    def ready(each: Combatant) -> Combatant:
        conditions = tuple(replace(held, fight=encounter.id) for held in each.vitals.conditions)
        return Combatant(
            each.id,
            as_listed(each, campaign).profile,
            vitals=replace(each.vitals, conditions=conditions),
            turn=Turn(),
            character=each.character,  # by which conditions know it
            cached_content=encounter.content_of(each),
            foe=each.foe,
            surprised=each.surprised,
        )

    fit = tuple(ready(each) for each in encounter.combatants if _can_fight(each))
    blank = Encounter(encounter.id, "", encounter.campaign, encounter.game)
    return replace(blank, combatants=fit, group_roll=encounter.group_roll)


def left_out(encounter: Encounter) -> list[Combatant]:
    """List those who take no part, since they are defeated or have no Health left."""
    return [each for each in encounter.combatants if not _can_fight(each)]


def _can_fight(who: Combatant) -> bool:
    return who.health > 0 and not who.defeated


def why_not_simulate(encounter: Encounter) -> str | None:
    sides = {each.foe for each in encounter.combatants if _can_fight(each)}
    if encounter.started or encounter.over:
        return "Only a fight that has not started can be simulated."
    return None if len(sides) == 2 else "It takes a player and a foe, both with Health left."


class Simulator:
    """The fights of one encounter. A fight's number sets its dice and tactics, so it repeats."""

    def __init__(self, encounter: Encounter, campaign: Campaign) -> None:
        refuse(why_not_simulate(encounter))
        self.encounter = for_simulation(encounter, campaign)
        self._context = new_context(campaign)

    def play(self, number: int) -> Iterator[FightOutcome | None]:
        """Play one fight. It yields None after each turn, and lastly the outcome."""
        self._context.random.seed(number)
        playout = Playout(self.encounter, self._context, number)
        playout.give(commands.StartRound())
        rounds = 1
        while not playout.decided and playout.encounter.round.number <= MOST_ROUNDS:
            actor = playout.encounter.acting
            assert actor is not None
            tactics_of(self.encounter.game).take_turn(playout, actor.id)
            if not playout.decided:  # as it may yet be, by a condition as the next turn starts
                playout.give(commands.NextTurn())
                rounds = min(playout.encounter.round.number, MOST_ROUNDS)
            yield None
        yield FightOutcome(_winner(playout), rounds, frozenset(playout.fallen))

    def results(self, fights: int) -> Results:
        """Play so many fights without a pause."""
        return Results(tuple(each for n in range(fights) for each in self.play(n) if each))

    def harmless(self) -> list[Combatant]:
        """List those who have no attack with any damage, as a player added by name has none."""
        return [
            each
            for each in self.encounter.combatants
            if not any(worth.mean_damage(weapon.damage) > 0 for weapon in each.profile.attacks)
            and not worth.attacking_tricks(self._context.sheet(self.encounter, each))
        ]


def _winner(playout: Playout) -> Winner:
    if not playout.decided:
        return Winner.NOBODY
    return Winner.FOES if playout.encounter.standing[0].foe else Winner.PARTY

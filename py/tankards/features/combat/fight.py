"""An encounter as the tracker's views read it, and the taps that change it."""

from collections.abc import Container
from dataclasses import dataclass

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.controls import then_close
from tankards.app.taps import Tap, call
from tankards.features.combat import encounters
from tankards.features.combat.words import FightWords, fight_words
from tankards.mechanics.turns import Turn
from tankards.model.basics.memo import memo
from tankards.model.basics.participants import GM, Participant
from tankards.model.content.campaign import Campaign
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.actions import FightAction, actions_of
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.encounter.visibility import SeenFight, seen_by
from tankards.model.steps import Step
from tankards.model.turn.fighter import Fighter
from tankards.model.turn.vitals_commands import VitalsCommand
from tankards.ui.turn.handle import Foe


@memo
def _seen_by(viewer: Participant, encounter: Encounter) -> SeenFight:
    return seen_by(viewer, encounter)


@dataclass(frozen=True)
class Fight:
    """A fight as the screen's viewer may see it. The views are given nothing more.

    It has a `player` on a device that follows the GM's. On the GM's, it is `at_table` while a live
    table is open.
    """

    seen: SeenFight
    campaign: Campaign
    player: Participant | None = None
    at_table: bool = False
    away: frozenset[str] = frozenset()  # the characters whose phones are away from that table
    is_whole: bool = False  # it is the GM's own view, with nothing taken out

    def runs(self, combatant: Combatant) -> bool:
        """Whether this device makes the combatant's choices."""
        if self.player:
            return combatant.is_live and self.player.plays(combatant.character)
        return not (combatant.is_live and self.at_table)

    @property
    def encounter(self) -> Encounter:
        return self.seen.encounter

    @property
    def words(self) -> FightWords:
        return fight_words(self.encounter.game)

    @property
    def has_actions(self) -> bool:
        return self.encounter.game.has.actions

    @property
    def order(self) -> list[Combatant]:
        by_id = {each.id: each for each in self.encounter.combatants}
        return [by_id[each] for each in self.seen.order]

    def sheet(self, combatant: Combatant) -> Sheet:
        content, redacted = self.encounter.content_of(combatant), self.hides(combatant)
        vitals = combatant.vitals
        return characters.read_sheet(
            combatant.profile,
            content,
            self.campaign,
            vitals.conditions,
            vitals.use_counts,
            redacted,
        )

    def hides(self, *combatants: Combatant) -> bool:
        """Whether the numbers of any of these were taken out."""
        return any(each.id in self.seen.redacted for each in combatants)

    def does(self, *given: commands.EncounterCommand) -> Tap:
        """A tap that gives these commands."""
        return call(encounters.command, self.encounter.id, *given)

    def finishes(self, *given: commands.EncounterCommand) -> Tap:
        """A tap that gives these commands and closes its dialog."""
        return call(then_close, self.does(*given))

    def handle(self, combatant: Combatant) -> "TrackerHandle":
        return TrackerHandle(self.encounter.id, combatant.id, in_tracker=self.player is None)

    def actions(self, combatant: Combatant) -> list[FightAction]:
        return actions_of(self.sheet(combatant), combatant.turn, self.encounter, combatant.id)

    def nearest_first(self, actor: Combatant, ids: Container[str]) -> list[Combatant]:
        """List these combatants by their distance from the actor, and then in the fight's order."""
        listed = (each for each in self.order if each.id in ids)
        return sorted(listed, key=lambda each: self.encounter.distance(actor, each) or 0)

    def foe_of(self, combatant: Combatant) -> Foe | None:
        """Pick the foe against whom the odds of Buildup and Defense are worked out.

        That is whoever is aiming at the combatant, with that very move's modifiers. Otherwise it
        is the opponent who acts, or else the nearest, with their best attack.
        """
        acting = self.encounter.acting
        aimed_at = [each.id for each in acting.targets if not each.defence] if acting else []
        if acting and (move := acting.turn.move) and combatant.id in aimed_at:
            if move.announced or self.hides(combatant, acting):
                return None
            sheet, bonus = self.sheet(acting), self.sheet(acting).move_bonus(move)
            return Foe(bonus, sheet.best_defence.total, sheet.name, move.effect)
        other_side = {each.id for each in self.encounter.standing if each.foe != combatant.foe}
        opponents = self.nearest_first(combatant, other_side)
        if not opponents or self.hides(combatant, *opponents):
            return None
        foe = acting if acting and acting in opponents else opponents[0]
        sheet = self.sheet(foe)
        return Foe(sheet.attack_bonus + foe.turn.buildup, sheet.best_defence.total, sheet.name)


def fight_of(app: App, encounter_id: str, viewer: Participant | None = None) -> Fight:
    if followed := app.live.fight(encounter_id):
        seen, player = followed
        return Fight(seen, campaigns.of(app, seen.encounter), player)
    encounter = app.store.encounters.get(encounter_id) or encounters.required(app, encounter_id)
    encounter = with_characters(encounter, app.store.characters.get)
    viewer = viewer or app.viewer
    seen = _seen_by(viewer, encounter)
    if viewer is not GM and app.live.is_on:
        from tankards.app.handlers.publishing import latest_entries  # only a table needs them
        from tankards.live.published import without_secret_checks

        seen = without_secret_checks(seen, lambda: latest_entries(app), only_live=True)
    return Fight(
        seen,
        campaigns.of(app, encounter),
        at_table=app.live.is_on,
        away=app.live.away,
        is_whole=viewer is GM,
    )


@dataclass(frozen=True)
class TrackerHandle:
    """A combatant in one of this device's encounters, or in the live table's."""

    encounter: str
    who: str
    in_tracker: bool = True

    def read(self, app: App) -> tuple[Sheet, Turn]:
        fight, combatant = self.find(app)
        return fight.sheet(combatant), combatant.turn

    def fighter(self, app: App) -> Fighter:
        return self.find(app)[1]

    def others(self, app: App) -> list[Fighter]:
        fight = fight_of(app, self.encounter)
        rest = (each for each in fight.order if each.id != self.who and not each.defeated)
        return sorted(rest, key=lambda each: each.id != fight.encounter.round.acting)

    def change(self, command: VitalsCommand, *, defeats: bool = True) -> Tap:
        return call(
            encounters.command, self.encounter, commands.ChangeVitals(self.who, command, defeats)
        )

    def foe(self, app: App) -> Foe | None:
        fight, combatant = self.find(app)
        return fight.foe_of(combatant)

    def modifier(self, app: App) -> int:
        return 0

    def take(self, *steps: Step) -> Tap:
        acts = (commands.Act(self.who, each) for each in steps)
        return call(encounters.command, self.encounter, *acts)

    def find(self, app: App) -> tuple[Fight, Combatant]:
        fight = fight_of(app, self.encounter)
        return fight, fight.encounter.get(self.who)

"""S3 worked out a second way, from who started and ended a turn, to check the tracker against."""

from tankards.mechanics.conditions import When
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import RemoveCondition


class ConditionClock:
    """Follows one encounter from command to command, and back through undo."""

    def __init__(self):
        self.seen = []  # each state of the encounter, with who has started a turn in its round
        self.reached = set()

    def check(self, before, command, after, starters, notes):
        """`starters` are the ids of those whose turn started, and `notes` the lines logged."""
        had_turn = next((had for state, had in reversed(self.seen) if state == before), set())
        new_round = after.round.number > before.round.number and not isinstance(
            command, commands.SetRound
        )
        started = [after.get(each).identity for each in starters]
        self.seen.append(
            (after, {*(() if new_round else had_turn), *started} if after.started else set())
        )
        if isinstance(command, commands.RunAgain):
            return
        ended = [
            before.get(each).identity
            for each in before.round.open_turns
            if each not in after.round.open_turns or each in starters
        ]

        def misses_round(identity):
            standing = {each.identity for each in after.standing}
            return before.started and new_round and identity not in {*had_turn, *standing}

        if isinstance(command, commands.EndFight) and not before.started:
            command = None  # it only stops asking for totals
        for bearer in before.combatants:
            if now := after.find(bearer.id):
                lines = [text for who, text in notes if who == now.name]
                for held in bearer.vitals.conditions:
                    counted = held.counted or bearer.identity
                    events = [
                        *["end"] * (counted in ended),
                        *["start", "end"] * misses_round(counted),
                        *["start"] * (counted in started),
                    ]
                    self._check_one(held, now, command, events, lines)
                    if held.ends.is_timed and misses_round(counted):
                        self.reached.add("a round counted for the fallen")
                    if (
                        held.ends.is_timed
                        and counted in started
                        and before.round.open_turns
                        and not ended
                    ):
                        self.reached.add("a turn counted in an interrupt")
                if [each.name for each in after.combatants].count(now.name) == 1:
                    _check_lines(bearer, now, lines)

    def resume_from(self, encounter):
        """Take the encounter's own word for who has had a turn, after a command left unchecked."""
        had = (each for each in encounter.combatants if each.id in encounter.round.had_turn)
        self.seen.append(
            (encounter, {*(each.identity for each in had), *encounter.left_after_turn})
        )

    def _check_one(self, held, bearer, command, events, lines):
        now = next((each for each in bearer.vitals.conditions if each.key == held.key), None)
        given_again = any(line.startswith(f"Gains {held.condition.name}") for line in lines)
        change = getattr(command, "change", None)
        removed = isinstance(change, RemoveCondition) and command.who == bearer.id
        if removed and (change.condition, change.source) == held.key:
            assert now is None
        elif isinstance(command, commands.EndFight):
            over = held.ends.is_timed or held.ends.when is When.FIGHT
            assert (now is None) == over or held.ends.when is When.USE
        elif not given_again and held.ends.when is not When.USE:
            left = _turns_left(held.ends, events)
            assert (now.ends.turns if now else None) == left, f"{held} after {events}"
            if left is None:
                self.reached.add(f"a condition ends at a {held.ends.when.value}")


def _turns_left(ends, events):
    """How many turns it has yet to see start, or None if it has ended."""
    turns = ends.turns
    for event in events if ends.is_timed else ():
        turns = max(0, turns - (event == "start"))
        if not turns and (event == "end" or ends.when is When.TURN_START):
            return None
    return turns


def _check_lines(old, new, lines):
    """Each condition that has gone is said to end, once."""
    kept = {each.key for each in new.vitals.conditions}
    gone = [each.condition.name for each in old.vitals.conditions if each.key not in kept]
    said = [line.removesuffix(" ends.") for line in lines if line.endswith(" ends.")]
    if not any(line.startswith("Gains ") for line in lines):
        assert sorted(said) == sorted(gone)

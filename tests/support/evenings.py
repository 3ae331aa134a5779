"""Years of evenings, each with five characters, 40 rolls, five journal entries and two fights."""

from dataclasses import replace
from itertools import cycle, islice
from random import Random

from support.backends import MemoryArchive, SmallBackend
from support.table import AVATAR, NOON, new_app
from tankards.app.app import new_id
from tankards.app.handlers import characters, preferences
from tankards.app.handlers.saving import archiving
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.combat import encounters, samples
from tankards.mechanics import FairDice
from tankards.model import steps
from tankards.model.character.commands import WriteJournal
from tankards.model.character.journal import JournalEntry
from tankards.model.character.state import new_character
from tankards.model.encounter import commands
from tankards.storage.saves.log_store import CHUNK
from tankards.storage.saves.room import SMALLEST_QUOTA

ROLLS = 40
WEEK = 7 * 24 * 60 * 60
WRITTEN = (
    "We followed the salt road north and met the ferryman's daughter, who knows where the letter "
    "went. Dorrun owes her four silver. Next time: the quarry, and keep Nessa off the roofs."
)


class Evenings:
    """The first evening is played. The later ones save copies of what it made, which is quicker.

    `logged` and `fights` are the ids of all that the evenings added, oldest first.
    """

    def __init__(self):
        self.backend, self.archive, self.now = SmallBackend(), MemoryArchive(), NOON
        self.backend.quota = SMALLEST_QUOTA
        app = self.app = self.reopened()
        preferences.set_gm(app, True)
        self.party = [
            characters.add(app, "Take", new_character(new_id(), profile, AVATAR)).id
            for profile in islice(cycle(AVATAR.characters), 5)
        ]
        for who in islice(cycle(self.party), ROLLS):
            app.run(call(characters.command, who, steps.FreeCheck("stealth")))
        for sample in AVATAR.encounters[-2:]:
            self.fight(sample.id, commands.EndFight())
        app.go(to("roll"))
        self._fights, self._entries = app.store.encounters.all(), [*app.store.log.recent()][::-1]
        self.fights = [each.id for each in self._fights]
        self.logged = [each.id for each in self._entries]
        self._end_evening()

    def reopened(self):
        app = new_app(backend=self.backend, archive=self.archive, clock=lambda: self.now)
        app.dice = FairDice(Random(1))
        return app

    def fight(self, sample_id, *then):
        """Start one of the starter's encounters with the party, play a round, and give its id."""
        self.app.run(call(samples.prepare, AVATAR.id, sample_id))
        fight = self.app.view.route.part(1)
        turns = [commands.NextTurn()] * len(self.app.store.encounters.get(fight).combatants)
        for command in (commands.StartRound(), *turns, *then):
            self.app.run(call(encounters.command, fight, command))
            assert not self.app.view.message, self.app.view.message
        return fight

    def play(self, evenings):
        for _ in range(evenings):
            self.now += WEEK
            store, ids = self.app.store, {each.id: new_id() for each in self._fights}
            for each in self._fights:
                name = f"{each.name} {len(self.fights)}"
                store.encounters.put(ids[each.id], replace(each, id=ids[each.id], name=name))
                self.fights.append(ids[each.id])
            entries = [
                replace(it, id=new_id(), at=self.now, encounter=ids.get(it.encounter, ""))
                for it in self._entries
            ]
            for start in range(0, len(entries), CHUNK):
                store.log.append(entries[start : start + CHUNK])
            self.logged += (each.id for each in entries)
            self._end_evening()
            for each in ids.values():
                store.encounters.release(each)  # as the next start would
            store.refresh()
        return self

    def _end_evening(self):
        for who in self.party:
            entry = JournalEntry(new_id(), self.now, WRITTEN)
            self.app.run(call(characters.command, who, WriteJournal(entry)))
        self.app.saved_undo.save()
        archiving.make_room(self.app)
        assert not self.app.store.unsaved

"""A GM, three players and a spare phone, and the careless things that they do over an evening."""

from collections import Counter, defaultdict
from contextlib import contextmanager
from itertools import count
from random import Random

from support.backends import MemoryArchive, SmallBackend
from support.copies import Clock, backup_of, restore
from support.ledger import Ledger
from support.linking import OwnDevice, in_step, link
from support.live import Broker, Device, invitation, join
from support.table import AVATAR
from tankards.app.handlers import characters
from tankards.app.history import Merge
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.giving.gifts import Gift, give
from tankards.features.live.devices import gm_handlers, handlers
from tankards.features.live.devices.gm import GmDevice
from tankards.features.live.devices.player import PlayerDevice
from tankards.live.reading import read_tap
from tankards.mechanics.conditions import ActiveCondition
from tankards.model.character.commands import TakeLevel, TakeRest, WriteJournal
from tankards.model.character.edits import SetForSkill, SetText
from tankards.model.character.journal import JournalEntry
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import AddCondition, Heal, RemoveCondition, TakeDamage
from tankards.ui import undoing

STEPS = 22  # of one evening, and of the week after it
ROOMY = 10**9


def facts_in_use(character):
    profile, vitals = character.profile, character.vitals
    return {
        "gear": profile.gear,
        "notes": profile.notes,
        "level": profile.level,
        "full Health": profile.health,
        "wounds": vitals.wounds,
        **{f"rank in {skill}": rank for skill, rank in profile.ranks.items()},
        **{f"journal {each.id}": each.text for each in character.journal},
        **{f"condition {each.condition.id}": True for each in vitals.conditions},
    }


def in_use(device):
    """Give the value of each fact of each character on a device."""
    return {
        (each.name, fact): value
        for each in device.app.store.characters.all()
        for fact, value in facts_in_use(each).items()
    }


def shown(device):
    """Give the values of each fact that a device has in use or on offer."""
    saved, values = device.app.store.characters, defaultdict(set)
    for character in saved.all():
        replica = saved.replica(character.id)
        offered = (replica.layout.changed(character, {c.path: c.value}) for c in replica.conflicts)
        for version in (character, *offered):
            for fact, value in facts_in_use(version).items():
                values[character.name, fact].add(value)
    return values


class Group:
    in_use, shown = staticmethod(in_use), staticmethod(shown)  # the facts that the ledger follows

    def __init__(self, seed):
        self.random, self.clock, self.broker = Random(seed), Clock(), Broker()
        self.ledger, self.reached, self.serial = Ledger(), Counter(), count()
        self.wrong_by = [0] * 7
        self.gm = OwnDevice(self.broker, "#/join/avatar", **self._options(0))
        self.gm.go("#/table").tap("Open the table")
        nessa = OwnDevice(self.broker, invitation(self.gm), **self._options(1))
        others = (join(self.gm, it, **self._options(n)) for n, it in ((2, "Dorrun"), (3, "Tavi")))
        self.players = [nessa.tap("Join the table", "Nessa"), *others]
        self.gms_other = link(self.gm, OwnDevice(self.broker, **self._options(5)))
        self.nessas_other = link(nessa, OwnDevice(self.broker, **self._options(6)))
        self.spare = Device(
            self.broker, "#/join/avatar", archive=MemoryArchive(), **self._options(4)
        )
        self.devices = [self.gm, *self.players, self.spare, self.gms_other, self.nessas_other]
        self.linked = [self.gm, self.gms_other, nessa, self.nessas_other]
        self.ids = [each.live.character.id for each in self.players]
        self.invitation = self.gm.live.invitation
        self.links, self.backups, self.granted = [], [], {}
        for fact, value in in_use(self.gm).items():
            self.ledger.wrote(fact, value, set())
        for each in self.devices:
            each.patient = True

    def _options(self, n):
        def clock():
            return self.clock() + self.wrong_by[n]

        return {"clock": clock, "backend": SmallBackend(), "seed": self.random.random()}

    def pick(self, options):
        return self.random.choice(list(options))

    def someone(self, device=None):
        """Pick a device, and a character that it has or else None."""
        device = device or self.pick([*self.devices, self.gm])
        return device, self.pick(characters.own(device.app) or [None])

    @contextmanager
    def watching(self, device, *, saved=True):
        """Enter in the ledger all that changes on a device meanwhile."""
        before, seen = self.in_use(device), self.shown(device)
        yield
        after = self.in_use(device)
        for fact in sorted(before | after):
            if before.get(fact) != after.get(fact):
                self.ledger.wrote(fact, after.get(fact), seen[fact], saved=saved)

    def do(self, device, handler, *given):
        """Tap, and say whether the app took it. The GM's device carries out a live fight's."""
        if is_in_a_live_fight(device):
            self.broker.settle()
        with self.watching(device):
            device.run(call(handler, *given))
        if has_commands_waiting(device) and device.live.gm_is_here:
            self.reached["a tap in a live fight"] += 1
            with self.watching(self.gm):
                self._deliver_taps(device)
            self.broker.settle()
        return not (device.app.view.message and device.app.view.message.error)

    def _deliver_taps(self, device):
        while self.broker.queue and self.broker.queue[0][1][1] == device.live.key:
            self.broker.deliver()

    # What people do to characters

    def change_a_sheet(self):
        device, character = self.someone()
        if character is None:
            return
        text, conditions = f"Text {next(self.serial)}", character.vitals.conditions
        entry = self.pick([*character.journal, JournalEntry(text, 1)])
        lacking = {"prone", "held"} - {each.condition.id for each in conditions}
        command = self.pick(
            [
                SetText(self.pick(["gear", "notes"]), text),
                SetText("gear", text),
                SetForSkill("ranks", "dodge", self.random.randint(0, 9)),
                WriteJournal(JournalEntry(text, 1, text)),
                WriteJournal(JournalEntry(entry.id, entry.at, self.pick(["", text]))),
                TakeDamage(self.random.randint(1, 4)),
                Heal(self.random.randint(1, 4)),
                TakeRest(self.pick(AVATAR.rests).id),
                *(
                    AddCondition(ActiveCondition(AVATAR.conditions_by_id[it]))
                    for it in sorted(lacking)
                ),
                *(RemoveCondition(each.condition.id, each.source) for each in conditions),
                *[TakeLevel(character.profile.level + 1)] * 3 * bool(character.levels_waiting),
            ]
        )
        self.reached[type(command)] += self.do(device, characters.command, character.id, command)
        self.reached["a change on a linked device"] += device in (self.gms_other, self.nessas_other)
        assert not has_commands_waiting(device), "It is neither saved nor delivered."

    def give_to_the_party(self):
        if self.random.random() < 0.5:
            self.do(self.gm, give, "avatar", Gift(rest=self.pick(AVATAR.rests).id))
        elif self.do(self.gm, give, "avatar", Gift(level=True)):
            self.gm.app.history.done.clear()  # so that a level once given stays given
            self.granted = {each.id: each.level_granted for each in characters.own(self.gm.app)}

    def undo(self):
        device = self.pick([*self.devices, self.gm])
        step = device.app.history.next_undo(device.app.fight_in_view)
        changes = step.changes if step else ()
        if changes and all(it.before and not isinstance(it, Merge) for it in changes):
            self.reached["undo"] += self.do(device, undoing.undo)

    def answer_an_offer(self):
        device, character = self.someone()
        if character and (conflicts := device.app.store.characters.conflicts(character.id)):
            page = device.go(f"#/characters/{character.id}")
            if len(conflicts) == 1 and "Use that" in page.text():
                with self.watching(device):
                    device.tap("Use that")
                self.reached["an offer is taken"] += 1

    def fight(self):
        gm = self.gm
        if not is_running_a_table(gm):
            return
        encounter = gm.live.encounter
        if encounter is None or not encounter.started or self.random.random() < 0.1:
            self.reached["a fight left unfinished"] += bool(encounter and encounter.started)
            self.do(gm, encounters.create, "avatar")
            fight = gm.app.view.route.part(1)
            self.do(gm, encounters.add_seated, fight)
            self.do(gm, encounters.start, fight)
            self.do(gm, encounters.command, fight, commands.StartRound())
            self.broker.settle()
            for player in filter(is_in_a_live_fight, self.players):
                self.do(player, characters.command, player.live.table.character, TakeDamage(1))
            return
        hit = commands.ChangeVitals(self.pick(encounter.combatants).id, TakeDamage(2))
        command = self.pick([hit, hit, hit, commands.NextTurn(), commands.EndFight()])
        gm.go(f"#/combat/{encounter.id}")
        self.reached[type(command)] += self.do(gm, encounters.command, encounter.id, command)

    # How copies meet

    def send_a_link(self):
        device, character = self.someone()
        if character:
            device.go(f"#/characters/{character.id}").tap("More", "Share, or send", "Copy link")
            self.links.append((character.id, "#" + device.platform_request().text.split("#")[1]))
            device.tap("Close")
            self.open_a_link(*self.pick([self.links[-1], self.links[-1], self.pick(self.links)]))

    def open_a_link(self, character_id, link, device=None):
        owner = self.players[self.ids.index(character_id)]
        device = (device or self.pick([self.gm, owner, self.spare])).go(link)
        (accept,) = (it for it in device.controls("button") if "main big" in it.attributes["class"])
        device.press(accept)
        self.reached["a link"] += 1

    def back_up_or_restore(self):
        device = self.pick(self.devices)
        self.backups.append((device, backup_of(device)))
        maker, backup = self.pick(self.backups)
        target = self.pick([maker, maker, self.spare])
        restore(target, backup)
        self.reached["a restore", "GM" if target is self.gm else "player"] += 1

    def switch_tables(self):
        """The spare phone runs a table of its own, and a player goes there or comes back."""
        player, spare = self.pick(self.players), self.spare
        if not is_running_a_table(spare):
            spare.run(call(handlers.leave)).run(call(gm_handlers.open_table))
        self.broker.settle()
        self.seat(player, self.pick([spare.live.invitation, self.invitation]))
        self.reached["another table"] += player.live.table.gm_key == spare.live.key

    def seat(self, player, invitation):
        player.run(call(handlers.join, invitation))
        player.run(call(handlers.play_as, self.ids[self.players.index(player)]))

    def hand_over(self):
        """A player borrows the spare phone."""
        spare = self.spare
        if is_running_a_table(self.gm):
            spare.run(call(gm_handlers.close_table)).run(call(handlers.join, self.invitation))
            self.broker.settle()
            self.gm.run(call(gm_handlers.hand_over, spare.live.key, self.pick(self.ids)))
            self.broker.settle()
            self.reached["a handover"] += bool(spare.live.character)

    def leave(self):
        self.pick([*self.players, self.spare]).run(call(handlers.leave))

    def let_links_catch_up(self):
        for each in self.linked * 3:
            self.broker.settle()
            each.work_on_link()
        self.broker.settle()

    def move_the_table(self):
        self.let_links_catch_up()
        gm, other = self.gm, self.gms_other
        if is_running_a_table(gm) and gm.has_signal and other.has_signal and in_step(gm, other):
            self.gm, self.gms_other = other.go("#/table").tap("Run the table here"), gm
            self.let_links_catch_up()
            self.reached["the table moves"] += 1

    # What goes wrong

    def lose_a_piece(self):
        """The broker loses one piece of a linked device's message, until that reconnects."""
        links = {each.link.secret for each in (self.gms_other, self.nessas_other)}
        pieces = [it for it in self.broker.retained if it[0] in links and it[2][0].isdigit()]
        if pieces:
            lost = self.pick(pieces)
            del self.broker.retained[lost]
            self.broker.queue = [each for each in self.broker.queue if each[1] != lost]
            self.reached["a lost piece"] += 1

    def sleep_or_wake(self):
        device = self.pick(self.devices)
        set_signal(device, not device.has_signal)

    def reload(self):
        self.pick(self.devices).reload()

    def set_a_clock_wrong(self):
        self.wrong_by[self.random.randrange(7)] = self.pick([0, -3600, 86_400 * 400, -86_400 * 30])

    def fill_the_storage(self):
        """Write with no room, and then either make room or reload first."""
        device, character = self.someone()
        if character is None:
            return
        self.broker.settle()
        reloads, text = self.random.random() < 0.5, f"Text {next(self.serial)}"
        device.backend.quota = 0
        with self.watching(device, saved=not reloads):
            device.run(call(characters.command, character.id, SetText("gear", text)))
        assert "Not saved" in device.text("saving")
        self.broker.settle()
        device.backend.quota = ROOMY
        device.reload() if reloads else device.app.store.save_again()
        self.reached["full storage"] += 1

    def pass_some_messages(self):
        for _ in range(self.pick([0, 0, 2, 10, 100])):
            for each in list(self.broker.transports):
                each.report()
            if self.broker.queue:
                self.broker.deliver()

    # The evenings

    def steps(self, *, at_the_table):
        """Give what may happen next, each with its weight."""
        anywhere = {
            self.change_a_sheet: 24,
            self.give_to_the_party: 3,
            self.undo: 5,
            self.answer_an_offer: 3,
            self.send_a_link: 3,
            self.back_up_or_restore: 2,
            self.sleep_or_wake: 5,
            self.reload: 2,
            self.set_a_clock_wrong: 1,
            self.fill_the_storage: 1,
            self.switch_tables: 1,
            self.lose_a_piece: 4,
        }
        return anywhere | (
            {self.fight: 14, self.hand_over: 1, self.leave: 1, self.move_the_table: 2}
            if at_the_table
            else {}
        )

    def play(self, *, at_the_table):
        steps = self.steps(at_the_table=at_the_table)
        for step in self.random.choices(list(steps), list(steps.values()), k=STEPS):
            self.clock.later(self.pick([1, 10, 600]))
            step()
            self.pick(self.linked).work_on_link()
            self.pass_some_messages()

    def evening(self):
        self.gm.run(call(gm_handlers.open_table))
        for each in self.devices:
            set_signal(each, self.random.random() < 0.8)
        for each in self.players:
            self.seat(each, self.invitation)
        self.broker.settle()
        self.play(at_the_table=True)
        self.gm.run(call(gm_handlers.close_table))
        self.clock.later(6 * 86_400)
        self.play(at_the_table=False)

    def meet(self):
        """The players come to the table. Only what the spare phone holds goes by link."""
        self.spare.run(call(gm_handlers.close_table)).run(call(handlers.leave))
        self.gm.run(call(gm_handlers.open_table))
        for each in self.devices:
            set_signal(each, True)
        for character in (it for it in characters.own(self.spare.app) if it.id in self.ids):
            self.spare.go(f"#/characters/{character.id}").tap("More", "Share, or send", "Copy link")
            link = "#" + self.spare.platform_request().text.split("#")[1]
            self.open_a_link(character.id, link, self.gm)
            self.spare.tap("Close")
        self.broker.settle()
        for each in self.players:
            self.seat(each, self.invitation)
            self.broker.settle()
            if not each.live.participant.character:
                self.gm.run(call(gm_handlers.hand_over, each.live.key, each.live.table.character))
        self.broker.settle()
        for each in self.linked:
            self.clock.later(3600)
            set_signal(each, True)
            self.let_links_catch_up()


def is_running_a_table(device):
    return isinstance(device.live, GmDevice)


def is_in_a_live_fight(device):
    return isinstance(device.live, PlayerDevice) and device.live.combatant is not None


def has_commands_waiting(device):
    taps = device.live.table.taps if isinstance(device.live, PlayerDevice) else ()
    return any(read_tap(each.text).commands for each in taps)


def set_signal(device, on):
    device.has_signal = on
    if isinstance(device, OwnDevice):
        device.signal(on)
    if getattr(getattr(device.live, "transport", None), "secret", None):
        device.signal(on)
    elif on:
        device.reload()  # as one does to come back to a table that was closed

"""A live table with no browser: devices, and a broker in memory that can be made to misbehave."""

import hashlib
import json
import zlib
from random import Random

from support.table import new_app
from support.user import User
from tankards.app.live_table import Brokers
from tankards.features.combat.fight import fight_of
from tankards.features.live.devices import handlers
from tankards.live import wire
from tankards.live.transport import MAX_NAME, MAX_PAYLOAD, BrokerState, ConnectionStatus
from tankards.mechanics import FairDice
from tankards.model.basics.participants import GM
from tankards.model.rolls.log import lines
from tankards.storage.exchange.invitation import KEY
from tankards.storage.exchange.own_broker import brokers_in_use
from tankards.storage.saves.backend import MemoryBackend
from tankards.ui.wording.results import plain_text

HERE = "here"
ADDRESS = "wss://broker.example:8081"


class Broker:
    """Keeps each topic's last message, and queues messages until `deliver` hands them over."""

    def __init__(self):
        self.retained = {}  # by secret, sender and name: the payload, and whom it is for
        self.transports = []
        self.queue = []
        self.up = True
        self.states = {}  # by address, of those that are not simply up or unreachable

    def publish(self, topic, message):
        if message:
            self.retained[topic] = message
        else:
            self.retained.pop(topic, None)
        self.queue += [(each, topic, message) for each in self.transports if each.reads(topic)]

    def deliver(self, index=0):
        transport, topic, message = self.queue.pop(index)
        transport.receive(topic, message)

    def settle(self):
        """Hand over every message, and those that they lead to."""
        for _ in range(5000):
            for each in list(self.transports):
                each.catches_up()
                each.report()
            if self.queue:
                self.deliver()
            elif not any(
                each.events or each.is_reading or each.finds_vacancy() for each in self.transports
            ):
                return
        raise AssertionError("The devices never stop answering each other.")

    def stop(self):
        """Go down, and lose all that was retained."""
        self.up, self.retained, self.queue = False, {}, []
        for each in self.transports:
            each.connect()

    def start(self):
        self.up = True
        for each in self.transports:
            each.connect()


class FakeTransport:
    """A `Transport` through a `Broker`. Its device notes each payload that it decrypts."""

    def __init__(self, device, listener):
        self.device, self.broker, self.listener = device, device.broker, listener
        self.secret, self.online, self.events = None, False, []
        self.is_paused = self.is_reading = False

    def open(self, secret, private_key, gm_key, own=None, only_listens=False, limits_floods=False):
        self.close(erase=False)
        self.own, self.only_listens, self.limits_floods = own, only_listens, limits_floods
        assert KEY.fullmatch(secret)
        self.secret, self.gm_key, self.topics = secret, gm_key, {}
        self.is_paused = False
        self.key = hashlib.sha256(private_key.encode()).hexdigest()[:43]
        self.broker.transports.append(self)
        self.events = [("opened", self.key)]
        self.connect()

    def check(self, own=None):
        self.own = own
        self.device.checks.append(lambda: self.listener.reported(ConnectionStatus(self._states())))

    def connect(self):
        """Connect or disconnect, as the broker and the device's signal allow."""
        was, self.online = self.online, any(it is BrokerState.UP for _, it in self._states())
        self.events += [
            ("reported", ConnectionStatus(self._states())),
            ("connected", int(self.online)),
        ]
        self.is_writing = self.is_vacant = False
        # Only a linked device heeds this, and it has the time to pause before anything is written.
        self.is_reading = self.device.app.store.is_linked
        self.events[:0] = [("caught_up", False)] * self.is_reading
        if self.online:
            mine = [(self, t, m) for t, m in self.broker.retained.items() if self.reads(t)]
            self.broker.queue += mine
            if not self.only_listens:
                self.broker.publish((self.secret, self.key, HERE), (b"1", ""))
            if mine or not self.gm_key:
                self._start_writing()
        elif was:
            others = {topic[1] for topic in self.broker.retained} | {self.gm_key}
            self.events += [("presence", each, False) for each in sorted(others)]
            if self.broker.up:
                self.broker.publish((self.secret, self.key, HERE), None)

    def catch_up(self):
        if self.secret:
            self.connect()

    def pause(self):
        self.is_paused = True

    def resume(self):
        if self.is_paused and self.secret:
            self.is_paused = self.is_writing = False
            if not self.gm_key or any(map(self.reads, self.broker.retained)):
                self._start_writing()

    def catches_up(self):
        """Tell the listener once the retained messages have all come."""
        if self.is_reading and not any(each[0] is self for each in self.broker.queue):
            self.is_reading = False
            self.events.append(("caught_up", True))

    def finds_vacancy(self):
        """Tell a player, once, that the broker has nothing of the GM's. Say whether it did."""
        if not self.online or self.is_writing or self.is_vacant or self.is_paused:
            return False
        self.is_vacant = True
        self.events.append(("reported", ConnectionStatus(self._states(), is_vacant=True)))
        return True

    def write(self, name, payload, to=""):
        assert len(payload) <= MAX_PAYLOAD
        assert len(name) <= MAX_NAME
        if self.secret:
            self.topics[name] = payload, to
            if self.is_writing and not self.is_paused:
                self._send(name, (payload, to))

    def erase(self, name, owner=""):
        self.topics.pop(name, None)
        self._send(name, None)

    def close(self, *, erase, keep=""):
        if self.secret is None:
            return
        self._start_writing()
        for topic in list(self.broker.retained) if erase and self.online else ():
            may_erase = topic[0] == self.secret and (topic[1] == self.key or not self.gm_key)
            if may_erase and topic[1:] != (self.key, keep):
                del self.broker.retained[topic]
        self._send(HERE, None)
        self.broker.transports.remove(self)
        self.is_reading = False
        self.broker.queue = [each for each in self.broker.queue if each[0] is not self]
        self.secret, self.online, self.events = None, False, []

    def reads(self, topic):
        secret, sender, _ = topic
        ours = self.online and secret == self.secret and sender != self.key
        return ours and self.gm_key in ("", sender)

    def report(self):
        while self.events:
            name, *values = self.events.pop(0)
            getattr(self.listener, name)(*values)
            self.device.after_event()

    def receive(self, topic, message):
        self.report()
        _, sender, name = topic
        if not self.reads(topic):
            return
        self._start_writing()
        if name == HERE:
            self.listener.presence(sender, message is not None)
        elif message and message[1] in ("", self.key):
            self.device.heard.append(message[0])
            self.listener.received(sender, name, message[0], bool(message[1]))
        self.device.after_event()

    def _states(self):
        can_reach = self.broker.up and self.device.has_signal
        return tuple(
            (
                url,
                self.broker.states.get(url, BrokerState.UP)
                if can_reach
                else BrokerState.UNREACHABLE,
            )
            for url in brokers_in_use([ADDRESS], self.own)
        )

    def _start_writing(self):
        if not (self.is_writing or self.is_paused or ("caught_up", False) in self.events):
            self.is_writing = True
            for name, message in self.topics.items():
                self._send(name, message)

    def _send(self, name, message):
        if self.online:
            self.broker.publish((self.secret, self.key, name), message)


class Device(User):
    """A phone or tablet. Unless it is `patient`, each tap waits until all messages have arrived."""

    def __init__(self, broker, route="#/table", backend=None, patient=False, seed=0, **options):
        self.broker, self.patient, self.options = broker, patient, options
        self.backend = backend or MemoryBackend()
        self.has_signal, self.heard, self.random = True, [], Random(seed)
        self.checks = []  # of the connection, which end with the tap that began them
        self.start(route)

    def start(self, route):
        self.app = new_app(backend=self.backend, **self.options)
        self.app.dice = FairDice(self.random)
        self.app.brokers = Brokers((ADDRESS,), lambda it: FakeTransport(self, it))
        if self.app.store.live_tab is not None:
            handlers.rejoin(self.app)
        return self.go(route)

    def reload(self):
        if transport := getattr(self.live, "transport", None):
            transport.close(erase=False)
        return self.start(str(self.app.view.route))

    def signal(self, on):
        """Lose or regain the connection, as when the phone sleeps."""
        self.has_signal = on
        self.live.transport.connect()
        return self._draw()

    @property
    def live(self):
        return self.app.live

    @property
    def html(self):
        """The page, which is drawn only when it is read, since messages change it too."""
        if self._html is None:
            User._draw(self)
        return self._html

    @html.setter
    def html(self, regions):
        self._html = regions

    @property
    def all_heard(self):
        """Every message that this device could read, unpacked."""
        return "\n".join(zlib.decompress(wire.envelope_of(it).body).decode() for it in self.heard)

    @property
    def last_state(self):
        states = (json.loads(each) for each in reversed(self.all_heard.splitlines()))
        return next(each for each in states if "members" in each)

    def after_event(self):
        self.live.sync()
        if self.app.television:
            self.app.television.sync()
        self._html = None

    def _draw(self):
        while self.checks:
            self.checks.pop()()
        self.after_event()
        if not self.patient:
            self.broker.settle()
        return self


def listen_to(broker):
    """Give a list that gains the topic and the reader of each message published from now on."""
    published, publish = [], broker.publish

    def note(topic, message):
        published.extend([(topic, message[1])] if message else [])
        publish(topic, message)

    broker.publish = note
    return published


def open_table(broker, campaign, **options):
    gm = Device(broker, f"#/join/{campaign}", **options)
    return gm.go("#/table").tap("Open the table")


def invitation(gm):
    return f"#/table/{gm.live.invitation}"


def join(gm, character=None, **options):
    """A new device that has joined, and has taken the ready character of this name."""
    player = Device(gm.broker, invitation(gm), **options).tap("Join the table")
    return player.tap(character) if character else player


def seated(campaign, *names):
    """A GM's device and one player's for each ready character."""
    gm = open_table(Broker(), campaign)
    return gm, *(join(gm, name, seed=n) for n, name in enumerate(names, 1))


def fighting(campaign, players, foes, counts):
    """A live fight that has just started. `counts` are the faces of everyone's first rolls."""
    gm, *devices = seated(campaign, *players)
    new = "New Avatar" if campaign == "avatar" else "New Tankards"
    gm.go("#/combat").tap(new, "Add everyone at the table", "Add combatants", *foes, "Close")
    gm.tap("Start the fight").rolling(*counts[-1])
    for device, faces in zip(devices, counts, strict=False):
        device.rolling(*faces).tap("Roll initiative" if campaign == "avatar" else "Roll Reflexes")
    return gm, *devices


def combatant(gm, name):
    """A combatant as the GM's device has it."""
    fight = fight_of(gm.app, gm.live.table.fight, GM)
    return next(each for each in fight.encounter.combatants if each.name == name)


def logged(device):
    """The log's lines as text, oldest first, without what was undone."""
    standing = (each for each in lines(device.app.store.log.newest_first()) if not each.undone)
    return [plain_text(each.entry) for each in standing][::-1]

"""Counts the bytes that linked devices write to a broker, in a first linking and in an evening."""

from benchmarks.live import EVENING_FIGHT_TAPS, EVENING_ROLLS
from support.copies import Clock
from support.evenings import Evenings
from support.linking import OwnDevice, in_step, link
from support.live import Broker
from support.table import AVATAR
from tankards.app.handlers import characters
from tankards.app.taps import call
from tankards.features.combat import encounters, samples
from tankards.model import steps
from tankards.model.encounter import commands

EVENING_SECONDS = 4 * 60 * 60
# What the transport adds to a private message: its topic, a nonce, a signature, a key and two tags.
OVERHEAD = 100 + 24 + 64 + 32 + 2 * 16


class CountingBroker(Broker):
    written = 0

    def publish(self, topic: object, message: tuple[bytes, str] | None) -> None:
        self.written += OVERHEAD + (len(message[0]) if message else 0)
        super().publish(topic, message)


def run() -> None:
    """Prints the bytes that both devices write. Each byte is also read once or twice."""
    print("| Linked devices, with one broker | Written |\n|---|---:|")
    for evenings in (1, 50):
        first, _, _ = _linked(evenings)
        _report(f"A first linking, after {evenings} of the evenings", first.broker)
    for label, is_awake in (("asleep", False), ("awake", True)):
        first, second, clock = _linked(1)
        second.signal(is_awake).broker.written = 0
        _play_an_evening(first, clock)
        second.signal(True)
        assert in_step(first, second)
        _report(f"An evening, with the other device {label}", first.broker)


def _linked(evenings: int) -> tuple[OwnDevice, OwnDevice, Clock]:
    played, broker = Evenings().play(evenings - 1), CountingBroker()
    clock = Clock(played.now)
    first = OwnDevice(broker, backend=played.backend, archive=played.archive, clock=clock)
    second = link(first, OwnDevice(broker, clock=clock))
    assert in_step(first, second)
    return first, second, clock


def _play_an_evening(device: OwnDevice, clock: Clock) -> None:
    """Make as many taps as the `live` suite's evening has, each followed by a pause."""
    who = characters.own(device.app)[0].id
    device.run(call(samples.prepare, AVATAR.id, AVATAR.encounters[-1].id))
    fight = device.app.view.route.part(1)
    device.run(call(encounters.command, fight, commands.StartRound()))
    taps = [call(characters.command, who, steps.FreeCheck("stealth"))] * EVENING_ROLLS
    taps += [call(encounters.command, fight, commands.NextTurn())] * EVENING_FIGHT_TAPS
    for tap in taps:
        clock.later(EVENING_SECONDS / len(taps))
        device.run(tap).pause()


def _report(label: str, broker: CountingBroker) -> None:
    print(f"| {label} | {broker.written / 1000:,.0f} KB |")

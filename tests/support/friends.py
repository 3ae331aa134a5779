"""A GM with a laptop and a linked tablet, two players' phones and a television, week by week."""

import re

from support.adventures import take
from support.copies import Clock, on_sheet
from support.linking import OwnDevice, link
from support.live import Broker, invitation
from support.paper import read_sheet

WEEK = 7 * 24 * 3600


class Friends:
    """`paper` has each player's `PaperSheet`, and `phones` their device, by a character's name."""

    def __init__(self, game, **paper):
        self.paper, self.broker, self.clock = paper, Broker(), Clock()
        self.laptop = take(self._device("#/run", "Laptop").tap(game))
        self.tablet = link(self.laptop, self._device("#/saves", "Tablet"))
        self.tablet.go("#/table").tap("Open the table")
        self.phones = {name: self._guest().tap(name) for name in paper}
        self.television = self._guest().tap("Just watch")

    def _device(self, route, name):
        return OwnDevice(self.broker, route, name, clock=self.clock)

    def _guest(self):
        return self._device(invitation(self.tablet), "Phone").tap("Join the table")

    @property
    def guests(self):
        return [*self.phones.values(), self.television]

    def go_offline(self):
        """Close the table if it is open, and take every device off the network."""
        if self.tablet.live.is_on:
            self.tablet.go("#/table").tap("Close the table")
        for each in (self.laptop, self.tablet, *self.guests):
            each.signal(False)

    def go_home(self):
        self.go_offline()
        self.clock.later(WEEK / 2)

    def meet(self):
        """Start the apps again and open the table. The laptop has left its news on the broker."""
        self.clock.later(WEEK / 2)
        self.laptop.signal(True).signal(False)
        self.tablet.signal(True).reload().go("#/table").tap("Open the table")
        for each in self.guests:
            each.signal(True).reload()

    def lose_the_phone_of(self, name):
        self.phones.pop(name).signal(False)

    def replace_the_phone_of(self, name):
        """Have a player come with a new phone, and ask for their character."""
        self.phones[name] = self._guest().tap(f"Ask for {name}")
        self.tablet.tap(f"Give {name}")
        return on_sheet(self.phones[name])

    def compare(self, *others):
        """Hold the tablet, the phones, the television and any other devices to the paper."""
        for name, sheet in self.paper.items():
            for device in (self.tablet, self.phones[name], *others):
                assert read_sheet(device, name) == sheet, device.name
            assert re.search(rf"{name} \w+ {sheet.health}", self.television.text())

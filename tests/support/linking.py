"""A person's own devices with no browser, linked through the broker in memory."""

from support.backends import MemoryArchive, SmallBackend
from support.live import Device
from support.table import ADDRESS
from tankards.app.device import Device as Platform
from tankards.features.linking import loading


class OwnDevice(Device):
    """Unless it is `patient`, its page pauses after every tap and message, to work on its link."""

    def __init__(self, broker, route="#/saves", name="Phone", **options):
        self.name = name
        options = {"backend": SmallBackend(), "archive": MemoryArchive(), **options}
        super().__init__(broker, route, **options)

    def start(self, route):
        self.is_starting = True
        super().start(route)
        self.app.device, self.is_starting = Platform(self.name), False
        loading.resume(self.app)
        return self._draw()

    def reload(self):
        for each in self.transports:
            each.close(erase=False)
        return self.start(str(self.app.view.route))

    def signal(self, on):
        self.has_signal = on
        for each in self.transports:
            each.connect()
        return self._draw()

    @property
    def transports(self):
        return [each for each in self.broker.transports if each.device is self]

    @property
    def link(self):
        return self.app.linking.link

    def work_on_link(self):
        while self.app.linking.sync() == 0:
            pass
        super().after_event()

    def after_event(self):
        awaits_link = getattr(self.live, "awaits_link", False)  # which no page leaves waiting
        if self.is_starting or (self.patient and not awaits_link):
            super().after_event()
        else:
            self.work_on_link()


def offer(device):
    """Make a link, and give its route."""
    device.go("#/saves").tap("Link another device")
    device.broker.settle()
    return device.tap("Copy link").platform_request().text.removeprefix(ADDRESS)


def link(first, second):
    second.go(offer(first)).tap("Link this device")
    first.broker.settle()
    return second


def in_step(*devices):
    """Say whether each of these devices has the confirmation of all the others."""
    return all(
        one.app.linking.is_in_step(other.link.key)
        for one in devices
        for other in devices
        if other is not one
    )


def names(device):
    """List the first names of a device's characters."""
    return sorted(each.name.split()[0] for each in device.app.store.characters.all())

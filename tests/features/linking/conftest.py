import pytest

from support.copies import Clock
from support.linking import OwnDevice, link
from support.live import Broker


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def new_device(clock):
    broker = Broker()
    return lambda name, route="#/saves", **options: OwnDevice(
        broker, route, name, **{"clock": clock, **options}
    )


@pytest.fixture
def phone(new_device):
    return new_device("Phone", "#/join/avatar").tap("Nessa")


@pytest.fixture
def tablet(phone, new_device):
    """A device that is linked to the phone."""
    return link(phone, new_device("Tablet"))

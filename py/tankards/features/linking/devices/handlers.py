"""The taps that link and unlink a device."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers.navigation import lead_to
from tankards.app.route import to
from tankards.features.linking.devices import members
from tankards.features.linking.devices.linked import LinkedDevice
from tankards.features.linking.devices.saves import (
    MOST_DEVICES,
    Holdings,
    Link,
    Offer,
    Peer,
    SavedLink,
)
from tankards.mechanics.errors import IllegalMove
from tankards.storage.errors import NotSaved
from tankards.storage.exchange.invitation import Invitation, new_key
from tankards.storage.saves.store import LINK

_NO_ROOM = "The storage is full or blocked, so that could not be saved."


def resume(app: App) -> None:
    if app.brokers and not app.linking.is_on:
        if link := SavedLink(app.store, Link).read():
            LinkedDevice(app, app.brokers, link)
        else:
            app.store.backend.remove(LINK)


def offer(app: App) -> None:
    """Make a link for one more device, in place of any that is unused."""
    new, device = Offer(new_key(), int(app.clock())), _linked(app)
    if device is None:
        _begin(app, Link(new_key(), new_key(), offer=new))
    elif len(device.link.peers) + 1 >= MOST_DEVICES:
        raise IllegalMove(f"At most {MOST_DEVICES} devices can be linked. Unlink one first.")
    else:
        _change(device, replace(device.link, offer=new))


def cancel(app: App) -> None:
    """Take back an unused link, or stop waiting to be let in."""
    device = _linked(app)
    if device and device.link.is_waiting:
        device.end()
    elif device:
        _change(device, replace(device.link, offer=None))


def accept(app: App, invitation: Invitation) -> None:
    """Ask the device that made a link to let this one in."""
    device = _linked(app)
    if device and device.link.key == invitation.gm_key:
        raise IllegalMove("This device made that link. Open it on the other one.")
    if device and device.link.peers and not device.link.is_waiting:
        if not device.link.peer(invitation.gm_key):
            raise IllegalMove(
                "This device is linked already. Make the link here instead, and open it on the "
                "other device."
            )
    elif not (device and device.link.secret == invitation.secret):
        if device:
            device.end()
        _begin(app, Link(invitation.secret, new_key(), 0, peers=(Peer(invitation.gm_key),)))
    lead_to(app, to("saves"))


def unlink(app: App, key: str) -> None:
    device = _linked(app)
    if device and (peer := device.link.peer(key)):
        _change(device, members.unlinked(device.link, key))
        app.say(f"{peer.name} is unlinked, and reads nothing new.")
    app.view.dialog = None


def _linked(app: App) -> LinkedDevice | None:
    """Return this tab's part in the link, having taken the work over from any other tab."""
    resume(app)
    device = app.linking
    if not (isinstance(device, LinkedDevice) and device.claim()):
        return None
    device.stop_round()
    return device


def _begin(app: App, link: Link) -> None:
    if app.brokers is None:
        raise IllegalMove("This site links no devices.")
    SavedLink(app.store, Holdings).write(None)
    if not (app.saving and SavedLink(app.store, Link).write(link)):
        raise IllegalMove(_NO_ROOM)
    LinkedDevice(app, app.brokers, link).claim()


def _change(device: LinkedDevice, link: Link) -> None:
    try:
        device.change(link)
    except NotSaved:
        raise IllegalMove(_NO_ROOM) from None

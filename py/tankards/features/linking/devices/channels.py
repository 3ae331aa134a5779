"""The channels that a link needs: its secret's, an offer's, and any that a peer is still on."""

from tankards.app.live_table import Brokers
from tankards.features.linking.devices.channel import Channel
from tankards.features.linking.devices.messages import UNLINK_NOTICE, UnlinkNotice
from tankards.features.linking.devices.saves import Link
from tankards.live import wire


class Channels(dict[str, Channel]):
    """The open channels, by their secrets."""

    def __init__(self, brokers: Brokers) -> None:
        self._brokers = brokers

    @property
    def key(self) -> str:
        """This device's public key, once a transport has said what it is."""
        return next((each.key for each in self.values() if each.key), "")

    @property
    def is_cut_off(self) -> bool:
        return any(each.brokers == 0 for each in self.values())

    @property
    def are_read(self) -> bool:
        """Whether all that the brokers hold has come, and has been looked at."""
        return all(each.is_caught_up and not each.has_new_messages for each in self.values())

    def catch_up(self) -> None:
        for each in self.values():
            if each.is_caught_up and not each.problem:
                each.is_caught_up = False
                each.transport.catch_up()

    def resume(self) -> None:
        """Send what has been written, unless there may be news of an unlinking still to read."""
        for each in self.values() if self.are_read else ():
            each.transport.resume()

    def follow(self, link: Link) -> None:
        """Open and close channels to suit a link, and leave word for a device that it unlinked."""
        secrets = [link.secret, *link.former] if link.peers else []
        secrets += [link.offer.secret] if link.offer else []
        for secret in secrets:
            if secret not in self:
                pieces = link.pieces if secret == link.secret else {}
                self[secret] = Channel(self._brokers, secret, link.private_key, pieces)
        notice = UnlinkNotice(link.to_tell)
        for secret in set(self) & set(link.former) if link.to_tell else ():
            if self[secret].written.get(UNLINK_NOTICE) != notice:
                self[secret].publish(
                    UNLINK_NOTICE, [wire.pack(notice, link.generation)], "", notice
                )
        for secret in set(self) - set(secrets):
            self._clear(secret, is_in_use=False)

    def leave(self, *, others_stay: bool) -> None:
        """Take this device's messages off the brokers, and close every channel."""
        for secret in list(self):
            self._clear(secret, is_in_use=others_stay)

    def disconnect(self, *, only_failed: bool = False) -> None:
        for secret in [it for it, each in self.items() if each.problem or not only_failed]:
            self.pop(secret).transport.close(erase=False)

    def _clear(self, secret: str, *, is_in_use: bool) -> None:
        channel = self.pop(secret)
        for topic in set(channel.pieces) - {UNLINK_NOTICE}:
            channel.withdraw(topic)
        channel.transport.resume()
        channel.transport.close(erase=not is_in_use and UNLINK_NOTICE not in channel.pieces)

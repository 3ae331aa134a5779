"""The name by which phones on the local network can reach this computer."""

import json
import socket
from collections.abc import Iterable
from ipaddress import ip_address

from tankards.site import node

# Python's own library cannot list them, and looking up the host's name often gives loopback.
LIST_ADDRESSES = (
    "JSON.stringify(Object.values(os.networkInterfaces()).flat().map(it => it.address))"
)
# Home routers give out the first. Docker and VPNs add networks with the others.
LIKELIEST_FIRST = ("192.168.", "10.", "172.")


def local_name() -> str:
    """This computer's `.local` name, which some Android phones cannot look up."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def lan_host() -> str:
    """This computer's address on the local network, or its `.local` name if it has none."""
    return likeliest(json.loads(node.run("node", "--print", LIST_ADDRESSES))) or local_name()


def likeliest(addresses: Iterable[str]) -> str:
    """The IPv4 address that a phone on the same Wi-Fi is most likely to reach, if there is one."""
    parsed = (ip_address(each) for each in addresses if ":" not in each)
    usable = [str(each) for each in parsed if not (each.is_loopback or each.is_link_local)]
    found = (each for start in (*LIKELIEST_FIRST, "") for each in usable if each.startswith(start))
    return next(found, "")

"""The addresses at which phones might reach this computer."""

import socket
from ipaddress import IPv4Address

USUAL_PORT = 8765
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "vmware",
    "tun",
    "utun",
)


def networks() -> list[tuple[str, str]]:
    """Each address with the name of its network, the likeliest first and this computer's last."""
    import psutil  # It is seldom needed, so it is kept out of the start-up.

    states, found = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        is_up = name in states and states[name].isup
        found += [
            (each.address, name) for each in addresses if each.family == socket.AF_INET and is_up
        ]

    def unlikeliness(network: tuple[str, str]) -> tuple[bool, ...]:
        address, name = IPv4Address(network[0]), network[1].lower()
        return (
            address.is_loopback,
            address.is_link_local,
            name.startswith(_VIRTUAL),
            not address.is_private,
        )

    return sorted(found, key=unlikeliness) or [("127.0.0.1", "This computer")]

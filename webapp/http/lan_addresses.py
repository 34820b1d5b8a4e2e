"""Which of this machine's addresses a class can reach, judged without sending anything."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

# Tunnels, and the networks of virtual machines and containers, as the three systems name them.
VIRTUAL_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun|br-|bridge|virbr|veth|lx[cd]|cni|podman)"
    r"|vpn|wireguard|wintun|tailscale|zerotier|nordlynx|mullvad|proton|warp|hamachi|anyconnect"
    r"|docker|virtual|vbox|vmnet|vmware|\*",
    re.IGNORECASE,
)
# Windows calls these just "Ethernet 2", but their hardware addresses give them away: OpenVPN,
# Cisco, Fortinet, GlobalProtect and VirtualBox.
VIRTUAL_HARDWARE = ("00:ff:", "00:05:9a:", "00:09:0f:", "02:50:41:", "0a:00:27:")
NO_NEIGHBOURS = "255.255.255.255"


@dataclass(frozen=True)
class Adapter:
    name: str
    address: IPv4Address
    netmask: str | None
    hardware: str

    def doubts(self) -> tuple[bool, ...]:
        """List the signs that this is not the room's network, the strongest first."""
        is_virtual = VIRTUAL_NAME.search(self.name) or self.hardware.startswith(VIRTUAL_HARDWARE)
        is_tunnel = not self.hardware or self.netmask == NO_NEIGHBOURS
        return bool(is_virtual), is_tunnel, not self.address.is_private


def network_addresses() -> list[str]:
    """List this machine's IPv4 addresses, the likeliest for the room first, or else its name."""
    running = [name for name, link in psutil.net_if_stats().items() if link.isup]
    adapters = sorted(_adapters(running), key=Adapter.doubts)
    addresses = (adapter.address for adapter in adapters)
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return usable or [socket.gethostname()]


def _adapters(names: list[str]) -> list[Adapter]:
    found = []
    for name, entries in psutil.net_if_addrs().items():
        links = (entry.address for entry in entries if entry.family == psutil.AF_LINK)
        hardware = next(links, "").lower().replace("-", ":")
        found += [
            Adapter(name, IPv4Address(entry.address), entry.netmask, hardware)
            for entry in entries
            if entry.family == socket.AF_INET and name in names
        ]
    return found

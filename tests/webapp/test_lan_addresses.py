import socket
from types import SimpleNamespace

import psutil
import pytest

from webapp.cli.serve import announce

WIDE, ALONE = "255.255.255.0", "255.255.255.255"
CARD = "3C-52-82-00-00-01"


@pytest.fixture
def announced(monkeypatch, capsys):
    """What a server says on a machine with these adapters: name, address, netmask, hardware."""

    def lines(*adapters):
        addresses = {name: list(entries(*rest)) for name, *rest in adapters}
        states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        announce("0.0.0.0", 80, 80)
        return capsys.readouterr().out.splitlines()[1:]

    return lines


def entries(address, netmask, hardware):
    yield SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask)
    if hardware:
        yield SimpleNamespace(family=psutil.AF_LINK, address=hardware)


@pytest.mark.parametrize(
    "other",
    [
        ("OpenVPN Data Channel Offload", "10.8.0.2", WIDE, CARD),
        ("Ethernet 2", "10.8.0.2", WIDE, "00-FF-12-34-56-78"),
        ("vEthernet (WSL)", "172.20.0.1", WIDE, CARD),
        ("utun3", "10.8.0.2", WIDE, None),
        ("office", "10.8.0.2", WIDE, None),
        ("Ethernet 3", "10.8.0.2", ALONE, CARD),
        ("docker0", "172.17.0.1", WIDE, CARD),
        ("Ethernet 4", "100.64.0.2", WIDE, CARD),
    ],
    ids=lambda adapter: adapter[0],
)
def test_the_rooms_address_comes_first_and_the_others_follow(announced, other):
    assert announced(other, ("Wi-Fi", "192.168.1.7", WIDE, CARD)) == [
        "Others on the network can open http://192.168.1.7:80/",
        f"If that fails, they can try http://{other[1]}:80/",
    ]


def test_with_no_usable_address_the_machines_name_is_given(announced):
    assert announced(
        ("lo", "127.0.0.1", WIDE, None),
        ("eth0", "169.254.0.9", WIDE, CARD),
        ("unplugged", "192.168.1.7", WIDE, CARD),
    ) == [f"Others on the network can open http://{socket.gethostname()}:80/"]

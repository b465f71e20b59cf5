"""The choice of address, from made-up interfaces. Nothing here listens or connects."""

import ifaddr
import pytest

from handscore.classroom.address import checked_link, default_host, link_to
from handscore.question.errors import InputError

LOOPBACK = ("lo", "127.0.0.1")


@pytest.fixture
def interfaces(monkeypatch):
    def have(*found):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return have


@pytest.mark.parametrize(
    "others",
    [
        [("docker0", "172.17.0.1"), ("tun0", "10.8.0.2"), ("wlp2s0", ("fe80::1", 0, 3))],
        [("utun3", "10.0.0.9"), ("bridge100", "192.168.2.1"), ("en5", "169.254.3.4")],
        [("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"), ("Ethernet", "10.1.1.1")],
    ],
)
@pytest.mark.parametrize("wireless", ["wlp2s0", "en0", "Intel(R) Wi-Fi 6 AX201"])
def test_the_wireless_address_is_preferred(interfaces, others, wireless):
    interfaces(LOOPBACK, *others, (wireless, "192.168.7.20"))
    assert default_host() == "192.168.7.20"
    assert link_to("0.0.0.0", 8000) == "http://192.168.7.20:8000/"


def test_a_campus_address_beats_a_containers(interfaces):
    interfaces(LOOPBACK, ("docker0", "172.17.0.1"), ("eth0", "100.64.3.4"))
    assert default_host() == "100.64.3.4"


def test_without_a_network_the_way_out_is_named(interfaces):
    interfaces(LOOPBACK)
    with pytest.raises(InputError, match=r"no network.*--host 127\.0\.0\.1"):
        default_host()


def test_links():
    assert link_to("::1", 80) == "http://[::1]:80/"
    assert checked_link("https://example.org/class") == "https://example.org/class/"
    for bad in ("example.org", "https://", "http://[", "https://example.org/#x", "ftp://a"):
        with pytest.raises(InputError, match="--url"):
            checked_link(bad)

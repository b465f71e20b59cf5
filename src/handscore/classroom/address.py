"""Where to listen. The address comes from this machine's interfaces; nothing is sent to find it."""

import errno
import os
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from handscore.question.errors import InputError

_VIRTUAL = (
    "docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "hyper-v",
    "tun", "tap", "utun", "wg", "ppp", "tailscale", "zt",
)  # fmt: skip
_WIRELESS = ("wl", "wi-fi", "wifi", "wireless", "en0")
_BACKLOG = 2048
_OPEN_FILES = 8192


def network_addresses() -> list[str]:
    """Those that another device might reach, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in (each for each in adapter.ips if each.is_IPv4):
            address = IPv4Address(ip.ip)
            # On Windows, the address has the connection's name and the adapter the device's.
            words = f"{adapter.nice_name} {ip.nice_name}".lower().split()
            virtual = any(word.startswith(_VIRTUAL) for word in words)
            wireless = any(word.startswith(_WIRELESS) for word in words)
            if not (address.is_loopback or address.is_link_local):
                ranked.append(((virtual, not address.is_private, not wireless), str(address)))
    return [address for _, address in sorted(ranked)]


def default_host() -> str:
    if addresses := network_addresses():
        return addresses[0]
    raise InputError(
        "This computer is on no network, so no student could reach it. Join the room's Wi-Fi or "
        "start a hotspot. To try it out alone, add --host 127.0.0.1."
    )


def listen(host: str, port: int) -> socket.socket:
    try:
        address = ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        raise InputError(
            f'--host takes an address of this computer, such as 192.168.1.20, not "{host}". '
            "To show students a name, use --url."
        ) from None
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    # asyncio sends small replies without delay only on sockets that name the protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            # A class that was killed gets its port back at once. On Windows this would share it.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((str(address), port))
        listener.listen(_BACKLOG)
    except OSError as error:
        listener.close()
        raise InputError(_why_not(host, port, error)) from error
    _allow_many_connections()
    return listener


def _why_not(host: str, port: int, error: OSError) -> str:
    other = f"Choose another, such as --port {port + 1 if 1024 <= port < 65535 else 8000}."
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} on {host} is busy: another program or class is using it. {other}"
    if error.errno == errno.EACCES:
        return f"You may not listen on port {port}. {other}"
    return (
        f"Cannot listen on {host} ({error.strerror}). Give --host one of this computer's "
        f"addresses: {', '.join([*network_addresses(), '127.0.0.1'])}."
    )


def _allow_many_connections() -> None:
    """Each student holds two or so, and macOS allows a process 256 unless it asks."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < most:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def link_to(host: str, port: int) -> str:
    """What students open. A server on every interface is linked by the likeliest."""
    if ip_address(host).is_unspecified:
        host = [*network_addresses(), "127.0.0.1"][0]
    return f"http://{with_port(host, port)}/"


def checked_link(url: str) -> str:
    """A proxy's address. The page finds its files relative to it, so it ends in a slash."""
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = url.isprintable() and not set(url) & set(" ?#") and len(url) <= 200
        if parts.scheme in ("http", "https") and parts.hostname and plain:
            return url.rstrip("/") + "/"
    raise InputError(f'--url takes a link such as https://example.org/class/, not "{url}".')

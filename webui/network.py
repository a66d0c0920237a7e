"""Where this computer listens, and where phones on the home network can find it."""

import errno
import re
import socket
import ssl
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from scoring.text import LootlensError, Text, text

EVERYWHERE = "0.0.0.0"
LAST_PORT = 65535
_HOME_ROUTERS = IPv4Network("192.168.0.0/16")
_VIRTUAL = re.compile(
    r"docker|^br-|^bridge|veth|virbr|vmnet|vmware|vbox|virtual|hyper-v|wsl"
    r"|vpn|^u?tun|^tap|^wg|wireguard|tailscale|zerotier|^zt",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Listeners:
    http: socket.socket
    https: ssl.SSLSocket | None = None


def listen(host: str, port: int) -> socket.socket:
    """A bound socket, or advice on why there is none."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise LootlensError(_advice(error, host, port)) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_securely(host: str, port: int, certificate: ssl.SSLContext) -> ssl.SSLSocket:
    """A bound TLS socket: on `port` if that can be had, or else on any."""
    try:
        listener = listen(host, port if port <= LAST_PORT else 0)
    except LootlensError:
        listener = listen(host, 0)
    # The handshake is left to the first read, so that one stalled phone holds up no other.
    return certificate.wrap_socket(listener, server_side=True, do_handshake_on_connect=False)


def origin(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def home_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The adapters' addresses that a phone might reach, the likeliest first."""
    ranked = sorted(
        (bool(_VIRTUAL.search(adapter.nice_name)), ip not in _HOME_ROUTERS, not ip.is_private, ip)
        for adapter in adapters
        for ip in (IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4)
        if not (ip.is_loopback or ip.is_link_local)
    )
    return [str(ip) for *_, ip in ranked]


def is_own_address(address: str) -> bool:
    """Whether one of this computer's adapters, the loopback included, has `address`."""
    return any(
        (entry.ip if entry.is_IPv4 else entry.ip[0]) == address.partition("%")[0]
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
    )


def _advice(error: OSError, host: str, port: int) -> Text:
    if error.errno == errno.EADDRINUSE:
        return text(
            "Port %(port)d is busy. If lootlens is already running in another window, use that "
            "one. If not, choose another port: lootlens serve --port %(other)d",
            port=port,
            other=port + 1 if port < LAST_PORT else port - 1,
        )
    if error.errno == errno.EACCES:
        return text(
            "This computer does not let lootlens use port %(port)d. Choose one above 1023 with "
            "--port.",
            port=port,
        )
    return text(
        "“%(host)s” is not an address of this computer. Leave out --host to use them all.",
        host=host,
    )

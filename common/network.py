"""This machine's own names and addresses, found without contacting any other.

They change when the laptop joins another network. Reading them can take a tenth of a second on
Windows, so the last reading is kept, and the server calls `look_again` in the background.
"""

import ipaddress
import socket
import time
from typing import NamedTuple

import ifaddr

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
# Adapters that phones on the home network cannot reach.
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "bridge1"),  # virtual machines
    *("tun", "tailscale", "wg"),  # tunnels
)


class Reading(NamedTuple):
    hosts: frozenset[str]  # every name and address, as a URL would have it
    home_addresses: list[str]  # the IPv4 addresses that a phone might reach, the likeliest first
    taken: float


_last: Reading | None = None


def current() -> Reading:
    return _last or look_again()


def look_again() -> Reading:
    global _last
    name, adapters = socket.gethostname().lower(), list(ifaddr.get_adapters())
    addresses = [
        ip.ip if isinstance(ip.ip, str) else f"[{ip.ip[0]}]"
        for adapter in adapters
        for ip in adapter.ips
    ]
    hosts = frozenset([*LOOPBACK, name, f"{name.split('.')[0]}.local", *addresses])
    _last = Reading(hosts, _home_addresses(adapters), time.monotonic())
    return _last


def is_own(host: str) -> bool:
    """Whether this is a name or an address of this machine, even one that it has only just got."""
    reading = current()
    if host not in reading.hosts and time.monotonic() - reading.taken > 1:
        reading = look_again()
    return host in reading.hosts


def _home_addresses(adapters: list[ifaddr.Adapter]) -> list[str]:
    found = []
    for adapter in adapters:
        virtual = any(mark in adapter.nice_name.lower() for mark in _VIRTUAL)
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.ip_address(text)
            if not address.is_loopback and not address.is_link_local:
                found.append((virtual, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(found)]

"""This machine's own names and addresses, found without contacting any other."""

import ipaddress
import socket

import ifaddr

# Adapters that phones on the home network cannot reach.
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "bridge1"),  # virtual machines
    *("tun", "tailscale", "wg"),  # tunnels
)


def own_hosts() -> list[str]:
    name = socket.gethostname().lower()
    addresses = [
        ip.ip if isinstance(ip.ip, str) else f"[{ip.ip[0]}]"
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    return ["localhost", "127.0.0.1", "[::1]", name, f"{name.split('.')[0]}.local", *addresses]


def home_addresses() -> list[str]:
    """The IPv4 addresses that a phone might reach, the likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(mark in adapter.nice_name.lower() for mark in _VIRTUAL)
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.ip_address(text)
            if not address.is_loopback and not address.is_link_local:
                found.append((virtual, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(found)]

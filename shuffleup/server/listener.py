"""Open the listening socket before anything else starts, and list the addresses that reach it."""

import contextlib
import errno
import socket
from collections.abc import Iterator
from typing import NamedTuple

from poker.refusal import Refusal
from shuffleup import network


class Listener(NamedTuple):
    socket: socket.socket
    hosts: list[str]  # for other devices, the likeliest first
    local_host: str  # for this computer

    @property
    def urls(self) -> list[str]:
        return [self.url(host) for host in self.hosts]

    def url(self, host: str) -> str:
        return f"http://{host}:{self.socket.getsockname()[1]}"


@contextlib.contextmanager
def listen(host: str, port: int) -> Iterator[Listener]:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is already in use. Stop the program that has it (it may be "
                f"another Shuffle Up), or choose another port with --port."
            ) from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {error}.") from None
    with bound:
        # asyncio sets this only on sockets that it made; without it small replies wait 40 ms.
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if host in ("", "0.0.0.0"):
            yield Listener(bound, network.home_addresses() or ["127.0.0.1"], "127.0.0.1")
        else:
            name = f"[{'::1' if host == '::' else host}]" if ":" in host else host
            yield Listener(bound, [name], name)

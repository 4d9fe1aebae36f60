"""Open the listening socket before anything else starts."""

import errno
import socket
from typing import NamedTuple

from poker.refusal import Refusal

DEFAULT_PORT = 8000
_PORTS_TO_TRY = 50
_EVERYWHERE = ("", "0.0.0.0")
# Windows gives the second for a port that it has reserved, or that a program holds exclusively.
_TAKEN = (errno.EADDRINUSE, errno.EACCES)


class Listener(NamedTuple):
    socket: socket.socket
    host: str  # as a URL has it, or "" for all of this machine's addresses
    port: int

    @property
    def local_url(self) -> str:
        return f"http://{self.host or '127.0.0.1'}:{self.port}"


def on_port(host: str, port: int) -> Listener:
    try:
        return _listen(host, port)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is already in use. Stop the program that has it (it may be "
                f"another Shuffle Up), or choose another port with --port."
            ) from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {error}.") from None


def on_a_free_port(host: str) -> Listener:
    """Listen on the default port or, if another program has that, on the next that is free."""
    for port in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY):
        try:
            return _listen(host, port)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) not in _TAKEN:
                break
    return on_port(host, DEFAULT_PORT)


def _listen(host: str, port: int) -> Listener:
    if host in _EVERYWHERE and port:
        # Windows and macOS would share the port with a program that listens only on loopback,
        # and this computer's browser would then reach that program.
        socket.create_server(("127.0.0.1", port)).close()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    bound = socket.create_server((host, port), family=family, backlog=2048)
    # asyncio sets this only on sockets that it made; without it small replies wait 40 ms.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{'::1' if host == '::' else host}]" if ":" in host else host
    return Listener(bound, "" if host in _EVERYWHERE else name, bound.getsockname()[1])

"""Run the web server: print the links, serve, and stop promptly."""

import contextlib
import signal
import socket
import sys
import threading
import webbrowser
from datetime import timedelta

import click
import segno
import uvicorn
from django.conf import settings
from django.utils import timezone

from shuffleup.asgi import application, gateway
from shuffleup.listener import Listener
from tournaments import access, jobs

_LINK_LIFE = timedelta(hours=12)
_OPEN_FILES = 8192


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        gateway.close_streams()  # uvicorn waits for open responses, and a stream never ends.
        jobs.stop()
        await super().shutdown(sockets)


def run(listener: Listener, *, landing: str, links: dict[str, str], open_browser: bool) -> None:
    _raise_open_file_limit()
    # By default a snapshot that is ready can wait 5 ms to be sent while the next is rendered.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        application, lifespan="off", ws="none", log_config=None, timeout_graceful_shutdown=1
    )
    # uvicorn raises the signal again once it has stopped; end by an exception, so clean-ups run.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        _announce(listener, landing, links)
        jobs.resume()
        if open_browser:
            # A link of its own, so that the printed one is still good for a phone.
            url = listener.url(listener.local_host) + _director_path(landing)
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        _Server(config).run(sockets=[listener.socket])


def _director_path(landing: str) -> str:
    expires = timezone.now() + _LINK_LIFE
    return access.issue_sign_in_link(access.first_director(), expires=expires, landing=landing)


def _announce(listener: Listener, landing: str, links: dict[str, str]) -> None:
    director = settings.PUBLIC_URL + _director_path(landing)
    lines = [f"Director: {director}"]
    lines += [f"{role}: {settings.PUBLIC_URL}{path}" for role, path in links.items()]
    click.echo("\n".join(["Shuffle Up is running.", "", *lines, ""]))
    code = segno.make_qr(director, error="l")
    code.terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
    click.echo("\nScan the code to direct from your phone. The director's link works once.")
    if not links:
        click.echo(f"On the TV, open {settings.PUBLIC_URL}/tv")
    if others := listener.urls[1:]:
        click.echo(f"If a phone cannot connect, this computer is also at {', '.join(others)}")
    click.echo(f"Your data is in {settings.DATA_DIR}\nPress Ctrl-C to stop.")


def _raise_open_file_limit() -> None:
    """Each screen holds a socket, and macOS starts with room for only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))

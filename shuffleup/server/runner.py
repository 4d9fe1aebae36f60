"""Start the web server: print the links, resume jobs, open the browser and serve."""

import contextlib
import sys
import threading
import webbrowser
from datetime import timedelta

import click
import segno
from django.conf import settings
from django.utils import timezone

from common import transactions
from poker.refusal import Refusal
from shuffleup.server import web_processes, worker
from shuffleup.server.listener import Listener
from tournaments import job_queue
from tournaments.access import directors, sign_in_links

_LINK_LIFE = timedelta(hours=12)


def run(
    listener: Listener,
    *,
    landing: str,
    links: dict[str, str],
    open_browser: bool,
    processes: int = 1,
) -> None:
    with worker.until_stopped():
        _announce(listener, landing, links)
        with contextlib.suppress(Refusal):  # A full disk must not keep the clock off the TV.
            job_queue.resume()
        if open_browser:
            # The browser gets its own link, so that the printed one still works on a phone.
            url = listener.url(listener.local_host) + (_new_link(landing) or landing)
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with web_processes.running(listener.socket, processes - 1):
            worker.serve(listener.socket)


def director_path(landing: str = "/") -> str:
    expires = timezone.now() + _LINK_LIFE
    with transactions.writing():
        return sign_in_links.issue_sign_in_link(
            directors.first_director(), expires=expires, landing=landing
        )


def _new_link(landing: str) -> str | None:
    """Return a sign-in link, or None if the disk is full. The screens can still be served."""
    try:
        return director_path(landing)
    except Refusal:
        return None


def _announce(listener: Listener, landing: str, links: dict[str, str]) -> None:
    if settings.IS_PUBLIC and directors.first_director().has_usable_password():
        # A club's output goes to a log, which must not hold a sign-in link.
        sign_in = f"Director: {settings.PUBLIC_URL}/sign-in"
        click.echo(f"Shuffle Up is running.\n{sign_in}\nPress Ctrl-C to stop.")
        return
    if (path := _new_link(landing)) is None:
        click.echo(
            "Shuffle Up is running, but its disk is full, or cannot be written to.\n"
            f"The screens work. Nothing can be saved until there is room in {settings.DATA_DIR}\n"
            f"Director: {settings.PUBLIC_URL}{landing}\n"
            "If that asks you to sign in, make room and start again for a new link.\n"
            "Press Ctrl-C to stop."
        )
        return
    director = settings.PUBLIC_URL + path
    lines = [f"Director: {director}"]
    lines += [f"{role}: {settings.PUBLIC_URL}{page}" for role, page in links.items()]
    click.echo("\n".join(["Shuffle Up is running.", "", *lines, ""]))
    code = segno.make_qr(director, error="l")
    code.terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
    click.echo("\nScan the code to sign in on your phone. The director's link works once.")
    if not links:
        click.echo(f"On the TV, open {settings.PUBLIC_URL}/tv")
    if others := listener.urls[1:]:
        click.echo(f"If a phone cannot connect, this computer is also at {', '.join(others)}")
    click.echo(f"Your data is in {settings.DATA_DIR}\nPress Ctrl-C to stop.")

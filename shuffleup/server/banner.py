"""What the server prints when it starts, and the sign-in links in that."""

import sys
from datetime import timedelta

import click
import segno
from django.conf import settings
from django.utils import timezone

from common import transactions
from poker.refusal import Refusal
from tournaments.access import directors, sign_in_links

_LINK_LIFE = timedelta(hours=12)


def director_path(landing: str = "/") -> str:
    expires = timezone.now() + _LINK_LIFE
    with transactions.writing():
        return sign_in_links.issue_sign_in_link(
            directors.first_director(), expires=expires, landing=landing
        )


def new_link(landing: str) -> str | None:
    """Return a sign-in link, or None if the disk is full. The screens can still be served."""
    try:
        return director_path(landing)
    except Refusal:
        return None


def announce(urls: list[str], landing: str, links: dict[str, str]) -> None:
    url, *others = urls
    if settings.IS_PUBLIC and directors.first_director().has_usable_password():
        # A club's output goes to a log, which must not hold a sign-in link.
        click.echo(f"Shuffle Up is running.\nDirector: {url}/sign-in\nPress Ctrl-C to stop.")
        return
    if (path := new_link(landing)) is None:
        click.echo(
            "Shuffle Up is running, but its disk is full, or cannot be written to.\n"
            f"The screens work. Nothing can be saved until there is room in {settings.DATA_DIR}\n"
            f"Director: {url}{landing}\n"
            "If that asks you to sign in, make room and start again for a new link.\n"
            "Press Ctrl-C to stop."
        )
        return
    lines = [f"{role}: {url}{page}" for role, page in ({"Director": path} | links).items()]
    click.echo("\n".join(["Shuffle Up is running.", "", *lines, ""]))
    code = segno.make_qr(url + path, error="l")
    code.terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
    click.echo("\nScan the code to sign in on your phone. The director's link works once.")
    if not links:
        click.echo(f"On the TV, open {url}/tv")
    if others:
        click.echo(f"If a phone cannot connect, this computer is also at {', '.join(others)}")
    # Python from the Microsoft Store redirects the folder, which only the resolved path shows.
    click.echo(f"Your data is in {settings.DATA_DIR.resolve()}")
    click.echo("Keep this window open while you play. Press Ctrl-C to stop.")

"""The commands that let a director or a program in."""

from pathlib import Path

import click

from shuffleup import data_dir as data_folder
from shuffleup.cli import opening
from shuffleup.server import running
from shuffleup.server.listener import DEFAULT_PORT


@click.command()
@opening.data_option
def token(data_dir: Path | None) -> None:
    """Create and print a director's API token, for the JSON commands."""
    opening.open_data(data_dir)
    from common import transactions
    from tournaments.access import api_tokens, directors

    with transactions.writing():
        secret = api_tokens.issue_api_token(directors.first_director())
    click.echo(secret)


@click.command()
@opening.data_option
def link(data_dir: Path | None) -> None:
    """Print a one-time sign-in link for the first director. Use it if you are locked out."""
    opening.open_data(data_dir, must_exist=True)
    from django.conf import settings

    from shuffleup.server import banner

    with data_folder.setup_lock(settings.DATA_DIR):
        note = running.find(settings.DATA_DIR)
    url = note.public_url or f"http://localhost:{note.port}" if note else ""
    url = settings.PUBLIC_URL or url or f"http://localhost:{DEFAULT_PORT}"
    click.echo(url + banner.director_path())
